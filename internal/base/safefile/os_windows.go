package safefile

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sys/windows"
)

// tryLock holds a file that nobody may share and that vanishes with its handle.
// It returns nil if that must be tried again.
func tryLock(dir string) (io.Closer, error) {
	path := filepath.Join(dir, reservedPrefix+"lock")
	f, err := createFile(path, 0, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE)
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) { // also the answer while the last holder's file vanishes
		time.Sleep(100 * time.Millisecond)
		f, err = createFile(path, 0, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE)
	}
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return f, nil
}

// open lets a writer rename the file meanwhile, which os.Open forbids.
func open(path string) (*os.File, error) {
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	return createFile(path, share, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL)
}

func createFile(path string, share, disposition, flags uint32) (*os.File, error) {
	wide, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateFile(wide, windows.GENERIC_READ, share, nil, disposition, flags, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// whenFree outlasts the virus scanners and indexers that hold a new file for a moment.
func whenFree(step func() error) error {
	_, err := backoff.Retry(context.Background(), func() (struct{}, error) {
		err := step()
		if err != nil && !errors.Is(err, windows.ERROR_SHARING_VIOLATION) && !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(20*time.Millisecond)), backoff.WithMaxElapsedTime(2*time.Second))
	return err
}

// RemoveAll is [os.RemoveAll], which deletes by a newer call than [os.Remove] does. Wine 8 lacks that call,
// and says so in a way that Go does not expect.
func RemoveAll(path string) error {
	if err := os.RemoveAll(path); !errors.Is(err, windows.ERROR_INVALID_FUNCTION) {
		return err
	}
	var paths []string
	err := filepath.WalkDir(path, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	for _, path := range slices.Backward(paths) {
		err = cmp.Or(err, os.Remove(path))
	}
	return err
}

// allowHoles asks for a sparse file. Where there are none, the zeros take room.
func allowHoles(f *os.File) {
	var returned uint32
	_ = windows.DeviceIoControl(windows.Handle(f.Fd()), windows.FSCTL_SET_SPARSE, nil, 0, nil, 0, &returned, nil)
}

const hasModes = false

func sameMode(_, _ fs.FileMode) bool { return true }

func startSync(*os.File) {}

// syncAll leaves folders to the file system's journal: Windows has no call for them.
func syncAll(files, _ []string) error {
	return syncEach(files, func(path string) error {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(f.Sync(), f.Close())
	})
}

const lockIsFolder = false

// Scratch returns a file in dir ("" for the temporary folder) that is gone once it is closed, or the process dies.
func Scratch(dir string) (*os.File, error) {
	path := filepath.Join(cmp.Or(dir, os.TempDir()), reservedPrefix+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
