package bzip2

import (
	"bytes"
	"slices"
)

const (
	// Comparing rotations is free for this many bytes, and then costs one unit of the budget for each whole stride.
	freeBytes = 12
	stride    = 8
	// The budget for each byte of the block, at the default work factor of 30.
	budgetPerByte = (30 - 1) / 3
)

// A bucketSorter sorts rotations one first byte at a time, and leaves equal ones as libbzip2's main sort does.
type bucketSorter struct {
	ring   []byte // the block three times, so that no comparison has to wrap around
	order  []int32
	starts []int32   // by first two bytes: the rank at which those rotations start
	done   [256]bool // by first byte
	hints  []uint16  // by index in ring: the rough rank among rotations with the same first byte, once that is done
	budget int
}

// sortByBuckets fails if long comparisons use up the budget.
func sortByBuckets(block []byte) (order []int32, ok bool) {
	n := len(block)
	s := bucketSorter{
		ring:   bytes.Repeat(block, 3),
		order:  make([]int32, n),
		hints:  make([]uint16, 3*n),
		budget: n * budgetPerByte,
	}
	pairAt := func(at int) int { return int(s.ring[at])<<8 | int(s.ring[at+1]) }
	s.starts = bucketStarts(n, 1<<16, pairAt)
	cursors := slices.Clone(s.starts)
	for at := range n {
		s.order[cursors[pairAt(at)]] = int32(at)
		cursors[pairAt(at)]++
	}

	var rarestFirst [256]int32
	for b := range rarestFirst {
		rarestFirst[b] = int32(b)
	}
	shellSort(rarestFirst[:], func(a, b int32) bool { return len(s.bucket(a)) > len(s.bucket(b)) })
	for _, first := range rarestFirst {
		for second := range int32(256) {
			if pair := first<<8 | second; second != first && !s.done[second] {
				s.quicksort(s.order[s.starts[pair]:s.starts[pair+1]], 2)
			}
		}
		if s.budget < 0 {
			return nil, false
		}
		s.sortPairsEndingIn(first)
		s.finish(first)
	}
	return s.order, true
}

func (s *bucketSorter) bucket(first int32) []int32 {
	return s.order[s.starts[first<<8]:s.starts[(first+1)<<8]]
}

// sortPairsEndingIn derives the order of the rotations whose second byte is b from those whose first byte is.
// The rotations that start with b twice are among both, so they are filled in from either side as it goes.
func (s *bucketSorter) sortPairsEndingIn(b int32) {
	var low, high [256]int32
	for first := range int32(256) {
		low[first], high[first] = s.starts[first<<8|b], s.starts[first<<8|b+1]
	}
	for rank := s.starts[b<<8]; rank < low[b]; rank++ {
		at := previous(s.order[rank], len(s.order))
		if first := s.ring[at]; !s.done[first] {
			s.order[low[first]] = at
			low[first]++
		}
	}
	for rank := s.starts[(b+1)<<8] - 1; rank >= high[b]; rank-- {
		at := previous(s.order[rank], len(s.order))
		if first := s.ring[at]; !s.done[first] {
			high[first]--
			s.order[high[first]] = at
		}
	}
}

// finish leaves hints, which cut later comparisons short and even tell equal rotations apart.
// Only the last bucket can be too large for them, and no comparison follows it.
func (s *bucketSorter) finish(first int32) {
	s.done[first] = true
	for rank, at := range s.bucket(first) {
		for i := int(at); i < len(s.hints); i += len(s.order) {
			s.hints[i] = uint16(rank)
		}
	}
}

// quicksort sorts rotations that agree in their first depth bytes.
func (s *bucketSorter) quicksort(items []int32, depth int32) {
	if len(items) <= 20 || depth > 14 {
		shellSort(items, func(a, b int32) bool { return s.greater(int(a+depth), int(b+depth)) })
		return
	}
	keys, last := s.ring[depth:], len(items)-1
	a, b, c := keys[items[0]], keys[items[last/2]], keys[items[last]]
	below, equal, above := partition(items, keys, max(min(a, b), min(max(a, b), c)))
	s.quicksort(below, depth)
	s.quicksort(equal, depth+1)
	s.quicksort(above, depth)
}

// greater compares the rotations at a and b. Once the budget is spent its answers no longer matter.
func (s *bucketSorter) greater(a, b int) bool {
	if sign := bytes.Compare(s.ring[a:a+freeBytes], s.ring[b:b+freeBytes]); sign != 0 {
		return sign > 0
	}
	for i := freeBytes; i <= freeBytes+len(s.order)+stride && s.budget >= 0; s.budget-- {
		for end := i + stride; i < end; i++ {
			if x, y := s.ring[a+i], s.ring[b+i]; x != y {
				return x > y
			}
			if x, y := s.hints[a+i], s.hints[b+i]; x != y {
				return x > y
			}
		}
	}
	return false
}

// shellSort uses Knuth's gaps: 1, 4, 13, 40...
func shellSort(items []int32, greater func(a, b int32) bool) {
	gap := 1
	for gap < len(items) {
		gap = 3*gap + 1
	}
	for gap /= 3; gap > 0; gap /= 3 {
		for i := gap; i < len(items); i++ {
			for j := i; j >= gap && greater(items[j-gap], items[j]); j -= gap {
				items[j-gap], items[j] = items[j], items[j-gap]
			}
		}
	}
}
