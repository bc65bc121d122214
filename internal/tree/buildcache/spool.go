package buildcache

import (
	"bytes"
	"os"
	"sync"

	"cachetool/internal/base/safefile"
)

const bufferSize = 1 << 20

// A spool holds what this run adds, in a temporary file so that memory does not grow with it.
type spool struct {
	dir string

	mu      sync.RWMutex
	extents map[Key]extent
	file    *os.File // made when the buffer first fills
	window  window   // on file
	flushed int64
	buffer  []byte
}

func (s *spool) has(key Key) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	_, ok := s.extents[key]
	return ok
}

func (s *spool) get(key Key) ([]byte, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	p, ok := s.extents[key]
	switch {
	case !ok:
		return nil, false
	case p.offset < s.flushed:
		return p.read(&s.window, key)
	}
	p.offset -= s.flushed
	return p.read(bytes.NewReader(s.buffer), key)
}

func (s *spool) put(key Key, value []byte) {
	sum := checksum(key, value)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.extents == nil {
		s.extents = map[Key]extent{}
	}
	s.extents[key] = extent{s.flushed + int64(len(s.buffer)), uint32(len(value)), sum}
	if len(s.buffer)+len(value) <= bufferSize {
		s.buffer = append(s.buffer, value...)
		return
	}
	s.write(s.buffer)
	s.write(value)
	s.buffer = s.buffer[:0]
}

// write may fail: the values that it loses fail their checksums, and are made again.
func (s *spool) write(data []byte) {
	if s.file == nil {
		_ = os.MkdirAll(s.dir, 0o777)
		var err error
		if s.file, err = safefile.Scratch(s.dir); err != nil { // the temporary folder is second choice: it may be memory
			s.file, _ = safefile.Scratch("")
		}
		s.window.from = s.file
	}
	_, _ = s.file.WriteAt(data, s.flushed)
	s.flushed += int64(len(data))
}

// batches returns all that was put.
func (s *spool) batches() []batch {
	inFile, inBuffer := batch{s.file, make([]item, 0, len(s.extents))}, batch{from: bytes.NewReader(s.buffer)}
	for key, p := range s.extents {
		if p.offset < s.flushed {
			inFile.items = append(inFile.items, item{key, p})
		} else {
			p.offset -= s.flushed
			inBuffer.items = append(inBuffer.items, item{key, p})
		}
	}
	return []batch{inFile, inBuffer}
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}
