package git

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"cachetool/internal/base/fault"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/tree/folder"
)

func open(t *testing.T, spec string) folder.Folder {
	t.Helper()
	f, err := OpenFolder(t.Context(), spec, notArt)
	testfile.Check(t, err)
	t.Cleanup(func() { testfile.Check(t, f.Close()) })
	return f
}

func wantContent(t *testing.T, f folder.Folder, name, want string) {
	t.Helper()
	if got, err := f.Read([]string{name}, len(want)); err != nil || string(got[0]) != want {
		t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
	}
}

func TestFolderReadsARevision(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) {
			newRepository(t, "--object-format="+format)
			testfile.Write(t, "src/a b é.dat", "old\r\n\x00")
			testfile.Write(t, "src/sub/empty", "")
			commit(t)
			testfile.Write(t, "src/a b é.dat", "new")
			commit(t)
			testfile.Write(t, "src/a b é.dat", "not committed")

			wantContent(t, open(t, "HEAD:src"), "a b é.dat", "new")
			old := open(t, "main~1:src")
			entries, err := old.List()
			want := []folder.Entry{
				{Name: "a b é.dat", Kind: folder.File, Hash: run(t, "rev-parse", "HEAD~:src/a b é.dat")},
				{Name: "sub", Kind: folder.Subfolder, Hash: run(t, "rev-parse", "HEAD~:src/sub")},
			}
			if err != nil || !slices.Equal(entries, want) {
				t.Errorf("got %v, %v; want %v", entries, err, want)
			}
			if stamp, ok := old.AppendStamp([]byte("x"), want[0].Name); !ok || string(stamp) != "x"+want[0].Hash {
				t.Errorf("stamp %q, %v", stamp, ok)
			}
			if _, ok := old.AppendStamp(nil, "missing"); ok {
				t.Error("a missing file has a stamp")
			}
			sub, err := old.Open("sub")
			testfile.Check(t, err)
			wantContent(t, sub, "empty", "")
			testfile.Check(t, sub.Close())
			wantContent(t, old, "a b é.dat", "old\r\n\x00")
		})
	}
}

func TestSpecs(t *testing.T) {
	newRepository(t)
	for _, path := range []string{"id", "src/id", "game/id", "game/src/id", "game/only/id", "--batch/id"} {
		testfile.Write(t, path, path)
	}
	commit(t)
	run(t, "tag", "-am", "one", "v1")
	t.Chdir("game")
	for spec, want := range map[string]string{
		"HEAD:": "id", "HEAD:src": "src/id", "v1:src/": "src/id", "HEAD:./src": "game/src/id", "HEAD:only": "game/only/id",
		"HEAD:game/only": "game/only/id", "HEAD:.": "game/id", "HEAD:..": "id", "HEAD:../src": "src/id",
		"main@{2099-01-01 10:30:00}:src": "src/id", "HEAD^{/work}:src": "src/id", "HEAD:--batch": "--batch/id",
	} {
		t.Run(spec, func(t *testing.T) { wantContent(t, open(t, spec), "id", want) })
	}
	for spec, want := range map[string]string{
		"mian:src": `does not know the revision "mian"`, "--help:src": `does not know the revision "--help"`,
		"HEAD:nowhere": `has no folder "nowhere"`, "HEAD:id": "is not a folder", "HEAD:../../..": "outside repository",
		":src": "not a folder in git", "HEAD": "not a folder in git", "HEAD:src\nHEAD:src": "not a folder in git",
	} {
		wantFault(t, spec, want)
	}
}

func wantFault(t *testing.T, spec, want string) {
	t.Helper()
	_, err := OpenFolder(t.Context(), spec, notArt)
	if faults := fault.Split(err); len(faults) != 1 || faults[0].Path != spec || !strings.Contains(faults[0].Problem, want) {
		t.Errorf("%q: got %v, want %s", spec, err, want)
	}
}

func TestWithoutARepositoryOrGit(t *testing.T) {
	wantAllLost := func() {
		t.Helper()
		if lost, err := Unrecoverable(t.Context(), ".", []string{"a"}, nil); len(lost) != 1 || err == nil {
			t.Errorf("got %q, %v", lost, err)
		}
	}
	newRepository(t)
	wantFault(t, "HEAD:src", "does not know the revision")
	leaveRepository(t)
	testfile.Write(t, "a", "a")
	wantFault(t, "HEAD:src", "not in a git repository")
	wantAllLost()
	t.Setenv("PATH", "")
	wantFault(t, "HEAD:src", "git is not installed")
	wantAllLost()
}

