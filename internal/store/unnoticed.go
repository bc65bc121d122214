package store

import (
	"bytes"
	"encoding/binary"
	"math"

	"cachetool/internal/js5"
)

// An editWatcher notes, as one goroutine reads a cache, the few files whose CRC an edit may leave as it was.
// Only those need comparing with the old cache. See [js5.Container.NeedsTag].
type editWatcher struct {
	Reader
	atRisk []js5.Address
}

func (w *editWatcher) Read(address js5.Address) ([]byte, error) {
	stored, err := w.Reader.Read(address)
	if container, _, _ := js5.Cut(stored); container != nil && mayHideEdits(container) {
		w.atRisk = append(w.atRisk, address)
	}
	return stored, err
}

// mayHideEdits holds wherever [js5.Container.NeedsTag] does, and needs no decompressing.
func mayHideEdits(c js5.Container) bool {
	if c.Compression() != js5.Gzip {
		return c.Compression() == js5.None // any part of its content may be followed by its own CRC
	}
	// A final stored block starts with its length and the complement of that. The last of those four bytes
	// is the same for 256 lengths in a row, which makes it quick to search for.
	const footerSize = 8
	end := len(c) - footerSize
	for high := 0; high <= math.MaxUint8 && end-high*256 > 3; high++ {
		for at, stop := max(3, end-high*256-256), end-high*256; ; at++ {
			i := bytes.IndexByte(c[at:stop], ^byte(high))
			if i < 0 {
				break
			}
			at += i
			if n := uint16(end - at - 1); binary.LittleEndian.Uint32(c[at-3:]) == uint32(n)|uint32(^n)<<16 {
				return true
			}
		}
	}
	return false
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
