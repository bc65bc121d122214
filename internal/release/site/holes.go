package site

import (
	"os"
	"sync"

	"cachetool/internal/base/safefile"
)

// An idx file has a slot for every id up to its highest, so one high id makes a huge file that is nearly all hole.
// Pieces that lie in a hole are neither read nor hashed.

// minHole keeps the system calls that find holes away from small files.
const minHole = 256 << 10

var zeroContents sync.Map // Content by size; a file's holes are cut into pieces of one size

// Zeros returns the content of a run of zeros.
func Zeros(size int64) Content {
	content, known := zeroContents.Load(size)
	if !known {
		content = ContentOf(make([]byte, size))
		zeroContents.Store(size, content)
	}
	return content.(Content)
}

// IsHole reports whether the piece is large, and is zeros that take no room on the disk.
func (p Piece) IsHole() bool {
	if p.Size < minHole {
		return false
	}
	file, err := os.Open(p.Path)
	if err != nil {
		return false // reading will say why
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	return err == nil && min(safefile.SkipHole(file, p.Offset), info.Size()) >= p.Offset+p.Size
}
