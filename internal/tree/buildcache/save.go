package buildcache

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The folder is cut back to what the last run used once it passes its budget:
// leastBudget, or growthAllowed times what the largest tree in it needs.
const (
	leastBudget   = 256 << 20
	growthAllowed = 3
	mostSegments  = 8
)

const tempPrefix = "cachetool-temp-"

// save writes the spool as a segment, and returns the segments that it has made needless.
func (c *Cache) save() (merged []*segment) {
	added := c.spool.flushed + int64(len(c.spool.buffer)+entrySize*len(c.spool.extents))
	total, workingSet, largest := added, added, int64(0)
	for _, s := range c.segments {
		total, largest = total+s.size, max(largest, s.workingSet)
		for i := range s.used {
			if _, p := s.entry(i); s.used[i].Load() {
				workingSet += int64(p.length) + int64(entrySize)
			}
		}
	}
	overBudget := total > max(leastBudget, growthAllowed*max(largest, workingSet))
	if overBudget {
		merged = c.segments
	} else if len(c.segments) >= mostSegments {
		merged = c.segments[mostSegments/2:] // the smallest, so that large ones are seldom copied
	}
	batches := c.spool.batches()
	for _, s := range merged {
		batches = append(batches, batch{s.file, s.items(overBudget)})
	}

	c.removeLeftovers()
	_ = os.MkdirAll(c.dir, 0o777)
	name := rand.Text()
	file, err := os.Create(filepath.Join(c.dir, tempPrefix+name))
	if err != nil {
		return nil
	}
	err = errors.Join(writeSegment(file, batches, workingSet), file.Close())
	if err != nil || os.Rename(file.Name(), filepath.Join(c.dir, name+segmentSuffix)) != nil {
		_ = os.Remove(file.Name())
		return nil
	}
	return merged
}

func (s *segment) items(onlyUsed bool) []item {
	var items []item
	for i := range s.used {
		if !onlyUsed || s.used[i].Load() {
			key, p := s.entry(i)
			items = append(items, item{key, p})
		}
	}
	return items
}

// removeLeftovers clears up after killed runs. Taking a live run's file would only cost that run its save.
func (c *Cache) removeLeftovers() {
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), tempPrefix) && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}
