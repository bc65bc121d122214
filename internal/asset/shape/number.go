package shape

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// An integer is a way to store a whole number within a range.
type integer struct {
	low, high int64
	width     int // in bits, if it can be a bit field
	get       func(r *reader) int64
	put       func(w *writer, n int64)
}

// A style is what a number means, and so how it is written.
type style struct {
	notation  notation
	offset    int64 // what is stored, less what is written
	words     map[int64]string
	byWord    map[string]int64
	hasNone   bool
	none      int64
	ref       string // the kind that it refers to
	refBy     []refCase
	below     string // the member that a key of an array must stay below
	isParam   bool   // it is the value of a param
	packedRef string // the kind that it may refer to, with a child in its low 16 bits
	frameOf   string // the sprite that it is a frame of
	child     string // the member beside it that gives the child
}

type notation uint8

const (
	decimal notation = iota
	hexadecimal
	character
	rgbColor
	hslColor
)

const wordNone = "none"

// becameWord stands in for the label of a reference that was changed to a number which has a word, and so is lost.
const becameWord = "\x00"

func unsigned(width int) *integer {
	t := &integer{high: 1<<width - 1, width: width}
	t.get = func(r *reader) int64 {
		if r.count == 0 && width%8 == 0 {
			return r.Uint(width / 8)
		}
		for ; r.count < width; r.count += 8 {
			r.word = r.word<<8 | uint64(r.Uint(1))
		}
		r.count -= width
		return int64(r.word>>r.count) & (1<<width - 1)
	}
	t.put = func(w *writer, n int64) {
		w.word = w.word<<width | uint64(n)&(1<<width-1)
		for w.count += width; w.count >= 8; w.count -= 8 {
			w.out = append(w.out, byte(w.word>>(w.count-8)))
		}
	}
	return t
}

func signed(width int) *integer {
	t := unsigned(width)
	get, spare := t.get, 64-width
	t.low = math.MinInt64 >> spare
	t.high, t.get = -(t.low + 1), func(r *reader) int64 { return get(r) << spare >> spare }
	return t
}

func smart() *integer {
	return &integer{
		high: packet.MaxSmart,
		get:  func(r *reader) int64 { return r.Smart(1) },
		put:  func(w *writer, n int64) { w.out = packet.AppendSmart(w.out, n) },
	}
}

func signedSmart() *integer {
	return &integer{
		low: packet.MinSignedSmart, high: packet.MaxSignedSmart,
		get: func(r *reader) int64 { return r.SignedSmart() },
		put: func(w *writer, n int64) { w.out = packet.AppendSignedSmart(w.out, n) },
	}
}

// plus makes the value greater than what is stored.
func (t *integer) plus(step int64) *integer {
	return &integer{
		low: t.low + step, high: t.high + step, width: t.width,
		get: func(r *reader) int64 { return t.get(r) + step },
		put: func(w *writer, n int64) { t.put(w, n-step) },
	}
}

func id16() *integer {
	t := unsigned(16)
	get := t.get
	t.low, t.high, t.get = -1, math.MaxUint16-1, func(r *reader) int64 { return (get(r)+1)&math.MaxUint16 - 1 }
	return t
}

func bigSmart() *integer {
	return &integer{
		low: -1, high: math.MaxInt32,
		get: func(r *reader) int64 {
			start := r.Offset()
			if n := r.Smart(2); n != packet.MaxSmart || r.Offset()-start == 4 {
				return n
			}
			return -1
		},
		put: func(w *writer, n int64) {
			if n < packet.MaxSmart {
				w.out = packet.AppendInt(w.out, n&packet.MaxSmart, 2)
			} else {
				w.out = packet.AppendInt(w.out, n|1<<31, 4)
			}
		},
	}
}

func varint() *integer {
	return &integer{
		high: math.MaxUint32,
		get: func(r *reader) int64 {
			n, size := binary.Uvarint(r.Rest())
			if size <= 0 || n > math.MaxUint32 {
				r.Fail("a varint is cut short or too large")
				return 0
			}
			r.Bytes(size)
			return int64(n)
		},
		put: func(w *writer, n int64) { w.out = binary.AppendUvarint(w.out, uint64(n)) },
	}
}

