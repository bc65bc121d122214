package folder

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
)

const (
	scratchSize = 256 << 10
	sector      = 512
)

var scratchPool = sync.Pool{New: func() any { return new([scratchSize]byte) }}

// Read implements [Folder]. The files share one allocation, and only large ones cost a stat.
func (d *Disk) Read(names []string, limit int) ([][]byte, error) {
	scratch := scratchPool.Get().(*[scratchSize]byte)
	defer scratchPool.Put(scratch)
	all, ends := scratch[:0], make([]int, len(names))
	for i, name := range names {
		var err error
		if all, err = d.appendFile(all, name, limit); err != nil {
			return nil, named("read", name, err)
		}
		ends[i] = len(all)
	}
	if cap(all) == scratchSize {
		all = bytes.Clone(all)
	}
	contents, start := make([][]byte, len(names)), 0
	for i, end := range ends {
		contents[i], start = all[start:end:end], end
	}
	return contents, nil
}

func (d *Disk) appendFile(all []byte, name string, limit int) ([]byte, error) {
	file, err := d.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	for start := len(all); len(all) <= limit; {
		if len(all) == cap(all) {
			m, err := d.stat(name)
			if err != nil {
				return nil, err
			} else if m.size > int64(limit-start) {
				break
			}
			all = slices.Grow(all, max(start+int(m.size)-len(all), 0)+1)
		}
		n, err := file.Read(all[len(all):cap(all)])
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		// No file system stops short within a sector except at the end, and most assets are smaller than one.
		if all = all[:len(all)+n]; len(all)-start < sector && len(all) < min(cap(all), limit) {
			return all, nil
		}
	}
	return nil, ErrTooLarge
}
