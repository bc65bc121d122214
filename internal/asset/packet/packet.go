// Package packet reads and writes the numbers and strings that the game's formats are made of. All are big-endian.
package packet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// MaxSmart is the most that a smart of one or two bytes holds.
const MaxSmart = 1<<15 - 1

// A Reader reads values in turn. After a failure it gives zeros, so a decoder need only ask [Reader.End].
// A copy reads on by itself.
type Reader struct {
	data   []byte
	offset int
	err    *Error
}

// An Error says where bytes stop making sense.
type Error struct {
	Offset  int
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("at offset %d: %s", e.Offset, e.Problem) }

// NewReader returns a reader at the start of data.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Offset returns how many bytes have been read.
func (r *Reader) Offset() int { return r.offset }

// Rest returns the bytes that have not been read.
func (r *Reader) Rest() []byte { return r.data[r.offset:] }

// Fail records a problem at the present offset, unless there already is one.
func (r *Reader) Fail(format string, args ...any) {
	if r.err == nil {
		r.err, r.data = &Error{r.offset, fmt.Sprintf(format, args...)}, r.data[:r.offset]
	}
}

// Failed reports whether there has been a problem.
func (r *Reader) Failed() bool { return r.err != nil }

// Err returns the first problem as an [*Error], or nil.
func (r *Reader) Err() error {
	if r.err == nil {
		return nil
	}
	return r.err
}

// End is [Reader.Err] for data that should have been read to its last byte.
func (r *Reader) End() error {
	if left := len(r.Rest()); left > 0 {
		r.Fail("%d bytes follow the end", left)
	}
	return r.Err()
}

// Bytes returns the next n bytes, without copying them.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > len(r.data)-r.offset {
		r.Fail("the data is cut short")
		return nil
	}
	r.offset += n
	return r.data[r.offset-n : r.offset : r.offset]
}

// Uint reads an unsigned number of width bytes.
func (r *Reader) Uint(width int) (n int64) {
	switch rest := r.Rest(); {
	case width == 1 && len(rest) >= 1:
		r.offset++
		return int64(rest[0])
	case width == 2 && len(rest) >= 2:
		r.offset += 2
		return int64(binary.BigEndian.Uint16(rest))
	}
	for _, b := range r.Bytes(width) {
		n = n<<8 | int64(b)
	}
	return n
}

// Int reads a signed number of width bytes.
func (r *Reader) Int(width int) int64 {
	spare := 64 - 8*width
	return r.Uint(width) << spare >> spare
}

// Smart reads a number of width bytes, or of twice as many if its top bit is set.
func (r *Reader) Smart(width int) int64 {
	if r.offset < len(r.data) && r.data[r.offset] >= 0x80 {
		return r.Uint(2*width) &^ (1 << (16*width - 1))
	}
	return r.Uint(width)
}

// smartRuns says, by the top bits of 8 bytes, how many smarts start in them, and whether those take 8 bytes or 9.
var smartRuns = func() (runs [256]struct{ count, size uint8 }) {
	for tops := range runs {
		for run := &runs[tops]; run.size < 8; run.count++ {
			run.size += 1 + uint8(tops)>>run.size&1
		}
	}
	return runs
}()

// SkipSmarts passes over so many smarts of one byte or two. Most of an animation is these, so it takes 8 bytes at a time.
func (r *Reader) SkipSmarts(n int) {
	const topBits, gather = 0x8080808080808080, 0x02040810204081 // the product has those bits in its highest byte
	at, data := r.offset, r.data
	for n >= 8 && at+8 < len(data) {
		run := smartRuns[binary.LittleEndian.Uint64(data[at:])&topBits*gather>>56]
		n, at = n-int(run.count), at+int(run.size)
	}
	for ; n > 0 && at+1 < len(data); n-- {
		at += 1 + int(data[at]>>7)
	}
	for r.offset = at; n > 0; n-- {
		r.Smart(1)
	}
}

// Terminated reads up to a zero byte, and drops that.
func (r *Reader) Terminated() []byte {
	text := r.Bytes(bytes.IndexByte(r.Rest(), 0))
	r.Bytes(1)
	return text
}

// AppendInt appends the low width bytes of n.
func AppendInt(out []byte, n int64, width int) []byte {
	for shift := 8 * (width - 1); shift >= 0; shift -= 8 {
		out = append(out, byte(n>>shift))
	}
	return out
}

// AppendSmart appends a number up to [MaxSmart] in one byte or two.
func AppendSmart(out []byte, n int64) []byte {
	if n < 0x80 {
		return append(out, byte(n))
	}
	return AppendInt(out, n|0x8000, 2)
}

// Text decodes the game's text, which is Windows-1252.
func Text(stored []byte) string {
	if !slices.ContainsFunc(stored, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return string(stored)
	}
	var s strings.Builder
	s.Grow(len(stored))
	for _, b := range stored {
		s.WriteRune(charmap.Windows1252.DecodeByte(b))
	}
	return s.String()
}

// The range of a signed smart.
const (
	MinSignedSmart = -1 << 14
	MaxSignedSmart = 1<<14 - 1
)

// SignedSmart reads one byte that stands for -64 to 63, or two if its top bit is set.
func (r *Reader) SignedSmart() int64 {
	if r.offset < len(r.data) && r.data[r.offset] < 0x80 {
		r.offset++
		return int64(r.data[r.offset-1]) - 0x40
	}
	return r.Uint(2) - 0xc000
}

// SignedSmartAt returns the signed smart at an offset of data, which must have two bytes there, and its size.
// It does not branch, as the sizes in a model follow no pattern.
func SignedSmartAt(data []byte, at int) (n int32, size int) {
	long := int32(data[at] >> 7)
	return (int32(data[at])<<8|int32(data[at+1]))>>(8&(long-1)) - 0x40 - (0xc000-0x40)&-long, 1 + int(long)
}

// AppendSignedSmart appends a number in as few bytes as it takes.
func AppendSignedSmart(out []byte, n int64) []byte {
	if -0x40 <= n && n < 0x40 {
		return append(out, byte(n+0x40))
	}
	return AppendInt(out, n+0xc000, 2)
}

// Varint reads a number below 1<<31 as MIDI writes it: 7 bits a byte, with the top bit set in all but the last.
func (r *Reader) Varint() uint32 {
	var n uint32
	for i, b := range r.Rest() {
		if n > math.MaxInt32>>7 {
			r.Fail("a number is too large")
			return 0
		}
		if n = n<<7 | uint32(b&0x7f); b < 0x80 {
			r.offset += i + 1
			return n
		}
	}
	r.Fail("the data is cut short")
	return 0
}

// AppendVarint appends a number in as few bytes as it takes.
func AppendVarint(out []byte, n uint32) []byte {
	if n < 0x80 {
		return append(out, byte(n))
	}
	for shift := (bits.Len32(n) - 1) / 7 * 7; shift > 0; shift -= 7 {
		out = append(out, byte(n>>shift)|0x80)
	}
	return append(out, byte(n&0x7f))
}
