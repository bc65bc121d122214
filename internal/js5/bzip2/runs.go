package bzip2

import (
	"encoding/binary"
	"math/bits"
)

const (
	// A block takes whole runs until it has this many bytes.
	blockFull = 100_000 - 19
	// A run of countedRun to longestRun equal bytes is stored as countedRun of them and the number of the others.
	countedRun = 4
	longestRun = 255
)

// A blockBuffer has room for a last run and for the overhang of a whole word.
type blockBuffer [blockFull + 16]byte

// fillBlock run-length codes as much of src as belongs in one block, and says how much that was.
// A full block never takes one more byte, even the last of src. That is how libbzip2 cuts when it is fed a stream.
func fillBlock(buffer *blockBuffer, src []byte) (block []byte, taken int) {
	size := 0
	for size < blockFull && taken < len(src) {
		rest := src[taken:]
		if len(rest) >= 16 && size+8 < blockFull {
			// Up to the first counted run, bytes stand for themselves. A short run may be split
			// between steps, which is harmless this far from the end of the block.
			word := binary.LittleEndian.Uint64(rest)
			binary.LittleEndian.PutUint64(buffer[size:], word)
			changes := (word ^ binary.LittleEndian.Uint64(rest[1:])) |
				(word ^ binary.LittleEndian.Uint64(rest[2:])) |
				(word ^ binary.LittleEndian.Uint64(rest[3:]))
			starts := markZeroByte(changes)
			if starts == 0 {
				size, taken = size+8, taken+8
				continue
			}
			plain := bits.TrailingZeros64(starts) / 8
			size, taken, rest = size+plain, taken+plain, rest[plain:]
		}
		run := runLength(rest[:min(len(rest), longestRun)])
		binary.LittleEndian.PutUint32(buffer[size:], uint32(everyByte*uint64(rest[0])))
		buffer[size+countedRun] = byte(run - countedRun)
		size += min(run, countedRun) + oneIf(run >= countedRun)
		taken += run
	}
	return buffer[:size], taken
}

// runLength counts how often data repeats its first byte before any other.
func runLength(data []byte) int {
	n := 0
	for ; n+8 <= len(data); n += 8 {
		if others := binary.LittleEndian.Uint64(data[n:]) ^ everyByte*uint64(data[0]); others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for n < len(data) && data[n] == data[0] {
		n++
	}
	return n
}

// everyByte times a byte is a word of eight such bytes.
const everyByte = 0x0101010101010101

// markZeroByte returns a word whose lowest set bit is the top bit of the lowest zero byte of word, or else 0.
func markZeroByte(word uint64) uint64 {
	return (word - everyByte) &^ word & (everyByte << 7)
}
