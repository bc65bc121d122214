// Package bzip2 compresses to the very bytes that libbzip2 gives at level 1 with its default work factor.
//
// A block goes through these steps, one to a file: short runs are counted (runs.go), its rotations are sorted
// (rotations.go), their last bytes become move-to-front symbols (symbols.go), Huffman tables are fitted to the
// symbols (tables.go, huffman.go), and all is written out (block.go). The format leaves an encoder many choices,
// and every constant and tie-break here makes the one that libbzip2 makes.
package bzip2

import (
	"math/bits"
	"sync"
)

const endMagic = 0x177245385090

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Append appends the stream of src, without its first four bytes ("BZh1"), to dst. It is safe for concurrent use.
func Append(dst, src []byte) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)

	w := bitWriter{out: dst}
	var streamCRC uint32
	for len(src) > 0 {
		block, taken := fillBlock(&e.block, src)
		crc := e.checksum.of(src[:taken])
		e.writeBlock(&w, block, crc)
		streamCRC = bits.RotateLeft32(streamCRC, 1) ^ crc
		src = src[taken:]
	}
	w.write(endMagic, 48)
	w.write(uint64(streamCRC), 32)
	return w.finish()
}

// resize gives s a length of n and arbitrary contents, reusing its memory if it can.
// Spare room keeps a series of slightly larger blocks from allocating each time.
func resize[T any](s *[]T, n int) []T {
	if cap(*s) < n {
		*s = make([]T, n, n+n/4)
	}
	*s = (*s)[:n]
	return *s
}

// oneIf compiles to no branch, for conditions that a processor cannot predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
