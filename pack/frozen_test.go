package pack_test

import (
	"path/filepath"
	"testing"

	"cachetool/pack"
)

// Users' trees must pack to the same bytes for good. Never change these trees or their digests.
func TestFrozenTreesPackAsTheyAlwaysHave(t *testing.T) {
	for name, want := range map[string]string{
		"format1/decoded":   "sha256:0f0ab34c0fd68920f1418e7300fcb5ac0a49e8157c617206981c3fb8292f9ebf",
		"format1/irregular": "sha256:054212b454243620505adb93710125583c5a68a9d64120621e5d87dc33dae5c3",
		"format2/osrs-1":    "sha256:d42e0718817a7c0ba7b58d403066d7b74e7d372f34858a040cadce76be169022",
		"format2/osrs-240":  "sha256:988a364a85699543d60d92e44abeb2d7287649701acbb627c495f020fa3dc9a3",
		"format2/rs2-530":   "sha256:e0ae13a863549cb100361450d61c09928aebe52ad8cd586f21cdce3191e5ca79",
	} {
		got, err := pack.Run(t.Context(), filepath.Join("testdata", name), t.TempDir(), pack.Options{BuildCache: "off"})
		if err != nil || got.Digest != want {
			t.Errorf("%s: digest %s, want %s: %v", name, got.Digest, want, err)
		}
	}
}
