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
	volumes, _, err := j.packed(append([]uint8{}, slices.Sorted(maps.Keys(j.changed))...))
	d := &Download{}
	for i := 0; err == nil && i < len(volumes[0]); i++ {
		err = d.addVolume(volumes[0][i], volumes[1][i])
	}
	return d, err
}

func (d *Download) addVolume(old, new *source.Volume) error {
	if new.Table == nil || bytes.Equal(old.TableFile.Container, new.TableFile.Container) {
		return nil
	}
	d.add(len(new.TableFile.Container))
	for i := range new.Table.Entries {
		entry := &new.Table.Entries[i]
		if had := old.Table.Entry(entry.ID); had != nil && had.CRC == entry.CRC && had.Revision == entry.Revision {
			continue
		}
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

func (d *Download) add(size int) {
	d.Files++
	d.Bytes += int64(size)
	if size == 0 {
		d.Unsized++
	}
}
