package source

import (
	"encoding/binary"
	"fmt"
	"strings"

	"cachetool/internal/base/fault"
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

// setStored gives an absent file its stored bytes.
func (f *StoredFile) setStored(stored []byte) {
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

// failsTableCRC reports whether the container of a listed file has another CRC than its entry gives.
func (f *StoredFile) failsTableCRC() bool {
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

// String returns what users call the state.
func (s State) String() string {
	return [...]string{Absent: "absent", Unreadable: "damaged", Closed: OK, Undecodable: "damaged", Locked: "locked", Opened: OK}[s]
}

// What users call a file that can be read.
const (
	OK       = "ok"
	Unlisted = "unlisted"
	Stale    = "stale"
)

// Condition returns the word for the worst that is true of a file, with a cause if it is damaged or stale.
func (f *StoredFile) Condition(flags js5.Flags) (word, cause string) {
	switch {
	case f.IsDamaged():
		return f.State.String(), f.Cause.Error()
	case f.State == Absent || f.State == Locked:
		return f.State.String(), ""
	case f.IsUnlisted():
		return Unlisted, ""
	}
	if wrong := f.Differences(flags); wrong != nil {
		return Stale, strings.Join(wrong, "; ")
	}
	return OK, ""
}

// WhyClosed explains a file that is not Opened.
func (f *StoredFile) WhyClosed() *fault.Fault {
	what := "file " + f.Address.String()
	if f.Address.Volume == js5.TableVolume && f.Address.File < js5.TableVolume {
		what = fmt.Sprint("the table of volume ", f.Address.File)
	}
	switch f.State {
	case Absent:
		return fault.New("%s is absent: its table lists it, but it is not stored", what).WithHint("a client stores only what it has needed; use a complete cache")
	case Locked:
		return fault.New("%s is locked: no known key opens it", what).WithHint("pass its XTEA key with --keys")
	}
	return fault.New("%s is damaged: %v", what, f.Cause).WithHint("cachetool verify lists all the damage")
}
