package serve

import (
	"bytes"
	"cmp"
	"os"
	"slices"

	"github.com/edsrzf/mmap-go"

	"cachetool/internal/js5"
)

// A snapshot is one version of a cache, copied into a mapped temporary file. Nothing that happens to the
// source can reach it, and the system keeps in memory only as much of it as it has room for.
// It holds containers alone: no trailers, and no files that their table leaves out.
type snapshot struct {
	file    *os.File
	data    mmap.MMap
	volumes [256][]entry // by ascending id
	masters [js5.MasterLengths + 1]func() js5.Container
	// storedFormat is that of the source's own master index, or else versioned.
	storedFormat js5.MasterFormat
	// absent and damaged are the files that a client may ask for and cannot use. Those that fail their CRC
	// are among the damaged, but are served as they are.
	absent, damaged []js5.Address
	// hasDigests marks the volumes whose files clients know by more than CRC and revision.
	hasDigests [256]bool
	fromTree   bool
}

type entry struct {
	id            uint32
	length        uint32
	offset        int64
	crc, revision int32
}

// find returns nil for a file that the snapshot lacks.
func (s *snapshot) find(address js5.Address) *entry {
	entries := s.volumes[address.Volume]
	if int64(address.File) < int64(len(entries)) && entries[address.File].id == address.File {
		return &entries[address.File] // most volumes have no gaps
	}
	i, found := slices.BinarySearchFunc(entries, address.File, func(e entry, id uint32) int { return cmp.Compare(e.id, id) })
	if !found {
		return nil
	}
	return &entries[i]
}

// container returns what answers a request, or nil. It is valid until the snapshot is closed.
func (s *snapshot) container(address js5.Address, format js5.MasterFormat) js5.Container {
	if address == js5.MasterAddress {
		return s.masters[format]()
	}
	if e := s.find(address); e != nil {
		return s.bytes(e)
	}
	return nil
}

func (s *snapshot) bytes(e *entry) []byte { return s.data[e.offset:][:e.length] }

// unnoticedEdits returns the files that differ from those of old, while their CRC and revision do not.
func (s *snapshot) unnoticedEdits(old *snapshot) (edited []js5.Address) {
	for volume, entries := range s.volumes {
		if s.hasDigests[volume] {
			continue
		}
		for i := range entries {
			now := &entries[i]
			address := js5.Address{Volume: uint8(volume), File: now.id}
			if was := old.find(address); was != nil && was.crc == now.crc && was.revision == now.revision && !bytes.Equal(old.bytes(was), s.bytes(now)) {
				edited = append(edited, address)
			}
		}
	}
	return edited
}

func (s *snapshot) files() (count int) {
	for _, entries := range s.volumes[:js5.TableVolume] {
		count += len(entries)
	}
	return count
}

func (s *snapshot) equal(other *snapshot) bool {
	return slices.EqualFunc(s.volumes[:], other.volumes[:], slices.Equal) && bytes.Equal(s.data, other.data) &&
		bytes.Equal(s.masters[s.storedFormat](), other.masters[other.storedFormat]())
}

func (s *snapshot) close() {
	// A read-only mapping of a nameless file has nothing to lose.
	if s.data != nil {
		_ = s.data.Unmap()
	}
	_ = s.file.Close()
}
