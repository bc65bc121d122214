package js5

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"cachetool/xtea"
)

// A Container is a compression type, lengths and a payload: what CRCs cover and what servers send.
// [Cut] and [Encode] return whole ones, which is what the methods expect.
type Container []byte

// HeaderSize covers the compression type and the payload length, which are never encrypted.
const HeaderSize = 5

// payloadStart follows the content length, which only compressed containers have.
const payloadStart = HeaderSize + 4

// ErrLocked is returned for a container that does not start as its type demands.
// If its table's CRC agrees it is encrypted with another key; if not, it may be damaged.
var ErrLocked = errors.New("locked: no key opens it")

// ContainerLength returns the size of the container that starts with header.
func ContainerLength(header []byte) (int, error) {
	if len(header) < HeaderSize {
		return 0, fmt.Errorf("%d bytes are too few for a container", len(header))
	}
	compression, payload := Compression(header[0]), binary.BigEndian.Uint32(header[1:])
	switch {
	case compression > LZMA:
		return 0, fmt.Errorf("unknown compression type %d", compression)
	case payload > MaxContent:
		return 0, tooLarge(payload)
	case compression == None:
		return HeaderSize + int(payload), nil
	}
	return payloadStart + int(payload), nil
}

func tooLarge(size uint32) error {
	return fmt.Errorf("the container claims %d bytes, and the limit is %d", size, MaxContent)
}

// Cut separates stored bytes into the container and whatever trails it.
func Cut(stored []byte) (container Container, trailer []byte, err error) {
	length, err := ContainerLength(stored)
	if err != nil {
		return nil, nil, err
	}
	if length > len(stored) {
		return nil, nil, fmt.Errorf("the container needs %d bytes, and %d are stored", length, len(stored))
	}
	return stored[:length:length], stored[length:], nil
}

// AppendTrailer appends the last width (0, 2 or 4) bytes of revision, as clients do before saving a file.
func AppendTrailer(container []byte, revision int32, width int) []byte {
	var whole [4]byte
	binary.BigEndian.PutUint32(whole[:], uint32(revision))
	return append(container, whole[4-width:]...)
}

// TrailerAgrees reports whether trailer is missing, or is revision at a width that clients know.
func TrailerAgrees(trailer []byte, revision int32) bool {
	return len(trailer) <= 4 && len(trailer)%2 == 0 && bytes.Equal(trailer, AppendTrailer(nil, revision, len(trailer)))
}

// CRC returns the CRC-32 of data, signed as tables and clients show it.
func CRC(data []byte) int32 { return int32(crc32.ChecksumIEEE(data)) }

// Compression returns the container's type.
func (c Container) Compression() Compression { return Compression(c[0]) }

// Encrypt returns the container under key. With the zero key that is c itself.
func (c Container) Encrypt(key xtea.Key) Container { return c.through(key, xtea.Cipher.Encrypt) }

// Decrypt undoes [Container.Encrypt].
func (c Container) Decrypt(key xtea.Key) Container { return c.through(key, xtea.Cipher.Decrypt) }

func (c Container) through(key xtea.Key, apply func(xtea.Cipher, []byte)) Container {
	if key.IsZero() {
		return c
	}
	out := bytes.Clone(c)
	apply(key.Cipher(), out[HeaderSize:])
	return out
}

// Fits tests a key on the first 16 covered bytes. Only [Container.Decode] confirms one that passes.
// Nothing tells an encrypted container of type none from a plain one, so those always fit.
func (c Container) Fits(cipher xtea.Cipher) bool {
	if c.Compression() == None {
		return true
	}
	var buffer [16]byte
	head := buffer[:copy(buffer[:], c[HeaderSize:])]
	first := min(8, len(head))
	cipher.Decrypt(head[:first])
	size, payload := int32(binary.BigEndian.Uint32(head)), head[4:]
	if size < 0 {
		return false
	}
	switch c.Compression() {
	case Gzip:
		return bytes.HasPrefix(payload, gzipMagic)
	case Bzip2:
		return bytes.HasPrefix(payload, []byte("1AY&")) || size == 0 && bytes.HasPrefix(payload, []byte("\x17rE8"))
	default:
		cipher.Decrypt(head[first:])
		return plausibleLZMA(payload)
	}
}

// ContentLength returns the size that a container which is not encrypted claims for its content.
func (c Container) ContentLength() int {
	if c.Compression() == None {
		return len(c) - HeaderSize
	}
	return int(binary.BigEndian.Uint32(c[HeaderSize:]))
}

// Decode returns the content. For a plain container of type none, that shares memory with c.
func (c Container) Decode(key xtea.Key) ([]byte, error) {
	c = c.Decrypt(key)
	if c.Compression() == None {
		return c[HeaderSize:], nil
	}
	if !c.Fits(xtea.Cipher{}) {
		return nil, ErrLocked
	}
	size := c.ContentLength()
	if size > MaxContent {
		return nil, tooLarge(uint32(size))
	}
	content, err := decompress(c.Compression(), c[payloadStart:], size)
	if err != nil {
		return nil, fmt.Errorf("bad %s data: %w", c.Compression(), err)
	}
	return content, nil
}

// Encoding returns what a container that is not encrypted shows of how it was made.
// The gzip level does not show, so it is given as the default.
func (c Container) Encoding() Encoding {
	encoding := Encoding{Compression: c.Compression(), Level: DefaultLevel}
	if c.Compression() == Gzip && len(c) >= payloadStart+gzipHeaderSize {
		encoding.ExtraFlags, encoding.OS = c[payloadStart+8], c[payloadStart+9]
	}
	return encoding
}

// Encode returns content in a plain container.
func Encode(content []byte, encoding Encoding) Container {
	room := len(content)/2 + 64
	if encoding.Compression == None {
		room = len(content) + 4
	}
	c := make([]byte, HeaderSize, HeaderSize+room)
	c[0] = byte(encoding.Compression)
	if encoding.Compression == None {
		binary.BigEndian.PutUint32(c[1:], uint32(len(content)))
		return append(c, content...)
	}
	c = binary.BigEndian.AppendUint32(c, uint32(len(content)))
	c = appendCompressed(c, content, encoding)
	binary.BigEndian.PutUint32(c[1:], uint32(len(c)-payloadStart))
	return c
}
