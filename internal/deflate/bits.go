package deflate

import "encoding/binary"

// bitWriter packs the bits of one block, lowest first.
type bitWriter struct {
	pending uint64
	count   uint8 // of pending bits, below 8 between calls
	size    int
	// No block is longer than in the fixed code, at most 31 bits a token.
	buffer [4*maxTokens + 16]byte
}

// write adds up to 56 bits.
func (w *bitWriter) write(value uint64, width uint8) {
	pending, count := w.pending|value<<(w.count&7), w.count+width
	binary.LittleEndian.PutUint64(w.buffer[w.size:], pending)
	w.size += int(count / 8)
	w.pending, w.count = pending>>(count&56), count%8
}

// align pads to a whole byte.
func (w *bitWriter) align() { w.write(0, -w.count%8) }

// drain moves the whole bytes written so far to dst.
func (w *bitWriter) drain(dst []byte) []byte {
	dst = append(dst, w.buffer[:w.size]...)
	w.size = 0
	return dst
}