func TestLinksAndSubmodules(t *testing.T) {
	newRepository(t)
	testfile.Write(t, "outside", "secret")
	testfile.Write(t, "src/real", "content")
	testfile.Write(t, "src/sub/file", "")
	link(t, "src/sub/in", "../real")
	link(t, "src/sub/out", "../../outside")
	commit(t)
	run(t, "update-index", "--add", "--cacheinfo", "160000,"+run(t, "rev-parse", "HEAD")+",src/sub/module")
	run(t, "commit", "-qm", "module")

	sub, err := open(t, "HEAD:src").Open("sub")
	testfile.Check(t, err)
	entries, err := sub.List()
	testfile.Check(t, err)
	kinds := map[string]folder.Kind{}
	for _, entry := range entries {
		kinds[entry.Name] = entry.Kind
	}
	want := map[string]folder.Kind{"file": folder.File, "in": folder.Link, "out": folder.Link, "module": folder.Special}
	if !maps.Equal(kinds, want) {
		t.Errorf("got %v, want %v", kinds, want)
	}
	if got, err := sub.Read([]string{"out"}, 100); err == nil {
		t.Errorf("read %q through a link that leaves the tree", got)
	}
}

func wantReadError(t *testing.T, f folder.Folder, names []string, limit int, name string, want error) {
	t.Helper()
	_, err := f.Read(names, limit)
	if pathError, ok := errors.AsType[*fs.PathError](err); !ok || pathError.Path != name || !errors.Is(err, want) {
		t.Errorf("got %v, want %s: %v", err, name, want)
	}
}

// The requests and the answers are each more than a pipe holds.
func TestLargeReadsAtOnceAndAfterRefusals(t *testing.T) {
	newRepository(t)
	var names []string
	for i := range 20 {
		testfile.Write(t, fmt.Sprint(i), strings.Repeat(fmt.Sprintf("%02d", i), 50))
	}
	for i := range 4000 {
		names = append(names, fmt.Sprint(i%20))
	}
	commit(t)
	f := open(t, "HEAD:")
	wantReadError(t, f, []string{"1", "missing"}, 1000, "missing", fs.ErrNotExist)
	var group sync.WaitGroup
	for range 5 {
		group.Go(func() {
			wantReadError(t, f, names, 299, "2", folder.ErrTooLarge)
			contents, err := f.Read(names, 100*len(names))
			for i := range names {
				if err != nil || string(contents[i]) != strings.Repeat(fmt.Sprintf("%02d", i%20), 50) {
					t.Errorf("file %d is wrong: %v", i, err)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestClosingOrCancellingEndsGit(t *testing.T) {
	newRepository(t)
	testfile.Write(t, "a", "a")
	commit(t)
	f := open(t, "HEAD:")
	process := f.(*tree).pool.idle[0].cmd
	testfile.Check(t, f.Close())
	if process.ProcessState == nil {
		t.Error("git still runs")
	}
	wantReadError(t, f, []string{"a"}, 1, "a", context.Canceled)

	ctx, cancel := context.WithCancel(t.Context())
	f, err := OpenFolder(ctx, "HEAD:", notArt)
	testfile.Check(t, err)
	cancel()
	wantReadError(t, f, []string{"a"}, 1, "a", context.Canceled)
	testfile.Check(t, f.Close())
}

func TestLostObject(t *testing.T) {
	newRepository(t)
	testfile.Write(t, "a", "a")
	commit(t)
	id := run(t, "rev-parse", "HEAD:a")
	testfile.Check(t, os.Remove(filepath.Join(".git", "objects", id[:2], id[2:])))
	if _, err := open(t, "HEAD:").Read([]string{"a"}, 1); err == nil || !strings.Contains(err.Error(), "lost blob "+id) {
		t.Errorf("got %v", err)
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add("100644 a b\x0012" + "40000 sub\x00\x00\xFF" + "120000 link\x0034")
	f.Fuzz(func(t *testing.T, data string) {
		entries, _ := parseTree(data, 2)
		for _, entry := range entries {
			if id, _ := hex.DecodeString(entry.Hash); !strings.Contains(data, " "+entry.Name+"\x00"+string(id)) {
				t.Fatalf("%v is not in the tree", entry)
			}
		}
	})
}
