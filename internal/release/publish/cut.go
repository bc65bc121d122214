package publish

import (
	"context"
	"crypto/sha256"
	"io"
	"math/rand/v2"
	"os"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/release/site"
)

// A piece ends where the last 64 bytes hash to a rare value, about 1 MiB in. So the cuts move with the content,
// and an insertion costs players the piece around it and not the rest of the file.
const (
	minPiece = 512 << 10
	maxPiece = 4 << 20
	rareBits = 19
)

var gear = func() (table [256]uint64) {
	random := rand.NewPCG(1, 1)
	for i := range table {
		table[i] = random.Uint64()
	}
	return table
}()

func firstPiece(data []byte) []byte {
	var hash uint64
	for i := minPiece; i < len(data); i++ {
		if hash = hash<<1 + gear[data[i]]; hash>>(64-rareBits) == 0 {
			return data[:i+1]
		}
	}
	return data
}

// cut returns a file's entry in the manifest, with pieces that have no objects yet.
func (s sourceFile) cut(ctx context.Context, meter *progress.Meter) (site.File, error) {
	file := site.File{Path: s.path, Size: s.size, Executable: s.executable}
	in, err := os.Open(s.onDisk)
	if err != nil {
		return file, err
	}
	defer func() { _ = in.Close() }() // it was only read
	whole, buffer, held := sha256.New(), make([]byte, min(s.size, maxPiece)), 0
	for left := s.size; left > 0 && ctx.Err() == nil; {
		data := buffer[:min(left, maxPiece)]
		if _, err := io.ReadFull(in, data[held:]); err == io.EOF || err == io.ErrUnexpectedEOF {
			return file, s.changed()
		} else if err != nil {
			return file, err
		}
		piece := firstPiece(data)
		whole.Write(piece)
		file.Pieces = append(file.Pieces, site.Blob{Content: site.ContentOf(piece)})
		meter.Add(int64(len(piece)))
		held, left = copy(buffer, data[len(piece):]), left-int64(len(piece))
	}
	whole.Sum(file.SHA256[:0])
	return file, ctx.Err()
}

func (s sourceFile) changed() error {
	return fault.At(s.onDisk, 0, "changed while it was being published").WithHint("publish again once nothing writes to it")
}
