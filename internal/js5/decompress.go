package js5

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/flate"
	"github.com/ulikunitz/xz/lzma"
)

var (
	inflaters    = sync.Pool{New: func() any { return flate.NewReader(nil) }}
	bzip2Readers = sync.Pool{New: func() any { return new(bzip2.Reader) }}
)

func decompress(compression Compression, payload []byte, size int) ([]byte, error) {
	switch compression {
	case Gzip:
		return gunzip(payload, size)
	case Bzip2:
		return bunzip2(payload, size)
	}
	return unlzma(payload, size)
}

// gunzip does as clients do, which skip a fixed header and never read the footer, so editors get away with
// wrong ones. Other tools write and accept the header's optional fields.
func gunzip(payload []byte, size int) ([]byte, error) {
	if len(payload) < gzipHeaderSize {
		return nil, io.ErrUnexpectedEOF
	}
	content, err := inflate(payload[gzipHeaderSize:], size)
	if flags := payload[len(gzipMagic)]; err != nil && flags != 0 {
		rest := bytes.NewBuffer(payload)
		if _, headerErr := gzip.NewReader(rest); headerErr == nil {
			return inflate(rest.Bytes(), size)
		}
	}
	return content, err
}

func inflate(deflated []byte, size int) ([]byte, error) {
	r := inflaters.Get().(io.Reader)
	defer inflaters.Put(r)
	if err := r.(flate.Resetter).Reset(bytes.NewReader(deflated), nil); err != nil {
		return nil, err
	}
	return readExactly(r, size, len(deflated))
}

func bunzip2(payload []byte, size int) ([]byte, error) {
	r := bzip2Readers.Get().(*bzip2.Reader)
	defer bzip2Readers.Put(r)
	// Level 9 admits the block size of any encoder.
	if err := r.Reset(io.MultiReader(strings.NewReader("BZh9"), bytes.NewReader(payload))); err != nil {
		return nil, err
	}
	return readExactly(r, size, len(payload))
}

// maxLZMAReach is how far back a match may reach, whatever dictionary the header asks for. Jagex's is 4 MiB.
const maxLZMAReach = 16 << 20

func unlzma(payload []byte, size int) ([]byte, error) {
	if size == 0 {
		return []byte{}, nil // the library reads one symbol before it looks at the size
	}
	header := binary.LittleEndian.AppendUint32([]byte{payload[0]}, min(binary.LittleEndian.Uint32(payload[1:]), maxLZMAReach))
	header = binary.LittleEndian.AppendUint64(header, uint64(size))
	r, err := lzma.NewReader(bytes.NewReader(append(header, payload[lzmaHeaderSize:]...)))
	if err != nil {
		return nil, err
	}
	return readExactly(r, size, len(payload))
}

// plausibleLZMA checks the properties byte, the dictionary size and the range coder's leading zero.
func plausibleLZMA(payload []byte) bool {
	return len(payload) > lzmaHeaderSize && payload[0] < 225 &&
		binary.LittleEndian.Uint32(payload[1:]) <= 64<<20 && payload[lzmaHeaderSize] == 0
}

// readExactly reads a stream that must hold size bytes. Until the data bears size out, it is only a claim.
func readExactly(r io.Reader, size, compressed int) ([]byte, error) {
	limit := size + 1 // one more, to notice a longer stream
	var content []byte
	for room := 32*compressed + 4096; ; room *= 16 {
		if room > limit/4 {
			room = limit
		}
		content = append(make([]byte, 0, room), content...)
		for len(content) < room {
			n, err := r.Read(content[len(content):room])
			content = content[:len(content)+n]
			switch {
			case len(content) > size:
				return nil, fmt.Errorf("it holds more than the %d bytes that the container claims", size)
			case errors.Is(err, io.EOF) && len(content) == size:
				return content, nil
			case errors.Is(err, io.EOF):
				return nil, fmt.Errorf("it holds %d bytes, and the container claims %d", len(content), size)
			case err != nil:
				return nil, err
			}
		}
	}
}
