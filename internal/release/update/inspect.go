package update

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"cachetool/internal/base/fault"
)

// An inspector looks at paths in a folder without following links. It remembers folders, so it suits one moment.
// It is safe for concurrent use.
type inspector struct {
	dir      string
	isFolder *sync.Map
}

func newInspector(dir string) inspector { return inspector{dir, new(sync.Map)} }

// file is [inspector.at] for regular files alone.
func (in inspector) file(name string) (fs.FileInfo, error) {
	info, err := in.at(name)
	if info == nil || !info.Mode().IsRegular() {
		return nil, err
	}
	return info, nil
}

// at returns what is at a path, or nil. It fails if a link stands in place of one of the path's folders.
func (in inspector) at(name string) (fs.FileInfo, error) {
	if ok, err := in.enter(path.Dir(name)); !ok {
		return nil, err
	}
	info, err := os.Lstat(filepath.Join(in.dir, filepath.FromSlash(name)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return info, err
}

// enter reports whether a folder exists.
func (in inspector) enter(folder string) (bool, error) {
	if folder == "." {
		return true, nil
	} else if ok, known := in.isFolder.Load(folder); known {
		return ok.(bool), nil
	}
	info, err := in.at(folder)
	if err != nil {
		return false, err
	}
	if info != nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 && !info.IsDir() { // a junction is irregular
		return false, fault.At(filepath.Join(in.dir, folder), 0, "this is a link, and an update never writes through one").
			WithHint("remove it, or put the folder itself in its place")
	}
	ok := info != nil && info.IsDir()
	in.isFolder.Store(folder, ok)
	return ok, nil
}
