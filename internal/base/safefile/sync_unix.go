//go:build unix && !linux

package safefile

import (
	"errors"
	"os"
	"slices"
)

func startSync(*os.File) {}

// syncAll hands everything to the drive, and then has the drive empty its cache once.
func syncAll(files, folders []string) error {
	paths := slices.Concat(files, folders)
	if err := syncEach(paths, fsync); err != nil || len(paths) == 0 {
		return err
	}
	f, err := os.Open(paths[0])
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
