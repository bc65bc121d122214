package site

import (
	"context"
	"crypto/sha256"
	"io"
	"os"
	"slices"
	"sync"
	"syscall"

	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
)

// A Piece is a stretch of a file on this machine.
type Piece struct {
	Path         string
	Offset, Size int64
}

// PiecesAt returns where the file's pieces would lie in a copy of it.
func (f *File) PiecesAt(path string) []Piece {
	pieces := make([]Piece, len(f.Pieces))
	var offset int64
	for i, blob := range f.Pieces {
		pieces[i], offset = Piece{path, offset, blob.Size}, offset+blob.Size
	}
	return pieces
}

// Matches reports whether a copy has the file's content, given its size and what [Scan] found in its [File.PiecesAt].
func (f *File) Matches(size int64, found []Content) bool {
	return size == f.Size && slices.EqualFunc(f.Pieces, found, func(b Blob, c Content) bool { return b.Content == c })
}

// Read returns the piece's bytes, which are fewer if the file ends early.
func (p Piece) Read() ([]byte, error) {
	data := make([]byte, p.Size)
	err := p.With(func(r *io.SectionReader) error {
		n, err := io.ReadFull(r, data)
		if data = data[:n]; err == io.EOF || err == io.ErrUnexpectedEOF {
			return nil
		}
		return err
	})
	return data, err
}

// Small buffers stay in the processor's cache between reading and hashing.
var scanBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func (p Piece) describe() (content Content, err error) {
	if p.IsHole() {
		return Zeros(p.Size), nil
	}
	buffer := scanBuffers.Get().(*[64 << 10]byte)
	defer scanBuffers.Put(buffer)
	hash := sha256.New()
	err = p.With(func(r *io.SectionReader) error {
		content.Size, err = io.CopyBuffer(hash, r, buffer[:])
		return err
	})
	hash.Sum(content.SHA256[:0])
	return content, err
}

// With opens the piece for as long as use runs.
func (p Piece) With(use func(*io.SectionReader) error) error {
	file, err := os.OpenFile(p.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // spares the runtime four calls a file
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	return use(io.NewSectionReader(file, p.Offset, p.Size))
}

// Scan hashes the pieces of some files, on all cores. It trusts no timestamp, so it finds any damage.
func Scan(ctx context.Context, files [][]Piece, report progress.Func) ([][]Content, error) {
	pieces := slices.Concat(files...)
	var total int64
	for _, piece := range pieces {
		total += piece.Size
	}
	meter := progress.Start(report, "checking", total)
	contents := make([]Content, len(pieces))
	err := parallel.ForEach(ctx, len(pieces), func(i int) (err error) {
		contents[i], err = pieces[i].describe()
		meter.Add(pieces[i].Size)
		return err
	})
	byFile := make([][]Content, len(files))
	for i, file := range files {
		byFile[i], contents = contents[:len(file)], contents[len(file):]
	}
	return byFile, err
}
