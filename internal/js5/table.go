package js5

import (
	"cmp"
	"fmt"
	"slices"

	"cachetool/hashing"
)

// Flags say which optional columns a table has.
type Flags uint8

// The table flags.
const (
	HasNames Flags = 1 << iota
	HasDigests
	HasLengths
	HasContentCRCs
	knownFlags = HasNames | HasDigests | HasLengths | HasContentCRCs
)

// FlagNames are in the order of the bits.
var FlagNames = []string{"named", "digests", "lengths", "content_crcs"}

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// The table protocols. 6 adds the table's revision, and 7 ids above 65,535.
const (
	MinProtocol = 5
	MaxProtocol = 7
)

// NoName is the name hash that clients give to what has no name.
const NoName int32 = -1

// A Table lists the files of one volume.
type Table struct {
	Protocol uint8
	Revision int32
	Flags    Flags
	Entries  []Entry // by ascending id
}

// An Entry is what a table says about one file. Fields that the table's flags leave out are zero.
type Entry struct {
	ID       uint32
	NameHash int32
	Revision int32
	Sums
	Children   []uint32
	ChildNames []int32
}

// Sums are the values of an entry that follow from the file's bytes.
type Sums struct {
	CRC           int32
	Length        int32
	ContentCRC    int32
	ContentLength int32
	Digest        Digest
}

// A Digest is a Whirlpool digest. It is a string, empty if all zeros, so that the many entries without one stay small.
type Digest string

const digestSize = 64

// DigestOf returns the digest of a container.
func DigestOf(container []byte) Digest { return DigestFrom(hashing.Whirlpool(container)) }

// DigestFrom undoes [Digest.Bytes].
func DigestFrom(raw [digestSize]byte) Digest {
	if raw == [digestSize]byte{} {
		return ""
	}
	return Digest(raw[:])
}

// Bytes returns the digest as it is stored.
func (d Digest) Bytes() (raw [digestSize]byte) {
	copy(raw[:], d)
	return raw
}

// Sum computes the sums that a table with these flags holds. Content is nil if the container is locked.
func Sum(container, content []byte, flags Flags) Sums {
	sums := Sums{CRC: CRC(container)}
	if flags.Has(HasLengths) {
		sums.Length, sums.ContentLength = int32(len(container)), int32(len(content))
	}
	if flags.Has(HasContentCRCs) {
		sums.ContentCRC = CRC(content)
	}
	if flags.Has(HasDigests) {
		sums.Digest = DigestOf(container)
	}
	return sums
}

// Entry returns the entry of a file, or nil. A nil table lists nothing.
func (t *Table) Entry(id uint32) *Entry {
	if t == nil {
		return nil
	}
	if int64(id) < int64(len(t.Entries)) && t.Entries[id].ID == id { // most volumes have no gaps
		return &t.Entries[id]
	}
	i, found := slices.BinarySearchFunc(t.Entries, id, func(e Entry, id uint32) int { return cmp.Compare(e.ID, id) })
	if !found {
		return nil
	}
	return &t.Entries[i]
}

func checkProtocol(protocol uint8) error {
	if protocol < MinProtocol || protocol > MaxProtocol {
		return fmt.Errorf("unknown table protocol %d", protocol)
	}
	return nil
}

func checkCount(what string, count, limit int64) error {
	if count > limit {
		return fmt.Errorf("the table claims %d %s, and the limit is %d", count, what, limit)
	}
	return nil
}

func checkID(id uint32) error {
	if id > MaxID {
		return fmt.Errorf("the table lists id %d, and the limit is %d", id, MaxID)
	}
	return nil
}

// MaxNumber is the largest count, or step from one id to the next, that a protocol can write.
func MaxNumber(protocol uint8) uint32 {
	if protocol < 7 {
		return 0xFFFF
	}
	return MaxID
}
