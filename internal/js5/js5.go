// Package js5 reads and writes the byte formats of a cache: containers, archives, tables and the master index.
// It does no I/O.
//
// Outermost first, stored bytes are a [Container] and a trailer; a container holds compressed and perhaps
// encrypted content; and content is one child, or an archive of several (see [Split]).
package js5

import (
	"cmp"
	"fmt"
)

// TableVolume is the volume whose file N is the table of volume N.
const TableVolume = 255

// Limits, set above what real caches need. They bound what a few hostile bytes can cost.
const (
	MaxContent  = 128 << 20 // bytes in one file, before or after compression
	MaxFiles    = 1 << 19   // files in one table
	MaxChildren = 1 << 23   // children in one table
	MaxArchive  = 1 << 21   // children in one file
	MaxID       = 1<<31 - 1
)

// An Address names a file of a cache.
type Address struct {
	Volume uint8
	File   uint32
}

// MasterAddress is where clients ask for the master index.
var MasterAddress = Address{TableVolume, TableVolume}

// TableAddress is where the table of a volume is stored.
func TableAddress(volume uint8) Address { return Address{TableVolume, uint32(volume)} }

func (a Address) String() string { return fmt.Sprintf("%d/%d", a.Volume, a.File) }

// Compare orders addresses by volume, then file.
func (a Address) Compare(b Address) int {
	return cmp.Or(cmp.Compare(a.Volume, b.Volume), cmp.Compare(a.File, b.File))
}
