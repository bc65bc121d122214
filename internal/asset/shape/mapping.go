package shape

import (
	"math/bits"
	"strings"

	"cachetool/internal/base/yamldoc"
)

// repeatMark starts the suffix that keeps the keys of a YAML mapping distinct: op1, op1~2.
const repeatMark = "~"

// A mapping is entries with numbers for keys, in stored order.
type mapping struct {
	count
	key, item *Type
	params    *tagged // the item, if its tag comes before the key
}

// isArray reports whether clients hold it in an array, as they do where the keys are small.
func (x *mapping) isArray() bool { return x.key.width() <= 16 }

func (x *mapping) read(t *Type, r *reader) Node {
	items := x.readItems(r, 2, func(items []Node) []Node {
		item := x.item
		if x.params != nil {
			item = x.params.readTag(r)
		}
		return append(items, r.value(x.key), r.value(item))
	})
	countRepeats(items)
	return Node{typ: t, items: items}
}

// countRepeats numbers the keys that have come before, and reports whether there are any.
func countRepeats(items []Node) (repeats bool) {
	rising := true
	for i := 2; rising && i < len(items); i += 2 {
		rising = items[i-2].number < items[i].number
	}
	if rising {
		return false
	}
	seen := make(map[int64]int32, len(items)/2)
	for i := 0; i < len(items); i += 2 {
		items[i].repeat = seen[items[i].number]
		seen[items[i].number]++
	}
	return len(seen) < len(items)/2
}

func (x *mapping) parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node {
	n, faults := Node{typ: t, line: lineOf(y)}, p.Count()
	if y != nil && p.spend(y, len(y.Content)) {
		n.items = make([]Node, 0, len(y.Content))
	}
	keyName := "a key of " + what
	for key, value := range p.Pairs(y, what) {
		p.key = *key
		p.key.Value, _ = cutRepeat(key.Value)
		n.items = append(n.items, p.Value(x.key, &p.key, keyName))
		itemName := what
		if x.params != nil {
			itemName = "param " + key.Value
		}
		n.items = append(n.items, p.Value(x.item, value, itemName))
	}
	if p.Count() > faults {
		return n
	}
	if x.check(p, y, what, len(n.items)/2); countRepeats(n.items) {
		refuseRepeats(p, y, func(pair int) int64 { return n.items[2*pair].number })
	}
	return n
}

// refuseRepeats records a fault for each key of y that has the identity and the suffix of an earlier one.
func refuseRepeats[T comparable](p *Parser, y *yamldoc.Node, identity func(pair int) T) {
	type key struct {
		identity T
		suffix   string
	}
	seen := map[key]bool{}
	for i := 0; i < len(y.Content); i += 2 {
		bare, suffix := cutRepeat(y.Content[i].Value)
		k := key{identity(i / 2), suffix}
		if seen[k] {
			p.Fail(y.Content[i], "%.60s is given twice", y.Content[i].Value).
				WithHint("keep one; to store both, number them apart, as in %.60s%s2", bare, repeatMark)
		}
		seen[k] = true
	}
}

// cutRepeat splits op1~2 into op1 and 2.
func cutRepeat(key string) (bare, suffix string) {
	bare, suffix, _ = strings.Cut(key, repeatMark)
	if suffix == "" || strings.Trim(suffix, "0123456789") != "" {
		return key, ""
	}
	return bare, suffix
}

func (x *mapping) write(_ *Type, w *writer, n *Node) {
	x.writeItems(w, n, 2, func(i int) {
		item := x.item
		if x.params != nil {
			item = x.params.writeTag(w, &n.items[i+1])
		}
		w.value(x.key, &n.items[i])
		w.value(item, &n.items[i+1])
	})
}

// A mask is an item for each bit that is set in a byte, which comes first unless an earlier member holds it.
type mask struct {
	member    *name
	key, item *Type
}

func (x *mask) read(t *Type, r *reader) Node {
	var set uint8
	if x.member == nil {
		set = uint8(r.Uint(1))
	} else {
		holder, _ := r.find(x.member)
		set = uint8(holder.Int(0))
	}
	n := Node{typ: t}
	for ; set != 0 && r.spend(2); set &= set - 1 {
		n.items = append(n.items, Node{typ: x.key, number: int64(bits.TrailingZeros8(set))}, r.value(x.item))
	}
	return n
}

func (x *mask) parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node {
	var written [8]*yamldoc.Node
	for key, item := range p.Fields(y, what, "0", "1", "2", "3", "4", "5", "6", "7") {
		written[key[0]-'0'] = item
	}
	n := Node{typ: t, line: lineOf(y)}
	for bit, item := range written {
		if item != nil {
			n.items = append(n.items, Node{typ: x.key, number: int64(bit)}, p.Value(x.item, item, what))
		}
	}
	if holder, b := p.find(x.member); b != nil && b.pending {
		holder.number, b.pending = setBits(&n), false
	} else if x.member != nil && holder.Int(0)&0xff != setBits(&n) {
		p.Fail(y, "the keys of %s are not the bits of %s", what, x.member.text).WithHint("set %s to %d", x.member.text, setBits(&n))
	}
	return n
}

func setBits(n *Node) (set int64) {
	for i := 0; i < len(n.items); i += 2 {
		set |= 1 << n.items[i].number
	}
	return set
}

func (x *mask) write(_ *Type, w *writer, n *Node) {
	if x.member == nil {
		w.out = append(w.out, byte(setBits(n)))
	}
	for i := 1; i < len(n.items); i += 2 {
		w.value(x.item, &n.items[i])
	}
}
