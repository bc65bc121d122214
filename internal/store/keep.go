package store

import (
	"slices"
	"sync"

	"cachetool/internal/js5"
	"cachetool/xtea"
)

// A filledSource is a source whose gaps are filled with the old cache's files, where those have the CRC that it lists.
type filledSource struct {
	*decodedTables
	old   *oldCache
	files FileIDs // the source's, and those that it gains

	mu        sync.Mutex
	addresses map[js5.Address]bool // of the files that were read from the old cache
}

func (f *filledSource) listFiles() Reader {
	f.files, f.addresses = FileIDs{}, map[js5.Address]bool{}
	for _, volume := range f.decodedTables.Volumes() {
		f.files[volume] = f.decodedTables.Files(volume)
	}
	for volume := range uint8(js5.TableVolume) {
		var gained []uint32
		for _, e := range f.absent(volume) {
			if f.fromOld(js5.Address{Volume: volume, File: e.ID}, e) != nil {
				gained = append(gained, e.ID)
			}
		}
		if gained != nil {
			f.files[volume] = slices.Sorted(slices.Values(append(gained, f.files[volume]...)))
		}
	}
	return f
}

func (f *filledSource) Volumes() []uint8 { return f.files.Volumes() }

func (f *filledSource) Files(volume uint8) []uint32 { return f.files[volume] }

func (f *filledSource) Read(address js5.Address) ([]byte, error) {
	stored, err := f.decodedTables.Read(address)
	e := f.table(address.Volume).Entry(address.File)
	container, _, _ := js5.Cut(stored)
	if e == nil || err != nil && !IsMissing(err) || container != nil && js5.CRC(container) == e.CRC {
		return stored, err
	}
	// A file that fails its CRC and still decodes was edited by a tool that leaves the table alone. That edit wins.
	kept := f.fromOld(address, e)
	if kept == nil || container != nil && (decodes(container) || !decodes(kept)) {
		return stored, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.addresses[address] = true
	return kept, nil
}

func decodes(stored []byte) bool {
	container, _, _ := js5.Cut(stored)
	_, err := container.Decode(xtea.Key{})
	return err == nil
}

// fromOld returns the old cache's file under the entry's revision, or nil if it is not the one listed.
func (f *filledSource) fromOld(address js5.Address, e *js5.Entry) []byte {
	f.mu.Lock()
	old := f.old.get()
	f.mu.Unlock()
	stored, _ := old.Read(address)
	container, trailer, err := js5.Cut(stored)
	if err != nil || js5.CRC(container) != e.CRC {
		return nil
	} else if js5.TrailerAgrees(trailer, e.Revision) {
		return stored
	}
	return TrailerWidth(wholeRevision).addTo(container, e.Revision)
}
