package render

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

// PNG returns a picture as a PNG file, or nil if it has no pixels. It writes every picture that no tree stores.
//
// It exists because package png tries five filters on each row at every level that compresses. At its fastest
// that takes over three times as long, which puts the HTML report past its target in docs/performance.md.
func PNG(picture *image.NRGBA) []byte {
	if picture == nil || picture.Rect.Empty() {
		return nil
	}
	var pixels bytes.Buffer
	w, unfiltered := compressors.Get().(*zlib.Writer), []byte{0}
	defer compressors.Put(w)
	w.Reset(&pixels)
	for y := range picture.Rect.Dy() {
		_, _ = w.Write(unfiltered) // a bytes.Buffer takes everything
		_, _ = w.Write(picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()])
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
