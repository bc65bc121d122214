// Package safefile changes files so that a kill, a power cut or a full disk leaves the old content or the new.
//
// [WriteFile] replaces one file. A [Txn] replaces and removes many files of one folder together, and a [View]
// reads such a folder whatever became of its last writer. docs/layouts.md gives the order of writes.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// WriteFile is [os.WriteFile], but atomic and synced. A file that exists keeps its mode, as far as perm allows.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	return Stream(path, perm, func(w io.Writer) error { _, err := w.Write(data); return err })
}

// Stream is [WriteFile] for content that is too large to hold. If write fails, path is left as it was.
func Stream(path string, perm fs.FileMode, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	temporary := filepath.Join(dir, reservedPrefix+rand.Text()+".tmp")
	old, _ := os.Stat(path)
	f, err := createReplacement(temporary, perm, old)
	if err != nil {
		return err
	}
	err = change(func() error { return write(f) })
	if err == nil {
		err = change(f.Sync)
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	return flush(nil, []string{dir})
}

// Tests replace these, to fail or kill the process at every step that alters the disk, and to do so quickly.
var (
	beforeChange = func() error { return nil }
	syncPaths    = syncAll
)

func change(step func() error) error {
	if err := beforeChange(); err != nil {
		return err
	}
	return step()
}

func create(path string, perm fs.FileMode) (*os.File, error) {
	if err := beforeChange(); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
}

// createReplacement creates a file with the mode of old, which may be nil, whatever the umask.
// Perm still limits who may read and write, and decides whether the file is executable.
func createReplacement(path string, perm fs.FileMode, old fs.FileInfo) (*os.File, error) {
	if old == nil || !old.Mode().IsRegular() || !hasModes {
		return create(path, perm)
	}
	mode := old.Mode().Perm() | 0o400
	if !sameMode(mode, perm) {
		mode |= mode & 0o444 >> 2 // whoever may read it may run it
	}
	f, err := create(path, mode&perm)
	if err == nil {
		_ = f.Chmod(mode & perm) // where this fails, the umask has only narrowed it
	}
	return f, err
}

// Rename is [os.Rename], but on Windows it waits for a program that holds either file for a moment.
func Rename(from, to string) error {
	return change(func() error { return whenFree(func() error { return os.Rename(from, to) }) })
}

func remove(path string) error { return change(func() error { return os.Remove(path) }) }

func mkdirAll(path string) error { return change(func() error { return os.MkdirAll(path, 0o777) }) }

// flush makes the content of files, and the entries of folders, survive a power cut.
func flush(files, folders []string) error {
	return change(func() error { return syncPaths(files, folders) })
}

// join returns the path of a slash-separated name below dir.
func join(dir, name string) string { return filepath.Join(dir, filepath.FromSlash(name)) }

func checkName(name string) error {
	if _, err := filepath.Localize(name); err != nil || name == "." || IsReserved(name) {
		return fmt.Errorf("%q cannot name a file inside the folder", name)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !isAbsent(err)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsReserved reports whether a name is one of those that cachetool uses while it writes a folder.
func IsReserved(name string) bool { return strings.HasPrefix(strings.ToLower(name), reservedPrefix) }

// reservedPrefix starts the names that this package keeps for itself.
const reservedPrefix = ".cachetool-"

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
