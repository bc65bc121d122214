package bzip2

import (
	"encoding/binary"
)

// A bitWriter appends bits to out, the most significant first.
type bitWriter struct {
	out     []byte
	pending uint64 // the lowest count bits are still to be written
	count   uint   // below 8 between calls
}

// write takes up to 56 bits.
func (w *bitWriter) write(value uint64, width uint) {
	w.pending = w.pending<<width | value
	for w.count += width; w.count >= 8; {
		w.count -= 8
		w.out = append(w.out, byte(w.pending>>w.count))
	}
}

// writeGroup writes the codes of up to groupSize symbols.
func (w *bitWriter) writeGroup(group []symbol, codes *codeTable) {
	var buffer [256]byte // holds groupSize*maxCodeLength bits and the overhang of a whole word
	var used uint
	pending, count := w.pending, w.count
	for _, s := range group {
		c := codes[s%tableSize]
		pending = pending<<(c.length()&63) | c.value()
		count += c.length()
		binary.BigEndian.PutUint64(buffer[used&127:], pending<<(-count&63))
		used += count / 8
		count %= 8
	}
	w.out, w.pending, w.count = append(w.out, buffer[:used]...), pending, count
}

// finish pads the last byte with zeros.
func (w *bitWriter) finish() []byte {
	w.write(0, -w.count%8)
	return w.out
}
