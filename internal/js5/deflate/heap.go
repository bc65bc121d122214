package deflate

// A node is a subtree: from the top, its weight, its height and its id, which
// for a leaf is the symbol. Weight and then height order nodes.
type node uint32

const (
	idBits      = 10
	idMask      = 1<<idBits - 1
	heightBits  = 6
	heightMask  = (1<<heightBits - 1) << idBits
	weightShift = idBits + heightBits

	vacant = ^node(0) // heavier than any node
)

func leaf(symbol, count uint16) node { return node(count)<<weightShift | node(symbol) }

func join(a, b node, id uint16) node {
	weight := a>>weightShift + b>>weightShift
	height := max(a&heightMask, b&heightMask) + 1<<idBits
	return weight<<weightShift | height | node(id)
}

func (n node) id() uint16 { return uint16(n & idMask) }

func (n node) atMost(other node) bool { return n <= other|idMask }

// A heap yields the lightest node. Many codes are equally short, and which of
// them zlib picks follows from how its binary heap moves equal nodes, so this
// one makes the same moves.
type heap struct {
	nodes [4 * alphabetRoom]node // the root is at 1; sink reads two levels down
	size  uint
}

// order makes a heap of the first size nodes.
func (h *heap) order() {
	below := h.nodes[h.size+1 : 2*h.size+2]
	for i := range below {
		below[i] = vacant
	}
	for i := h.size / 2; i >= 1; i-- {
		h.sink(i, h.nodes[i])
	}
}

// mergeLightest replaces the two lightest nodes with their parent, and returns them.
func (h *heap) mergeLightest(parent uint16) (first, second node) {
	first, last := h.nodes[1], h.nodes[h.size]
	h.nodes[h.size] = vacant
	h.size--
	h.sink(1, last)
	second = h.nodes[1]
	h.sink(1, join(first, second, parent))
	return first, second
}

// sink puts n at or below the free slot i. Which way it goes is a coin toss, so
// the grandchildren of both ways are loaded first and picked without a branch.
func (h *heap) sink(i uint, n node) {
	left, right := h.nodes[2*i], h.nodes[2*i+1]
	for !n.atMost(min(left, right)) {
		i %= alphabetRoom // spares the bounds checks
		child, a, b, c, d := left, h.nodes[4*i], h.nodes[4*i+1], h.nodes[4*i+2], h.nodes[4*i+3]
		toRight := right.atMost(left)
		if toRight {
			child, a, b = right, c, d
		}
		h.nodes[i] = child
		i, left, right = 2*i+oneIf(toRight), a, b
	}
	h.nodes[i] = n
}

// oneIf compiles to no branch.
func oneIf(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}
