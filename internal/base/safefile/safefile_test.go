package safefile_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cachetool/internal/base/safefile"
	"cachetool/internal/dev/must"
)

// files maps names to content. A folder's name ends in a slash.
type files map[string]string

func (f files) save(t *testing.T) string {
	dir := t.TempDir()
	for name, content := range f {
		must.Do(os.MkdirAll(filepath.Dir(dir+"/"+name), 0o777))
		if !strings.HasSuffix(name, "/") {
			must.Do(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
		}
	}
	return dir
}

func filesIn(dir string) files {
	found := files{}
	must.Do(fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			found[name] = string(must.Get(os.ReadFile(filepath.Join(dir, name))))
		} else if name != "." {
			found[name+"/"] = ""
		}
		return err
	}))
	return found
}

func expectFiles(t *testing.T, dir string, want files) {
	t.Helper()
	if diff := cmp.Diff(want, filesIn(dir)); diff != "" {
		t.Fatalf("(-want +got):\n%.2000s", diff)
	}
}

func apply(t *testing.T, dir string, puts files, removals ...string) (bool, error) {
	txn := must.Get(safefile.Begin(t.Context(), dir))
	defer func() { must.Do(txn.Close()) }()
	for _, name := range removals {
		must.Do(txn.Remove(name))
	}
	for name, content := range puts {
		if folder, isFolder := strings.CutSuffix(name, "/"); isFolder {
			must.Do(txn.Mkdir(folder))
		} else {
			must.Do(txn.WriteFile(name, []byte(content), 0o666))
		}
	}
	return txn.Commit(t.Context())
}

var errFull = errors.New("the disk is full")

func TestWriteFileLeavesOldOrNew(t *testing.T) {
	for failing, done := 1, false; !done; failing++ {
		dir := files{"a": "old"}.save(t)
		restore := safefile.AtEachChange(t, func(step int) error { return map[int]error{failing: errFull}[step] })
		done = safefile.WriteFile(filepath.Join(dir, "a"), []byte("new"), 0o600) == nil
		restore()
		if got := filesIn(dir); !maps.Equal(got, files{"a": "new"}) && (done || !maps.Equal(got, files{"a": "old"})) {
			t.Fatalf("step %d left %v", failing, got)
		}
	}
}

func TestCommit(t *testing.T) {
	dir := files{"same": "1", "edit": "2", "gone/a/b": "3", "used/mine": "4", "used/x": "5", "file": "6", "folder/x": "7", "empty/": ""}.save(t)
	puts := files{"same": "1", "edit": "22", "new/deep/x": "8", "file/x": "9", "folder": "10", "empty/": "", "made/": ""}
	removals := []string{"same", "edit", "gone", "gone/a/b", "gone/a", "used", "used/x", "file", "folder", "folder/x", "empty", "missing"}
	for _, want := range []bool{true, false} {
		if changed := must.Get(apply(t, dir, puts, removals...)); changed != want {
			t.Fatalf("changed = %v", changed)
		}
		expectFiles(t, dir, files{"same": "1", "edit": "22", "new/": "", "new/deep/": "", "new/deep/x": "8",
			"file/": "", "file/x": "9", "folder": "10", "empty/": "", "made/": "", "used/": "", "used/mine": "4"})
	}
}

func TestNothingInTheWayIsLost(t *testing.T) {
	before := files{"a": "1", "file": "2", "folder/": "", "folder/mine": "3"}
	for _, name := range []string{"file/x", "folder"} {
		dir := before.save(t)
		if _, err := apply(t, dir, files{"a": "new", name: "new"}); err == nil {
			t.Errorf("%s was written", name)
		}
		expectFiles(t, dir, before)
	}
}

