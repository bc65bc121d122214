package store

import (
	"bytes"

	"cachetool/internal/js5"
)

// An editWatcher notes, as one goroutine reads a cache, the few files whose CRC an edit may leave as it was.
// Only those need comparing with the old cache.
type editWatcher struct {
	Reader
	atRisk []js5.Address
}

func (w *editWatcher) Read(address js5.Address) ([]byte, error) {
	stored, err := w.Reader.Read(address)
	if container, _, _ := js5.Cut(stored); container != nil && container.MayHideEdits() {
		w.atRisk = append(w.atRisk, address)
	}
	return stored, err
}

// unnoticed returns the files whose containers differ from the old ones, while their CRCs and revisions do not.
func (w *editWatcher) unnoticed(old, source *decodedTables) (addresses []js5.Address) {
	for _, address := range w.atRisk {
		before, after := containerOf(old, address), containerOf(source, address)
		if before == nil || bytes.Equal(before, after) || js5.CRC(before) != js5.CRC(after) {
			continue
		}
		a, b := old.table(address.Volume).Entry(address.File), source.table(address.Volume).Entry(address.File)
		if a != nil && b != nil && a.Revision == b.Revision {
			addresses = append(addresses, address)
		}
	}
	return addresses
}
