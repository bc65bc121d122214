package store

import (
	"bytes"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
)

// findLosses returns a fault if old holds files that source lacks through damage or absence, not by intent.
// A file or a volume of which source knows nothing was removed on purpose, unless source is empty.
func findLosses(old, source *decodedTables, skipped []*DamageError, missing []uint8) error {
	damage := map[js5.Address]bool{}
	for _, d := range skipped {
		damage[d.Address] = true
	}
	volumes := source.Volumes()
	isEmpty := !slices.ContainsFunc(volumes, func(v uint8) bool { return v != js5.TableVolume && len(source.Files(v)) > 0 })
	lostTable := func(volume uint8) bool {
		known := slices.Contains(volumes, volume) || slices.Contains(missing, volume) || stores(source, js5.TableAddress(volume))
		return known && source.table(volume) == nil && old.table(volume) != nil
	}
	var lost []js5.Address
	for _, volume := range old.Volumes() {
		ids := source.Files(volume)
		for _, id := range old.Files(volume) {
			address := js5.Address{Volume: volume, File: id}
			_, stored := slices.BinarySearch(ids, id)
			lacks := damage[address] || !stored && (isEmpty || lostTable(volume) || source.table(volume).Entry(id) != nil)
			if volume == js5.TableVolume && id < js5.TableVolume && !bytes.Equal(containerOf(old, address), containerOf(source, address)) {
				lacks = lacks || lostTable(uint8(id))
			}
			if lacks && containerOf(old, address) != nil {
				lost = append(lost, address)
			}
		}
	}
	if lost == nil {
		return nil
	}
	cause := "absent from the source, or damaged there"
	if isEmpty {
		cause = "not in the source, which holds no files"
	}
	return fault.New("would lose %s, such as %s: %s", prose.Count(len(lost), "file"), lost[0], cause).
		WithHint("use a complete source or another folder; or add --force, to lose them")
}
