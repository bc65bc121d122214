package js5

import (
	"cmp"
	"encoding/binary"
	"fmt"
)

// A fieldCoder reads or writes the fixed-size fields of an entry.
type fieldCoder interface {
	word(*int32)
	digest(*Digest)
}

// columns lists the table's fixed-size columns in stored order, which is not the order of their flags.
func (t *Table) columns() []func(*Entry, fieldCoder) {
	var columns []func(*Entry, fieldCoder)
	add := func(present bool, column func(*Entry, fieldCoder)) {
		if present {
			columns = append(columns, column)
		}
	}
	add(t.Flags.Has(HasNames), func(e *Entry, c fieldCoder) { c.word(&e.NameHash) })
	add(true, func(e *Entry, c fieldCoder) { c.word(&e.CRC) })
	add(t.Flags.Has(HasContentCRCs), func(e *Entry, c fieldCoder) { c.word(&e.ContentCRC) })
	add(t.Flags.Has(HasDigests), func(e *Entry, c fieldCoder) { c.digest(&e.Digest) })
	add(t.Flags.Has(HasLengths), func(e *Entry, c fieldCoder) { c.word(&e.Length); c.word(&e.ContentLength) })
	add(true, func(e *Entry, c fieldCoder) { c.word(&e.Revision) })
	return columns
}

// check refuses a table that [ParseTable] would.
func (t *Table) check() error {
	children := 0
	for i := range t.Entries {
		e := &t.Entries[i]
		children += len(e.Children)
		highest := e.ID
		if len(e.Children) > 0 {
			highest = max(highest, e.Children[len(e.Children)-1])
		}
		if t.Flags.Has(HasNames) && len(e.ChildNames) < len(e.Children) {
			return fmt.Errorf("file %d has %d children and %d names for them", e.ID, len(e.Children), len(e.ChildNames))
		}
		if err := checkID(highest); err != nil {
			return err
		}
	}
	return cmp.Or(checkProtocol(t.Protocol),
		checkCount("files", int64(len(t.Entries)), MaxFiles), checkCount("children", int64(children), MaxChildren))
}

// Encode returns the table's content. It fails if a number is too large for the protocol, or passes a limit.
func (t *Table) Encode() ([]byte, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	childSize, size := 2, 16+16*len(t.Entries)
	if t.Flags.Has(HasNames) {
		childSize, size = childSize+4, size+4*len(t.Entries)
	}
	for i := range t.Entries {
		size += childSize * len(t.Entries[i].Children)
	}
	w := &tableWriter{protocol: t.Protocol, out: make([]byte, 0, size)}
	w.out = append(w.out, t.Protocol)
	if t.Protocol >= 6 {
		w.word(&t.Revision)
	}
	w.out = append(w.out, byte(t.Flags))
	w.number(uint32(len(t.Entries)))
	var previous uint32
	for i := range t.Entries {
		w.number(t.Entries[i].ID - previous)
		previous = t.Entries[i].ID
	}
	for _, column := range t.columns() {
		for i := range t.Entries {
			column(&t.Entries[i], w)
		}
	}
	for i := range t.Entries {
		w.number(uint32(len(t.Entries[i].Children)))
	}
	for i := range t.Entries {
		previous = 0
		for _, child := range t.Entries[i].Children {
			w.number(child - previous)
			previous = child
		}
	}
	for i := 0; i < len(t.Entries) && t.Flags.Has(HasNames); i++ {
		for child := range t.Entries[i].Children {
			w.word(&t.Entries[i].ChildNames[child])
		}
	}
	return w.out, w.err
}

type tableWriter struct {
	protocol uint8
	out      []byte
	err      error
}

func (w *tableWriter) word(field *int32) {
	w.out = binary.BigEndian.AppendUint32(w.out, uint32(*field))
}

func (w *tableWriter) digest(field *Digest) {
	raw := field.Bytes()
	w.out = append(w.out, raw[:]...)
}

func (w *tableWriter) number(n uint32) {
	switch {
	case n > MaxNumber(w.protocol):
		w.err = fmt.Errorf("%d is too large for a table of protocol %d", n, w.protocol)
	case w.protocol >= 7 && n > 0x7FFF:
		w.out = binary.BigEndian.AppendUint32(w.out, n|1<<31)
	default:
		w.out = binary.BigEndian.AppendUint16(w.out, uint16(n))
	}
}