func TestNamesStayInside(t *testing.T) {
	txn := must.Get(safefile.Begin(t.Context(), t.TempDir()))
	for _, name := range []string{"", ".", "../x", "a/../../x", "/x", ".cachetool-swap/clearing.json", ".CacheTool-lock"} {
		if txn.WriteFile(name, nil, 0o666) == nil || txn.Remove(name) == nil || txn.Mkdir(name) == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	must.Do(txn.Close())

	parent := files{"x": "mine", "out/.cachetool-swap/clearing.json": `{"remove":["../x"]}`}.save(t)
	if _, err := safefile.Begin(t.Context(), filepath.Join(parent, "out")); err == nil || filesIn(parent)["x"] != "mine" {
		t.Errorf("a plan reached out of its folder: %v", err)
	}
}

func TestAChangeOfModeIsAChange(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no executable bit")
	}
	dir := files{"run": "x"}.save(t)
	txn := must.Get(safefile.Begin(t.Context(), dir))
	must.Do(txn.WriteFile("run", []byte("x"), 0o777))
	must.Get(txn.Commit(t.Context()))
	must.Do(txn.Close())
	if mode := must.Get(os.Stat(filepath.Join(dir, "run"))).Mode(); mode&0o100 == 0 {
		t.Error(mode)
	}
}

func TestAFileIsWrittenOnlyIfItDiffers(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "f")
	safefile.WithoutSyncs(t)
	rapid.Check(t, func(r *rapid.T) {
		var pieces [][]byte
		for _, size := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 5000, 140_000}), 0, 5).Draw(r, "sizes") {
			pieces = append(pieces, bytes.Repeat([]byte{rapid.ByteRange(0, 1).Draw(r, "fill")}, size))
		}
		want := bytes.Join(pieces, nil)
		old := append(bytes.Clone(want), 0)[:max(0, len(want)+rapid.IntRange(-1, 1).Draw(r, "excess"))]
		if len(old) > 0 && rapid.Bool().Draw(r, "edited") {
			old[len(old)-1-rapid.IntRange(0, len(old)-1).Draw(r, "at")] ^= 1
		}
		must.Do(os.WriteFile(path, old, 0o666))

		txn := must.Get(safefile.Begin(t.Context(), dir))
		defer func() { must.Do(txn.Close()) }()
		steps := 0
		defer safefile.AtEachChange(t, func(step int) error { steps = step; return nil })()
		f := must.Get(txn.Create("f", 0o666))
		for _, piece := range pieces {
			if bytes.HasPrefix(piece, []byte{0}) {
				must.Do(f.Skip(int64(len(piece))))
			} else {
				must.Get(f.Write(piece))
			}
		}
		must.Do(f.Close())
		changed := must.Get(txn.Commit(t.Context()))
		if changed == bytes.Equal(old, want) || changed != (steps > 0) || !bytes.Equal(must.Get(os.ReadFile(path)), want) {
			r.Fatalf("changed = %v in %d steps", changed, steps)
		}
	})
}

func TestTheSecondWriterWaits(t *testing.T) {
	dir := t.TempDir()
	first := must.Get(safefile.Lock(t.Context(), dir))
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if _, err := safefile.Begin(ctx, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, func() { must.Do(first.Close()) })
	must.Do(must.Get(safefile.Lock(t.Context(), dir)).Close())
	expectFiles(t, dir, files{})
}

func TestCopyGivesTheOldContentWithItsHoles(t *testing.T) {
	dir := t.TempDir()
	f := must.Get(os.Create(filepath.Join(dir, "a")))
	must.Get(f.WriteAt([]byte("middle"), 300_000))
	must.Do(errors.Join(f.Truncate(900_000), f.Close()))
	want := filesIn(dir)["a"]

	txn := must.Get(safefile.Begin(t.Context(), dir))
	must.Do(txn.WriteFile("a", []byte("new"), 0o666))
	must.Do(txn.Copy("a", "b"))
	must.Get(txn.Commit(t.Context()))
	must.Do(txn.Close())
	if got := filesIn(dir); got["a"] != "new" || got["b"] != want {
		t.Errorf("a holds %.10q, and b %d bytes", got["a"], len(got["b"]))
	}
}
