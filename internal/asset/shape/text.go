package shape

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// text is Windows-1252.
type text struct {
	char        bool // one character, with no zero after it
	leadingZero bool
}

func (x text) read(t *Type, r *reader) Node {
	if x.char {
		return Node{typ: t, text: packet.Text(r.Bytes(1))}
	}
	if x.leadingZero && r.Uint(1) != 0 {
		r.Fail("a text does not start with a zero")
	}
	stored := r.Terminated()
	r.spend(int64(len(stored) / 64))
	return Node{typ: t, text: packet.Text(stored)}
}

func (x text) parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node {
	n := Node{typ: t, line: lineOf(y), text: p.Text(y, what)}
	if !isASCII(n.text) {
		n.text = norm.NFC.String(n.text) // some systems type an accent as a character of its own
		for _, r := range n.text {
			if b, ok := charmap.Windows1252.EncodeRune(r); !ok || b == 0 {
				p.Fail(y, "%s holds %q (%U), which the game cannot store", what, r, r).WithHint("use only characters of Windows-1252 (cp1252), without NUL")
				return n
			}
		}
	}
	if y != nil && y.Kind == yamldoc.Scalar {
		if x.char && utf8.RuneCountInString(n.text) != 1 {
			p.Mismatch(y, what, "one character, in quotes if it is not a letter")
		}
		p.checkText(y, what)
	}
	return n
}

// isASCII is false for NUL too.
func isASCII(text string) bool {
	for i := range len(text) {
		if text[i]-1 >= utf8.RuneSelf-1 {
			return false
		}
	}
	return true
}

func (x text) write(_ *Type, w *writer, n *Node) {
	if x.leadingZero {
		w.out = append(w.out, 0)
	}
	for _, r := range n.text {
		b, ok := byte(r), true
		if r >= utf8.RuneSelf {
			b, ok = charmap.Windows1252.EncodeRune(r)
		}
		if w.out = append(w.out, b); !ok {
			w.Fail(at(n), "%s holds a byte that is no character", describeKey(n)).WithHint("retype the text")
			return
		}
	}
	if !x.char {
		w.out = append(w.out, 0)
	}
}

// holdsText reports whether any text within n has a character that matches.
func (n *Node) holdsText(matches func(rune) bool) bool {
	if x, ok := n.typ.layout.(text); ok {
		return !x.char && strings.ContainsFunc(n.text, matches)
	}
	for i := range n.items {
		if n.items[i].holdsText(matches) {
			return true
		}
	}
	return false
}

// A word takes no bytes: it is the value of a flag, or of what is absent.
type word struct{}

var wordType = &Type{layout: word{}, form: formWord}

func (word) read(t *Type, _ *reader) Node { return Node{typ: t, number: 1, text: "true"} }
func (word) write(*Type, *writer, *Node)  {}

func (word) parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node {
	if !p.Bool(y, what) {
		return Node{typ: t}
	}
	return Node{typ: t, number: 1, text: "true", line: lineOf(y)}
}
