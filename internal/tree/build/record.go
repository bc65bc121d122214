package build

import "encoding/binary"

// A writer makes a value for the build cache.
type writer []byte

func (w *writer) numbers(numbers ...uint32) {
	for _, n := range numbers {
		*w = binary.AppendUvarint(*w, uint64(n))
	}
}

func (w *writer) bytes(data []byte) {
	*w = append(binary.AppendUvarint(*w, uint64(len(data))), data...)
}

func (w *writer) text(text string) { *w = append(binary.AppendUvarint(*w, uint64(len(text))), text...) }

// A reader reads what a writer made. It checks nothing: the build cache gives only intact values, and only this program's.
type reader []byte

func (r *reader) number() uint32 {
	n, size := binary.Uvarint(*r)
	*r = (*r)[size:]
	return uint32(n)
}

func (r *reader) bytes() []byte {
	n := r.number()
	data := (*r)[:n:n]
	*r = (*r)[n:]
	return data
}
