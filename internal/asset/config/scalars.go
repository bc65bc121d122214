package config

import (
	"math"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
	"gopkg.in/yaml.v3"

	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// A shape is a type of the table language: it knows one layout of bytes, in both directions.
type shape interface {
	read(c *packet.Reader) value
	// write appends the bytes of n. In faults, what names the value.
	write(w *writer, n *yaml.Node, what string)
}

// A writer gathers the bytes of a document, and its faults.
type writer struct {
	yamldoc.Reader
	out []byte
}

// An integer is a whole number within a range.
type integer struct {
	low, high int64
	get       func(c *packet.Reader) int64
	put       func(out []byte, n int64) []byte
	form      form
}

func (t *integer) read(c *packet.Reader) value {
	return value{form: t.form, number: t.get(c)}
}

func (t *integer) write(w *writer, n *yaml.Node, what string) {
	w.out = t.put(w.out, w.Int(n, what, t.low, t.high))
}

func unsigned(width int) *integer {
	return &integer{
		high: 1<<(8*width) - 1,
		get:  func(c *packet.Reader) int64 { return c.Uint(width) },
		put:  func(out []byte, n int64) []byte { return packet.AppendInt(out, n, width) },
	}
}

func signed(width int) *integer {
	t := unsigned(width)
	t.low = math.MinInt64 >> (64 - 8*width)
	t.high, t.get = -(t.low + 1), func(c *packet.Reader) int64 { return c.Int(width) }
	return t
}

func smart() *integer {
	return &integer{high: packet.MaxSmart, get: func(c *packet.Reader) int64 { return c.Smart(1) }, put: packet.AppendSmart}
}

// plus makes the value greater than what is stored.
func (t *integer) plus(step int64) *integer {
	return &integer{
		low: t.low + step, high: t.high + step,
		get: func(c *packet.Reader) int64 { return t.get(c) + step },
		put: func(out []byte, n int64) []byte { return t.put(out, n-step) },
	}
}

func id16() *integer {
	t := unsigned(2)
	t.low, t.high, t.get = -1, math.MaxUint16-1, func(c *packet.Reader) int64 { return (c.Uint(2)+1)&math.MaxUint16 - 1 }
	return t
}

func bigSmart() *integer {
	return &integer{
		low: -1, high: math.MaxInt32,
		get: func(c *packet.Reader) int64 {
			before := len(c.Rest())
			if n := c.Smart(2); n != packet.MaxSmart || before-len(c.Rest()) == 4 {
				return n
			}
			return -1
		},
		put: func(out []byte, n int64) []byte {
			if n < packet.MaxSmart {
				return packet.AppendInt(out, n&packet.MaxSmart, 2)
			}
			return packet.AppendInt(out, n|1<<31, 4)
		},
	}
}

func rgb() *integer {
	t := unsigned(3)
	t.form = formColor
	return t
}

// text is Windows-1252, ended by a zero.
type text struct{}

func (text) read(c *packet.Reader) value { return textValue(c.Terminated()) }

func (text) write(w *writer, n *yaml.Node, what string) {
	w.characters(n, what)
	w.out = append(w.out, 0)
}

// char is one Windows-1252 character.
type char struct{}

func (char) read(c *packet.Reader) value { return textValue(c.Bytes(1)) }

func (char) write(w *writer, n *yaml.Node, what string) {
	before := len(w.out)
	if w.characters(n, what); len(w.out) != before+1 && n.Kind == yaml.ScalarNode {
		w.Mismatch(n, what, "one character")
	}
}

func textValue(stored []byte) value { return value{form: formText, text: packet.Text(stored)} }

func (w *writer) characters(n *yaml.Node, what string) {
	for _, r := range norm.NFC.String(w.Text(n, what)) { // some systems type an accent as a character of its own
		b, ok := charmap.Windows1252.EncodeRune(r)
		w.out = append(w.out, b)
		if !ok || b == 0 {
			_ = w.Fail(n, "%s holds %q (%U), which the game cannot store", what, r, r).WithHint("use only characters of Windows-1252 (cp1252), without NUL")
			return
		}
	}
}

// flag is an opcode with nothing after it.
type flag struct{}

func (flag) read(*packet.Reader) value { return value{form: formTrue} }

// write takes back the opcode if the flag is false.
func (flag) write(w *writer, n *yaml.Node, what string) {
	if !w.Bool(n, what) {
		w.out = w.out[:len(w.out)-1]
	}
}
