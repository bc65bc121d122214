package store

import "cachetool/internal/js5"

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
