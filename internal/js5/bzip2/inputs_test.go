package bzip2

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
)

type input struct {
	name string
	data []byte
}

type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

// size is in 1..limit, and as likely to be of one magnitude as of another.
func (g generator) size(limit int) int {
	return 1 + g.IntN(max(1, limit>>g.IntN(bits.Len(uint(limit)))))
}

// noise draws evenly from some number of bytes.
func (g generator) noise(size, letters int) []byte {
	data, alphabet := make([]byte, size), g.Perm(256)
	for i := range data {
		data[i] = byte(alphabet[g.IntN(letters)])
	}
	return data
}

// runless is noise in which no byte follows itself, so that its block is as long as it is.
func (g generator) runless(size int) []byte {
	data, b := make([]byte, size), byte(0)
	for i := range data {
		b += byte(1 + g.IntN(255))
		data[i] = b
	}
	return data
}

func (g generator) runs(size int) []byte {
	var data []byte
	longest, letters := g.size(1024), g.size(256)
	for len(data) < size {
		data = append(data, bytes.Repeat([]byte{byte(g.IntN(letters))}, g.size(longest))...)
	}
	return data[:size]
}

// phrases is like real data: skewed bytes and copies of what came before.
func (g generator) phrases(size int) []byte {
	data := []byte{0}
	longest, letters := 8+g.size(256), 16+g.size(1024)
	for len(data) < size {
		from := len(data) - g.size(len(data))
		data = append(data, data[from:min(from+g.size(longest), len(data))]...)
		data = append(data, byte(g.size(letters)))
	}
	return data[:size]
}

// skewed makes Huffman trees too tall. It is decoded backwards from move-to-front
// places that are each a little over half as likely as the one before.
func (g generator) skewed(size int) []byte {
	column, list, spread := make([]byte, size), g.Perm(256), 1.4+g.Float64()/2
	for i := range column {
		place := 40 + int(g.ExpFloat64()*spread)
		b := list[place]
		copy(list[1:], list[:place])
		list[0], column[i] = b, byte(b)
	}
	cursors := bucketStarts(size, 256, func(i int) int { return int(column[i]) })
	next := make([]int, size)
	for i, b := range column {
		next[cursors[b]] = i
		cursors[b]++
	}
	// The column is that of several rings, which are read one after the other.
	var data []byte
	for start := range next {
		for at := start; next[at] >= 0; at, next[at] = next[at], -1 {
			data = append(data, column[at])
		}
	}
	return data
}

// fibonacci makes the rotation sorter go as deep as it can.
func fibonacci(size int) []byte {
	a, b := []byte("a"), []byte("ab")
	for len(b) < size {
		a, b = b, slices.Concat(b, a)
	}
	return b[:size]
}

// repeated is about size bytes of copies of one word. Half the words have a byte of their own: with few
// copies, that is what lets the bucket sort finish within its budget.
func (g generator) repeated(size, copies int) []byte {
	length := max(1, size/copies)
	word := g.noise(length, 1+g.size(255))
	if g.IntN(2) == 0 {
		word = g.phrases(length)
	}
	if g.IntN(2) == 0 {
		word[g.IntN(length)] = byte(g.Uint32())
	}
	return bytes.Repeat(word, copies)
}

// twinRecords is two copies of some records with a common head, which takes the bucket sort's quicksort deep.
func (g generator) twinRecords() []byte {
	head, records := g.runless(13+g.IntN(5)), 9+g.IntN(12)
	var word []byte
	for range records {
		word = slices.Concat(word, head, g.noise(minBucketSorted/records, 8))
	}
	return bytes.Repeat(word, 2)
}

// randomInputs covers every kind of input once, and the cheap or delicate kinds more often.
func randomInputs(seed uint64) (inputs []input) {
	g := newGenerator(seed)
	add := func(kind string, data []byte) {
		inputs = append(inputs, input{fmt.Sprintf("%s (seed %d, case %d)", kind, seed, len(inputs)), data})
	}
	for range 10 {
		add("small noise", g.noise(g.size(4000), g.size(256)))
		add("small runs", g.runs(g.size(4000)))
		add("small phrases", g.phrases(g.size(8000)))
		add("small periodic", g.repeated(g.size(4000), 1+g.size(200)))
		add("small periodic, few letters", bytes.Repeat(g.noise(2+g.IntN(60), 2+g.IntN(4)), 2+g.IntN(12)))
	}
	for range 4 {
		add("periodic, few copies", g.repeated(minBucketSorted+g.size(20_000), 1+g.size(80)))
		add("twin records", g.twinRecords())
	}
	add("periodic, large", g.repeated(blockFull-g.size(50_000), 1+g.size(8)))
	add("periodic, many copies", g.repeated(minBucketSorted+g.size(20_000), 1+g.size(10_000)))
	add("noise", g.noise(g.size(250_000), g.size(256)))
	add("skewed", g.skewed(blockFull-g.size(50_000)))
	add("runs", g.runs(g.size(2_000_000)))
	add("phrases", g.phrases(g.size(250_000)))
	add("runs at the end of a block", slices.Concat(g.runless(blockFull-g.size(40)), g.runs(g.size(600))))
	return inputs
}

func edgeInputs() (inputs []input) {
	g := newGenerator(0)
	add := func(data []byte, name ...any) { inputs = append(inputs, input{fmt.Sprint(name...), data}) }
	for size := range 600 {
		add(make([]byte, size), "a run of ", size)
		add(g.runless(size), "runless ", size)
	}
	for _, size := range []int{1199, 2399} {
		for near := size - 2; near < size+12; near++ {
			add(g.runless(near), "about to gain a table at ", near)
		}
	}
	for size := blockFull - 4; size <= blockFull+2; size++ {
		start := g.runless(size)
		add(start, "a block of ", size)
		for _, run := range []int{1, 3, 4, 256} {
			add(slices.Concat(start, make([]byte, run), []byte("z")), size, " bytes and a run of ", run)
		}
	}
	for _, size := range []int{minBucketSorted - 2, minBucketSorted} {
		for range 4 {
			add(bytes.Repeat(g.runless(size/2), 2), "two halves of ", size)
		}
	}
	// A longest run of this byte is stored as five of it, so whole blocks are of one byte.
	const ownCount = longestRun - countedRun
	for _, runs := range []int{1, 2, 100, minBucketSorted / 5, 25_000} {
		add(bytes.Repeat([]byte{ownCount}, runs*longestRun), runs, " runs that count themselves")
	}
	add(make([]byte, 6<<20), "megabytes of zeros")
	add(g.phrases(3<<20), "megabytes of phrases")
	add(g.noise(1<<20, 256), "incompressible")
	add(bytes.Repeat([]byte("abc"), 70_000), "periodic across blocks")
	add(fibonacci(blockFull), "Fibonacci")
	return inputs
}
