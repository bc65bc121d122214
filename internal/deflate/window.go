package deflate

import (
	"encoding/binary"
	"math/bits"
)

const (
	windowRoom = 1 << 16
	hashBits   = 15
	longKey    = 5 // bytes
)

// A place is an index into a window. Place 0 is never used, and ends a chain.
type place uint16

// A link leads to a place on a short chain, and counts the places on that chain
// up to it. So two ranks tell how many steps lie between, without walking them.
type link uint32

func (l link) place() place { return place(l) }
func (l link) rank() uint16 { return uint16(l >> 16) }

// next returns the link to a place that joins the chain after l.
func (l link) next(at place) link { return (l | 0xffff) + 1 + link(at) }

// A window holds recent input, and two chains from each place to earlier ones
// that hash alike. The short chain hashes minMatch bytes as zlib does, and
// decides what zlib can find. The long chain hashes longKey bytes, and gets
// there sooner.
//
// zlib enters every position whatever matches it picks, so the chains are made
// ahead of the search, in one tight loop. Small streams follow each other in one
// window, which spares clearing it for each.
type window struct {
	text      [windowRoom + maxMatch + 8]byte
	short     [windowRoom]link
	long      [windowRoom]place
	lastShort [1 << hashBits]link
	lastLong  [1 << hashBits]place
	used      int // the last place indexed
}

func (w *window) free() int { return windowRoom - 1 - w.used }

func (w *window) clear() {
	clear(w.lastShort[:])
	clear(w.lastLong[:])
	w.used = 0
}

// add takes in as much of input as fits, and returns how much that was.
func (w *window) add(input []byte) int {
	n := min(len(input), w.free())
	copy(w.text[w.used+1:], input[:n])
	w.index(uint(w.used+1), place(w.used+n))
	w.used += n
	return n
}

// index links the places from first to last. The keys of the last few run on
// into stale text, which does no harm: no search starts from those links.
func (w *window) index(first uint, last place) {
	// Shifting the multiplier drops the bytes after the key.
	const multiplier = 0x9E3779B185EBCA87 << (64 - 8*longKey) % (1 << 64)
	shortHash := uint32(w.text[first])<<5 ^ uint32(w.text[first+1])
	for at := first; at <= uint(last); at++ {
		shortHash = (shortHash<<5 ^ uint32(w.text[at+2])) % (1 << hashBits)
		longHash := binary.LittleEndian.Uint64(w.text[at:at+8]) * multiplier >> (64 - hashBits)
		short, long := w.lastShort[shortHash], w.lastLong[longHash]
		w.lastShort[shortHash], w.lastLong[longHash] = short.next(place(at)), place(at)
		w.short[at], w.long[at] = short, long
	}
}

// steps counts the links from a place to an earlier one on its short chain.
func (w *window) steps(from, to place) int { return int(w.short[from].rank() - w.short[to].rank()) }

func (w *window) load32(at place) uint32 { return binary.LittleEndian.Uint32(w.text[at : int(at)+4]) }

// sameStart reports whether minMatch bytes agree from a and b on.
func (w *window) sameStart(a, b place) bool { return (w.load32(a)^w.load32(b))<<8 == 0 }

// common counts the bytes that agree from a and b on, giving up past maxMatch.
func (w *window) common(a, b place) int {
	x, y := (*[maxMatch + 8]byte)(w.text[a:]), (*[maxMatch + 8]byte)(w.text[b:])
	for n := 0; n < maxMatch; n += 8 {
		if diff := binary.LittleEndian.Uint64(x[n:n+8]) ^ binary.LittleEndian.Uint64(y[n:n+8]); diff != 0 {
			return n + bits.TrailingZeros64(diff)/8
		}
	}
	return maxMatch
}
