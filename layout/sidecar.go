package layout

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"cachetool/hashing"
	"cachetool/internal/js5"
)

// A Sidecar is a volume.yaml.
type Sidecar struct {
	Protocol uint8
	Revision int32
	Flags    js5.Flags
	// WideIDs admits ids above 65,535 before protocol 7, which can reach them in small steps.
	WideIDs bool
	// Whole tells unpack not to split this volume's archives.
	Whole bool
	// ChildBits, unless 0, makes the volume flat: the id in a path is a file, and then so many bits of child.
	ChildBits uint8
	// NoTable is set for a volume that has no table, or none that could be opened.
	NoTable bool
	// TableLockedFor is the [FilesFingerprint] of the files that table.locked was found with.
	TableLockedFor string
	// Table says how the table itself is compressed and encrypted.
	Table    Settings
	Defaults Settings
	Lines    []Line // by ascending id
}

// NewSidecar returns the values for keys that a volume.yaml leaves out.
func NewSidecar() Sidecar { return Sidecar{Protocol: 6, Table: Standard(), Defaults: Standard()} }

// A Line is all that a sidecar says of one file, defaults included.
type Line struct {
	Settings
	ID uint32
	// Traits guide [Sidecar.Render]. Parsing leaves them empty.
	Traits Traits
	// LastKey is set if Key is what opened an earlier version of a file that is now locked.
	// It may be the only copy, and it encrypts whatever takes the locked file's place, as after a merge.
	LastKey bool
	Name    Name
	// Children are the child ids where no folder shows them. Nil means child 0 alone.
	Children   []uint32
	ChildNames map[uint32]Name
	// Absent holds the sums of a file that is listed and not stored, until it gets a path.
	Absent *Sums
	// Hidden holds the sums of a locked file's content, which cannot be computed.
	Hidden *Sums
	Stale  *Stale

	number int
}

// ChildIDs returns the children of a file that is not a folder.
func (l *Line) ChildIDs() []uint32 {
	if l.Children == nil {
		return onlyChild
	}
	return l.Children
}

// InSidecar reports whether the line is written in the sidecar, rather than made of its defaults.
func (l *Line) InSidecar() bool { return l.number != 0 }

// ChildName returns the name of a child, in a named volume.
func (l *Line) ChildName(id uint32) Name {
	if name, ok := l.ChildNames[id]; ok {
		return name
	}
	return Name{Hash: l.UnnamedChildHash}
}

// UnusedChildName returns the lowest child that the line names, and that is not among children.
func (l *Line) UnusedChildName(children []uint32) (uint32, bool) {
	for _, id := range slices.Sorted(maps.Keys(l.ChildNames)) {
		if _, found := slices.BinarySearch(children, id); !found {
			return id, true
		}
	}
	return 0, false
}

// A Name is a name's hash, and its text if that is known.
type Name struct {
	Text  string
	Hash  int32
	Given bool
}

func nameOf(text string) Name {
	text = norm.NFC.String(text) // macOS may give an accent as a character of its own
	return Name{Text: text, Hash: hashing.Name(text), Given: true}
}

// Stale keeps a table entry or trailer that did not match its file. It applies only until that file changes.
type Stale struct {
	// For is the [Fingerprint] of the file as it was.
	For  string
	Sums Sums
	// Trailer, unless nil, is stored in place of the revision.
	Trailer  []byte
	Unlisted bool
}

// Fingerprint identifies a container at a revision.
func Fingerprint(container []byte, revision int32) string {
	digest := sha256.New()
	digest.Write(container)
	digest.Write(js5.AppendTrailer(nil, revision, 4))
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// ContentFingerprint identifies a file's content.
func ContentFingerprint(content []byte) string { return Fingerprint(content, 0) }

// A FilesFingerprint identifies a volume's stored files. The zero value has none.
type FilesFingerprint struct{ files []byte }

// Add adds the next file, in order of id.
func (f *FilesFingerprint) Add(id uint32, crc, revision int32) {
	for _, word := range [...]int32{int32(id), crc, revision} {
		f.files = binary.BigEndian.AppendUint32(f.files, uint32(word))
	}
}

func (f *FilesFingerprint) String() string { return Fingerprint(f.files, 0) }

// Sums are some of a table entry's sums, to be used in place of the computed ones.
type Sums struct {
	values js5.Sums
	given  [len(sumKeys)]bool
}

var sumKeys = [...]string{"crc", "length", "content_crc", "content_length", "digest"}

const digestIndex = len(sumKeys) - 1

func words(s *js5.Sums) [digestIndex]*int32 {
	return [...]*int32{&s.CRC, &s.Length, &s.ContentCRC, &s.ContentLength}
}

// Differences returns the sums in which listed differs from computed.
func Differences(listed, computed js5.Sums) Sums {
	s := Sums{values: listed}
	for i, word := range words(&listed) {
		s.given[i] = *word != *words(&computed)[i]
	}
	s.given[digestIndex] = listed.Digest != computed.Digest
	return s
}

// Empty reports whether no sum is given.
func (s *Sums) Empty() bool { return s.given == [len(sumKeys)]bool{} }

// Apply puts the given sums into target. A nil Sums gives none.
func (s *Sums) Apply(target *js5.Sums) {
	if s == nil {
		return
	}
	for i, word := range words(target) {
		if s.given[i] {
			*word = *words(&s.values)[i]
		}
	}
	if s.given[digestIndex] {
		target.Digest = s.values.Digest
	}
}
