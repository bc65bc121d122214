package deflate

// Header symbols below these stand for one code width.
const (
	repeatWidth = 16 // the width before, 3 to 6 times
	fewZeros    = 17 // 3 to 10
	manyZeros   = 18 // 11 to 138
)

var (
	headerExtraBits = [headerSymbols]uint8{repeatWidth: 2, fewZeros: 3, manyZeros: 7}
	headerOrder     = [headerSymbols]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
)

// A header describes the two codes of a dynamic block by their widths, run
// length encoded and then written in a third code.
type header struct {
	literals, distances int // how many widths of each it lists
	listed              int // how many widths of its own code it lists
	runs                []run
	counts              [headerSymbols]uint16
	code                code
}

type run struct{ symbol, extra uint8 }

// plan prepares the header and returns its size in bits.
func (h *header) plan(trees *treeBuilder, literals, distances []uint8) int {
	h.literals, h.distances, h.runs = len(literals), len(distances), h.runs[:0]
	clear(h.counts[:])
	h.addWidths(literals)
	h.addWidths(distances)
	trees.build(&h.code, h.counts[:], maxHeaderCodeBits)
	h.listed = headerSymbols
	for h.code.widths[headerOrder[h.listed-1]] == 0 {
		h.listed--
	}
	return 5 + 5 + 4 + 3*h.listed + cost(h.counts[:], h.code.widths[:]) + cost(h.counts[:], headerExtraBits[:])
}

func (h *header) addWidths(widths []uint8) {
	for i := 0; i < len(widths); {
		width, start := widths[i], i
		// Most widths start no run of three, and one test spares them the rest.
		if i+2 >= len(widths) || (width^widths[i+1])|(width^widths[i+2]) != 0 {
			h.add(width, 0)
			i++
			continue
		}
		for i < len(widths) && widths[i] == width {
			i++
		}
		left := i - start
		if width == 0 {
			for ; left >= 11; left -= min(left, 138) {
				h.add(manyZeros, min(left, 138)-11)
			}
			if left >= 3 {
				h.add(fewZeros, left-3)
				left = 0
			}
		} else {
			h.add(width, 0)
			for left--; left >= 3; left -= min(left, 6) {
				h.add(repeatWidth, min(left, 6)-3)
			}
		}
		for range left {
			h.add(width, 0)
		}
	}
}

func (h *header) add(symbol uint8, extra int) {
	h.runs = append(h.runs, run{symbol, uint8(extra)})
	h.counts[symbol]++
}

func (h *header) write(w *bitWriter) {
	w.write(uint64(h.literals-firstLength), 5)
	w.write(uint64(h.distances-1), 5)
	w.write(uint64(h.listed-4), 4)
	for _, symbol := range headerOrder[:h.listed] {
		w.write(uint64(h.code.widths[symbol]), 3)
	}
	h.code.assignWords(headerExtraBits[:])
	for _, r := range h.runs {
		word := &h.code.words[r.symbol]
		w.write(word.with(uint64(r.extra)), word.total)
	}
}
