package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
)

// CheckOut refuses a folder that [Write] would refuse, for callers with much to do before they write.
func CheckOut(dir string) error {
	if err := checkOutsideVolumes(dir); err != nil {
		return err
	}
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return fault.At(dir, 0, "this is a file, and a cache is written into a folder").WithHint("give the cache's folder")
	}
	d, err := openDirectory(dir)
	if err != nil {
		return err
	}
	switch top, err := d.list("."); {
	case errors.Is(err, fs.ErrNotExist): // another writer made it, and gave up
		return nil
	case err != nil:
		return err
	case isTree(top):
		return fault.At(dir, 0, "this folder is a tree, so a cache cannot be written into it").WithHint("choose another folder")
	case hasEntry(top, legacyName) && !hasEntry(top, DataName) && !hasEntry(top, tablesIndexName):
		return fault.At(dir, 0, "this folder holds a pre-JS5 cache, which would be lost").WithHint("choose another folder")
	}
	return nil
}

// volumeFolderName matches the folders at the top of a tree that are volumes.
var volumeFolderName = regexp.MustCompile(`^\d+($|-)`)

// checkOutsideVolumes refuses a folder, which need not exist, that is a volume of a tree or lies in one.
func checkOutsideVolumes(dir string) error {
	has := func(folder, name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	}
	for at := safefile.RealPath(dir); at != filepath.Dir(at); at = filepath.Dir(at) {
		if volumeFolderName.MatchString(filepath.Base(at)) && (has(at, sidecarName) || has(filepath.Dir(at), configName)) {
			return fault.At(dir, 0, "this folder is inside the volumes of the tree %s", filepath.Dir(at)).WithHint("choose a folder beside the tree")
		}
	}
	return nil
}
