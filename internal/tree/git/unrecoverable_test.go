package git

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cachetool/internal/dev/testfile"
)

// wantLost also checks that asking changes no file.
func wantLost(t *testing.T, dir string, paths []string, want ...string) {
	t.Helper()
	before := snapshot(t)
	if got, err := Unrecoverable(t.Context(), dir, paths, func(path string) bool { return filepath.Ext(path) == ".yaml" }); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
	if !maps.Equal(before, snapshot(t)) {
		t.Error("the repository changed")
	}
}

func snapshot(t *testing.T) map[string]string {
	files := map[string]string{}
	testfile.Check(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		content, _ := readBlob(path)
		files[path] = string(content)
		return err
	}))
	return files
}

func TestUnrecoverable(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) {
			newRepository(t, "--object-format="+format)
			safe := []string{"clean", "-odd é [a] name", "sub/clean", "crlf.yaml", "deleted"}
			lost := []string{"edited", "crlf.dat", "staged", "staged then edited", "assumed", "skipped", "backdated"}
			for _, name := range slices.Concat(safe, lost) {
				testfile.Write(t, "game/src/"+name, "old\n")
			}
			testfile.Write(t, ".gitignore", "ignored")
			testfile.Write(t, "untracked", "new") // tracked, but at another place
			commit(t)
			run(t, "update-index", "--assume-unchanged", "game/src/assumed")
			run(t, "update-index", "--skip-worktree", "game/src/skipped")
			info, err := os.Stat("game/src/backdated")
			testfile.Check(t, err)
			testfile.Check(t, os.Remove("game/src/deleted"))
			for _, name := range []string{"staged", "staged then edited", "added"} {
				testfile.Write(t, "game/src/"+name, "mid")
				run(t, "add", "game/src/"+name)
			}
			lost = append(lost, "untracked", "ignored", "intended")
			for _, name := range lost {
				testfile.Write(t, "game/src/"+name, "new\n")
			}
			lost = append(lost, "added")
			for name, content := range map[string]string{"staged": "mid", "crlf.yaml": "old\r\n", "crlf.dat": "old\r\n"} {
				testfile.Write(t, "game/src/"+name, content)
			}
			run(t, "add", "--intent-to-add", "game/src/intended")
			testfile.Check(t, os.Chtimes("game/src/backdated", info.ModTime(), info.ModTime()))
			wantLost(t, "game/src", slices.Concat(safe, lost), lost...)
		})
	}
}

func TestUnrecoverableGoesByWhatACheckoutWrites(t *testing.T) {
	newRepository(t)
	run(t, "config", "core.autocrlf", "true")
	run(t, "config", "filter.reversible.clean", "tr a-z A-Z")
	run(t, "config", "filter.reversible.smudge", "tr A-Z a-z")
	run(t, "config", "filter.lossy.clean", "tr -d x")
	testfile.Write(t, ".gitattributes", "reversible* filter=reversible\nlossy filter=lossy\n")
	files := map[string]string{
		"crlf": "a\r\nb\r\n", "lf": "a\nb\n", "mixed": "a\r\nb\n", "edited": "a\r\n",
		"reversible": "abc", "reversible edited": "abc", "lossy": "axb",
	}
	for name, content := range files {
		testfile.Write(t, "src/"+name, content)
	}
	commit(t)
	testfile.Write(t, "src/edited", "b\r\n")
	testfile.Write(t, "src/reversible edited", "abd")
	wantLost(t, "src", slices.Sorted(maps.Keys(files)), "edited", "lossy", "mixed", "reversible edited")
}

func TestUnrecoverableLinksAndNestedRepositories(t *testing.T) {
	newRepository(t)
	testfile.Write(t, "file", "a")
	testfile.Write(t, "now a folder", "a")
	link(t, "same", "file")
	link(t, "moved", "file")
	commit(t)
	testfile.Check(t, os.Remove("moved"))
	link(t, "moved", "same")
	testfile.Check(t, os.Remove("now a folder"))
	testfile.Write(t, "now a folder/work", "a")
	run(t, "init", "-q", "nested")
	testfile.Write(t, "nested/file", "a")
	wantLost(t, ".", []string{"same", "moved", "now a folder", "nested/file"}, "moved", "now a folder", "nested/file")
}
