package deflate

const (
	minMatch = 3
	maxMatch = 258

	// zlib's window, the input it keeps ahead of itself, and the reach that is left.
	zlibWindow  = 1 << 15
	lookahead   = maxMatch + minMatch + 1
	maxDistance = zlibWindow - lookahead
	// zlib takes a match of only minMatch bytes from no further back than this.
	maxShortDistance = 4096

	sharedRoom = 1 << 16
)

// A match repeats earlier bytes. The zero value is no match.
type match struct{ length, distance int }

// A finder moves a window over one input and finds the matches that zlib finds.
type finder struct {
	window
	effort
	src    []byte
	origin int // the slot of src[0], negative once that has left the window
	ready  int // a position below this can be searched, and so can the next
}

func (f *finder) start(src []byte, effort effort) {
	// Small inputs follow each other in the window, which spares clearing it for
	// each, but only in as much of it as stays in the processor's cache.
	if f.used+len(src) > sharedRoom {
		f.clear()
	}
	f.src, f.effort = src, effort
	f.fill(0)
}

// slide starts the window over with what pos can reach.
func (f *finder) slide(pos int) {
	f.clear()
	f.fill(pos - maxDistance)
}

func (f *finder) fill(from int) {
	f.origin = f.used + 1 - from
	if f.ready = from + f.add(f.src[from:]); f.ready < len(f.src) {
		f.ready -= lookahead
	}
}

// unmatched returns the bytes from pos on, at most n, that plainly begin no match.
func (f *finder) unmatched(pos, n int) []byte {
	here := pos + f.origin
	floor := slot(max(f.origin, here-maxDistance-1))
	links := f.short[here : here+min(n, f.ready-pos)]
	for i, at := range links {
		// Look past one hash collision, without a branch: noise is full of them.
		candidate := f.short[at%windowRoom]
		if f.sameStart(slot(here+i), at) {
			candidate = at
		}
		if candidate > floor {
			return f.src[pos : pos+i]
		}
	}
	return f.src[pos : pos+len(links)]
}

// longer returns zlib's match at pos, if that is longer than length.
func (f *finder) longer(pos, length int) match {
	here := pos + f.origin
	s := search{
		here:  slot(here),
		floor: slot(max(f.origin, here-maxDistance)), // zlib never matches position 0
		limit: min(maxMatch, len(f.src)-pos),
		tries: f.tries,
	}
	if s.limit <= length {
		return match{}
	}
	if length >= f.good {
		s.tries >>= 2
	}
	if s.here-f.short[s.here] == maxDistance && f.reachesFurthest(pos) {
		s.floor--
	}
	if f.long[s.here] > s.floor && s.limit >= longKey {
		if m := f.searchLong(s, max(length, longKey-1)); m.length != 0 {
			return m
		}
	}
	if length >= longKey-1 {
		return match{}
	}
	return f.searchShort(s, length)
}

// reachesFurthest reports whether a first try at pos may lie a full maxDistance
// back, which later tries never may. It may not if that is position 0 of zlib's
// window, as it is at the start, and when the end of input makes it slide early.
func (f *finder) reachesFurthest(pos int) bool {
	slid := pos%zlibWindow == maxDistance && len(f.src)-pos < lookahead
	return pos > maxDistance && !slid
}
