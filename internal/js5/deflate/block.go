package deflate

// maxTokens is where zlib ends a block at memLevel 8.
const maxTokens = 1<<14 - 1

type blockType uint64

const (
	stored blockType = iota
	fixed
	dynamic
)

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

// room is how many more tokens fit.
func (b *block) room() int { return maxTokens - b.size }

func (b *block) endsInMatch() bool { return b.tokens[b.size-1].symbol() >= firstLength }

// addLiterals adds values, which must fit, and returns how many they are.
func (b *block) addLiterals(values []byte) int {
	tokens := b.tokens[b.size:][:len(values)]
	for i, value := range values {
		tokens[i] = literalToken(value)
		b.literalCounts[value]++
	}
	b.size += len(values)
	return len(values)
}

func (b *block) addMatch(m match) {
	t := matchToken(m)
	b.tokens[b.size] = t
	b.size++
	b.literalCounts[t.symbol()]++
	b.distanceCounts[t.distanceSymbol()]++
}

// flush appends the block, whose tokens stand for content, and empties it.
func (b *block) flush(dst, content []byte, final bool) []byte {
	w, kind := &b.out, b.plan(len(content))
	w.write(uint64(kind)<<1|uint64(oneIf(final)), 3)
	switch kind {
	case stored:
		w.align()
		w.write(uint64(len(content))|uint64(^uint16(len(content)))<<16, 32)
		dst = append(w.drain(dst), content...)
	case fixed:
		b.writeTokens(&fixedLiterals, &fixedDistances)
	case dynamic:
		b.header.write(w)
		b.literals.assignWords(literalExtraBits[:])
		b.distances.assignWords(distanceExtraBits[:])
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
func (b *block) plan(contentSize int) blockType {
	literalCounts, distanceCounts := b.literalCounts[:], b.distanceCounts[:]
	literalCounts[endOfBlock] = 1
	b.trees.build(&b.literals, literalCounts, maxCodeBits)
	b.trees.build(&b.distances, distanceCounts, maxCodeBits)
	headerBits := b.header.plan(&b.trees, b.literals.span(), b.distances.span())

	sharedBits := 3 + cost(literalCounts[firstLength:], literalExtraBits[firstLength:]) + cost(distanceCounts, distanceExtraBits[:])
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
	buffer, at := &b.out.buffer, b.out.cursor
	for _, t := range b.tokens[:b.size] {
		first, second := &literals.words[t.symbol()], &distances.words[t.distanceSymbol()]
		value := first.with(t.lengthExtra()) | second.with(t.distanceExtra())<<(first.total%64)
		at = at.write(buffer, value, first.total+second.total)
	}
	b.out.cursor = at
	b.out.write(literals.words[endOfBlock].with(0), literals.widths[endOfBlock])
}
