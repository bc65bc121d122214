// Package audio compresses the samples of a PCM WAV file as FLAC, and keeps every other byte as it is.
package audio

import (
	"encoding/binary"
	"io"
)

// A Layout says where a file's samples are, and their shape.
type Layout struct {
	start, end int64
	channels   int
	width      int // bytes in a sample
}

const (
	formatPCM        = 1
	formatExtensible = 0xFFFE
	maxChannels      = 8
	maxWidth         = 3
	maxChunks        = 256 // before the samples
)

// Find reports whether a file is a WAV whose samples FLAC can hold. A wrong guess only costs compression.
func Find(file io.ReaderAt, size int64) (layout Layout, ok bool) {
	var riff [12]byte
	if _, err := file.ReadAt(riff[:], 0); err != nil || string(riff[:4]) != "RIFF" || string(riff[8:]) != "WAVE" {
		return Layout{}, false
	}
	offset := int64(len(riff))
	for range maxChunks {
		var chunk [8 + 26]byte
		if n, _ := file.ReadAt(chunk[:], offset); n < 8 {
			break
		}
		length := int64(binary.LittleEndian.Uint32(chunk[4:]))
		offset += 8
		switch string(chunk[:4]) {
		case "fmt ":
			layout, ok = parseFormat(chunk[8:])
		case "data":
			layout.start, layout.end = offset, min(offset+length, size)
			if length == 0 { // left by a recorder that could not seek
				layout.end = size
			}
			return layout, ok
		}
		offset += length + length%2
	}
	return Layout{}, false
}

func parseFormat(body []byte) (Layout, bool) {
	field := func(offset int) int { return int(binary.LittleEndian.Uint16(body[offset:])) }
	format, channels, stride := field(0), field(2), field(12)
	if format == formatExtensible {
		format = field(24)
	}
	if format != formatPCM || channels < 1 || channels > maxChannels || stride%channels != 0 {
		return Layout{}, false
	}
	width := stride / channels
	return Layout{channels: channels, width: width}, width >= 1 && width <= maxWidth
}

// within returns the bounds of the whole samples in length bytes at offset, relative to offset.
func (l Layout) within(offset int64, length int) (start, end int) {
	stride := int64(l.channels * l.width)
	first := l.start
	if offset > first {
		first += (offset - first + stride - 1) / stride * stride
	}
	count := (min(l.end, offset+int64(length)) - first) / stride
	if count <= 0 {
		return 0, 0
	}
	return int(first - offset), int(first - offset + count*stride)
}

// readSample reads little-endian samples, which are signed except in one byte.
func readSample(b []byte, width int) int32 {
	switch width {
	case 1:
		return int32(b[0]) - 128
	case 2:
		return int32(b[0]) | int32(int8(b[1]))<<8
	}
	return int32(b[0]) | int32(b[1])<<8 | int32(int8(b[2]))<<16
}

func appendSample(dst []byte, sample int32, width int) []byte {
	switch width {
	case 1:
		return append(dst, byte(sample+128))
	case 2:
		return append(dst, byte(sample), byte(sample>>8))
	}
	return append(dst, byte(sample), byte(sample>>8), byte(sample>>16))
}
