package deflate

import (
	"encoding/binary"
	"math/bits"
)

const (
	minMatch   = 3
	maxMatch   = 258
	windowSize = 1 << 15
	// zlib keeps this much input ahead of it, at the cost of as much reach.
	lookahead   = maxMatch + minMatch + 1
	maxDistance = windowSize - lookahead
	// A match of minMatch bytes from further back costs more than its literals.
	maxShortDistance = 4096
)

// A match repeats earlier bytes. The zero value is no match.
type match struct{ length, distance int }

// finder finds the matches that zlib finds.
type finder struct {
	effort
	src     []byte
	indexed int
	origin  int
	head    [1 << 15]int
	back    [windowSize]uint16
}

func (f *finder) start(src []byte, effort effort) {
	f.src, f.effort, f.indexed = src, effort, 1 // position 0 is zlib's end of chain
	f.origin += windowSize
}

func (f *finder) finish() {
	f.origin += len(f.src)
	f.src = nil
}

// longer returns the best match at pos if it is longer than length.
func (f *finder) longer(pos, length int) (best match) {
	src := f.src
	ahead := src[pos:min(pos+maxMatch, len(src))]
	if len(ahead) <= length || pos == 0 {
		return best
	}
	for ; f.indexed <= pos; f.indexed++ {
		i := f.indexed
		head := &f.head[(int(src[i])<<10^int(src[i+1])<<5^int(src[i+2]))%len(f.head)]
		f.back[i%windowSize] = uint16(min(f.origin+i-*head, windowSize))
		*head = f.origin + i
	}
	tries := f.tries
	if length >= f.good {
		tries /= 4
	}
	reach := maxDistance
	if pos > windowSize && pos%windowSize == maxDistance && len(src)-pos < lookahead {
		reach-- // zlib's window has just slid, making that position its 0
	}
	for distance := int(f.back[pos%windowSize]); distance <= reach && tries > 0; tries-- {
		at := pos - distance
		if src[at+length] == ahead[length] {
			if n := commonPrefix(ahead, src[at:]); n > length {
				length, best = n, match{n, distance}
				if n >= min(f.nice, len(ahead)) {
					break
				}
			}
		}
		distance += int(f.back[at%windowSize])
		reach = maxDistance - 1
	}
	if best.length == minMatch && best.distance > maxShortDistance {
		return match{}
	}
	return best
}

// commonPrefix counts the leading bytes of a that the longer b shares.
func commonPrefix(a, b []byte) int {
	n := 0
	for ; n+8 <= len(a); n += 8 {
		if diff := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); diff != 0 {
			return n + bits.TrailingZeros64(diff)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
