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
	words    [alphabetRoom]uint16 // first bit lowest
	perWidth [maxCodeBits + 1]uint16
}

// assignWords derives the words from the widths.
func (c *code) assignWords() {
	var next [maxCodeBits + 1]uint16
	for width := 2; width <= maxCodeBits; width++ {
		next[width] = (next[width-1] + c.perWidth[width-1]) << 1
	}
	for _, symbol := range c.used {
		width := c.widths[symbol]
		c.words[symbol] = bits.Reverse16(next[width] << (16 - width))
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

// A node is a subtree: from the top, its weight, its height and its id, which
// for a leaf is the symbol. Weight and then height order nodes.
type node uint32

const (
	idBits      = 10
	idMask      = 1<<idBits - 1
	heightBits  = 6
	heightMask  = (1<<heightBits - 1) << idBits
	weightShift = idBits + heightBits
)

func (n node) id() int { return int(n & idMask) }

func (n node) atMost(other node) bool { return n <= other|idMask }

func join(a, b node, id int) node {
	weight := a>>weightShift + b>>weightShift
	return weight<<weightShift | (max(a&heightMask, b&heightMask) + 1<<idBits) | node(id)
}

// treeBuilder chooses widths. Many codes are equally short, and which of them
// zlib picks follows from how its binary heap moves equal nodes, so the heap
// here makes the same moves.
type treeBuilder struct {
	heap   [alphabetRoom]node // the root is at 1
	size   int
	merged [1 << idBits]uint16 // ids as they left the heap, siblings in pairs
	depths [1 << idBits]uint8  // by id
}

// build sets the widths of c for symbols with the given counts.
func (t *treeBuilder) build(c *code, counts []uint16, maxWidth uint8) {
	t.plant(c, counts)
	for i := t.size / 2; i >= 1; i-- {
		t.sink(i, t.heap[i])
	}
	merged := t.merged[:0]
	for id := alphabetRoom; t.size > 1; id++ {
		first := t.heap[1]
		t.size--
		t.sink(1, t.heap[t.size+1])
		second := t.heap[1]
		t.sink(1, join(first, second, id))
		merged = append(merged, uint16(first.id()), uint16(second.id()))
	}

	t.depths[t.heap[1].id()] = 0
	tooDeep := 0
	for pair := len(merged)/2 - 1; pair >= 0; pair-- {
		depth := t.depths[alphabetRoom+pair] + 1
		if depth > maxWidth {
			depth = maxWidth
			tooDeep += 2
		}
		t.depths[merged[2*pair]], t.depths[merged[2*pair+1]] = depth, depth
	}
	clear(c.widths[:])
	clear(c.perWidth[:])
	for _, symbol := range c.used {
		c.widths[symbol] = t.depths[symbol]
		c.perWidth[t.depths[symbol]]++
	}
	if tooDeep > 0 {
		c.rebalance(merged, tooDeep, maxWidth)
	}
}

// plant lists the symbols in use and makes a leaf of each.
func (t *treeBuilder) plant(c *code, counts []uint16) {
	t.size, c.used = 0, c.used[:0]
	add := func(symbol, count uint16) {
		t.size++
		t.heap[t.size] = node(count)<<weightShift | node(symbol)
		c.used = append(c.used, symbol)
	}
	for symbol, count := range counts {
		if count != 0 {
			add(uint16(symbol), count)
		}
	}
	// zlib makes up symbols so that every code has two words.
	if t.size == 0 {
		add(0, 1)
	}
	if t.size == 1 {
		if only := c.used[0]; only < 2 {
			add(only+1, 1)
		} else {
			add(0, 1)
		}
		slices.Sort(c.used)
	}
}

// sink puts n in the heap at or below the vacant place i.
func (t *treeBuilder) sink(i int, n node) {
	for child := 2 * i; child <= t.size; child = 2 * i {
		if child < t.size && t.heap[child+1].atMost(t.heap[child]) {
			child++
		}
		if n.atMost(t.heap[child]) {
			break
		}
		t.heap[i], i = t.heap[child], child
	}
	t.heap[i] = n
}

// rebalance mends a code in which tooDeep nodes were lifted to maxWidth. It
// pushes shallower leaves down to make room, then deals out the widths again,
// the widest to the rarest.
func (c *code) rebalance(rarestFirst []uint16, tooDeep int, maxWidth uint8) {
	for range tooDeep / 2 {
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
