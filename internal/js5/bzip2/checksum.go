package bzip2

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// A checksummer computes bzip2's CRC, which is the IEEE one seen in a mirror.
// Reversing the bits of each byte first lets the processor's CRC instructions do the work.
type checksummer struct {
	mirrored [4096]byte
}

func (c *checksummer) of(data []byte) uint32 {
	var crc uint32
	for len(data) > 0 {
		n := copy(c.mirrored[:], data)
		for i := 0; i < n; i += 8 {
			word := c.mirrored[i : i+8]
			binary.BigEndian.PutUint64(word, bits.Reverse64(binary.LittleEndian.Uint64(word)))
		}
		crc = crc32.Update(crc, crc32.IEEETable, c.mirrored[:n])
		data = data[n:]
	}
	return bits.Reverse32(crc)
}
