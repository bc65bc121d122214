package source

import (
	"encoding/binary"
	"fmt"

	"cachetool/internal/js5"
	"cachetool/layout"
	"cachetool/xtea"
)

// State is how far a file could be read.
type State uint8

// The states. From Closed on, a file has stored bytes.
const (
	// Absent is not stored.
	Absent State = iota
	// Unreadable is out of reach through damage to the store, such as a broken block chain.
	Unreadable
	// Closed has not been decoded yet.
	Closed
	// Undecodable has bytes that are no container, or do not hold what they should.
	Undecodable
	// Locked looks encrypted, has the CRC that its table gives, and no known key opens it.
	Locked
	Opened
)

// A StoredFile is one file of a cache, or one table, as it is stored.
type StoredFile struct {
	Address js5.Address
	// Entry is nil for a table, and for a file that is not listed.
	Entry *js5.Entry
	State State
	// Cause says why the file is Unreadable, Undecodable or Locked.
	Cause error

	// Stored is Container and Trailer. Bytes that are no container count as one, with no trailer.
	Stored    []byte
	Container js5.Container
	Trailer   []byte

	// These are set once it is Opened. A file that is not listed has one child.
	Key      xtea.Key
	Content  []byte
	Children [][]byte
}

// SetStored gives an absent file its stored bytes.
func (f *StoredFile) SetStored(stored []byte) {
	f.State, f.Stored = Closed, stored
	if f.Container, f.Trailer, f.Cause = js5.Cut(stored); f.Cause != nil {
		f.State, f.Container = Undecodable, stored
	}
}

func (f *StoredFile) storage() Storage {
	return Storage{Settings: layout.Settings{Encoding: f.Container.Decrypt(f.Key).Encoding(), Key: f.Key}}
}

// IsStored reports whether the file has stored bytes.
func (f *StoredFile) IsStored() bool { return f.State >= Closed }

// IsDamaged reports whether the file should be readable, and is not.
func (f *StoredFile) IsDamaged() bool { return f.State == Unreadable || f.State == Undecodable }

// IsUnlisted reports whether the file is missing from its volume's table. Nothing lists the tables themselves.
func (f *StoredFile) IsUnlisted() bool { return f.Entry == nil && f.Address.Volume != js5.TableVolume }

// FailsTableCRC reports whether the container of a listed file has another CRC than its entry gives.
func (f *StoredFile) FailsTableCRC() bool {
	return f.Entry != nil && f.Entry.CRC != js5.CRC(f.Container)
}

func (f *StoredFile) failsGzipCRC() bool {
	const footerSize = 8
	plain := f.Container.Decrypt(f.Key)
	return plain.Compression() == js5.Gzip && int32(binary.LittleEndian.Uint32(plain[len(plain)-footerSize:])) != js5.CRC(f.Content)
}

// Sums computes what a table with these flags should say of a stored file.
// What only its content could show is taken from the entry, if the file is not Opened.
func (f *StoredFile) Sums(flags js5.Flags) js5.Sums {
	sums := js5.Sum(f.Container, f.Content, flags)
	if f.State != Opened && f.Entry != nil {
		sums.ContentCRC, sums.ContentLength = f.Entry.ContentCRC, f.Entry.ContentLength
	}
	return sums
}

// Differences says how a stored file departs from its entry in a table with these flags.
func (f *StoredFile) Differences(flags js5.Flags) (wrong []string) {
	if f.Entry == nil {
		return nil
	}
	found, listed := f.Sums(flags), f.Entry.Sums
	compare := func(what string, found, listed int32) {
		if found != listed {
			wrong = append(wrong, fmt.Sprintf("its %s is %d, but the table says %d", what, found, listed))
		}
	}
	compare("CRC", found.CRC, listed.CRC)
	compare("length", found.Length, listed.Length)
	compare("content CRC", found.ContentCRC, listed.ContentCRC)
	compare("content length", found.ContentLength, listed.ContentLength)
	if found.Digest != listed.Digest {
		wrong = append(wrong, "its Whirlpool digest is not the table's")
	}
	if !js5.TrailerAgrees(f.Trailer, f.Entry.Revision) {
		wrong = append(wrong, fmt.Sprintf("its trailer is 0x%.8x, but the table's revision is %d", f.Trailer, f.Entry.Revision))
	}
	return wrong
}
