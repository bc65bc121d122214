package diff

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/game"
	"cachetool/internal/source"
	"cachetool/internal/store"
)

// packed returns smallGame as a cache, with these files added, whatever its faults.
func packed(t *testing.T, files ...map[string]string) string {
	tree, dir := smallGame(t, 1), t.TempDir()
	for _, some := range files {
		for path, text := range some {
			testfile.Write(t, filepath.Join(tree, path), text)
		}
	}
	s := must.Get(source.Open(t.Context(), tree, source.Options{BuildCache: "off"}))
	defer s.Close()
	must.Get(store.Write(t.Context(), dir, store.Disk, must.Get(s.Packed(nil)).Store(), nil))
	return dir
}

// Only part of the old cache is decoded, which must be enough to know its faults again.
func TestFaultsThatTheOldCacheHadAreNotNew(t *testing.T) {
	had := map[string]string{
		"2/10/2.yaml": "note_link: 3\nnote_template: 0\n", "2/10/3.yaml": "note_link: 2\nnote_template: 0\n", // a cycle
		"2/10/4.yaml": "note_link: 2\n", // a wrong link
		"7/5.dat":     "no model",
	}
	added := map[string]string{"2/9/1.yaml": "models: [77]\n"}
	options, new := Options{Options: source.Options{Game: game.OSRS}}, packed(t, had, added)
	for old, want := range map[string][]string{
		packed(t, had): {"dangling-ref npc/1"},
		packed(t):      {"cycle obj/3", "dangling-ref npc/1", "undecodable model/5", "wrong-link obj/4"},
	} {
		var got []string
		for _, f := range run(t, old, new, options).Faults {
			got = append(got, f.Code+" "+f.Asset)
		}
		if d := cmp.Diff(want, slices.Sorted(slices.Values(got))); d != "" {
			t.Error(d)
		}
	}
}
