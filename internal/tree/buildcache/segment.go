package buildcache

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// A segment file is values, then an index of them in order of key, then a footer:
//
//	index entry: key, u64 offset, u32 length, u32 checksum of the key and the value
//	footer:      u64 number of entries, u64 bytes that the run which wrote it used
//
// Each value is checked as it is read, so the index needs no checksum of its own.
const (
	segmentSuffix = ".cachetool1"
	entrySize     = len(Key{}) + 16
	footerSize    = 16
)

// An extent is where a value lies in a file.
type extent struct {
	offset           int64
	length, checksum uint32
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(key Key, value []byte) uint32 {
	return crc32.Update(binary.LittleEndian.Uint32(key[:])^binary.LittleEndian.Uint32(key[12:]), castagnoli, value)
}

func (p extent) read(from io.ReaderAt, key Key) ([]byte, bool) {
	value := make([]byte, p.length, p.length+4) // room for a trailer
	n, _ := from.ReadAt(value, p.offset)
	return value, n == len(value) && checksum(key, value) == p.checksum
}

type segment struct {
	file       *os.File
	window     window
	size       int64
	workingSet int64
	index      []byte
	used       []atomic.Bool
	starts     []uint32 // where in the index each bucket starts
}

// openSegments returns the segments in dir, largest first. A damaged one comes back empty, to be merged away.
func openSegments(dir string) []*segment {
	var segments []*segment
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), segmentSuffix) || !entry.Type().IsRegular() {
			continue
		}
		if file, err := os.Open(filepath.Join(dir, entry.Name())); err == nil {
			s := &segment{file: file, window: window{from: file}}
			s.readIndex()
			segments = append(segments, s)
		}
	}
	slices.SortFunc(segments, func(a, b *segment) int { return cmp.Compare(b.size, a.size) })
	return segments
}

func (s *segment) readIndex() {
	s.size, _ = s.file.Seek(0, io.SeekEnd)
	var footer [footerSize]byte
	if _, err := s.file.ReadAt(footer[:], s.size-footerSize); err != nil {
		return
	}
	count := binary.LittleEndian.Uint64(footer[:])
	if count > uint64(s.size-footerSize)/uint64(entrySize) {
		return
	}
	index := make([]byte, int(count)*entrySize)
	if _, err := s.file.ReadAt(index, s.size-footerSize-int64(len(index))); err == nil {
		s.index, s.used = index, make([]atomic.Bool, count)
		s.fillBuckets()
		s.workingSet = int64(min(binary.LittleEndian.Uint64(footer[8:]), 1<<40))
	}
}

func (s *segment) entry(i int) (Key, extent) {
	raw := s.index[i*entrySize:]
	p := extent{int64(binary.LittleEndian.Uint64(raw[16:])), binary.LittleEndian.Uint32(raw[24:]), binary.LittleEndian.Uint32(raw[28:])}
	if p.offset < 0 || p.offset > s.size-int64(p.length) {
		p.offset, p.length = 0, 0
	}
	return Key(raw), p
}

// bucket spreads keys, which are hashes, evenly and in order.
func (s *segment) bucket(key []byte) int {
	return int(uint64(binary.BigEndian.Uint32(key)) * uint64(len(s.used)) >> 32)
}

func (s *segment) fillBuckets() {
	s.starts = make([]uint32, 0, len(s.used)+2)
	for i := range s.used {
		for b := s.bucket(s.index[i*entrySize:]); len(s.starts) <= b; {
			s.starts = append(s.starts, uint32(i))
		}
	}
	s.starts = append(s.starts, uint32(len(s.used)))
}

func (s *segment) find(key Key) (extent, bool) {
	b := s.bucket(key[:])
	if b+1 >= len(s.starts) {
		return extent{}, false
	}
	for i := s.starts[b]; i < s.starts[b+1]; i++ {
		if found, p := s.entry(int(i)); found == key {
			s.used[i].Store(true)
			return p, true
		}
	}
	return extent{}, false
}

func (s *segment) get(key Key) ([]byte, bool) {
	if p, ok := s.find(key); ok {
		return p.read(&s.window, key)
	}
	return nil, false
}

// An item is a value on its way into a new segment.
type item struct {
	key Key
	extent
}

// A batch is items from one file.
type batch struct {
	from  io.ReaderAt
	items []item
}

// writeSegment copies the values in the order in which they lie. Their checksums come along, so damage stays visible.
func writeSegment(file io.Writer, batches []batch, workingSet int64) error {
	w := bufio.NewWriterSize(file, bufferSize)
	count := 0
	for _, b := range batches {
		count += len(b.items)
	}
	index := make([]item, 0, count)
	var offset int64
	for _, b := range batches {
		slices.SortFunc(b.items, func(x, y item) int { return cmp.Compare(x.offset, y.offset) })
		for items := b.items; len(items) > 0; {
			start, end := items[0].offset, items[0].offset
			for ; len(items) > 0 && items[0].offset == end; items = items[1:] {
				index = append(index, item{items[0].key, extent{offset + end - start, items[0].length, items[0].checksum}})
				end += int64(items[0].length)
			}
			copied, err := io.Copy(w, io.NewSectionReader(b.from, start, end-start))
			if err != nil {
				return err
			}
			offset += copied
		}
	}
	// Of two values for one key the earlier batch wins: this run's, which may replace a damaged one.
	slices.SortFunc(index, func(a, b item) int {
		if order := bytes.Compare(a.key[:], b.key[:]); order != 0 {
			return order
		}
		return cmp.Compare(a.offset, b.offset)
	})
	index = slices.CompactFunc(index, func(a, b item) bool { return a.key == b.key })
	for _, it := range index {
		raw := binary.LittleEndian.AppendUint64(append(w.AvailableBuffer(), it.key[:]...), uint64(it.offset))
		_, _ = w.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(raw, it.length), it.checksum))
	}
	_, _ = w.Write(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(len(index))), uint64(workingSet)))
	return w.Flush() // reports any failure above
}
