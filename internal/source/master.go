package source

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// A Master is the master index that some caches store.
type Master struct {
	StoredFile
	// Format is the one in which the stored bytes come closest to the tables.
	Format js5.MasterFormat
	// Computed is what the tables come to in that format, unsigned.
	Computed js5.Container
	// Current is set if the stored bytes say the same, whatever their signature.
	Current bool
	// Stale, unless nil, says why a client would refuse a table on its word.
	Stale error
}

// Master reads the stored master index. Only StoredFile is set if there is none. It is not for a tree.
func (s *Source) Master() (m Master, err error) {
	if m.StoredFile, err = readStored(s.store, js5.MasterAddress, nil); err != nil || !m.IsStored() {
		return m, err
	}
	entries, err := store.MasterEntries(s.store)
	if err != nil {
		return m, err
	}
	if m.Format, m.Current = js5.MasterFormatOf(m.Stored, entries); !m.Current && m.State == Closed {
		m.compare(entries)
	}
	m.Computed = js5.EncodeMaster(m.Format, entries, nil)
	return m, nil
}

// compare finds the format of an index that is not current. It follows the client, so an edit must not change it.
func (m *Master) compare(tables []js5.MasterEntry) {
	m.Stale = errors.New("it is not a master index in any known format")
	leastWrong := math.MaxInt
	for _, format := range []js5.MasterFormat{js5.MasterLengths, js5.MasterDigests, js5.MasterVersioned, js5.MasterOriginal} {
		listed, err := js5.ParseMaster(format, m.Container)
		if err != nil {
			continue
		}
		var stale []int
		for volume, table := range tables {
			if table != (js5.MasterEntry{}) && (volume >= len(listed) || listed[volume].CRC != table.CRC) {
				stale = append(stale, volume)
			}
		}
		wrong := 2 * len(stale)
		if len(listed) != len(tables) { // a worse fit, but no fault: the cache may be partial
			wrong++
		}
		if wrong < leastWrong {
			leastWrong, m.Format, m.Stale = wrong, format, nil
			if stale != nil {
				m.Stale = fmt.Errorf("the master index does not give the CRC of the table of volume %d", stale[0])
			}
		}
	}
}

// MasterIndex returns "" if no master index is stored, and otherwise a tree's word for its format, or "stored".
func (s *Source) MasterIndex() string {
	if s.Tree != nil && s.Tree.Master {
		return s.Tree.MasterFormat.String()
	} else if s.Tree == nil && slices.Contains(s.Store().Files(js5.TableVolume), js5.TableVolume) {
		return "stored"
	}
	return ""
}
