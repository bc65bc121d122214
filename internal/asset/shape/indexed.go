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

// each makes the node, and lets item know by the scope which character it is for.
func (x *chars) each(t *Type, s *scope, item func(code int) Node) Node {
	outer, items := s.char, make([]Node, 0, 2*charCount)
	for code := range charCount {
		s.char = code
		items = append(items, Node{typ: x.key, number: int64(code)}, item(code))
	}
	s.char = outer
	return Node{typ: t, items: items}
}

func (x *chars) read(t *Type, r *reader) Node {
	if !r.spend(2 * charCount) {
		return Node{typ: t}
	}
	return x.each(t, &r.scope, func(int) Node { return r.value(x.item) })
}

func (x *chars) parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node {
	if !p.spend(y, 2*charCount) {
		return Node{typ: t}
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
	n := x.each(t, &p.scope, func(code int) Node {
		what := what + "." + charKey(int64(code))
		if written[code] == nil {
			return p.defaultOf(x.item, &yamldoc.Node{Line: int(lineOf(y))}, what)
		}
		return p.Value(x.item, written[code], what)
	})
	n.line = lineOf(y)
	return n
}

func (x *chars) write(_ *Type, w *writer, n *Node) {
	for i := 1; i < len(n.items); i += 2 {
		w.value(x.item, &n.items[i])
	}
}

// shown returns the entries that are not defaults.
func (x *chars) shown(items []Node) (kept []Node) {
	for i := 0; i < len(items); i += 2 {
		if !x.item.isDefault(&items[i+1]) {
			kept = append(kept, items[i], items[i+1])
		}
	}
	return kept
}

// sparse is a count of ids, a byte for each that says whether it is in use, and the columns of those that are.
// Its nodes are a mapping from id, ascending. The last id is there even if it is not in use, as it gives the count.
type sparse struct {
	columns
	key *Type
}

func (x *sparse) read(t *Type, r *reader) Node {
	var ids []int64
	var rows []Node
	flags := r.Bytes(int(x.number.get(r)))
	for id, flag := range flags {
		if flag > 1 {
			r.Fail("id %d is marked with %d, not 0 or 1", id, flag)
		} else if flag == 1 && r.spend(2) {
			ids, rows = append(ids, int64(id)), append(rows, Node{typ: x.item})
		}
	}
	x.readRows(r, rows)
	n := Node{typ: t}
	for i, id := range ids {
		n.items = append(n.items, Node{typ: x.key, number: id}, rows[i])
	}
	if last := len(flags) - 1; last >= 0 && flags[last] == 0 {
		n.items = append(n.items, Node{typ: x.key, number: int64(last)}, absent)
	}
	return n
}

func (x *sparse) parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node {
	rows := map[int64]Node{}
	for key, value := range p.Pairs(y, what) {
		id := p.Int(key, "a key of "+what, 0, min(x.number.high, maxValues)-1)
		if _, taken := rows[id]; taken {
			p.Fail(key, "%d is given twice", id).WithHint("keep one")
		}
		if rows[id] = absent; value.Value != wordNone {
			rows[id] = p.Value(x.item, value, key.Value)
		}
	}
	n := Node{typ: t, line: lineOf(y)}
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		n.items = append(n.items, Node{typ: x.key, number: id}, rows[id])
	}
	return n
}

func (x *sparse) write(_ *Type, w *writer, n *Node) {
	var flags []byte
	var rows []Node
	for i := 0; i < len(n.items); i += 2 {
		flags = append(flags, make([]byte, int(n.items[i].number)+1-len(flags))...)
		if row := n.items[i+1]; row.typ != wordType {
			flags[len(flags)-1], rows = 1, append(rows, row)
		}
	}
	x.number.put(w, int64(len(flags)))
	w.out = append(w.out, flags...)
	x.writeRows(w, rows)
}
