package site

import (
	"context"
	"crypto/sha256"
	"io"
	"os"
	"sync"
	"syscall"

	"cachetool/internal/parallel"
	"cachetool/internal/progress"
)

// A DiskFile is a file on this machine, with the size that it was seen to have.
type DiskFile struct {
	Path string
	Size int64
}

// A Piece is a place in a file on this machine.
type Piece struct {
	File  DiskFile
	Index int
}

// Offset is where the piece starts in its file.
func (p Piece) Offset() int64 { return int64(p.Index) * PieceSize }

func (p Piece) size() int64 { return min(PieceSize, p.File.Size-p.Offset()) }

// Read returns the piece's bytes, which are fewer if the file has shrunk.
func (p Piece) Read() ([]byte, error) {
	data := make([]byte, p.size())
	err := p.with(func(r io.Reader) error {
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
	buffer := scanBuffers.Get().(*[64 << 10]byte)
	defer scanBuffers.Put(buffer)
	hash := sha256.New()
	err = p.with(func(r io.Reader) error {
		content.Size, err = io.CopyBuffer(hash, r, buffer[:])
		return err
	})
	hash.Sum(content.SHA256[:0])
	return content, err
}

func (p Piece) with(use func(io.Reader) error) error {
	file, err := os.OpenFile(p.File.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // spares the runtime four calls a file
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	return use(io.NewSectionReader(file, p.Offset(), p.size()))
}

// Scan hashes every piece of some files, on all cores. It trusts no timestamp, so it finds any damage.
func Scan(ctx context.Context, files []DiskFile, report progress.Func) ([][]Content, error) {
	var pieces []Piece
	var total int64
	for _, file := range files {
		for index := range pieceCount(file.Size) {
			pieces = append(pieces, Piece{file, index})
		}
		total += file.Size
	}
	meter := progress.Start(report, "checking", total)
	contents := make([]Content, len(pieces))
	err := parallel.ForEach(ctx, len(pieces), func(i int) (err error) {
		contents[i], err = pieces[i].describe()
		meter.Add(contents[i].Size)
		return err
	})
	byFile := make([][]Content, len(files))
	for i, file := range files {
		count := pieceCount(file.Size)
		byFile[i], contents = contents[:count], contents[count:]
	}
	return byFile, err
}

func pieceCount(size int64) int { return int((size + PieceSize - 1) / PieceSize) }
