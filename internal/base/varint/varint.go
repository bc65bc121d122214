// Package varint writes numbers and texts compactly, for the same program to read back.
package varint

import "encoding/binary"

// A Writer is what has been written so far.
type Writer []byte

// Numbers writes numbers.
func (w *Writer) Numbers(numbers ...uint32) {
	for _, n := range numbers {
		*w = binary.AppendUvarint(*w, uint64(n))
	}
}

// Bytes writes data after its length.
func (w *Writer) Bytes(data []byte) {
	*w = append(binary.AppendUvarint(*w, uint64(len(data))), data...)
}

// Text is [Writer.Bytes] for a string.
func (w *Writer) Text(text string) { *w = append(binary.AppendUvarint(*w, uint64(len(text))), text...) }

// A Reader reads what a [Writer] wrote, and checks nothing. What it returns shares its memory.
type Reader[T string | []byte] struct{ rest T }

// NewReader returns a reader of data.
func NewReader[T string | []byte](data T) Reader[T] { return Reader[T]{data} }

// More reports whether anything is left.
func (r *Reader[T]) More() bool { return len(r.rest) > 0 }

// Number reads a number.
func (r *Reader[T]) Number() (n uint32) {
	for i, rest := 0, r.rest; ; i++ {
		if n |= uint32(rest[i]&0x7f) << (7 * i); rest[i] < 0x80 {
			r.rest = rest[i+1:]
			return n
		}
	}
}

// Next reads bytes or a text.
func (r *Reader[T]) Next() T {
	n := r.Number()
	next := r.rest[:n]
	r.rest = r.rest[n:]
	return next
}
