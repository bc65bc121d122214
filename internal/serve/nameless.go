//go:build !windows

package serve

import "os"

// createNameless returns a temporary file that goes when it is closed, however the process ends.
func createNameless() (*os.File, error) {
	file, err := os.CreateTemp("", "cachetool-serve-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}
