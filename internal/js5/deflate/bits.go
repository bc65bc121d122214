package deflate

import "encoding/binary"

// A bitBuffer has room for any block and for the overhang of the last write. No
// block is longer than in the fixed code, which takes at most 31 bits a token.
type bitBuffer [1<<16 + 8]byte

// A cursor is the end of the bits in a buffer. It is a value, so that a hot loop
// can keep it in registers.
type cursor struct {
	size    uint16 // in whole bytes
	count   uint8  // of the bits after those
	pending uint64 // those bits
}

// write adds up to 56 bits, lowest first.
func (c cursor) write(buffer *bitBuffer, value uint64, width uint8) cursor {
	pending, count := c.pending|value<<(c.count%64), c.count+width
	binary.LittleEndian.PutUint64(buffer[c.size:int(c.size)+8], pending)
	return cursor{c.size + uint16(count/8), count % 8, pending >> (count & 56)}
}

type bitWriter struct {
	cursor cursor
	buffer bitBuffer
}

func (w *bitWriter) write(value uint64, width uint8) {
	w.cursor = w.cursor.write(&w.buffer, value, width)
}

// align pads to a whole byte.
func (w *bitWriter) align() { w.write(0, -w.cursor.count%8) }

// drain moves the whole bytes written so far to dst.
func (w *bitWriter) drain(dst []byte) []byte {
	dst = append(dst, w.buffer[:w.cursor.size]...)
	w.cursor.size = 0
	return dst
}
