package shape

import (
	"fmt"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"cachetool/internal/base/yamldoc"
)

// chars is an item for each byte of Windows-1252. Its nodes are a mapping with all 256 keys, in order.
type chars struct{ key, item *Type }

const charCount = 256

// charKey returns the character that a byte stands for, or its code if it cannot be seen.
func charKey(code int64) string {
	if r := charmap.Windows1252.DecodeByte(byte(code)); unicode.IsPrint(r) && r != utf8.RuneError {
		return yamldoc.Quote(string(r))
	}
	return fmt.Sprintf("0x%02x", code)
}

func parseCharKey(key string) (code int64, ok bool) {
	if r, size := utf8.DecodeRuneInString(key); size == len(key) {
		b, ok := charmap.Windows1252.EncodeRune(r)
		return int64(b), ok
	}
	code, ok = yamldoc.ParseInt(key)
	return code, ok && 0 <= code && code < charCount
}

// each gives n its entries, and lets item know by the scope which character it fills in.
func (x *chars) each(s *scope, n *Node, fill func(item *Node)) {
	outer := s.char
	s.reserve(n, 2*charCount)
	for s.char = range charCount {
		s.add(n, x.key).number = int64(s.char)
		fill(s.add(n, x.item))
	}
	s.char = outer
}

func (x *chars) read(r *reader, n *Node) {
	if r.spend(2 * charCount) {
		x.each(&r.scope, n, func(item *Node) { x.item.read(r, item) })
	}
}

func (x *chars) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	if !p.spend(y, 2*charCount) {
		return
	}
	var written [charCount]*yamldoc.Node
	for key, value := range p.Pairs(y, what) {
		if code, ok := parseCharKey(key.Value); !ok {
			p.Mismatch(key, "a key of "+what, "one character of Windows-1252, or its code as in 0x1f")
		} else if written[code] != nil {
			p.Fail(key, "%s is given twice", charKey(code)).WithHint("keep one")
		} else {
			written[code] = value
		}
	}
	x.each(&p.scope, n, func(item *Node) {
		if what := what + "." + charKey(int64(p.char)); written[p.char] == nil {
			p.setDefault(item, int(n.line), what)
		} else {
			p.Value(item, x.item, written[p.char], what)
		}
	})
}

func (x *chars) write(w *writer, n *Node) {
	for i := 1; i < len(n.items); i += 2 {
		x.item.write(w, &n.items[i])
	}
}

// sparse is a count of ids, a byte for each that says whether it is in use, and the columns of those that are.
// Its nodes are a mapping from id, ascending. The last id is there even if it is not in use, as it gives the count.
type sparse struct {
	columns
	key *Type
}

func (x *sparse) read(r *reader, n *Node) {
	flags := r.Bytes(int(x.number.get(r)))
	for id, flag := range flags {
		if flag > 1 {
			r.Fail("id %d is marked with %d, not 0 or 1", id, flag)
		} else if flag == 1 && r.spend(2) {
			r.add(n, x.key).number = int64(id)
			r.add(n, x.item)
		}
	}
	x.readRows(r, n)
	if last := len(flags) - 1; last >= 0 && flags[last] == 0 {
		r.add(n, x.key).number = int64(last)
		*r.add(n, wordType) = absent
	}
}

func (x *sparse) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	rows := map[int64]*Node{}
	for key, value := range p.Pairs(y, what) {
		id := p.Int(key, "a key of "+what, 0, min(x.number.high, maxValues)-1)
		if _, taken := rows[id]; taken {
			p.Fail(key, "%d is given twice", id).WithHint("keep one")
		}
		if rows[id] = new(absent); value.Value != wordNone {
			rows[id] = new(Node)
			p.Value(rows[id], x.item, value, key.Value)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		n.items = append(n.items, Node{typ: x.key, number: id}, *rows[id])
	}
}

func (x *sparse) write(w *writer, n *Node) {
	var flags []byte
	for id, row := range n.entries {
		if flags = append(flags, make([]byte, int(id.number)+1-len(flags))...); row.typ != wordType {
			flags[id.number] = 1
		}
	}
	x.number.put(w, int64(len(flags)))
	w.out = append(w.out, flags...)
	x.writeRows(w, n)
}
