package publish

import (
	"os"
	"path/filepath"

	"cachetool/internal/fault"
)

// checkPlaces keeps the game, the site and the key apart.
func checkPlaces(o Options) error {
	if info, err := os.Stat(o.Dir); err != nil || !info.IsDir() {
		return fault.At(o.Dir, 0, "not a folder").Hint("DIR is the game as players should get it")
	}
	for _, folder := range []string{o.Dir, o.Site} {
		if inside(o.Key, folder) {
			return fault.At(o.Key, 0, "the private key is inside %s, where players could get it", folder).Hint("keep it in another folder")
		}
	}
	if inside(o.Site, o.Dir) || inside(o.Dir, o.Site) {
		return fault.New("%s and %s overlap", o.Dir, o.Site).Hint("keep the site beside the game's folder")
	}
	return nil
}

// inside reports whether path is folder or lies below it, as a link or as a link's target. Neither need exist.
func inside(path, folder string) bool {
	folder = resolve(folder)
	info, _ := os.Stat(folder)
	dir, name := filepath.Split(path)
	for _, at := range []string{resolve(path), filepath.Join(resolve(dir), name)} {
		for last := ""; at != last; last, at = at, filepath.Dir(at) {
			other, err := os.Lstat(at)
			if at == folder || err == nil && info != nil && os.SameFile(info, other) { // the case may differ
				return true
			}
		}
	}
	return false
}

// resolve returns an absolute path, without links as far as it exists.
func resolve(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(real) {
		return real
	} else if here, wdErr := os.Getwd(); err == nil && wdErr == nil && filepath.VolumeName(real) == "" && !os.IsPathSeparator(real[0]) {
		return filepath.Join(resolve(here), real)
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolve(parent), filepath.Base(path))
}
