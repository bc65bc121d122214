package inspect

import (
	"context"
	"fmt"
	"sync"

	"cachetool/hashing"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/internal/view"
	"cachetool/xtea"
)

// A Summary describes a whole source.
type Summary struct {
	Layout  store.Layout    `json:"layout"`
	Game    game.Game       `json:"game,omitempty"`
	Volumes []VolumeSummary `json:"volumes"`
	// Total leaves out the tables.
	Total    Counts     `json:"total"`
	Warnings fault.List `json:"-"`
}

// A VolumeSummary describes a volume and its table.
type VolumeSummary struct {
	Identity
	// TableState is Absent, Locked or Damaged where there is no Table.
	TableState State `json:"table_state"`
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

func (c *Counts) add(f *view.File, size int) {
	c.Files++
	c.StoredSize += int64(len(f.Stored))
	c.Size += int64(size)
	if f.Entry != nil {
		c.Children += len(f.Entry.Children)
	} else if f.IsUnlisted() {
		c.Unlisted++
	}
	switch {
	case f.State == view.Absent:
		c.Absent++
	case f.State == view.Locked:
		c.Locked++
	case f.IsDamaged():
		c.Damaged++
	}
}

// Info sums up a source. It reads every file, and decompresses only those that need a key.
func Info(ctx context.Context, name string, options Options) (*Summary, error) {
	s, err := open(ctx, name, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	if err := s.load(ctx); err != nil {
		return nil, err
	}
	summary := &Summary{Layout: s.source.Traits().Layout, Game: s.profile.Game, Volumes: []VolumeSummary{}, Warnings: s.source.Warnings()}
	for _, v := range s.volumes {
		state, _ := stateOf(&v.TableFile, 0)
		summary.Volumes = append(summary.Volumes, VolumeSummary{Identity: s.identifyVolume(v.ID), TableState: state, Table: describeTable(v)})
	}
	var mu sync.Mutex
	jobs := view.Jobs(s.volumes)
	meter := progress.Start(options.Progress, "reading", int64(len(jobs)))
	return summary, parallel.ForEach(ctx, len(jobs), func(i int) error {
		defer meter.Add(1)
		v := s.volumes[jobs[i].Volume]
		f, err := s.cache.Read(v, v.Files[jobs[i].File])
		size := s.contentSize(&f)
		mu.Lock()
		defer mu.Unlock()
		summary.Volumes[jobs[i].Volume].add(&f, size)
		summary.Total.add(&f, size)
		return err
	})
}

// contentSize takes a plain container's word, and opens any other.
func (s *subject) contentSize(f *view.File) int {
	if f.State == view.Closed && f.Container.Fits(xtea.Cipher{}) && f.Container.ContentLength() <= js5.MaxContent {
		return f.Container.ContentLength()
	}
	s.cache.Open(f)
	return len(f.Content)
}

func describeTable(v *view.Volume) *Table {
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
