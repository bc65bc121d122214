package update

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/store"
)

// commit changes the game: the staged files, the removals and the record, in one transaction.
func (u *updater) commit(ctx context.Context, p *plan) error {
	err := u.txn.WriteFile(recordPath, u.release.signed, 0o666)
	for name := range p.remove {
		err = errors.Join(err, u.txn.Remove(name))
	}
	for _, name := range u.release.EmptyFolders {
		err = errors.Join(err, u.txn.Mkdir(name))
	}
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	var last []string // a client must never find a dat2 among another release's idx files
	for _, cache := range u.release.Caches {
		last = append(last, path.Join(cache.Folder, store.DataName))
	}
	putBack, err := u.setAside(p.setAside)
	if err == nil {
		_, err = u.txn.Commit(context.WithoutCancel(ctx), last...)
	}
	if err != nil {
		putBack()
		return fault.New("cannot put the new files in place: %v", err).WithHint("close the game and update again; what was downloaded is kept")
	}
	for _, file := range p.setMode {
		if err := setExecutable(u.onDisk(file.Path), file.Executable); err != nil { // some disks have no modes
			u.warnings = append(u.warnings, fault.At(u.onDisk(file.Path), 0, "cannot change the executable bit: %v", err))
		}
	}
	return nil
}

// setAside moves what is in the way to a new folder. putBack undoes that, wherever the old place is still free.
func (u *updater) setAside(names []string) (putBack func(), _ error) {
	folder := path.Join(asideFolder, time.Now().UTC().Format("20060102-150405.000000"))
	earlier, _ := os.ReadDir(u.onDisk(asideFolder))
	moved := map[string]string{}
	putBack = func() {
		for from, to := range moved {
			if _, err := os.Lstat(from); errors.Is(err, fs.ErrNotExist) {
				_ = os.Rename(to, from) // if not, it is safe where it is
			}
		}
	}
	for _, name := range slices.Sorted(slices.Values(names)) {
		from, to := u.onDisk(name), u.onDisk(path.Join(folder, name))
		if _, err := os.Lstat(from); errors.Is(err, fs.ErrNotExist) {
			continue // it went with its folder
		}
		// A game that rewrites a file of the release at every start would otherwise leave a copy each time.
		for _, e := range earlier {
			if kept := u.onDisk(path.Join(asideFolder, e.Name(), name)); safefile.SameContent(from, kept) {
				to = kept
				break
			}
		}
		if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
			return putBack, err
		}
		if err := os.Rename(from, to); err != nil {
			return putBack, err
		}
		moved[from] = to
		u.warnings = append(u.warnings, fault.At(from, 0, "this was not as an update left it, so it is kept as %s", to))
	}
	return putBack, nil
}

// setExecutable lets those run a file who may read it, or nobody.
func setExecutable(file string, executable bool) error {
	info, err := os.Lstat(file)
	if err != nil {
		return err
	}
	mode := info.Mode().Perm() &^ 0o111
	if executable {
		mode |= mode & 0o444 >> 2
	}
	return os.Chmod(file, mode)
}
