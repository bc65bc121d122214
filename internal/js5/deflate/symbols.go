package deflate

// The three alphabets of RFC 1951, section 3.2.5 and 3.2.7.
const (
	endOfBlock      = 256
	firstLength     = 257
	literalSymbols  = 286 // literals, endOfBlock and match lengths
	distanceSymbols = 30
	headerSymbols   = 19

	maxCodeBits       = 15
	maxHeaderCodeBits = 7
)

// How many extra bits follow each length symbol and each distance symbol.
var (
	literalExtraBits  = [literalSymbols + 2]uint8{firstLength + 8: 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5}
	distanceExtraBits = [32]uint8{4: 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13}
)

// The codes of a block that carries none of its own.
var fixedLiterals, fixedDistances = func() (literals, distances code) {
	const withUnused = literalSymbols + 2
	for symbol := range withUnused {
		width := uint8(8)
		if symbol >= 144 && symbol < 256 {
			width = 9
		} else if symbol >= 256 && symbol < 280 {
			width = 7
		}
		literals.widths[symbol] = width
		literals.perWidth[width]++
		literals.used = append(literals.used, uint16(symbol))
	}
	for symbol := range distanceSymbols {
		distances.widths[symbol] = 5
		distances.used = append(distances.used, uint16(symbol))
	}
	literals.assignWords(literalExtraBits[:])
	distances.assignWords(distanceExtraBits[:])
	return literals, distances
}()
