package store

import (
	"hash/maphash"

	"cachetool/internal/js5"
)

// An editWatcher notes, as one goroutine reads a cache, the few files whose CRC an edit may leave as it was.
// Only those need comparing with the old cache.
type editWatcher struct {
	Reader
	atRisk []watched
}

// A watched file is known by its container's sums, as reading the source again may be slow.
type watched struct {
	address js5.Address
	crc     int32
	hash    uint64
}

var watchSeed = maphash.MakeSeed()

func (w *editWatcher) Read(address js5.Address) ([]byte, error) {
	stored, err := w.Reader.Read(address)
	if container, _, _ := js5.Cut(stored); container != nil && container.MayHideEdits() {
		w.atRisk = append(w.atRisk, watched{address, js5.CRC(container), maphash.Bytes(watchSeed, container)})
	}
	return stored, err
}

// unnoticed returns the files whose containers differ from the old ones, while their CRCs and revisions do not.
func (w *editWatcher) unnoticed(old, source *decodedTables) (addresses []js5.Address) {
	for _, after := range w.atRisk {
		address := after.address
		before := containerOf(old, address)
		if before == nil || js5.CRC(before) != after.crc || maphash.Bytes(watchSeed, before) == after.hash {
			continue
		}
		a, b := old.table(address.Volume).Entry(address.File), source.table(address.Volume).Entry(address.File)
		if a != nil && b != nil && a.Revision == b.Revision {
			addresses = append(addresses, address)
		}
	}
	return addresses
}
