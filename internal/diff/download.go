package diff

import (
	"bytes"
	"maps"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/source"
)

// A Download is what a client that has all of the old cache must fetch to have all of the new one.
type Download struct {
	// Files counts containers, tables included, and Bytes is their size.
	Files int
	Bytes int64
	// Unsized counts those of Files that are absent, with no length in the table.
	Unsized int
}

// download does as a client does: it takes each changed table, then the files whose CRC or revision is new.
func (j *job) download() (*Download, error) {
	delete(j.changed, js5.TableVolume)
	ids, d := append([]uint8{}, slices.Sorted(maps.Keys(j.changed))...), &Download{}
	packed, err := j.new.Packed(ids)
	if err != nil {
		return nil, err
	}
	volumes, err := packed.Volumes(ids)
	for i := 0; err == nil && i < len(volumes); i++ {
		if volumes[i].Table != nil {
			err = j.addVolume(d, volumes[i])
		}
	}
	return d, err
}

func (j *job) addVolume(d *Download, new *source.Volume) error {
	wanted, err := j.fewWanted(new)
	if err != nil {
		return err
	} else if wanted == nil {
		packed, err := j.old.Packed([]uint8{new.ID})
		if err != nil {
			return err
		}
		old, err := packed.Volume(new.ID)
		if err != nil || bytes.Equal(old.TableFile.Container, new.TableFile.Container) {
			return err
		}
		for i, entry := range new.Table.Entries {
			if !isCurrent(old.Table.Entry(entry.ID), &entry) {
				wanted = append(wanted, &new.Table.Entries[i])
			}
		}
	}
	d.add(len(new.TableFile.Container))
	for _, entry := range wanted {
		f, err := new.Read(entry.ID)
		if err != nil {
			return err
		} else if f.IsStored() {
			d.add(len(f.Container))
		} else {
			d.add(int(max(entry.Length, 0)))
		}
	}
	return nil
}

// fewWanted returns the entries that a client must fetch, if the few files that differ between two trees tell them.
// That spares building the old volume. It is nil if they do not, or if they leave it open whether the table changed.
func (j *job) fewWanted(new *source.Volume) (wanted []*js5.Entry, _ error) {
	const few = 64
	if j.old.Tree == nil || !j.sameSort || len(j.touched[new.ID]) > few {
		return nil, nil
	}
	old, err := j.old.Volume(new.ID)
	if err != nil || old.Table == nil {
		return nil, err
	}
	for _, id := range j.touched[new.ID] {
		had, err := old.Stored(id)
		if err != nil {
			return nil, err
		} else if entry := new.Table.Entry(id); entry != nil && (had == nil || !isCurrent(had.Entry, entry)) {
			wanted = append(wanted, entry)
		}
	}
	return wanted, nil
}

func isCurrent(had, entry *js5.Entry) bool {
	return had != nil && had.CRC == entry.CRC && had.Revision == entry.Revision
}

func (d *Download) add(size int) {
	d.Files++
	d.Bytes += int64(size)
	if size == 0 {
		d.Unsized++
	}
}
