package js5

import (
	"encoding/binary"
	"errors"
	"fmt"

	"cachetool/xtea"
)

// DecodeTable parses the table in stored bytes that are not encrypted.
func DecodeTable(stored []byte) (*Table, error) { return new(Budget).DecodeTable(0, stored) }

// DecodeTable is [DecodeTable] for one of a cache's many tables. It may return a [BudgetError].
func (b *Budget) DecodeTable(volume uint8, stored []byte) (*Table, error) {
	container, _, err := Cut(stored)
	if err == nil {
		err = b.ReserveContent(volume, container)
	}
	if err != nil {
		return nil, err
	}
	content, err := container.Decode(xtea.Key{})
	if err != nil {
		return nil, err
	}
	return b.ParseTable(volume, content)
}

// ParseTable reads a table's content as a client does: trailing bytes and unknown flags are ignored,
// and of two entries, or two names of children, with one id the later wins. [Table.Encode] then gives other bytes.
func ParseTable(content []byte) (*Table, error) { return new(Budget).ParseTable(0, content) }

// ParseTable is [ParseTable] for one of a cache's many tables. It may return a [BudgetError].
func (b *Budget) ParseTable(volume uint8, content []byte) (*Table, error) {
	if err := b.reserveBytes(volume, int64(len(content))); err != nil {
		return nil, err
	}
	r := &tableReader{rest: content, volume: volume}
	t := &Table{Protocol: r.take(1)[0]}
	r.fail(checkProtocol(t.Protocol))
	r.wide = t.Protocol >= 7
	if t.Protocol >= 6 {
		t.Revision = r.int32()
	}
	t.Flags = Flags(r.take(1)[0]) & knownFlags

	const leastEntrySize = 12
	ids := make([]uint32, r.count("files", int64(r.number()), leastEntrySize, MaxFiles, b.reserveFiles))
	r.ids(ids)
	t.Entries = make([]Entry, len(ids))
	for i, id := range ids {
		t.Entries[i].ID = id
	}
	for _, column := range t.columns() {
		for i := range t.Entries {
			column(&t.Entries[i], r)
		}
	}
	r.children(t, b)
	if r.err != nil {
		return nil, r.err
	}

	kept := t.Entries[:0]
	for i := range t.Entries {
		if i+1 == len(ids) || ids[i+1] != ids[i] {
			kept = append(kept, t.Entries[i])
		}
	}
	t.Entries = kept
	return t, nil
}

// A tableReader yields zeros once it has failed, so that callers check for an error once.
type tableReader struct {
	rest   []byte
	volume uint8
	// wide is set if a number may take four bytes.
	wide bool
	err  error
}

var (
	errShortTable = errors.New("the table ends early")
	zeros         [64]byte
)

// fail records the first error that is not nil.
func (r *tableReader) fail(err error) {
	if err != nil && r.err == nil {
		r.err, r.rest = err, nil
	}
}

func (r *tableReader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail(errShortTable)
		return zeros[:n]
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *tableReader) int32() int32 { return int32(binary.BigEndian.Uint32(r.take(4))) }

func (r *tableReader) word(field *int32) { *field = r.int32() }

func (r *tableReader) digest(field *Digest) {
	*field = DigestFrom([digestSize]byte(r.take(digestSize)))
}

func (r *tableReader) number() uint32 {
	if r.wide && len(r.rest) > 0 && r.rest[0] >= 0x80 {
		return uint32(r.int32()) & MaxID
	}
	return uint32(binary.BigEndian.Uint16(r.take(2)))
}

// count checks a claimed count before anything is allocated for it.
func (r *tableReader) count(what string, claimed, leastSize, limit int64, reserve func(uint8, int64) error) int {
	r.fail(checkCount(what, claimed, limit))
	if claimed*leastSize > int64(len(r.rest)) {
		r.fail(fmt.Errorf("the table claims %d %s, but only %d bytes follow", claimed, what, len(r.rest)))
		return 0
	}
	if r.fail(reserve(r.volume, claimed)); r.err != nil {
		return 0
	}
	return int(claimed)
}

func (r *tableReader) ids(ids []uint32) {
	var id uint32
	for i := range ids {
		id += r.number()
		r.fail(checkID(id))
		ids[i] = id
	}
}

func (r *tableReader) children(t *Table, b *Budget) {
	counts := make([]uint32, len(t.Entries))
	var total int64
	for i := range counts {
		counts[i] = r.number()
		total += int64(counts[i])
	}
	ids := make([]uint32, r.count("children", total, 2, MaxChildren, b.ReserveChildren))
	if r.err != nil {
		return
	}
	for i, n := range counts {
		t.Entries[i].Children, ids = ids[:n:n], ids[n:]
		r.ids(t.Entries[i].Children)
	}
	if !t.Flags.Has(HasNames) {
		return
	}
	names := make([]int32, total)
	for i := range names {
		names[i] = r.int32()
	}
	for i, n := range counts {
		e := &t.Entries[i]
		e.ChildNames, names = names[:n:n], names[n:]
		for j := len(e.Children) - 1; j > 0; j-- {
			if e.Children[j-1] == e.Children[j] {
				e.ChildNames[j-1] = e.ChildNames[j]
			}
		}
	}
}
