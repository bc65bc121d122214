package deflate

import "math/bits"

// A token is a literal or a match, as two symbols with their extra bits. From
// the bottom: 9 bits of symbol and 5 extra, 5 of distance symbol and 13 extra.
type token uint32

// noDistance is a literal's distance symbol. It takes no bits in any code, so
// literals and matches are written alike, without a branch.
const noDistance = 31

func (t token) symbol() int           { return int(t & 511) }
func (t token) lengthExtra() uint64   { return uint64(t >> 9 & 31) }
func (t token) distanceSymbol() int   { return int(t >> 14 & 31) }
func (t token) distanceExtra() uint64 { return uint64(t >> 19) }

func literalToken(value byte) token { return token(value) | noDistance<<14 }

func matchToken(m match) token {
	n := token(m.distance - 1)
	extraBits := token(bits.Len32(uint32(n|2))-2) & 31
	symbol, extra := 2*extraBits+n>>extraBits, n&(1<<extraBits-1)
	return lengthTokens[uint8(m.length-minMatch)] | symbol<<14 | extra<<19
}

// lengthTokens holds the length's half of a token, by length less minMatch.
var lengthTokens = func() (tokens [maxMatch - minMatch + 1]token) {
	for n := range tokens {
		extraBits := max(bits.Len(uint(n))-3, 0)
		symbol, extra := firstLength+4*extraBits+n>>extraBits, n&(1<<extraBits-1)
		tokens[n] = token(symbol | extra<<9)
	}
	tokens[maxMatch-minMatch] = literalSymbols - 1
	return tokens
}()
