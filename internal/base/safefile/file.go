package safefile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
)

// A File is the new content of one name in a [Txn]. It is not buffered.
// Nothing is written for as long as the content equals that of the file which it replaces.
type File struct {
	txn  *Txn
	name string
	perm fs.FileMode
	size int64
	err  error
	// modeOf, unless nil, is the file whose mode this one takes.
	modeOf fs.FileInfo

	old     *os.File // while the content is a prefix of it
	oldSize int64
	holes   []span // within that prefix
	staged  *os.File
}

type span struct{ start, end int64 }

const chunkSize = 128 << 10

var (
	chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}
	zeros  [chunkSize]byte
)

func (f *File) openOld() {
	path := join(f.txn.dir, f.name)
	info, err := os.Lstat(path)
	if err != nil {
		return
	}
	if f.modeOf = info; !info.Mode().IsRegular() {
		f.modeOf, _ = os.Stat(path)
	} else if sameMode(info.Mode(), f.perm) {
		f.old, _ = open(path) // one that cannot be read is replaced
		f.oldSize = info.Size()
	}
}

// Write appends p.
func (f *File) Write(p []byte) (int, error) {
	if !f.oldHolds(p, f.size) && f.diverge() == nil {
		f.err = change(func() error { _, err := f.staged.WriteAt(p, f.size); return err })
	}
	if f.err != nil {
		return 0, f.err
	}
	const syncStep = 4 << 20
	if f.staged != nil && f.size%syncStep+int64(len(p)) >= syncStep {
		startSync(f.staged)
	}
	f.size += int64(len(p))
	return len(p), nil
}

// Skip appends n zeros, which take no room where files can be sparse.
func (f *File) Skip(n int64) error {
	hole := span{f.size, f.size + n}
	if f.oldIsZero(hole) {
		f.holes = append(f.holes, hole)
	} else if f.diverge() == nil {
		f.err = f.extend(hole.end)
	}
	f.size = hole.end
	return f.err
}

// Close ends the content. If it fails, or if any write did, so does [Txn.Commit].
func (f *File) Close() error {
	if !f.txn.forget(f) {
		return f.err
	}
	if f.old == nil || f.size != f.oldSize {
		f.err = f.diverge()
	}
	f.err = errors.Join(f.err, f.release())
	f.txn.record(f)
	return f.err
}

// minHole is the shortest run of zeros that [File.WriteSparse] skips.
const minHole = 32 << 10

// WriteSparse appends data, with holes for its long runs of zeros.
func (f *File) WriteSparse(data []byte) error {
	startsEmpty := func(data []byte) bool { return bytes.HasPrefix(data, zeros[:minHole]) }
	for len(data) > 0 && f.err == nil {
		empty, end := startsEmpty(data), 0
		for end < len(data) && startsEmpty(data[end:]) == empty {
			end = min(end+minHole, len(data))
		}
		if empty {
			_ = f.Skip(int64(end))
		} else {
			_, _ = f.Write(data[:end])
		}
		data = data[end:]
	}
	return f.err
}

// CopyFrom gives an empty File the content of the file at path, and keeps its holes.
func (f *File) CopyFrom(path string) error {
	from, err := open(path)
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // read only
	info, err := from.Stat()
	if err != nil {
		return err
	}
	chunk := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(chunk)
	for size := info.Size(); f.size < size && f.err == nil; {
		if data := min(SkipHole(from, f.size), size); data > f.size {
			_ = f.Skip(data - f.size)
		} else if n, err := from.ReadAt(chunk[:min(chunkSize, size-f.size)], f.size); err != nil {
			return err
		} else {
			_ = f.WriteSparse(chunk[:n])
		}
	}
	return f.err
}

func (f *File) release() error {
	if f.old != nil {
		_ = f.old.Close()
	}
	if f.staged != nil {
		return f.staged.Close()
	}
	return nil
}

func (f *File) oldHolds(p []byte, offset int64) bool {
	if f.old == nil {
		return false
	}
	chunk := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(chunk)
	for len(p) > 0 {
		n := min(len(p), chunkSize)
		if _, err := f.old.ReadAt(chunk[:n], offset); err != nil || !bytes.Equal(chunk[:n], p[:n]) {
			return false
		}
		p, offset = p[n:], offset+int64(n)
	}
	return true
}

func (f *File) oldIsZero(s span) bool {
	if f.old == nil || s.end > f.oldSize {
		return false
	}
	for at := SkipHole(f.old, s.start); at < s.end; at = SkipHole(f.old, at+chunkSize) {
		if !f.oldHolds(zeros[:min(chunkSize, s.end-at)], at) {
			return false
		}
	}
	return true
}

// diverge starts the staged file, with the prefix that was equal.
func (f *File) diverge() error {
	if f.staged != nil || f.err != nil {
		return f.err
	}
	if f.staged, f.err = f.txn.stage(f); f.err == nil && f.old != nil {
		f.err = f.copyPrefix()
		_ = f.old.Close()
		f.old = nil
	}
	return f.err
}

func (f *File) copyPrefix() error {
	var at int64
	for _, hole := range f.holes {
		if err := errors.Join(f.copyOld(span{at, hole.start}), f.extend(hole.end)); err != nil {
			return err
		}
		at = hole.end
	}
	return f.copyOld(span{at, f.size})
}

// copyOld goes by file positions, which lets the kernel do the copying.
func (f *File) copyOld(s span) error {
	for _, file := range []*os.File{f.old, f.staged} {
		if _, err := file.Seek(s.start, io.SeekStart); err != nil {
			return err
		}
	}
	return change(func() error { _, err := io.CopyN(f.staged, f.old, s.end-s.start); return err })
}

func (f *File) extend(size int64) error {
	allowHoles(f.staged)
	return change(func() error { return f.staged.Truncate(size) })
}
