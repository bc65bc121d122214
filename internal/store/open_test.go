package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cachetool/internal/base/fault"
	"cachetool/internal/dev/must"
)

func TestPathsThatLeadToACache(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "255") // named for its build, like a flat cache's tables
	write(t, dir, Disk, sample(1))
	put(parent, "tree/cache.yaml", nil)
	put(parent, "tree/7/12.dat", nil)
	put(dir, "main_file_cache.dat", nil)
	for _, path := range []string{dir, parent, filepath.Join(dir, DataName), filepath.Join(dir, "main_file_cache.idx255")} {
		expectCache(t, path, sample(1))
		expectEqual(t, open(t, path).Traits().Dir, dir)
	}
	for layout, name := range map[Layout]string{JS5: "0.js5", Flatcache: "0.flatcache"} {
		expectCache(t, filepath.Join(written(t, layout, sample(1)), name), Memory{}.addVolume(0, 1, 0, gzipped, 0, 1, 2, 3, 9, 10, 11))
	}
}

func TestCaseDoesNotMatter(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		dir := t.TempDir()
		for name, data := range contents(written(t, layout, sample(1))) {
			if !strings.HasSuffix(name, "/") {
				put(dir, strings.ToUpper(name), data)
			}
		}
		expectCache(t, dir, sample(1))
		write(t, dir, layout, sample(1))
		expectCache(t, dir, sample(1))
	})
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	dir := t.TempDir()
	put(dir, "1/2.dat", nil)
	put(dir, "1/2.DAT", nil)
	if len(names(dir)) < 3 {
		t.Skip("this file system ignores case")
	}
	_, err := Open(dir)
	expectError(t, err, "but for case")
}

func TestLinksAreFollowed(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		real, dir := written(t, layout, sample(1)), t.TempDir()
		for _, e := range must.Get(os.ReadDir(real)) {
			if err := os.Symlink(filepath.Join(real, e.Name()), filepath.Join(dir, e.Name())); err != nil {
				t.Skip(err)
			}
		}
		expectCache(t, dir, sample(1))
	})
}

func TestWhatIsNotACache(t *testing.T) {
	for _, c := range []struct {
		files, path, words string
	}{
		{"", ".", "no cache here"},
		{"", "missing", "no such file"},
		{"notes.txt", "notes.txt", "not a cache"},
		{"12/notes.txt a/b/main_file_cache.dat2", ".", "no cache here"},
		{"cache.yaml 7/12.dat", ".", "a tree"},
		{"UNPACK-UNFINISHED 7/12.dat", ".", "a tree"},
		{"cache.yaml", "cache.yaml", "one file of a tree"},
		{"src/cache.yaml src/7/12.dat", ".", "a tree below"},
		{"7/volume.yaml 7/12.dat", ".", "lost its cache.yaml"},
		{"2-config/volume.yaml 2-config/10/1.dat", ".", "lost its cache.yaml"},
		{"2-config/volume.yaml 2-config/10/1.dat", "2-config", "one volume of a tree"},
		{"main_file_cache.idx0", ".", "no main_file_cache.dat2"},
		{"a/main_file_cache.dat2 b/0.js5", ".", "2 caches here: a, b"},
		{"main_file_cache.dat main_file_cache.idx0", ".", "pre-JS5"},
		{"main_file_cache.dat", "main_file_cache.dat", "pre-JS5"},
		{"cache/main_file_cache.dat", ".", "pre-JS5"},
		{"js5-2.jcache", ".", "NXT"},
		{"js5-2.jcache", "js5-2.jcache", "NXT"},
		{"game.js5", "game.js5", "which volume"},
	} {
		dir := t.TempDir()
		for name := range strings.FieldsSeq(c.files) {
			put(dir, name, nil)
		}
		_, err := Open(filepath.Join(dir, c.path))
		expectError(t, err, c.words)
		if f, ok := errors.AsType[*fault.Fault](err); !ok || f.Hint == "" || f.Path == "" {
			t.Errorf("%+v: %#v", c, err)
		}
	}
}
