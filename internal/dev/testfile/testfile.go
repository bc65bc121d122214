// Package testfile sets up and compares folders for tests. Every failure ends the test.
package testfile

import (
	"fmt"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
)

// Check ends the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write writes a file, and the folders above it.
func Write(t testing.TB, path, content string) {
	t.Helper()
	Check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Check(t, os.WriteFile(path, []byte(content), 0o666))
}

// Read returns a file's content.
func Read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	Check(t, err)
	return string(content)
}

// Replace changes the first old in a file, which must be there.
func Replace(t testing.TB, path, old, replacement string) {
	t.Helper()
	content := Read(t, path)
	if !strings.Contains(content, old) {
		t.Fatalf("no %q in %s", old, path)
	}
	Write(t, path, strings.Replace(content, old, replacement, 1))
}

// ReadAll returns the content of every file under dir, by slash path.
func ReadAll(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	Check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = Read(t, filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

// Differences lists the paths at which two results of [ReadAll] differ.
func Differences(a, b map[string]string) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		x, inA := a[name]
		y, inB := b[name]
		return inA == inB && x == y
	})
}

// Same demands that two folders hold the same files.
func Same(t testing.TB, want, got string) {
	t.Helper()
	if names := Differences(ReadAll(t, want), ReadAll(t, got)); len(names) > 0 {
		t.Fatalf("%s and %s differ in %d files, first %v", want, got, len(names), names[:min(len(names), 5)])
	}
}

// Copy returns a temporary copy of a folder.
func Copy(t testing.TB, dir string) string {
	t.Helper()
	to := filepath.Join(t.TempDir(), filepath.Base(dir))
	Check(t, os.CopyFS(to, os.DirFS(dir)))
	return to
}

// Example returns a temporary copy of golden/oddities/tree, which has few files and most features of the format.
func Example(t testing.TB) string {
	t.Helper()
	return Copy(t, filepath.Join(corpus.ModuleRoot(t), "golden", "oddities", "tree"))
}

// Pixels returns what a PNG shows, as text to compare.
func Pixels(t testing.TB, data string) string {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(data))
	Check(t, err)
	var out strings.Builder
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, a := picture.At(x, y).RGBA()
			fmt.Fprintf(&out, "%02x%02x%02x%02x ", r>>8, g>>8, b>>8, a>>8)
		}
		out.WriteString("\n")
	}
	return out.String()
}
