package deflate

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
)

type input struct {
	name string
	data []byte
}

type generator struct{ *rand.Rand }

func seeded(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

// noise draws evenly from the first so many byte values.
func (g generator) noise(size, values int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(g.IntN(values))
	}
	return data
}

// upTo draws from 1 to limit, favouring no order of magnitude.
func (g generator) upTo(limit int) int { return 1 + g.IntN(max(limit>>g.IntN(12), 1)) }

func (g generator) periodic(size, period int) []byte {
	return bytes.Repeat(g.noise(period, 256), size/period+1)[:size]
}

// flawed changes one byte in about so many.
func (g generator) flawed(data []byte, spacing int) []byte {
	for range len(data) / spacing {
		data[g.IntN(len(data))] = byte(g.IntN(4))
	}
	return data
}

func (g generator) words(size int) []byte {
	vocabulary := make([][]byte, g.upTo(4000)+20)
	for i := range vocabulary {
		vocabulary[i] = append(g.noise(1+g.IntN(9), 26), ' ')
	}
	var data []byte
	for len(data) < size {
		data = append(data, vocabulary[g.upTo(len(vocabulary))-1]...)
	}
	return data[:size]
}

// medley strings together noise, runs, and copies from distances that matter.
func (g generator) medley(size int) []byte {
	data, piece := []byte{0}, g.upTo(3000)+4
	for len(data) < size {
		n, distance := g.upTo(piece), g.upTo(40000)
		switch g.IntN(6) {
		case 0:
			data = append(data, g.noise(n, g.upTo(256))...)
			continue
		case 1:
			data = append(data, g.flawed(g.periodic(n, g.upTo(20)), g.upTo(300))...)
			continue
		case 2:
			distance = maxDistance - 1 + g.IntN(3)
		case 3:
			distance = maxShortDistance - 1 + g.IntN(3)
		}
		for distance = min(distance, len(data)); n > 0; n-- {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}

func (g generator) anything(size int) []byte {
	switch g.IntN(5) {
	case 0:
		return g.noise(size, g.upTo(256)+1)
	case 1:
		return g.flawed(g.periodic(size, g.upTo(600)), g.upTo(2000))
	case 2:
		return g.words(size)
	default:
		return g.medley(size)
	}
}

// unrepeated has no three bytes twice, so each byte is one token.
func (g generator) unrepeated(size int) []byte {
	data, seen := g.noise(2, 256), map[[3]byte]bool{}
	for len(data) < size {
		next := [3]byte{data[len(data)-2], data[len(data)-1], byte(g.IntN(256))}
		if !seen[next] {
			seen[next], data = true, append(data, next[2])
		}
	}
	return data
}

// echo is zeros but for one phrase at pos and again distance before it. A stray
// byte before the second makes sure that a search starts there.
func echo(size, pos, distance int, phrase string) []byte {
	data := make([]byte, size)
	data[pos-1] = 1
	copy(data[pos-distance:], phrase)
	copy(data[pos:], phrase)
	return data
}

// lopsided has matches whose lengths are as frequent as Fibonacci numbers, which
// asks for words wider than a code may have.
func (g generator) lopsided() []byte {
	var lengths []int
	count, next := 1, 2
	for _, length := range []int{67, 59, 51, 43, 35, 31, 27, 23, 19, 17, 15, 13, 11, 10, 9, 8, 7} {
		lengths = append(lengths, slices.Repeat([]int{length}, count)...)
		count, next = next, count+next
	}
	g.Shuffle(len(lengths), func(i, j int) { lengths[i], lengths[j] = lengths[j], lengths[i] })
	data := g.unrepeated(maxTokens) // a block of its own
	for _, length := range lengths {
		for {
			phrase := data[len(data)-100-g.IntN(16000):][:length]
			// A seam that is new keeps the match before it from running on.
			seam := []byte{data[len(data)-2], data[len(data)-1], phrase[0]}
			if !bytes.Contains(data[max(len(data)-zlibWindow, 0):], seam) {
				data = append(data, phrase...)
				break
			}
		}
	}
	return data
}

// edgeCases aims at each rule of zlib's that ordinary input seldom meets.
func edgeCases() (inputs []input) {
	g := seeded(1)
	add := func(data []byte, format string, args ...any) {
		inputs = append(inputs, input{fmt.Sprintf(format, args...), data})
	}
	for size := range 12 {
		add(make([]byte, size), "%d zeros", size)
		add(g.noise(size, 256), "%d bytes of noise", size)
	}
	for _, period := range []int{1, 2, 3, 7, maxMatch, maxMatch + 1, maxDistance, zlibWindow} {
		add(g.periodic(windowRoom+9000, period), "period %d", period)
	}
	for values := 2; values <= 256; values *= 2 {
		add(g.noise(20000, values), "noise of %d values", values)
	}
	add(g.lopsided(), "lopsided counts")
	for off := -1; off <= 1; off++ {
		for _, size := range []int{zlibWindow, 2 * zlibWindow, windowRoom - 1} {
			add(g.medley(size+off), "medley of %d bytes", size+off)
		}
		literals := g.unrepeated(maxTokens + off)
		add(literals, "%d literals", len(literals))
		add(slices.Concat(literals[1:], literals[16000:16020]), "%d tokens, the last a match", len(literals))
		add(echo(9000, 8000, maxShortDistance+off, "abc"), "three bytes %d back", maxShortDistance+off)

		distance := maxDistance + off
		for _, pos := range []int{distance, distance + 1, zlibWindow + maxDistance, 2*zlibWindow + maxDistance} {
			for _, rest := range []int{lookahead - 1, lookahead} {
				add(echo(pos+rest, pos, distance, "a phrase"), "phrase at %d, %d back, %d from the end", pos, distance, rest)
			}
		}
		for pos := windowRoom - lookahead - 3; pos < windowRoom-lookahead+1; pos++ {
			add(echo(windowRoom+99, pos, distance, "a phrase"), "phrase at %d, %d back, as the window starts over", pos, distance)
		}
		second := echo(50000, 40000, distance, "a phrase")
		copy(second[30000:], "a pot")
		add(second, "second try %d back", distance)
	}
	return inputs
}
