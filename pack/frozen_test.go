package pack_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/source"
	"cachetool/pack"
)

// Users' trees must pack to the same bytes for good. Never change these trees or their digests.
func TestFrozenTreesPackAsTheyAlwaysHave(t *testing.T) {
	for name, want := range map[string]string{
		"format1/decoded":          "sha256:0f0ab34c0fd68920f1418e7300fcb5ac0a49e8157c617206981c3fb8292f9ebf",
		"format1/irregular":        "sha256:054212b454243620505adb93710125583c5a68a9d64120621e5d87dc33dae5c3",
		"format2/osrs-1":           "sha256:d42e0718817a7c0ba7b58d403066d7b74e7d372f34858a040cadce76be169022",
		"format2/osrs-240":         "sha256:988a364a85699543d60d92e44abeb2d7287649701acbb627c495f020fa3dc9a3",
		"format2/osrs-240-configs": "sha256:0578d2c9c6a937950f924015267c53d1ecc4ed0a556f48ac466a36306d969326",
		"format2/rs2-667-configs":  "sha256:e26485d9300bca6b0a0ca77d68e47677b47d947be56ab1520af16060c77a4ca2",
		"format2/rs2-530":          "sha256:e0ae13a863549cb100361450d61c09928aebe52ad8cd586f21cdce3191e5ca79",
	} {
		got, err := pack.Run(t.Context(), filepath.Join("testdata", name), t.TempDir(), pack.Options{BuildCache: "off"})
		if err != nil || got.Digest != want {
			t.Errorf("%s: digest %s, want %s: %v", name, got.Digest, want, err)
		}
	}
}

// A new kind needs a new frozen tree.
func TestEveryKindIsInAFrozenTree(t *testing.T) {
	frozen := map[string]bool{"client": true} // which has no assets
	for _, tree := range must.Get(filepath.Glob("testdata/format2/*")) {
		s := must.Get(source.Open(t.Context(), tree, source.Options{BuildCache: "off"}))
		for a := range must.Get(s.Index(nil)).All {
			frozen[a.Kind()] = frozen[a.Kind()] || a.IsRead()
		}
		s.Close()
	}
	for _, table := range must.Get(os.ReadDir("../internal/game/tables")) {
		if kind := strings.TrimSuffix(table.Name(), ".yaml"); !frozen[kind] {
			t.Errorf("no frozen tree has a %s", kind)
		}
	}
}
