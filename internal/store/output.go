package store

import (
	"cmp"

	"cachetool/internal/base/safefile"
)

const (
	filePerm   = 0o666
	bufferSize = 256 << 10
)

// An output is a staged file with a buffer that callers append to. It keeps its first error.
type output struct {
	file    *safefile.File
	buffer  []byte
	drained int64
	err     error
}

func newOutput(txn *safefile.Txn, name string) (*output, error) {
	file, err := txn.Create(name, filePerm)
	return &output{file: file}, err
}

func (o *output) size() int64 { return o.drained + int64(len(o.buffer)) }

// padTo appends zeros up to an offset, as a hole if they are many.
func (o *output) padTo(offset int64) {
	gap := offset - o.size()
	if gap < 32<<10 {
		o.buffer = append(o.buffer, make([]byte, gap)...)
		return
	}
	o.drain()
	o.err, o.drained = o.file.Skip(gap), offset
}

func (o *output) drainIfFull() {
	if len(o.buffer) >= bufferSize {
		o.drain()
	}
}

func (o *output) drain() {
	_, o.err = o.file.Write(o.buffer)
	o.drained, o.buffer = o.size(), o.buffer[:0]
}

func (o *output) close() error {
	o.drain()
	return cmp.Or(o.err, o.file.Close())
}
