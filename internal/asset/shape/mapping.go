package shape

import (
	"math"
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

func (x *mapping) read(r *reader, n *Node) {
	x.readItems(r, n, func() {
		item := x.item
		if x.params != nil {
			item = x.params.readTag(r)
		}
		r.item(n, x.key)
		r.item(n, item)
	})
	n.numberRepeats()
}

// numberRepeats numbers the keys of a mapping or a config that have come before, and reports whether there are any.
func (n *Node) numberRepeats() bool {
	var seen [256]bool
	distinct, rising, last := true, n.typ.form == formMapping, int64(math.MinInt64)
	for key := range n.entries {
		code := byte(key.number)
		if key.key != nil {
			code = key.key.code
		}
		distinct, rising, seen[code], last = distinct && !seen[code], rising && last < key.number, true, key.number
	}
	if distinct || rising {
		return false
	}
	counts := make(map[identity]int32, len(n.items)/n.step())
	for key := range n.entries {
		key.repeat = counts[key.identity()]
		counts[key.identity()]++
	}
	return len(counts) < len(n.items)/n.step()
}

func (x *mapping) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	faults := p.Count()
	if y != nil && p.spend(y, len(y.Content)) {
		p.reserve(n, len(y.Content))
	}
	keyName := "a key of " + what
	for key, value := range p.Pairs(y, what) {
		p.key = *key
		p.key.Value, _ = cutRepeat(key.Value)
		p.item(n, x.key, &p.key, keyName)
		itemName := what
		if x.params != nil {
			itemName = "param " + key.Value
		}
		p.item(n, x.item, value, itemName)
	}
	if p.Count() > faults {
		return
	}
	if x.check(p, y, what, len(n.items)/2); n.numberRepeats() {
		refuseRepeats(p, y, func(pair int) int64 { return n.items[2*pair].number })
	}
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
				WithHint("keep one, as the game uses only the last; %.60s%s2 would store both", bare, repeatMark)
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

func (x *mapping) write(w *writer, n *Node) {
	x.writeItems(w, n, func(i int) {
		item := x.item
		if x.params != nil {
			item = x.params.writeTag(w, &n.items[i+1])
		}
		x.key.write(w, &n.items[i])
		item.write(w, &n.items[i+1])
	})
}

// A mask is an item for each bit that is set in a byte, which comes first unless an earlier member holds it.
type mask struct {
	member    *name
	key, item *Type
}

func (x *mask) read(r *reader, n *Node) {
	var set uint8
	if x.member == nil {
		set = uint8(r.Uint(1))
	} else {
		holder, _ := r.find(x.member)
		set = uint8(holder.Int(0))
	}
	for ; set != 0 && r.spend(2); set &= set - 1 {
		r.add(n, x.key).number = int64(bits.TrailingZeros8(set))
		r.item(n, x.item)
	}
}

func (x *mask) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	var written [8]*yamldoc.Node
	for key, item := range p.Fields(y, what, "0", "1", "2", "3", "4", "5", "6", "7") {
		written[key[0]-'0'] = item
	}
	for bit, item := range written {
		if item != nil {
			p.add(n, x.key).number = int64(bit)
			p.item(n, x.item, item, what)
		}
	}
	if holder, b := p.find(x.member); b != nil && b.pending {
		holder.number, b.pending = setBits(n), false
	} else if x.member != nil && holder.Int(0)&0xff != setBits(n) {
		p.Fail(y, "the keys of %s are not the bits of %s", what, x.member.text).WithHint("set %s to %d", x.member.text, setBits(n))
	}
}

func setBits(n *Node) (set int64) {
	for bit := range n.entries {
		set |= 1 << bit.number
	}
	return set
}

func (x *mask) write(w *writer, n *Node) {
	if x.member == nil {
		w.out = append(w.out, byte(setBits(n)))
	}
	for i := 1; i < len(n.items); i += 2 {
		x.item.write(w, &n.items[i])
	}
}
