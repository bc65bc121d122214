package deflate

import (
	"encoding/binary"
	"math/bits"
)

const (
	// Large enough that a long input seldom has to start over.
	windowRoom = 1 << 18
	hashBits   = 15
	longKey    = 5 // bytes
)

// A slot is an index into a window. Slot 0 is never used, and ends a chain.
// Where one is taken modulo windowRoom, that only spares a bounds check.
type slot uint32

// A window holds recent input, and two chains from each slot to earlier ones
// that hash alike. The short chain hashes minMatch bytes as zlib does, and
// decides what zlib can find. The long chain hashes longKey bytes, and gets
// there sooner.
//
// zlib enters every position whatever matches it picks, so the chains are made
// ahead of the search, in one tight loop.
type window struct {
	text                [windowRoom + maxMatch + 8]byte
	short, long         [windowRoom + skew]slot
	ranks               [windowRoom]uint16 // rise by one along a short chain, and wrap
	lastShort, lastLong [1 << hashBits]slot
	used                int // the last slot indexed
}

// skew keeps entries that are used together from competing for one set of the cache.
const skew = 80

func (w *window) clear() {
	clear(w.lastShort[:])
	clear(w.lastLong[:])
	w.used = 0
}

// add takes in as much of input as fits, and returns how much that was.
//
// The keys of the last few slots run on into stale text, which does no harm:
// no search starts from those links.
func (w *window) add(input []byte) int {
	n := copy(w.text[w.used+1:windowRoom], input)
	const batch = 64
	for first, end := w.used+1, w.used+1+n; first < end; first += batch {
		last := min(first+batch, end) - 1
		if first > w.used+1 && w.isRun(first-1, last+longKey) {
			w.indexRun(slot(first), slot(last))
		} else {
			w.index(uint(first), uint(last))
		}
	}
	w.used += n
	return n
}

// index links the slots from first to last.
func (w *window) index(first, last uint) {
	hash := nextShortHash(uint32(w.text[first]), w.text[first+1])
	for at := first; at <= last%windowRoom; at++ {
		hash = nextShortHash(hash, w.text[at+2])
		lastShort, lastLong := &w.lastShort[hash], &w.lastLong[longHash(w.text[at:at+8])]
		short, long := *lastShort, *lastLong
		*lastShort, *lastLong = slot(at), slot(at)
		w.short[at], w.long[at], w.ranks[at] = short, long, w.ranks[short%windowRoom]+1
	}
}

func (w *window) isRun(from, to int) bool {
	return w.load32(slot(from)) == w.load32(slot(from+1)) && string(w.text[from:to-1]) == string(w.text[from+1:to])
}

// indexRun does what index does where all keys equal the one before first.
// There each rank would have to wait for the last to come back from memory.
func (w *window) indexRun(first, last slot) {
	rank := w.ranks[first-1]
	for at := first; at <= last%windowRoom; at++ {
		rank++
		w.short[at], w.long[at], w.ranks[at] = at-1, at-1, rank
	}
	value := w.text[last]
	w.lastShort[nextShortHash(nextShortHash(uint32(value), value), value)] = last
	w.lastLong[longHash(w.text[last:])] = last
}

// nextShortHash rolls zlib's hash on by one byte.
func nextShortHash(hash uint32, next byte) uint32 { return (hash<<5 ^ uint32(next)) % (1 << hashBits) }

func longHash(key []byte) uint64 {
	// Shifting the multiplier drops the bytes after the key.
	const multiplier = 0x9E3779B185EBCA87 << (64 - 8*longKey) % (1 << 64)
	return binary.LittleEndian.Uint64(key) * multiplier >> (64 - hashBits)
}

// steps counts the links from a slot to an earlier one on its short chain.
func (w *window) steps(from, to slot) int { return int(w.ranks[from] - w.ranks[to]) }

func (w *window) load32(at slot) uint32 {
	i := uint(at % windowRoom)
	return binary.LittleEndian.Uint32(w.text[i : i+4])
}

// sameStart reports whether minMatch bytes agree from a and b on.
func (w *window) sameStart(a, b slot) bool { return (w.load32(a)^w.load32(b))<<8 == 0 }

// common counts the bytes that agree from a and b on, giving up past maxMatch.
func (w *window) common(a, b slot) int {
	x, y := (*[maxMatch + 8]byte)(w.text[a%windowRoom:]), (*[maxMatch + 8]byte)(w.text[b%windowRoom:])
	for n := 0; n < maxMatch; n += 8 {
		if diff := binary.LittleEndian.Uint64(x[n:n+8]) ^ binary.LittleEndian.Uint64(y[n:n+8]); diff != 0 {
			return n + bits.TrailingZeros64(diff)/8
		}
	}
	return maxMatch
}
