package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"cachetool/internal/corpus"
)

func TestRealCacheCopiesToIdenticalFiles(t *testing.T) {
	source, out := corpus.Path(t, "osrs-1"), t.TempDir()
	r, err := Open(source)
	if err != nil {
		t.Fatal(err)
	}
	for _, changed := range []bool{true, false} {
		w, err := Write(t.Context(), out, Disk, r, nil)
		if err != nil || w.Changed != changed || w.Files != 39799 {
			t.Fatal(w, err)
		}
	}
	names, _ := filepath.Glob(filepath.Join(source, "main_file_cache.*"))
	for _, name := range names {
		want, _ := os.ReadFile(name)
		if got, _ := os.ReadFile(filepath.Join(out, filepath.Base(name))); !bytes.Equal(got, want) {
			t.Error(name, "differs")
		}
	}
}
