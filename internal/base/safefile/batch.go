package safefile

import (
	"maps"
	"os"
	"runtime"
	"slices"
)

// manyFiles is where one sync of the whole file system, others' data included, beats one for each file. Only Linux has that.
const manyFiles = 1000

// A Batch is files and folders on one file system that were changed without a sync. The zero value is ready.
type Batch struct {
	files   []string
	folders map[string]bool
}

// AddFile adds a file that was written.
func (b *Batch) AddFile(path string) {
	if runtime.GOOS != "linux" || len(b.files) < manyFiles {
		b.files = append(b.files, path)
	}
}

// AddFolder adds a folder whose entries changed. It may be removed later.
func (b *Batch) AddFolder(path string) {
	if b.folders == nil {
		b.folders = map[string]bool{}
	}
	b.folders[path] = true
}

// Sync makes all of it survive a power cut.
func (b *Batch) Sync() error {
	gone := func(path string) bool { _, err := os.Lstat(path); return err != nil }
	return flush(b.files, slices.DeleteFunc(slices.Collect(maps.Keys(b.folders)), gone))
}
