package store

import (
	"slices"
	"sync"

	"cachetool/internal/js5"
)

// A decodedTables is a cache that decodes each of its tables once, on first use. A table that cannot be read is nil.
type decodedTables struct {
	Reader
	tables [js5.TableVolume]func() *js5.Table
	budget js5.Budget
}

func withTables(r Reader) *decodedTables {
	t := &decodedTables{Reader: r}
	for volume := range t.tables {
		t.tables[volume] = sync.OnceValue(func() *js5.Table {
			if container := containerOf(r, js5.TableAddress(uint8(volume))); container != nil {
				if table, err := t.budget.DecodeTable(uint8(volume), container); err == nil {
					return table
				}
			}
			return nil
		})
	}
	return t
}

func (t *decodedTables) table(volume uint8) *js5.Table {
	if volume == js5.TableVolume {
		return nil
	}
	return t.tables[volume]()
}

// validateLimits decodes every table, and fails if together they are too large.
func (t *decodedTables) validateLimits() error {
	for _, table := range t.tables {
		table()
	}
	return t.budget.Err()
}

// containerOf returns nil for a file that is absent or damaged.
func containerOf(r Reader, address js5.Address) js5.Container {
	stored, _ := r.Read(address)
	container, _, _ := js5.Cut(stored)
	return container
}

func stores(r Reader, address js5.Address) bool {
	_, found := slices.BinarySearch(r.Files(address.Volume), address.File)
	return found
}

// absent returns the entries of a volume's table whose files are not stored.
func (t *decodedTables) absent(volume uint8) (entries []*js5.Entry) {
	table, ids := t.table(volume), t.Files(volume)
	for i := 0; table != nil && i < len(table.Entries); i++ {
		for len(ids) > 0 && ids[0] < table.Entries[i].ID {
			ids = ids[1:]
		}
		if len(ids) == 0 || ids[0] != table.Entries[i].ID {
			entries = append(entries, &table.Entries[i])
		}
	}
	return entries
}

func (t *decodedTables) countAbsent(skipped []*DamageError) (n int) {
	for volume := range uint8(js5.TableVolume) {
		n += len(t.absent(volume))
	}
	for _, damage := range skipped {
		if t.table(damage.Address.Volume).Entry(damage.Address.File) != nil {
			n++
		}
	}
	return n
}

// MasterEntries describes the tables of a cache, from volume 0 to the highest that has one.
func MasterEntries(r Reader) ([]js5.MasterEntry, error) {
	var entries []js5.MasterEntry
	var budget js5.Budget
	for _, volume := range r.Files(js5.TableVolume) {
		if volume >= js5.TableVolume {
			break
		}
		stored, err := r.Read(js5.TableAddress(uint8(volume)))
		if IsMissing(err) {
			continue // clients leave dead entries behind in idx255
		} else if err != nil {
			return nil, err
		}
		container, _, err := js5.Cut(stored)
		if err != nil {
			continue
		}
		table, err := budget.DecodeTable(uint8(volume), container)
		if js5.OverBudget(err) {
			return nil, err
		} else if err != nil {
			table = &js5.Table{} // an encrypted table still has a CRC
		}
		entries = append(entries, make([]js5.MasterEntry, int(volume)-len(entries))...)
		entries = append(entries, table.MasterEntry(container))
	}
	return entries, nil
}
