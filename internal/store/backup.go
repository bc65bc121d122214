package store

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

// OwnFolder, beside a cache, holds the caches that [Replace] has set aside. It is no part of the cache.
const OwnFolder = ".cachetool"

const maxBackups = 10

// spareStrayFolders leaves alone the numbered folders that have no table, and that neither cache has as a volume.
func (w *writer) spareStrayFolders(recorded []receipt, from Reader) (warnings fault.List) {
	volumes := from.Volumes()
	for _, name := range w.old {
		volume, isFolder := flatVolume(name)
		ours := slices.ContainsFunc(recorded, func(r receipt) bool { return r[volume] != "" })
		if !isFolder || volume == js5.TableVolume || ours || w.format == &flatFormat && slices.Contains(volumes, volume) {
			continue
		}
		if _, err := w.dir.view.Stat(path.Join(tablesFolder, name+flatSuffix)); err == nil {
			continue
		}
		if files, _, _ := listFlat(w.dir, name); len(files) > 0 {
			w.strays = append(w.strays, name)
			if w.format == &flatFormat {
				warnings = append(warnings, fault.At(w.dir.path(name), 0, "belongs to no cache, so it stays, but it will be read as volume %d", volume).
					WithHint("move it elsewhere"))
			}
		}
	}
	w.old = slices.DeleteFunc(w.old, w.isStray)
	return warnings
}

func (w *writer) isStray(name string) bool {
	folder, _, _ := strings.Cut(name, "/")
	return slices.Contains(w.strays, folder)
}

// backUp stages a copy of the old files in a new folder, unless an earlier backup holds the same. It returns
// that folder, or "" if there is nothing to lose. Hard links would not do: clients write to files in place.
func (w *writer) backUp() (string, error) {
	sizes, total := map[string]int64{}, int64(0)
	for _, name := range w.old {
		if info, err := w.dir.view.Stat(name); err == nil && info.Mode().IsRegular() {
			sizes[name], total = info.Size(), total+info.Size()
		}
	}
	if total == 0 {
		return "", nil
	}
	free := ""
	for n := maxBackups; n > 0; n-- {
		folder := fmt.Sprintf("%s/backup-%d", OwnFolder, n)
		if _, err := os.Lstat(w.dir.path(folder)); err != nil {
			free = folder
		} else if w.isBackupOf(folder, sizes) {
			return w.dir.path(folder), nil
		}
	}
	if free == "" {
		return "", fault.At(w.dir.path(OwnFolder), 0, "holds %d backups, which is the limit, and the cache beside it needs another", maxBackups).
			WithHint("delete or move those that you do not need")
	}
	for name := range sizes {
		if err := w.txn.Copy(name, path.Join(free, name)); err != nil {
			return "", err
		}
	}
	return w.dir.path(free), nil
}

func (w *writer) isBackupOf(folder string, sizes map[string]int64) bool {
	found := map[string]int64{}
	err := fs.WalkDir(os.DirFS(w.dir.path(folder)), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || !e.Type().IsRegular() {
			return err
		}
		info, err := e.Info()
		if err == nil {
			found[name] = info.Size()
		}
		return err
	})
	if err != nil || !maps.Equal(found, sizes) {
		return false
	}
	for name := range sizes {
		if !safefile.SameContent(w.dir.path(name), w.dir.path(path.Join(folder, name))) {
			return false
		}
	}
	return true
}
