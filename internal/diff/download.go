package diff

import (
	"bytes"
	"context"

	"cachetool/internal/js5"
	"cachetool/internal/view"
)

// A Download is what a client that has all of the old cache must fetch to have all of the new one.
type Download struct {
	// Files counts containers, tables included, and Bytes is their size.
	Files int
	Bytes int64
	// Unsized counts those of Files that are absent, with no length in the table.
	Unsized int
}

// volumeToFetch returns the volume that a change is in, or whose table it is to.
func (c *Change) volumeToFetch() uint8 {
	if c.Volume == js5.TableVolume {
		return uint8(min(c.File, js5.TableVolume))
	}
	return c.Volume
}

// download does as a client does: it takes each changed table, then the files whose CRC or revision is new.
func (j *job) download(ctx context.Context, sides [2]side, changed map[uint8]bool) (*Download, error) {
	ids := []uint8{} // nil would build every volume
	for id := range uint8(js5.TableVolume) {
		if changed[id] {
			ids = append(ids, id)
		}
	}
	var caches [2]view.Cache
	for i, s := range sides {
		packed, err := s.packed(ctx, ids)
		if err != nil {
			return nil, err
		}
		caches[i] = view.Cache{Store: packed, Keys: j.known.Keys}
	}
	d := &Download{}
	for _, id := range ids {
		if err := d.addVolume(&caches[0], &caches[1], id); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Download) addVolume(oldCache, newCache *view.Cache, id uint8) error {
	old, err := oldCache.Volume(id)
	if err != nil {
		return err
	}
	new, err := newCache.Volume(id)
	if err != nil || new.Table == nil || bytes.Equal(old.TableFile.Container, new.TableFile.Container) {
		return err
	}
	d.add(len(new.TableFile.Container))
	for i := range new.Table.Entries {
		entry := &new.Table.Entries[i]
		if had := old.Table.Entry(entry.ID); had != nil && had.CRC == entry.CRC && had.Revision == entry.Revision {
			continue
		}
		f, err := newCache.Read(new, entry.ID)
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
