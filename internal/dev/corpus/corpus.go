// Package corpus finds the real caches and fixtures that tests read. They are not ours to distribute.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns a path under $CACHETOOL_CORPUS (default ../shared/corpus, from the module's root).
// If nothing is there, the test fails where the variable is set, and otherwise skips.
func Path(t testing.TB, elements ...string) string {
	t.Helper()
	root, given := os.LookupEnv("CACHETOOL_CORPUS")
	if !given {
		root = filepath.Join("..", "shared", "corpus")
	}
	if !filepath.IsAbs(root) {
		root = filepath.Join(ModuleRoot(t), root)
	}
	path := filepath.Join(append([]string{root}, elements...)...)
	if _, err := os.Stat(path); err != nil && given {
		t.Fatalf("CACHETOOL_CORPUS names no corpus: %v", err)
	} else if err != nil {
		t.Skipf("needs the corpus (set CACHETOOL_CORPUS): %v", err)
	}
	return path
}

// Read returns the bytes of a file under Path.
func Read(t testing.TB, elements ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, elements...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// start is taken before any test changes directory.
var start, _ = os.Getwd()

// ModuleRoot returns the folder that holds go.mod.
func ModuleRoot(t testing.TB) string {
	t.Helper()
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above %s", start)
	return ""
}