// zeros counts the rest of the data, if that is all zeros.
func zeros() *integer {
	return &integer{
		high: maxBytes,
		get: func(r *reader) int64 {
			if len(bytes.TrimLeft(r.Rest(), "\x00")) > 0 {
				return 0
			}
			return int64(len(r.Bytes(len(r.Rest()))))
		},
		put: func(w *writer, n int64) {
			if len(w.out)+int(n) > maxBytes {
				w.Fail(nil, "the zeros would make it larger than %d MiB", maxBytes>>20).WithHint("leave them out")
				return
			}
			w.out = append(w.out, make([]byte, n)...)
		},
	}
}

func (i *integer) holds(n int64) bool { return i.low <= n && n <= i.high }

func (i *integer) read(r *reader, n *Node) { n.number = i.get(r) }

func (i *integer) write(w *writer, n *Node) {
	if !i.holds(n.number) { // a reference was changed
		w.Fail(at(n), "%d does not fit in %s", n.number-n.typ.offset, describeKey(n)).
			WithHint("use an id up to %d", i.high-n.typ.offset)
	} else if n.text == becameWord {
		w.Fail(at(n), "%d would mean %s in %s", n.number-n.typ.offset, n.Text(), describeKey(n)).WithHint("use another id")
	}
	i.put(w, n.number)
}

func describeKey(n *Node) string {
	if n.key == nil {
		return "its list"
	}
	return n.key.text
}

func (i *integer) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	t := n.typ
	if y != nil && y.Kind == yamldoc.Scalar {
		var ok bool
		if n.number, n.text, ok = i.parseScalar(t, y.Value); ok {
			if t.notation >= rgbColor {
				p.checkColor(t, y, what, n.number)
			} else if n.text != "" {
				p.checkLabel(n, y, what)
			}
			return
		}
	}
	n.number = min(max(0, i.low), i.high)
	p.notNumber(t, y, what, i.describe(t))
}

func (i *integer) parseScalar(t *Type, text string) (stored int64, label string, ok bool) {
	if t.ref != "" {
		if dash := strings.IndexByte(text, '-'); dash > 0 && dash < len(text)-1 {
			text, label = text[:dash], text[dash+1:]
		}
	}
	n, ok := yamldoc.ParseInt(text)
	switch {
	case !ok:
		if n, ok = t.byWord[strings.ToLower(text)]; !ok && t.format > 1 {
			n, ok = parseColor(t.notation, text)
		}
		return n, "", ok && label == "" && i.holds(n)
	case n == -1 && t.hasNone && (t.ref != "" || !i.holds(t.offset-1)):
		return t.none, "", true
	case n < 0 && t.notation != decimal && t.format > 1 && i.low == 0 && n >= -(i.high+1)/2:
		n += i.high + 1 // as Java prints it
	}
	return n + t.offset, label, i.holds(n + t.offset)
}

// describe says what may be written.
func (i *integer) describe(t *Type) string {
	low, high := i.low-t.offset, i.high-t.offset
	wanted := fmt.Sprintf("a whole number from %d to %d", low, high)
	switch {
	case t.ref != "":
		wanted = fmt.Sprintf("the id of a %s, up to %d, alone or before its label as in 12-label", t.ref, high)
	case t.notation == rgbColor:
		wanted = "a colour such as 0xff4400"
	case t.notation == hslColor:
		wanted = "a game colour from 0 to 65535, or one such as rgb(255, 68, 0)"
	}
	if len(t.byWord) > 0 {
		wanted = strings.Join(slices.Sorted(maps.Keys(t.byWord)), ", ") + ", or " + wanted
	}
	return wanted
}

func (n *Node) appendNumber(out []byte, labels bool) []byte {
	t := n.typ
	if word := t.words[n.number]; word != "" {
		return append(out, word...)
	}
	shown := n.number - t.offset
	switch {
	case t.notation == rgbColor && shown >= 0:
		return fmt.Appendf(out, "0x%06x", shown)
	case t.notation == hexadecimal && shown >= 0:
		return strconv.AppendInt(append(out, "0x"...), shown, 16)
	case t.notation == character:
		return append(out, charKey(shown)...)
	case !labels || n.text == "":
		return strconv.AppendInt(out, shown, 10)
	case yamldoc.IsPlainTail(n.text):
		return append(append(strconv.AppendInt(out, shown, 10), '-'), n.text...)
	}
	return strconv.AppendQuote(out, strconv.FormatInt(shown, 10)+"-"+n.text)
}
