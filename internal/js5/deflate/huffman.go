package deflate

import (
	"math/bits"
	"slices"
)

// alphabetRoom is a power of two that holds the largest alphabet.
const alphabetRoom = 512

// A code is a canonical Huffman code.
type code struct {
	used     []uint16 // the symbols that have a word, ascending
	widths   [alphabetRoom]uint8
	words    [alphabetRoom]word
	perWidth [maxCodeBits + 1]uint16
}

// A word is what stands for one symbol.
type word struct {
	bits  uint16 // first bit lowest
	width uint8
	total uint8 // the width with the extra bits that follow
}

// with returns the word followed by its extra bits.
func (w *word) with(extra uint64) uint64 { return uint64(w.bits) | extra<<(w.width%64) }

// assignWords derives the words from the widths.
func (c *code) assignWords(extraBits []uint8) {
	var next [maxCodeBits + 1]uint16
	for width := 2; width <= maxCodeBits; width++ {
		next[width] = (next[width-1] + c.perWidth[width-1]) << 1
	}
	for _, symbol := range c.used {
		width := c.widths[symbol]
		c.words[symbol] = word{bits.Reverse16(next[width] << (16 - width)), width, width + extraBits[symbol]}
		next[width]++
	}
}

// span returns the widths up to that of the last symbol used.
func (c *code) span() []uint8 { return c.widths[:c.used[len(c.used)-1]+1] }

// cost is the number of bits that symbols with these counts take.
func cost(counts []uint16, widths []uint8) (total int) {
	widths = widths[:len(counts)]
	for symbol, count := range counts {
		total += int(count) * int(widths[symbol])
	}
	return total
}

// treeBuilder chooses the widths of a code. Its inner nodes have the ids from
// alphabetRoom up.
type treeBuilder struct {
	heap     heap
	children [2 * alphabetRoom]uint16 // of each inner node in turn, so lightest first
	depths   [2 * alphabetRoom]uint8  // by id
}

// build sets the widths of c for symbols with the given counts.
func (t *treeBuilder) build(c *code, counts []uint16, maxWidth uint8) {
	t.plant(c, counts)
	inner := len(c.used) - 1
	for i := range inner {
		first, second := t.heap.mergeLightest(uint16(alphabetRoom + i))
		t.children[2*i], t.children[2*i+1] = first.id(), second.id()
	}

	t.depths[alphabetRoom+inner-1] = 0
	lifted := 0
	for i := inner - 1; i >= 0; i-- {
		depth := t.depths[alphabetRoom+i] + 1
		if depth > maxWidth {
			depth = maxWidth
			lifted++
		}
		t.depths[t.children[2*i]], t.depths[t.children[2*i+1]] = depth, depth
	}
	clear(c.widths[:])
	clear(c.perWidth[:])
	for _, symbol := range c.used {
		width := t.depths[symbol]
		c.widths[symbol] = width
		c.perWidth[width]++
	}
	if lifted > 0 {
		c.rebalance(t.children[:2*inner], lifted, maxWidth)
	}
}

// plant lists the symbols in use and fills the heap with their leaves.
func (t *treeBuilder) plant(c *code, counts []uint16) {
	used, leaves, n := slices.Grow(c.used[:0], len(counts))[:len(counts)], t.heap.nodes[1:], uint(0)
	for symbol, count := range counts {
		used[n], leaves[n] = uint16(symbol), leaf(uint16(symbol), count)
		n += oneIf(count != 0)
	}
	// zlib makes up symbols so that every code has two words.
	for ; n < 2; n++ {
		spare := uint16(0)
		if n == 1 && used[0] < 2 {
			spare = used[0] + 1
		}
		used[n], leaves[n] = spare, leaf(spare, 1)
		slices.Sort(used[:n+1])
	}
	c.used, t.heap.size = used[:n], n
	t.heap.order()
}

// rebalance repairs a code in which pairs of siblings were lifted to maxWidth. It
// pushes shallower leaves down to make room, then deals out the widths again,
// the widest to the rarest.
func (c *code) rebalance(rarestFirst []uint16, lifted int, maxWidth uint8) {
	for range lifted {
		width := maxWidth - 1
		for c.perWidth[width] == 0 {
			width--
		}
		c.perWidth[width]--
		c.perWidth[width+1] += 2
		c.perWidth[maxWidth]--
	}
	width, left := maxWidth, c.perWidth
	for _, id := range rarestFirst {
		if id >= alphabetRoom {
			continue
		}
		for left[width] == 0 {
			width--
		}
		c.widths[id] = width
		left[width]--
	}
}
