package bzip2

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// A symbol is what gets a Huffman code: 0 and 1 are the digits of a count of repeats, n+1 is the byte at
// position n of the move-to-front list, and the last one of a block's alphabet ends the block.
type symbol uint16

const maxAlphabet = 256 + 2

// A symbolizer turns the last bytes of sorted rotations into symbols.
type symbolizer struct {
	changes []uint32 // rank<<8 | byte, wherever the last byte differs from the one before
	symbols []symbol
}

// usedBytes lists the distinct bytes of block in ascending order, in the memory of list.
func usedBytes(list *[256]byte, block []byte) []byte {
	var seen [256]bool
	for _, b := range block {
		seen[b] = true
	}
	n := 0
	for b, used := range seen {
		list[n] = byte(b)
		n += oneIf(used)
	}
	return list[:n]
}

// findChanges returns the changes in the last bytes of the rotations, starting from the byte last.
func (z *symbolizer) findChanges(block []byte, order []int32, last byte) []uint32 {
	changes, n := resize(&z.changes, len(order)+1), 0
	for rank, at := range order {
		b := block[previous(at, len(block))]
		changes[n] = uint32(rank)<<8 | uint32(b)
		n += oneIf(b != last)
		last = b
	}
	return changes[:n]
}

// symbolize returns the symbols of a block, given the order of its rotations and the bytes that it uses.
func (z *symbolizer) symbolize(block []byte, order []int32, used []byte) []symbol {
	var list [256]byte
	copy(list[:], used)
	front := binary.LittleEndian.Uint64(list[:]) // stands in for list[:8], where most bytes are found

	symbols := resize(&z.symbols, len(block)+1+len(repeatDigits[0]))
	n, next := 0, uint32(0)
	for _, change := range z.findChanges(block, order, used[0]) {
		rank, b := change>>8, byte(change)
		n = putRepeats(symbols, n, rank-next)
		next = rank + 1

		var position int
		if found := markZeroByte(front ^ everyByte*uint64(b)); found != 0 {
			position = bits.TrailingZeros64(found) / 8
			moved := found ^ (found - 1)
			front = front&^moved | front<<8&moved | uint64(b)
		} else {
			position = 8 + bytes.IndexByte(list[8:], b)
			copy(list[9:position+1], list[8:position])
			list[8] = byte(front >> 56)
			front = front<<8 | uint64(b)
		}
		symbols[n] = symbol(position + 1)
		n++
	}
	n = putRepeats(symbols, n, uint32(len(block))-next)
	symbols[n] = symbol(len(used) + 1)
	return symbols[:n+1]
}

// repeatDigits[n] is the bits of n, the lowest first.
var repeatDigits = [16][4]symbol{
	{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
	{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1},
}

// putRepeats writes a count at symbols[n] and returns where it ends. Its digits are the bits of count+1, the
// lowest first and without the highest. Writing four at once, needed or not, spares most counts a branch.
func putRepeats(symbols []symbol, n int, count uint32) int {
	count++
	end := n + bits.Len32(count) - 1
	for {
		*(*[4]symbol)(symbols[n:]) = repeatDigits[count%16]
		if n += 4; n >= end {
			return end
		}
		count /= 16
	}
}
