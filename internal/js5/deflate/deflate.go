// Package deflate writes raw DEFLATE streams (RFC 1951) that equal, byte for
// byte, those of classic zlib with a 32 KiB window, memLevel 8, the default
// strategy and no flush before the end.
package deflate

import (
	"fmt"
	"sync"
)

// The levels at which zlib matches lazily. Those below use other algorithms.
const MinLevel, DefaultLevel, MaxLevel = 4, 6, 9

// effort is how hard a level looks for matches.
type effort struct {
	good  int // bettering a match this long gets a quarter of the tries
	lazy  int // a match this long is taken without looking one byte further
	nice  int // a match this long ends a search
	tries int // earlier positions that a search may try
}

var efforts = [MaxLevel + 1]effort{
	4: {good: 4, lazy: 4, nice: 16, tries: 16},
	5: {good: 8, lazy: 16, nice: 32, tries: 32},
	6: {good: 8, lazy: 16, nice: 128, tries: 128},
	7: {good: 8, lazy: 32, nice: 128, tries: 256},
	8: {good: 32, lazy: 128, nice: 258, tries: 1024},
	9: {good: 32, lazy: 258, nice: 258, tries: 4096},
}

type encoder struct {
	finder finder
	block  block
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Append appends the raw DEFLATE stream of src to dst. It is safe for
// concurrent use, and panics if level is outside MinLevel to MaxLevel.
func Append(dst, src []byte, level int) []byte {
	if level < MinLevel || level > MaxLevel {
		panic(fmt.Sprintf("deflate: level %d is outside %d to %d", level, MinLevel, MaxLevel))
	}
	e := encoders.Get().(*encoder)
	dst = e.encode(dst, src, efforts[level])
	encoders.Put(e)
	return dst
}

// encode parses src lazily: a match gives way to a longer one at the next byte.
func (e *encoder) encode(dst, src []byte, effort effort) []byte {
	f, b := &e.finder, &e.block
	f.start(src, effort)
	blockStart := 0
	var held match // the match at pos, if one is known
	for pos := 0; pos < len(src); {
		if b.room() == 0 {
			dst = b.flush(dst, src[blockStart:pos], false)
			blockStart = pos
		}
		if pos >= f.ready {
			f.slide(pos)
		}
		if held.length == 0 {
			pos += b.addLiterals(f.unmatched(pos, b.room()))
			if pos == f.ready || b.room() == 0 {
				continue
			}
			held = f.longer(pos, minMatch-1)
		}
		var next match
		if held.length != 0 && held.length < effort.lazy {
			next = f.longer(pos+1, held.length)
		}
		if held.length != 0 && next.length == 0 {
			b.addMatch(held)
			pos += held.length
		} else {
			pos += b.addLiterals(src[pos : pos+1])
		}
		held = next
	}
	f.src = nil // the pool must not keep it alive
	// zlib follows a full block with an empty one, unless a literal filled it.
	if b.room() == 0 && b.endsInMatch() {
		dst = b.flush(dst, src[blockStart:], false)
		blockStart = len(src)
	}
	return b.flush(dst, src[blockStart:], true)
}
