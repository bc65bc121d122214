package packet

import (
	"math"
	"math/bits"
)

// Varint reads a number below 1<<31 as MIDI writes it: 7 bits a byte, with the top bit set in all but the last.
func (r *Reader) Varint() uint32 {
	var n uint32
	for i, b := range r.Rest() {
		if n > math.MaxInt32>>7 {
			r.Fail("a number is too large")
			return 0
		}
		if n = n<<7 | uint32(b&0x7f); b < 0x80 {
			r.offset += i + 1
			return n
		}
	}
	r.Fail("the data is cut short")
	return 0
}

// AppendVarint appends a number in as few bytes as it takes.
func AppendVarint(out []byte, n uint32) []byte {
	if n < 0x80 {
		return append(out, byte(n))
	}
	for shift := (bits.Len32(n) - 1) / 7 * 7; shift > 0; shift -= 7 {
		out = append(out, byte(n>>shift)|0x80)
	}
	return append(out, byte(n&0x7f))
}
