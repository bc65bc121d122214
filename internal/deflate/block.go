package deflate

// maxTokens is where zlib ends a block at memLevel 8.
const maxTokens = 1<<14 - 1

// Block types.
const (
	stored = iota
	fixed
	dynamic
)

// A token is a literal or a match.
type token struct {
	distance uint16 // 0 for a literal
	value    uint8  // the literal, or the length less minMatch
	symbol   uint8  // of the distance
}

// A block gathers tokens and writes them in the shortest of the three ways.
type block struct {
	tokens         [maxTokens]token
	size           int
	literalCounts  [literalSymbols]uint16
	distanceCounts [distanceSymbols]uint16

	trees               treeBuilder
	literals, distances code
	header              header
	out                 bitWriter
}

func (b *block) full() bool { return b.size == maxTokens }

func (b *block) addLiteral(value byte) {
	b.tokens[b.size] = token{value: value}
	b.size++
	b.literalCounts[value]++
}

func (b *block) addMatch(m match) {
	length, symbol := uint8(m.length-minMatch), distanceSymbol(uint32(m.distance-1))
	b.tokens[b.size] = token{uint16(m.distance), length, uint8(symbol)}
	b.size++
	b.literalCounts[firstLength+int(lengthSymbols[length])]++
	b.distanceCounts[symbol]++
}

// flush appends the block, whose tokens stand for content, and empties it.
func (b *block) flush(dst, content []byte, final bool) []byte {
	w, kind := &b.out, b.plan(len(content))
	if final {
		w.write(kind<<1|1, 3)
	} else {
		w.write(kind<<1, 3)
	}
	switch kind {
	case stored:
		w.align()
		w.write(uint64(len(content))|uint64(^uint16(len(content)))<<16, 32)
		dst = append(w.drain(dst), content...)
	case fixed:
		b.writeTokens(&fixedLiterals, &fixedDistances)
	case dynamic:
		b.header.write(w)
		b.literals.assignWords()
		b.distances.assignWords()
		b.writeTokens(&b.literals, &b.distances)
	}
	if final {
		w.align()
	}
	b.size = 0
	clear(b.literalCounts[:])
	clear(b.distanceCounts[:])
	return w.drain(dst)
}

// plan builds the block's own codes and picks its type.
//
// zlib cannot store content that has slid out of its window, but that needs no
// rule here. Such content is longer than maxDistance, and so many bytes in so
// few tokens are always shorter in the fixed code: a literal loses at most one
// bit, and a match of n bytes saves at least n-1.
func (b *block) plan(contentSize int) uint64 {
	literalCounts, distanceCounts := b.literalCounts[:], b.distanceCounts[:]
	literalCounts[endOfBlock] = 1
	b.trees.build(&b.literals, literalCounts, maxCodeBits)
	b.trees.build(&b.distances, distanceCounts, maxCodeBits)
	headerBits := b.header.plan(&b.trees, b.literals.span(), b.distances.span())

	sharedBits := 3 + cost(literalCounts[firstLength:], lengthExtraBits[:]) + cost(distanceCounts, distanceExtraBits[:])
	size := func(headerBits int, literals, distances *code) int {
		return (sharedBits + headerBits + cost(literalCounts, literals.widths[:]) + cost(distanceCounts, distances.widths[:]) + 7) / 8
	}
	fixedSize, dynamicSize := size(0, &fixedLiterals, &fixedDistances), size(headerBits, &b.literals, &b.distances)
	switch {
	case contentSize+4 <= min(fixedSize, dynamicSize):
		return stored
	case fixedSize <= dynamicSize:
		return fixed
	default:
		return dynamic
	}
}

func (b *block) writeTokens(literals, distances *code) {
	w := &b.out
	for _, t := range b.tokens[:b.size] {
		if t.distance == 0 {
			w.write(uint64(literals.words[t.value]), literals.widths[t.value])
			continue
		}
		symbol := lengthSymbols[t.value]
		w.write(literals.withExtra(firstLength+int(symbol), uint64(t.value), lengthExtraBits[symbol]))
		w.write(distances.withExtra(int(t.symbol), uint64(t.distance-1), distanceExtraBits[t.symbol]))
	}
	w.write(uint64(literals.words[endOfBlock]), literals.widths[endOfBlock])
}

// withExtra returns the word of symbol followed by the low bits of value.
func (c *code) withExtra(symbol int, value uint64, extraBits uint8) (uint64, uint8) {
	width := c.widths[symbol]
	return uint64(c.words[symbol]) | value&(1<<extraBits-1)<<width, width + extraBits
}
