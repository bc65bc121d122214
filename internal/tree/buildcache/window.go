package buildcache

import (
	"io"
	"sync"
)

const blockSize = 32 << 10

// A window reads a file through a few blocks. Runs ask for values in much the order that they were put,
// and most are so small that a system call each would cost more than the copy.
type window struct {
	from   io.ReaderAt
	blocks [16]struct {
		sync.Mutex
		start int64
		data  []byte
	}
}

func (w *window) ReadAt(p []byte, offset int64) (int, error) {
	start := offset - offset%blockSize
	if offset+int64(len(p)) > start+blockSize {
		return w.from.ReadAt(p, offset)
	}
	b := &w.blocks[offset/blockSize%int64(len(w.blocks))]
	b.Lock()
	defer b.Unlock()
	if b.start != start || offset+int64(len(p)) > start+int64(len(b.data)) { // the file may have grown
		if b.data == nil {
			b.data = make([]byte, blockSize)
		}
		n, _ := w.from.ReadAt(b.data[:blockSize], start)
		b.start, b.data = start, b.data[:n]
	}
	if n := copy(p, b.data[min(int(offset-start), len(b.data)):]); n < len(p) {
		return n, io.ErrUnexpectedEOF
	}
	return len(p), nil
}
