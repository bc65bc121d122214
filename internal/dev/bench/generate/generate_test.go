package generate_test

import (
	"path/filepath"
	"testing"

	"cachetool/internal/dev/bench/generate"
	"cachetool/pack"
	"cachetool/unpack"
)

func TestCachesAreRegularAndFollowTheSeed(t *testing.T) {
	for name, c := range map[string]struct {
		shape           generate.Shape
		files, children int // at least
	}{
		"old school":  {generate.OldSchool(.01), 400, 2000},
		"large files": {generate.LargeFiles(.002), 10, 10},
		"digests":     {generate.Digests(.002), 140, 140},
	} {
		t.Run(name, func(t *testing.T) {
			digest := func(source string) string {
				result, err := pack.Run(t.Context(), source, t.TempDir(), pack.Options{BuildCache: "off"})
				if err != nil {
					t.Fatal(err)
				}
				return result.Digest
			}
			write := func(seed uint64) string {
				dir := t.TempDir()
				if err := generate.Write(t.Context(), dir, c.shape, seed); err != nil {
					t.Fatal(err)
				}
				return dir
			}
			cache, tree := write(1), filepath.Join(t.TempDir(), "tree")
			got, err := unpack.Run(t.Context(), cache, tree, unpack.Options{BuildCache: "off"})
			if err != nil {
				t.Fatal(err)
			}
			if got.Files < c.files || got.Children < c.children || got.Locked+got.Exact+got.Stale+got.Absent+got.Damaged > 0 {
				t.Errorf("unpacked %+v", got)
			}
			want := digest(cache)
			if digest(tree) != want {
				t.Error("the tree packs to another cache")
			}
			if digest(write(1)) != want || digest(write(2)) == want {
				t.Error("the cache is not decided by the seed")
			}
		})
	}
}
