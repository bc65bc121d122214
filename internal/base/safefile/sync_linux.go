package safefile

import (
	"errors"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// startSync has the disk begin on what f holds so far, so that a later sync has less to wait for.
func startSync(f *os.File) { _ = unix.SyncFileRange(int(f.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE) }

func syncAll(files, folders []string) error {
	if len(files) < manyFiles {
		return syncEach(slices.Concat(files, folders), fsync)
	}
	f, err := os.Open(files[0])
	if err != nil {
		return err
	}
	return errors.Join(os.NewSyscallError("syncfs", unix.Syncfs(int(f.Fd()))), f.Close())
}
