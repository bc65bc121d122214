package bzip2

const (
	groupSize     = 50 // symbols that share a choice of table
	maxTables     = 6
	fittingRounds = 4

	// tableSize is a power of two above every symbol, so that indexing needs no bounds check.
	tableSize = 512
	// costBits holds the cost of a group, and is small enough for one word to add up all the tables at once.
	costBits = 10
)

// A tableSet is the Huffman tables of a block, and which of them each group of symbols uses.
type tableSet struct {
	count, alphabet int
	lengths         [maxTables][maxAlphabet]uint8
	selectors       []uint8 // by group

	frequencies [maxTables][tableSize]int32 // in the groups that use the table
	stale       [maxTables]bool             // the lengths are not those of the frequencies
}

func groupOf(symbols []symbol, group int) []symbol {
	return symbols[group*groupSize : min((group+1)*groupSize, len(symbols))]
}

// fit lets each group pick its cheapest table and rebuilds each table for its groups, a few times over.
func (t *tableSet) fit(symbols []symbol, alphabet int) {
	t.count, t.alphabet = 2, alphabet
	for _, threshold := range [...]int{200, 600, 1200, 2400} {
		t.count += oneIf(len(symbols) >= threshold)
	}
	clear(resize(&t.selectors, (len(symbols)+groupSize-1)/groupSize))
	for table := range t.count {
		clear(t.frequencies[table][:alphabet])
		t.stale[table] = true
	}
	for _, s := range symbols {
		t.frequencies[0][s%tableSize]++
	}
	t.guessLengths(t.frequencies[0][:alphabet], len(symbols))

	for range fittingRounds {
		t.selectTables(symbols)
		for table, stale := range t.stale[:t.count] {
			if stale {
				codeLengths(t.lengths[table][:alphabet], t.frequencies[table][:alphabet])
			}
		}
		clear(t.stale[:])
	}
}

// guessLengths cuts the alphabet into ranges that are about equally frequent, and makes each free in one table.
func (t *tableSet) guessLengths(frequencies []int32, remaining int) {
	const dear = 15
	start := 0
	for part := range t.count {
		table := t.count - 1 - part
		end, share := start, 0
		for ; share < remaining/(table+1) && end < len(frequencies); end++ {
			share += int(frequencies[end])
		}
		// Every other range stops short of its share, to make up for those that overshoot.
		if part%2 == 1 && table > 0 && end-start > 1 {
			end--
			share -= int(frequencies[end])
		}
		for s := range frequencies {
			t.lengths[table][s] = dear
		}
		clear(t.lengths[table][start:end])
		start, remaining = end, remaining-share
	}
}

// selectTables moves each group to the first of its cheapest tables.
func (t *tableSet) selectTables(symbols []symbol) {
	var costs [tableSize]uint64
	for table := range t.count {
		for s, length := range t.lengths[table][:t.alphabet] {
			costs[s] |= uint64(length) << (table * costBits)
		}
	}
	for i, old := range t.selectors {
		group := groupOf(symbols, i)
		var sums uint64
		for _, s := range group {
			sums += costs[s%tableSize]
		}
		cheapest := ^uint64(0)
		for table := range uint64(t.count) {
			cheapest = min(cheapest, sums%(1<<costBits)<<8|table)
			sums >>= costBits
		}
		if best := uint8(cheapest); best != old {
			from, to := &t.frequencies[old], &t.frequencies[best]
			for _, s := range group {
				from[s%tableSize]--
				to[s%tableSize]++
			}
			t.selectors[i], t.stale[old], t.stale[best] = best, true, true
		}
	}
}
