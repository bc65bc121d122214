package safefile

import (
	"errors"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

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
