package diff

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/zlib"
)

var compressors = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, 2)
	return w
}}

// quickPNG returns a picture as a PNG file, or nil if it has no pixels.
// Package png would try five filters on each row, which takes most of a report's time and makes flat colours no smaller.
func quickPNG(picture *image.NRGBA) []byte {
	if picture == nil || picture.Rect.Empty() {
		return nil
	}
	var pixels bytes.Buffer
	w, unfiltered := compressors.Get().(*zlib.Writer), []byte{0}
	defer compressors.Put(w)
	w.Reset(&pixels)
	for y := range picture.Rect.Dy() {
		_, _ = w.Write(unfiltered) // a bytes.Buffer takes everything
		_, _ = w.Write(row(picture, y))
	}
	_ = w.Close()

	file := []byte("\x89PNG\r\n\x1a\n")
	chunk := func(name string, data []byte) {
		file = append(append(binary.BigEndian.AppendUint32(file, uint32(len(data))), name...), data...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[len(file)-len(data)-len(name):]))
	}
	const depth, rgba = 8, 6
	size := binary.BigEndian.AppendUint64(nil, uint64(picture.Rect.Dx())<<32|uint64(picture.Rect.Dy()))
	chunk("IHDR", append(size, depth, rgba, 0, 0, 0))
	chunk("IDAT", pixels.Bytes())
	chunk("IEND", nil)
	return file
}
