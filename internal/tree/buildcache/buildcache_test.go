package buildcache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"cachetool/internal/dev/testfile"
)

func keyOf(n int) Key { return NewKey("test").Numbers(uint32(n)).Key() }

func valueOf(n, size int) []byte { return bytes.Repeat([]byte{byte(n)}, size) }

func TestFieldsCannotRunTogether(t *testing.T) {
	long := valueOf(1, 5000)
	keys := map[Key]bool{
		NewKey("a").Text("bc").Key():                      true,
		NewKey("ab").Text("c").Key():                      true,
		NewKey("a").Numbers(1, 2).Numbers(3).Key():        true,
		NewKey("a").Numbers(1).Numbers(2, 3).Key():        true,
		NewKey("a").Bytes(long).Bytes(nil).Key():          true,
		NewKey("a").Bytes(long[1:]).Bytes(long[:1]).Key(): true,
	}
	if len(keys) != 6 {
		t.Errorf("%d distinct keys", len(keys))
	}
}

func TestValuesSurviveManyRunsInAFewFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	size := func(n int) int { return []int{0, 10, bufferSize / 3, bufferSize + 1}[n%4] }
	for run := range 12 {
		c := Open(dir)
		for n := 3 * run; n < 3*run+3; n++ {
			c.Put(keyOf(n), valueOf(n, size(n)))
		}
		for n := range 3*run + 3 {
			if got, ok := c.Get(keyOf(n)); !ok || !bytes.Equal(got, valueOf(n, size(n))) {
				t.Fatalf("run %d lost value %d", run, n)
			}
		}
		if c.Touch(keyOf(1000)) {
			t.Fatal("found a value that was never put")
		}
		c.Close()
		if files, _ := os.ReadDir(dir); len(files) > mostSegments {
			t.Fatalf("%d files after run %d", len(files), run)
		}
	}
}

func TestOverBudgetOnlyWhatWasUsedStays(t *testing.T) {
	dir := t.TempDir()
	c := Open(dir)
	c.Put(keyOf(1), valueOf(1, 10))
	c.Put(keyOf(2), valueOf(2, 10))
	c.Close()
	bulk := filepath.Join(dir, "bulk"+segmentSuffix)
	testfile.Write(t, bulk, "")
	testfile.Check(t, os.Truncate(bulk, leastBudget))
	testfile.Write(t, filepath.Join(dir, "mine.txt"), "not the cache's")

	c = Open(dir)
	c.Touch(keyOf(1))
	c.Put(keyOf(3), valueOf(3, 10))
	c.Close()

	c = Open(dir)
	defer c.Close()
	for n, want := range map[int]bool{1: true, 2: false, 3: true} {
		if _, ok := c.Get(keyOf(n)); ok != want {
			t.Errorf("value %d kept: %v", n, ok)
		}
	}
	if files := testfile.ReadAll(t, dir); len(files) != 2 || files["mine.txt"] == "" {
		t.Errorf("%d files are left", len(files))
	}
}

// FuzzSegment checks that no file can make Get give a value other than the one that was put.
func FuzzSegment(f *testing.F) {
	dir := f.TempDir()
	c := Open(dir)
	for n := range 3 {
		c.Put(keyOf(n), valueOf(n, 8))
	}
	c.Close()
	for _, content := range testfile.ReadAll(f, dir) {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, segment []byte) {
		dir := t.TempDir()
		testfile.Write(t, filepath.Join(dir, "a"+segmentSuffix), string(segment))
		c := Open(dir)
		defer c.Close()
		for n := range 3 {
			if got, ok := c.Get(keyOf(n)); ok && !bytes.Equal(got, valueOf(n, 8)) {
				t.Errorf("value %d is %x", n, got)
			}
		}
	})
}

func TestOnlyAnIdenticalProgramFindsAValue(t *testing.T) {
	dir := t.TempDir()
	openAs := func(executable string) *Cache {
		path := filepath.Join(t.TempDir(), "cachetool")
		testfile.Write(t, path, executable)
		c := Open(dir)
		c.loading.Do(c.load)
		c.program = c.identify(programAt(path, "v1"))
		return c
	}
	c := openAs("code")
	c.Put(keyOf(1), valueOf(1, 10))
	c.Close()
	for executable, want := range map[string]bool{"code": true, "coda": false} {
		c := openAs(executable)
		if _, found := c.Get(keyOf(1)); found != want {
			t.Errorf("%s found it: %v", executable, found)
		}
		c.Close()
	}
}
