package js5

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/ulikunitz/xz/lzma"

	"cachetool/internal/js5/bzip2"
	"cachetool/internal/js5/deflate"
)

// Compression is a container's type byte.
type Compression uint8

// The compression types.
const (
	None Compression = iota
	Bzip2
	Gzip
	LZMA
)

// CompressionNames is indexed by [Compression].
var CompressionNames = []string{"none", "bzip2", "gzip", "lzma"}

func (c Compression) String() string { return CompressionNames[c] }

// The gzip levels that [Encode] reproduces. Jagex uses the default.
const (
	MinLevel     = deflate.MinLevel
	DefaultLevel = deflate.DefaultLevel
	MaxLevel     = deflate.MaxLevel
)

// An Encoding is all that decides a plain container's bytes, besides the content.
type Encoding struct {
	Compression Compression
	// The rest matters to gzip alone.
	Level      uint8
	OS         uint8 // 0 from Jagex, 255 from Java 16 on
	ExtraFlags uint8 // XFL, where zlib's own header notes level 9
}

// Jagex returns the encoding that Jagex uses for a compression type.
func Jagex(compression Compression) Encoding {
	return Encoding{Compression: compression, Level: DefaultLevel}
}

const (
	gzipHeaderSize = 10
	gzipFooterSize = 8
	lzmaHeaderSize = 5
	lzmaDictionary = 4 << 20
)

var gzipMagic = []byte{0x1F, 0x8B, 8}

func appendCompressed(dst, content []byte, encoding Encoding) []byte {
	switch encoding.Compression {
	case Bzip2:
		return bzip2.Append(dst, content)
	case Gzip:
		dst = append(append(dst, gzipMagic...), 0, 0, 0, 0, 0, encoding.ExtraFlags, encoding.OS)
		dst = deflate.Append(dst, content, int(encoding.Level))
		dst = binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(content))
		return binary.LittleEndian.AppendUint32(dst, uint32(len(content)))
	default:
		return appendLZMA(dst, content)
	}
}

// appendLZMA depends on the library's choices, so a test pins its bytes against upgrades.
func appendLZMA(dst, content []byte) []byte {
	var stream bytes.Buffer
	config := lzma.WriterConfig{
		DictCap:      min(max(len(content), lzma.MinDictCap), lzmaDictionary),
		SizeInHeader: true,
		Size:         int64(len(content)),
	}
	// With a valid configuration, writing to memory cannot fail.
	w, _ := config.NewWriter(&stream)
	_, _ = w.Write(content)
	_ = w.Close()
	dst = binary.LittleEndian.AppendUint32(append(dst, stream.Bytes()[0]), lzmaDictionary)
	return append(dst, stream.Bytes()[lzma.HeaderLen:]...)
}
