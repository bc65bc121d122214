package deflate

// A search is what bounds the matches at one slot.
//
// zlib tries a fixed number of slots along the short chain, nearest first. It
// takes the first match of nice length, or else the nearest of the longest. The
// searches here pick the same match, but skip slots that cannot beat the best
// so far. Each returns no match if it finds none longer than length.
type search struct {
	here  slot
	floor slot // matches begin above this,
	limit int  // are no longer than this,
	tries int  // and lie at most this many steps along the short chain
}

// searchShort finds a match of three or four bytes, given that none is longer.
func (f *finder) searchShort(s search, length int) (best match) {
	want, at := f.load32(s.here), f.short[s.here]
	if length < minMatch {
		for ; at > s.floor && s.tries > 0 && s.here-at <= maxShortDistance; at = f.short[at] {
			if f.sameStart(s.here, at) {
				best = match{minMatch, int(s.here - at)}
				break
			}
			s.tries--
		}
	}
	if s.limit == minMatch {
		return best
	}
	for ; at > s.floor && s.tries > 0; at = f.short[at] {
		if f.load32(at) == want {
			return match{minMatch + 1, int(s.here - at)}
		}
		s.tries--
	}
	return best
}

// searchLong finds a match of longKey bytes or more.
//
// A match of length+1 bytes shares the first longKey of them and also the last,
// so it lies on two long chains. The one that leaps further is followed.
func (f *finder) searchLong(s search, length int) (best match) {
	for left := s.tries; left > 0; {
		lastKey := length + 1 - longKey
		byFirst := int(f.long[s.here-slot(best.distance)])
		byLast := int(f.long[s.here+slot(lastKey)]) - lastKey
		if min(byFirst, byLast) <= int(s.floor) {
			return best
		}
		at, key := slot(byFirst), slot(0)
		if byLast < byFirst {
			at, key = slot(byLast), slot(lastKey)
		}
		at, n := f.follow(s, at, key, length, left)
		if at == 0 {
			return best
		}
		if left = s.tries - f.steps(s.here, at); left < 0 && f.sameStart(s.here, at) {
			return best
		}
		if n == 0 { // the chain is too crowded to be a shortcut
			return f.searchPlainly(s, length, best)
		}
		length = min(n, s.limit)
		best = match{length, int(s.here - at)}
		if length >= min(f.nice, s.limit) {
			break
		}
	}
	return best
}

// follow looks for more than length bytes in common, from at on along the long
// chain of the key that lies key bytes in. It returns where it stopped, which is
// 0 if the chain ended, and how many it found, which is 0 if tries ran out.
func (f *finder) follow(s search, at, key slot, length, tries int) (slot, int) {
	tail := slot(length + 1 - 4)
	want := f.load32(s.here + tail)
	// Moving everything to the key leaves a single load between two steps.
	at, tail, s.floor = at+key, tail-key, s.floor+key
	for ; at > s.floor; at = f.long[at] {
		if tries--; tries < 0 {
			return at - key, 0
		}
		if f.load32(at+tail) == want {
			if n := f.common(s.here, at-key); n > length {
				return at - key, n
			}
		}
	}
	return 0, 0
}

// searchPlainly goes on from best as zlib does, one short link at a time.
func (f *finder) searchPlainly(s search, length int, best match) match {
	at := s.here - slot(best.distance)
	for range s.tries - f.steps(s.here, at) {
		if at = f.short[at]; at <= s.floor {
			break
		}
		if tail := slot(length + 1 - 4); f.load32(at+tail) != f.load32(s.here+tail) {
			continue
		}
		if n := min(f.common(s.here, at), s.limit); n > length {
			length, best = n, match{n, int(s.here - at)}
			if n >= min(f.nice, s.limit) {
				break
			}
		}
	}
	return best
}
