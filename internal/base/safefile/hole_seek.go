//go:build linux || darwin || freebsd

package safefile

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// SkipHole returns the first offset, from offset on, at which f may hold something other than zeros.
// That can lie past the end. It moves the file's position.
func SkipHole(f *os.File, offset int64) int64 {
	data, err := f.Seek(offset, unix.SEEK_DATA)
	if errors.Is(err, unix.ENXIO) {
		return math.MaxInt64
	} else if err != nil {
		return offset
	}
	return data
}
