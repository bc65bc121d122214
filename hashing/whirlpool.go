package hashing

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

const (
	whirlpoolSize   = 64 // of a digest and of a block, in bytes
	whirlpoolRounds = 10
)

// Whirlpool returns the digest of data by the final, 2003 version of Whirlpool (ISO/IEC 10118-3).
func Whirlpool(data []byte) [64]byte {
	cipher := sharedWhirlpoolCipher()
	var digest matrix
	whole := len(data) - len(data)%whirlpoolSize
	cipher.absorb(&digest, data[:whole])

	// The padding is a one bit, zeros, and the length in bits as a 256-bit number.
	var tail [2 * whirlpoolSize]byte
	rest := copy(tail[:], data[whole:])
	tail[rest] = 0x80
	end := whirlpoolSize
	if rest >= whirlpoolSize-256/8 {
		end += whirlpoolSize
	}
	binary.BigEndian.PutUint64(tail[end-8:], uint64(len(data))*8)
	cipher.absorb(&digest, tail[:end])
	return digest
}

// A matrix is eight rows of eight bytes. Rows are handled as little-endian words.
type matrix [whirlpoolSize]byte

func (m *matrix) row(i int) uint64         { return binary.LittleEndian.Uint64(m[8*i:]) }
func (m *matrix) setRow(i int, row uint64) { binary.LittleEndian.PutUint64(m[8*i:], row) }

type whirlpoolCipher struct {
	// mixed[c][b] is what byte b in column c adds to its row, once substituted and mixed.
	mixed     [8][256]uint64
	constants [whirlpoolRounds]matrix
}

var sharedWhirlpoolCipher = sync.OnceValue(func() *whirlpoolCipher {
	c := new(whirlpoolCipher)
	for b, x1 := range whirlpoolSBox() {
		x2 := whirlpoolDouble(x1)
		x4 := whirlpoolDouble(x2)
		x8 := whirlpoolDouble(x4)
		row := binary.LittleEndian.Uint64([]byte{x1, x1, x4, x1, x8, x4 ^ x1, x2, x8 ^ x1})
		for column := range c.mixed {
			c.mixed[column][b] = bits.RotateLeft64(row, 8*column)
		}
		if b/8 < whirlpoolRounds {
			c.constants[b/8][b%8] = x1
		}
	}
	return c
})

// whirlpoolSBox builds the substitution box from the four-bit boxes E, its inverse, and R.
func whirlpoolSBox() (box [256]byte) {
	e := [16]byte{0x1, 0xB, 0x9, 0xC, 0xD, 0x6, 0xF, 0x3, 0xE, 0x8, 0x7, 0x4, 0xA, 0x2, 0x5, 0x0}
	r := [16]byte{0x7, 0xC, 0xB, 0xD, 0xE, 0x4, 0x9, 0xF, 0x6, 0x3, 0x8, 0xA, 0x2, 0x5, 0x1, 0x0}
	var inverse [16]byte
	for in, out := range e {
		inverse[out] = byte(in)
	}
	for b := range box {
		high, low := e[b>>4], inverse[b&0xF]
		middle := r[high^low]
		box[b] = e[high^middle]<<4 | inverse[low^middle]
	}
	return box
}

// whirlpoolDouble multiplies by x in GF(2^8) modulo x^8 + x^4 + x^3 + x^2 + 1.
func whirlpoolDouble(b byte) byte { return b<<1 ^ b>>7*0x1D }

// absorb folds whole blocks into digest: each is encrypted under the digest so far (Miyaguchi-Preneel).
func (c *whirlpoolCipher) absorb(digest *matrix, blocks []byte) {
	for ; len(blocks) > 0; blocks = blocks[whirlpoolSize:] {
		block := (*matrix)(blocks)
		key := *digest
		for i := range 8 {
			digest.setRow(i, digest.row(i)^block.row(i))
		}
		state := *digest
		var oddKey, oddState matrix
		for r := 0; r < whirlpoolRounds; r += 2 {
			c.round(&oddKey, &key, &c.constants[r])
			c.round(&oddState, &state, &oddKey)
			c.round(&key, &oddKey, &c.constants[r+1])
			c.round(&state, &oddState, &key)
		}
		for i := range 8 {
			digest.setRow(i, digest.row(i)^state.row(i))
		}
	}
}

// round substitutes, shifts column n down by n rows, mixes each row and adds the key.
// It is written out so that every index is a constant.
func (c *whirlpoolCipher) round(out, in, key *matrix) {
	t := &c.mixed
	out.setRow(0, key.row(0)^t[0][in[0]]^t[1][in[57]]^t[2][in[50]]^t[3][in[43]]^t[4][in[36]]^t[5][in[29]]^t[6][in[22]]^t[7][in[15]])
	out.setRow(1, key.row(1)^t[0][in[8]]^t[1][in[1]]^t[2][in[58]]^t[3][in[51]]^t[4][in[44]]^t[5][in[37]]^t[6][in[30]]^t[7][in[23]])
	out.setRow(2, key.row(2)^t[0][in[16]]^t[1][in[9]]^t[2][in[2]]^t[3][in[59]]^t[4][in[52]]^t[5][in[45]]^t[6][in[38]]^t[7][in[31]])
	out.setRow(3, key.row(3)^t[0][in[24]]^t[1][in[17]]^t[2][in[10]]^t[3][in[3]]^t[4][in[60]]^t[5][in[53]]^t[6][in[46]]^t[7][in[39]])
	out.setRow(4, key.row(4)^t[0][in[32]]^t[1][in[25]]^t[2][in[18]]^t[3][in[11]]^t[4][in[4]]^t[5][in[61]]^t[6][in[54]]^t[7][in[47]])
	out.setRow(5, key.row(5)^t[0][in[40]]^t[1][in[33]]^t[2][in[26]]^t[3][in[19]]^t[4][in[12]]^t[5][in[5]]^t[6][in[62]]^t[7][in[55]])
	out.setRow(6, key.row(6)^t[0][in[48]]^t[1][in[41]]^t[2][in[34]]^t[3][in[27]]^t[4][in[20]]^t[5][in[13]]^t[6][in[6]]^t[7][in[63]])
	out.setRow(7, key.row(7)^t[0][in[56]]^t[1][in[49]]^t[2][in[42]]^t[3][in[35]]^t[4][in[28]]^t[5][in[21]]^t[6][in[14]]^t[7][in[7]])
}
