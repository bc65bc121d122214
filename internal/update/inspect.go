package update

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"cachetool/internal/fault"
)

// An inspector looks at paths in a folder without following links. It remembers folders, so it suits one moment.
type inspector struct {
	dir      string
	isFolder map[string]bool
}

func newInspector(dir string) inspector { return inspector{dir, map[string]bool{".": true}} }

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
	if ok, known := in.isFolder[folder]; known {
		return ok, nil
	}
	info, err := in.at(folder)
	if err != nil {
		return false, err
	}
	if info != nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 && !info.IsDir() { // a junction is irregular
		return false, fault.At(filepath.Join(in.dir, folder), 0, "this is a link, and an update never writes through one").
			Hint("remove it, or put the folder itself in its place")
	}
	in.isFolder[folder] = info != nil && info.IsDir()
	return in.isFolder[folder], nil
}
