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

func (x text) read(r *reader, n *Node) {
	if x.char {
		n.text = packet.Text(r.Bytes(1))
		return
	}
	if x.leadingZero && r.Uint(1) != 0 {
		r.Fail("a text does not start with a zero")
	}
	stored := r.Terminated()
	r.spend(int64(len(stored) / 64))
	n.text = packet.Text(stored)
}

func (x text) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	if n.text = p.Text(y, what); !isASCII(n.text) {
		n.text = norm.NFC.String(n.text) // some systems type an accent as a character of its own
		for _, r := range n.text {
			if b, ok := charmap.Windows1252.EncodeRune(r); !ok || b == 0 {
				p.Fail(y, "%s holds %q (%U), which the game cannot store", what, r, r).WithHint("use only characters of Windows-1252 (cp1252), without NUL")
				return
			}
		}
	}
	if y != nil && y.Kind == yamldoc.Scalar {
		if x.char && utf8.RuneCountInString(n.text) != 1 {
			p.Mismatch(y, what, "one character, in quotes if it is not a letter")
		}
		p.checkText(y, what)
	}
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

func (x text) write(w *writer, n *Node) {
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
	for i := 0; n.typ.traits&hasText != 0 && i < len(n.items); i++ {
		if n.items[i].holdsText(matches) {
			return true
		}
	}
	return false
}

// A word takes no bytes: it is the value of a flag, or of what is absent.
type word struct{}

var wordType = &Type{layout: word{}, form: formWord}

func (word) read(_ *reader, n *Node) { n.number, n.text = 1, "true" }
func (word) write(*writer, *Node)    {}

func (word) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	if p.Bool(y, what) {
		n.number, n.text = 1, "true"
	}
}
