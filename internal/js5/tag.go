package js5

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
)

// A CRC-32 cannot see a change to bytes that are directly followed by their own CRC-32: the two changes cancel.
// Gzip's footer does that to a stored block, so a client would keep its old copy of the file.

const (
	gzipTimeAt = payloadStart + 4
	// crcResidue is the CRC-32 of any bytes that end in their own.
	crcResidue = 0x2144DF1C
)

// NeedsTag reports whether an edit to content could leave the CRC of c, its unencrypted container, unchanged.
func (c Container) NeedsTag(content []byte) bool {
	switch c.Compression() {
	case None:
		return bytes.HasPrefix(content, gzipMagic) || CRC(content) == crcResidue
	case Gzip:
		const streamAt = payloadStart + gzipHeaderSize
		return len(c) >= streamAt+gzipFooterSize && !c.HasTag() && endsInStoredBlock(c[streamAt:len(c)-gzipFooterSize], content)
	}
	return false
}

// MayHideEdits reports whether an edit could leave the CRC unchanged, without decompressing.
// It holds wherever [Container.NeedsTag] does, and for a few more.
func (c Container) MayHideEdits() bool {
	if c.Compression() != Gzip {
		return c.Compression() == None // any part of its content may be followed by its own CRC
	}
	// A final stored block starts with its length and the complement of that. The last of those four bytes
	// is the same for 256 lengths in a row, which makes it quick to search for.
	end := len(c) - gzipFooterSize
	for high := 0; high <= math.MaxUint8 && end-high*256 > 3; high++ {
		for at, stop := max(3, end-high*256-256), end-high*256; ; at++ {
			i := bytes.IndexByte(c[at:stop], ^byte(high))
			if i < 0 {
				break
			}
			at += i
			if n := uint16(end - at - 1); binary.LittleEndian.Uint32(c[at-3:]) == uint32(n)|uint32(^n)<<16 {
				return true
			}
		}
	}
	return false
}

// HasTag reports whether an unencrypted container has anything in the place where [Container.Tag] writes.
func (c Container) HasTag() bool {
	return c.Compression() == Gzip && len(c) >= gzipTimeAt+4 && binary.BigEndian.Uint32(c[gzipTimeAt:]) != 0
}

// Tag returns a container of the same content whose CRC follows every edit. That is c itself, unless it needs a tag.
//
// The tag is the start of the content's SHA-256, in the time field of the gzip header, which clients skip.
// An uncompressed container has no room for one, so it becomes gzip.
func (c Container) Tag(content []byte) Container {
	if !c.NeedsTag(content) {
		return c
	}
	if c.Compression() == None {
		return Encode(content, Jagex(Gzip)).Tag(content)
	}
	tagged, digest := bytes.Clone(c), sha256.Sum256(content)
	copy(tagged[gzipTimeAt:], digest[:4])
	return tagged
}

// endsInStoredBlock reports whether a DEFLATE stream ends in a length, its complement, and that many last bytes of content.
func endsInStoredBlock(stream, content []byte) bool {
	for n := 1; n <= min(len(content), len(stream)-4, math.MaxUint16) && stream[len(stream)-n] == content[len(content)-n]; n++ {
		if binary.LittleEndian.Uint32(stream[len(stream)-n-4:]) == uint32(n)|uint32(^uint16(n))<<16 {
			return true
		}
	}
	return false
}
