package bzip2

import "slices"

// A rotationSorter sorts the rotations of a text in linear time, by induced sorting (SA-IS, by Nong, Zhang and
// Chan) applied to a ring.
//
// A position is rising if its rotation is smaller than the next one, and otherwise falling. Once the valleys are
// in order, one pass puts the falling positions in order and another the rising ones. The valleys are sorted
// by naming the stretch from each to the next, and sorting the rotations of the ring of names in the same way.
//
// Positions wait in one queue for each letter and slope. Each pass thus reads only positions that it acts
// on, and needs no branch that depends on the data.
type rotationSorter struct {
	text    []int32 // letters at first, then classes: letter*slopes + slope
	order   []int32 // the result: where each rotation starts, the smallest first
	valleys []int32 // in the order of the text

	// By letter, queues[:split] holds the positions that follow a falling one, and queues[split:] the others.
	queues []int32
	split  int32
	// By class, where its queue is filled from and how far it has got: upwards if falling, downwards if rising.
	starts, cursors []int32

	names *rotationSorter
}

// A slope has bit 1 set if the position is rising, and bit 0 if the one before it is.
const (
	descent = iota
	peak
	valley
	ascent
	slopes
)

// sortBlock returns where each rotation of block starts, the smallest first. It fails if two are equal,
// or if there is only one.
func (s *rotationSorter) sortBlock(block []byte) (order []int32, ok bool) {
	text := resize(&s.text, len(block))
	for i, b := range block {
		text[i] = int32(b)
	}
	ok = s.sort(256)
	return s.order, ok
}

func (s *rotationSorter) sort(letters int) bool {
	resize(&s.order, len(s.text))
	if !s.classify(letters) {
		return false
	}
	s.layOutQueues()
	s.enqueue(s.valleys)
	s.sortStretches()
	if s.names == nil {
		s.names = new(rotationSorter)
	}
	if distinct := s.nameStretches(); distinct == len(s.valleys) {
		s.names.sortDistinct()
	} else if !s.names.sort(distinct) {
		return false
	}
	sorted, valleys := s.names.order, s.valleys
	for i, v := range sorted {
		sorted[i] = valleys[v]
	}
	s.enqueue(sorted)
	s.induceOrder()
	return true
}

// sortDistinct sorts a text in which every letter occurs once.
func (s *rotationSorter) sortDistinct() {
	order := resize(&s.order, len(s.text))
	for i, letter := range s.text {
		order[letter] = int32(i)
	}
}

// classify turns letters into classes, counts those in starts, and lists the valleys.
// It fails if all letters are the same.
func (s *rotationSorter) classify(letters int) bool {
	text := s.text
	last := text[len(text)-1]
	other := slices.IndexFunc(text, func(letter int32) bool { return letter != last })
	if other < 0 {
		return false
	}
	counts := resize(&s.starts, letters*slopes)
	clear(counts)
	letter, rising := last, int32(oneIf(last < text[other]))
	for i := len(text) - 1; i >= 0; i-- {
		before := last
		if i > 0 {
			before = text[i-1]
		}
		roseBefore := int32(oneIf(before < letter+rising))
		class := letter*slopes + rising*2 + roseBefore
		text[i] = class
		counts[class]++
		letter, rising = before, roseBefore
	}
	valleys, n := resize(&s.valleys, len(text)/2+1), 0
	for i, class := range text {
		valleys[n] = int32(i)
		n += oneIf(isValley(class))
	}
	s.valleys = valleys[:n]
	return true
}

func isValley(class int32) bool { return class&(slopes-1) == valley }

// layOutQueues turns the counts in starts into places in queues.
func (s *rotationSorter) layOutQueues() {
	var low int32
	for c := s.starts; len(c) >= slopes; c = c[slopes:] {
		c[descent], low = low, low+c[descent]+c[valley]
		c[valley] = low
	}
	s.split = low
	for c := s.starts; len(c) >= slopes; c = c[slopes:] {
		c[peak], low = low, low+c[peak]+c[ascent]
		c[ascent] = low
	}
	resize(&s.queues, len(s.text))
	resize(&s.cursors, len(s.starts))
}

// enqueue puts the valleys in their queues, keeping their order, and readies the cursors for the two passes.
func (s *rotationSorter) enqueue(valleys []int32) {
	text, queues, cursors := s.text, s.queues, s.cursors
	copy(cursors, s.starts)
	for i := len(valleys) - 1; i >= 0; i-- {
		at := valleys[i]
		cursor := &cursors[text[at]]
		*cursor--
		queues[*cursor] = at
	}
	copy(cursors, s.starts)
}

// previous is the position before at in a ring of the given size.
func previous(at int32, size int) int32 {
	if at == 0 {
		return int32(size) - 1
	}
	return at - 1
}

// sortStretches leaves every queue sorted by the text up to the next valley.
func (s *rotationSorter) sortStretches() {
	text, queues, cursors := s.text, s.queues, s.cursors
	for _, at := range queues[:s.split] {
		at = previous(at, len(text))
		cursor := &cursors[text[at]]
		slot := *cursor
		*cursor, queues[slot] = slot+1, at
	}
	upper := queues[s.split:]
	for i := len(upper) - 1; i >= 0; i-- {
		at := previous(upper[i], len(text))
		cursor := &cursors[text[at]]
		slot := *cursor - 1
		*cursor, queues[slot] = slot, at
	}
}

// induceOrder makes the same passes from sorted valleys, and notes the rank of each position as it goes.
// A letter's falling positions share two queues, as do its rising ones, so a rank is the sum of two cursors.
func (s *rotationSorter) induceOrder() {
	text, queues, cursors, order, split := s.text, s.queues, s.cursors, s.order, s.split
	for _, at := range queues[:split] {
		at = previous(at, len(text))
		class := text[at]
		slot := cursors[class]
		cursors[class], queues[slot] = slot+1, at
		order[slot+cursors[class^1]-split] = at
	}
	upper := queues[split:]
	for i := len(upper) - 1; i >= 0; i-- {
		at := previous(upper[i], len(text))
		class := text[at]
		slot := cursors[class] - 1
		cursors[class], queues[slot] = slot, at
		order[slot+cursors[class^1]-split] = at
	}
}

// nameStretches numbers the distinct stretches in ascending order, makes those names the text
// of s.names, and returns how many there are.
func (s *rotationSorter) nameStretches() int {
	text, sorted, n := s.text, s.queues[:s.split], 0
	for _, at := range sorted {
		sorted[n] = at
		n += oneIf(isValley(text[at]))
	}
	nameAt := s.order // free until the last pass; valleys are at least two apart
	name, before := int32(0), sorted[0]
	for _, at := range sorted[:n] {
		name += int32(oneIf(!sameStretch(text, int(before), int(at))))
		nameAt[at>>1], before = name, at
	}
	names := resize(&s.names.text, n)
	for i, at := range s.valleys {
		names[i] = nameAt[at>>1]
	}
	return int(name) + 1
}

// sameStretch reports whether the text is the same from two valleys up to and including the next ones.
func sameStretch(text []int32, a, b int) bool {
	for started := false; text[a] == text[b]; started = true {
		if started && isValley(text[a]) {
			return true
		}
		if a++; a == len(text) {
			a = 0
		}
		if b++; b == len(text) {
			b = 0
		}
	}
	return false
}
