//go:build unix

package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock locks the folder itself. It returns nil if that must be tried again.
func tryLock(dir string) (io.Closer, error) {
	f, err := os.Open(dir)
	if err == nil {
		err = unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB)
		if err == nil && isAt(f, dir) { // the last holder may have removed the folder
			return f, nil
		}
		_ = f.Close()
	}
	if errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR) || errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return nil, err
}

func isAt(f *os.File, path string) bool {
	held, err := f.Stat()
	current, errCurrent := os.Stat(path)
	return err == nil && errCurrent == nil && os.SameFile(held, current)
}

// open does not wait for a writer if path is a pipe, which also spares the runtime four calls on a file.
func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0) }

func whenFree(step func() error) error { return step() }

// RemoveAll is [os.RemoveAll].
func RemoveAll(path string) error { return os.RemoveAll(path) }

func allowHoles(*os.File) {}

const hasModes = true

func sameMode(a, b fs.FileMode) bool { return a&0o100 == b&0o100 }

// fsync is the plain system call. On macOS, File.Sync would also empty the drive's cache each time.
func fsync(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // read only
	// Some network file systems cannot sync a folder.
	if err := unix.Fsync(int(f.Fd())); err != nil && !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return &fs.PathError{Op: "sync", Path: path, Err: err}
	}
	return nil
}

// lockIsFolder is set where holding the lock puts nothing in the folder.
const lockIsFolder = true

// Scratch returns a file in dir ("" for the temporary folder) that is gone once it is closed, or the process dies.
func Scratch(dir string) (*os.File, error) {
	f, err := os.CreateTemp(dir, reservedPrefix)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(f.Name()); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}
