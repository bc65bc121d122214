package safefile

import (
	"os"
	"path/filepath"
)

// Within reports whether path is folder or lies below it, as a link or as a link's target. Neither need exist.
func Within(path, folder string) bool {
	folder = RealPath(folder)
	info, _ := os.Stat(folder)
	dir, name := filepath.Split(path)
	for _, at := range []string{RealPath(path), filepath.Join(RealPath(dir), name)} {
		for last := ""; at != last; last, at = at, filepath.Dir(at) {
			other, err := os.Lstat(at)
			if at == folder || err == nil && info != nil && os.SameFile(info, other) { // the case may differ
				return true
			}
		}
	}
	return false
}

// RealPath returns an absolute path, without links as far as it exists.
func RealPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(real) {
		return real
	} else if here, wdErr := os.Getwd(); err == nil && wdErr == nil && filepath.VolumeName(real) == "" && !os.IsPathSeparator(real[0]) {
		return filepath.Join(RealPath(here), real)
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(RealPath(parent), filepath.Base(path))
}
