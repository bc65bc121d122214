// Package inspect looks inside any source. Start at [Info], [List], [Cat], [Find] or [Refs].
//
// Nothing that it returns holds a key.
package inspect

import (
	"fmt"
	"slices"
	"sync"

	"cachetool/hashing"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/xtea"

	"cachetool/internal/source"
)

// A Summary describes a whole source.
type Summary struct {
	Layout  store.Layout    `json:"layout"`
	Game    game.Game       `json:"game,omitempty"`
	Volumes []VolumeSummary `json:"volumes"`
	// Total leaves out the tables.
	Total Counts `json:"total"`
}

// A VolumeSummary describes a volume and its table.
type VolumeSummary struct {
	source.Identity
	// TableState is "absent", "locked" or "damaged" where there is no Table.
	TableState string `json:"table_state"`
	*Table
	Counts
}

// A Table is what a volume's table says of itself, and what a master index would say of it.
type Table struct {
	Protocol  uint8    `json:"protocol"`
	Flags     []string `json:"flags"`
	Revision  int32    `json:"revision"`
	CRC       int32    `json:"crc"`
	Whirlpool string   `json:"whirlpool"`
	TableSize int      `json:"table_size"`
}

// Counts add up files.
type Counts struct {
	// Files are listed, stored or both.
	Files    int `json:"files"`
	Children int `json:"children"`
	Absent   int `json:"absent"`
	Locked   int `json:"locked"`
	// Damaged counts only what shows without decompressing.
	Damaged  int `json:"damaged"`
	Unlisted int `json:"unlisted"`
	// StoredSize counts containers and trailers, and Size the content of those that are not locked or damaged.
	StoredSize int64 `json:"stored_size"`
	Size       int64 `json:"size"`
}

func (c *Counts) add(f *source.StoredFile, size int) {
	c.Files++
	c.StoredSize += int64(len(f.Stored))
	c.Size += int64(size)
	if f.Entry != nil {
		c.Children += len(f.Entry.Children)
	} else if f.IsUnlisted() {
		c.Unlisted++
	}
	switch {
	case f.State == source.Absent:
		c.Absent++
	case f.State == source.Locked:
		c.Locked++
	case f.IsDamaged():
		c.Damaged++
	}
}

// Info sums up a source. It reads every file, and decompresses only those that need a key.
func Info(s *source.Source) (*Summary, error) {
	packed, err := s.Packed(nil)
	if err != nil {
		return nil, err
	}
	ids := packed.VolumeIDs()
	volumes, err := packed.Volumes(ids)
	if err != nil {
		return nil, err
	}
	summary := &Summary{Layout: packed.Store().Traits().Layout, Game: s.Game(), Volumes: []VolumeSummary{}}
	for _, v := range volumes {
		summary.Volumes = append(summary.Volumes, VolumeSummary{Identity: s.Identify(v.ID), TableState: v.TableFile.State.String(), Table: describeTable(v)})
	}
	var mu sync.Mutex
	return summary, packed.EachFile("reading", volumes, func(v *source.Volume, f *source.StoredFile) {
		size := contentSize(v, f)
		mu.Lock()
		defer mu.Unlock()
		summary.Volumes[slices.Index(ids, v.ID)].add(f, size)
		summary.Total.add(f, size)
	})
}

// contentSize takes a plain container's word, and opens any other.
func contentSize(v *source.Volume, f *source.StoredFile) int {
	if f.State == source.Closed && f.Container.Fits(xtea.Cipher{}) && f.Container.ContentLength() <= js5.MaxContent {
		return f.Container.ContentLength()
	}
	v.Decode(f)
	return len(f.Content)
}

func describeTable(v *source.Volume) *Table {
	if v.Table == nil {
		return nil
	}
	container := v.TableFile.Container
	t := &Table{
		Protocol: v.Table.Protocol, Flags: []string{}, Revision: v.Table.Revision,
		CRC: js5.CRC(container), Whirlpool: fmt.Sprintf("%x", hashing.Whirlpool(container)), TableSize: len(v.TableFile.Stored),
	}
	for bit, key := range js5.FlagNames {
		if v.Table.Flags.Has(1 << bit) {
			t.Flags = append(t.Flags, key)
		}
	}
	return t
}
