package bzip2

const maxCodeLength = 17

// A code is its bits above a byte that holds its length.
type code uint32

func (c code) value() uint64 { return uint64(c >> 8) }
func (c code) length() uint  { return uint(c & 0xFF) }

type codeTable [tableSize]code

// assign gives out canonical codes: by length, then by symbol.
func (t *codeTable) assign(lengths []uint8) {
	var counts, next [maxCodeLength + 1]code
	for _, length := range lengths {
		counts[length]++
	}
	for length := range maxCodeLength {
		next[length+1] = (next[length] + counts[length]) * 2
	}
	for s, length := range lengths {
		t[s] = next[length]<<8 | code(length)
		next[length]++
	}
}

// codeLengths gives every symbol a length, even one that never occurs.
// While the tree is too tall, it is built again from halved weights.
func codeLengths(lengths []uint8, frequencies []int32) {
	var buffer [maxAlphabet]int32
	weights := buffer[:len(frequencies)]
	for s, frequency := range frequencies {
		weights[s] = max(frequency, 1)
	}
	for buildTree(lengths, weights) > maxCodeLength {
		for s := range weights {
			weights[s] = weights[s]/2 + 1
		}
	}
}

// buildTree sets the depth of each leaf of a Huffman tree, and returns the greatest.
func buildTree(depths []uint8, weights []int32) int {
	var heap nodeHeap
	for s, weight := range weights {
		heap.push(newNode(uint64(weight), 0, s))
	}
	var parents [2 * maxAlphabet]uint16
	root := len(weights) - 1
	for heap.size > 1 {
		a, b := heap.pop(), heap.pop()
		root++
		parents[a.id()], parents[b.id()] = uint16(root), uint16(root)
		heap.push(newNode(a.weight()+b.weight(), max(a.height(), b.height())+1, root))
	}
	var all [2 * maxAlphabet]uint8
	for id := root - 1; id >= 0; id-- {
		all[id] = all[parents[id]] + 1
	}
	copy(depths, all[:])
	return int(heap.nodes[1].height())
}

// A node is a weight, a height and an id, from the top down. The id plays no part in comparisons.
type node uint64

func newNode(weight, height uint64, id int) node { return node(weight<<24 | height<<16 | uint64(id)) }

func (n node) weight() uint64       { return uint64(n >> 24) }
func (n node) height() uint64       { return uint64(n >> 16 & 0xFF) }
func (n node) id() uint16           { return uint16(n) }
func (n node) less(other node) bool { return n|0xFFFF < other }

// A nodeHeap is a binary heap. Which of two equal nodes comes out first decides
// the code lengths, so no other kind of queue can take its place.
type nodeHeap struct {
	nodes [tableSize]node // from index 1; nothing is less than nodes[0]
	size  uint
}

func (h *nodeHeap) push(n node) {
	h.size++
	at := h.size
	for ; n.less(h.nodes[at/2%tableSize]); at /= 2 {
		h.nodes[at%tableSize] = h.nodes[at/2%tableSize]
	}
	h.nodes[at%tableSize] = n
}

func (h *nodeHeap) pop() node {
	least, last := h.nodes[1], h.nodes[h.size]
	h.nodes[h.size] = ^node(0) // so that an only child beats its missing sibling
	h.size--
	at := uint(1)
	for child := uint(2); child <= h.size; child = 2 * at {
		child += uint(oneIf(h.nodes[(child+1)%tableSize].less(h.nodes[child%tableSize])))
		if last.less(h.nodes[child%tableSize]) {
			break
		}
		h.nodes[at%tableSize], at = h.nodes[child%tableSize], child
	}
	h.nodes[at%tableSize] = last
	return least
}
