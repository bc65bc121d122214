package store

import (
	"bytes"
	"slices"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
	"cachetool/xtea"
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

// checkLimits decodes every table, and fails if together they are too large.
func (t *decodedTables) checkLimits() error {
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

// A filledSource is a source whose gaps are filled with the old cache's files, where those have the CRC that it lists.
type filledSource struct {
	*decodedTables
	old *oldCache
	// files holds the ids of each volume that gains some.
	files map[uint8][]uint32

	mu        sync.Mutex
	addresses map[js5.Address]bool // of the files that were read from the old cache
}

func (k *filledSource) listFiles() Reader {
	k.files, k.addresses = map[uint8][]uint32{}, map[js5.Address]bool{}
	for volume := range uint8(js5.TableVolume) {
		var gained []uint32
		for _, e := range k.absent(volume) {
			if k.fromOld(js5.Address{Volume: volume, File: e.ID}, e) != nil {
				gained = append(gained, e.ID)
			}
		}
		if gained != nil {
			k.files[volume] = slices.Sorted(slices.Values(append(gained, k.decodedTables.Files(volume)...)))
		}
	}
	return k
}

func (k *filledSource) Volumes() []uint8 {
	volumes := slices.Clone(k.decodedTables.Volumes())
	for volume := range k.files {
		volumes = append(volumes, volume)
	}
	slices.Sort(volumes)
	return slices.Compact(volumes)
}

func (k *filledSource) Files(volume uint8) []uint32 {
	if ids, ok := k.files[volume]; ok {
		return ids
	}
	return k.decodedTables.Files(volume)
}

func (k *filledSource) Read(address js5.Address) ([]byte, error) {
	stored, err := k.decodedTables.Read(address)
	e := k.table(address.Volume).Entry(address.File)
	container, _, _ := js5.Cut(stored)
	if e == nil || err != nil && !IsMissing(err) || container != nil && js5.CRC(container) == e.CRC {
		return stored, err
	}
	// A file that fails its CRC and still decodes was edited by a tool that leaves the table alone. That edit wins.
	kept := k.fromOld(address, e)
	if kept == nil || container != nil && (decodes(container) || !decodes(kept)) {
		return stored, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.addresses[address] = true
	return kept, nil
}

func decodes(stored []byte) bool {
	container, _, _ := js5.Cut(stored)
	_, err := container.Decode(xtea.Key{})
	return err == nil
}

// fromOld returns the old cache's file under the entry's revision, or nil if it is not the one listed.
func (k *filledSource) fromOld(address js5.Address, e *js5.Entry) []byte {
	k.mu.Lock()
	old := k.old.get()
	k.mu.Unlock()
	stored, _ := old.Read(address)
	container, trailer, err := js5.Cut(stored)
	if err != nil || js5.CRC(container) != e.CRC {
		return nil
	} else if js5.TrailerAgrees(trailer, e.Revision) {
		return stored
	}
	return TrailerWidth(wholeRevision).addTo(container, e.Revision)
}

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
