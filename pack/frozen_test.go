package pack_test

import (
	"path/filepath"
	"testing"

	"cachetool/pack"
)

// Users' trees must pack to the same bytes for good. Never change these trees or their digests.
func TestTreesOfFormat1PackAsTheyAlwaysHave(t *testing.T) {
	for name, want := range map[string]string{
		"decoded":   "sha256:0f0ab34c0fd68920f1418e7300fcb5ac0a49e8157c617206981c3fb8292f9ebf",
		"irregular": "sha256:054212b454243620505adb93710125583c5a68a9d64120621e5d87dc33dae5c3",
	} {
		got, err := pack.Run(t.Context(), filepath.Join("testdata", "format1", name), t.TempDir(), pack.Options{BuildCache: "off"})
		if err != nil || got.Digest != want {
			t.Errorf("%s: digest %s, want %s: %v", name, got.Digest, want, err)
		}
	}
}
