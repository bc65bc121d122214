//go:build !linux && !darwin && !freebsd

package safefile

import "os"

// SkipHole returns offset: here, holes are read like other zeros.
func SkipHole(_ *os.File, offset int64) int64 { return offset }
