package safefile

import (
	"errors"
	"maps"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// manyFiles is where one sync of the whole file system, others' data included, beats one for each file. Only Linux has that.
const manyFiles = 1000

// A Batch is files and folders on one file system that were changed without a sync. The zero value is ready.
type Batch struct {
	files   []string
	folders map[string]bool
	added   int
	// early syncs while files are still being added, so that the disk is not idle until the end.
	early errgroup.Group
}

// AddFile adds a file that was written.
func (b *Batch) AddFile(path string) {
	if runtime.GOOS != "linux" || len(b.files) < manyFiles {
		b.files = append(b.files, path)
	} else if b.added++; b.added == 1 {
		b.early.SetLimit(1)
	} else if b.added%(10*manyFiles) == 0 {
		b.early.TryGo(func() error { return syncAll(b.files, nil) })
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
	return errors.Join(b.early.Wait(), flush(b.files, slices.DeleteFunc(slices.Collect(maps.Keys(b.folders)), gone)))
}
