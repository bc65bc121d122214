package shape

import (
	"slices"

	"cachetool/internal/base/yamldoc"
)

// A count says how many items there are. Unless number, member, ended or rest is set, there are always as many as fixed.
type count struct {
	number *integer // is stored before them
	unit   int      // unless 0, number is their size, in units of so many bytes
	member *name    // has the number, less fixed
	ended  bool     // by the byte end
	rest   bool     // they fill the data
	end    byte
	fixed  int64
}

func (c *count) isFixed() bool { return c.number == nil && c.member == nil && !c.ended && !c.rest }

// countIn returns the count that a member gives: a number, the length of a list, or the item for the present character.
func (s *scope) countIn(n *Node) int64 {
	if n == nil {
		return 0
	}
	if _, ok := n.typ.layout.(*chars); ok && n.items != nil {
		n = &n.items[2*s.char+1]
	}
	if n.typ.form == formList {
		return int64(len(n.items))
	}
	return n.Int(0)
}

// readItems calls item for each entry of n, which must add it.
func (c *count) readItems(r *reader, n *Node, item func()) {
	size, nodes := c.fixed, int64(n.step())
	switch {
	case c.ended || c.rest:
		for len(r.Rest()) > 0 && (c.rest || !r.next(c.end)) && r.spend(nodes) {
			item()
		}
		if c.ended {
			r.Bytes(1)
		}
		return
	case c.unit > 0:
		size = c.number.get(r) * int64(c.unit)
		end := size + int64(r.Offset())
		for int64(r.Offset()) < end && r.spend(nodes) {
			item()
		}
		if int64(r.Offset()) != end {
			r.Fail("the items do not end after %d bytes", size)
		}
		return
	case c.number != nil:
		size = c.number.get(r)
	case c.member != nil:
		counter, _ := r.find(c.member)
		size += r.countIn(counter)
	}
	if size < 0 || size > maxValues {
		r.Fail("there is no room for %d items", size)
	}
	if r.spend(size * nodes) {
		r.reserve(n, int(min(size, int64(len(r.Rest())))*nodes))
	}
	for ; size > 0 && !r.Failed(); size-- {
		item()
	}
}

// check refuses a number of items that cannot be stored, and gives a hidden member that counts them its value.
func (c *count) check(p *Parser, y *yamldoc.Node, what string, items int) {
	size, low, high, hint := int64(items), c.fixed, c.fixed, ""
	switch {
	case c.ended || c.rest || c.unit > 0:
		return
	case c.number != nil:
		low, high = c.number.low, c.number.high
	case c.member != nil:
		counter, b := p.find(c.member)
		if b != nil && b.pending {
			stored := counter.typ.layout.(*integer)
			low, high = low+stored.low-counter.typ.offset, high+stored.high-counter.typ.offset
			counter.number, b.pending = size-c.fixed+counter.typ.offset, false
			break
		}
		low += p.countIn(counter)
		high, hint = low, ", to agree with "+c.member.text
		if c.member.hidden {
			hint = ", to agree with the list before it"
		}
	}
	switch {
	case low <= size && size <= high:
	case low == high:
		p.Fail(y, "%s has %d items", what, size).WithHint("give %d%s", low, hint)
	default:
		p.Fail(y, "%s has %d items", what, size).WithHint("give %d to %d", max(0, low), high)
	}
}

// writeItems calls item with the index of each entry of n.
func (c *count) writeItems(w *writer, n *Node, item func(i int)) {
	first, nodes := len(w.out), n.step()
	if c.number != nil && c.unit == 0 {
		c.number.put(w, int64(len(n.items)/nodes))
	}
	for i := 0; i < len(n.items); i += nodes {
		start := len(w.out)
		if item(i); c.ended && len(w.out) > start && w.out[start] == c.end {
			f := w.Fail(at(&n.items[i]), "an item of %s starts with %d, which would end it", describeKey(n), c.end).WithHint("use another number")
			if c.end == 0 {
				f.WithHint("count from 1")
			}
		}
	}
	if c.ended {
		w.out = append(w.out, c.end)
	} else if c.unit > 0 {
		c.insertSize(w, n, first)
	}
}

// insertSize puts the size of the items, which have been written from start, before them.
func (c *count) insertSize(w *writer, n *Node, start int) {
	items := slices.Clone(w.out[start:])
	size := int64(len(items) / c.unit)
	if len(items)%c.unit != 0 || !c.number.holds(size) {
		w.Fail(at(n), "the items of %s take %d bytes", describeKey(n), len(items)).
			WithHint("they must take a multiple of %d, up to %d", c.unit, c.number.high*int64(c.unit))
	}
	w.out = w.out[:start]
	c.number.put(w, size)
	w.out = append(w.out, items...)
}

type list struct {
	count
	item *Type
}

func (x *list) read(r *reader, n *Node) { x.readItems(r, n, func() { r.item(n, x.item) }) }

// padded reports whether defaults at the end of the list are left out.
func (x *list) padded() bool { return x.isFixed() && x.item.optional }

func (x *list) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	written := p.Items(y, what)
	size := len(written)
	if x.padded() {
		size = max(size, int(x.fixed))
	}
	if written != nil || yamldoc.IsEmpty(y) || y.Kind == yamldoc.List {
		x.check(p, y, what, size)
	}
	if !p.spend(y, size) {
		return
	}
	p.reserve(n, size)
	for _, item := range written {
		p.item(n, x.item, item, what)
	}
	for len(n.items) < size {
		p.setDefault(p.add(n, x.item), int(n.line), what)
	}
}

func (x *list) write(w *writer, n *Node) {
	x.writeItems(w, n, func(i int) { x.item.write(w, &n.items[i]) })
}

// columns is a list of records that is stored member by member.
type columns struct {
	list
	members []step
}

func (x *columns) read(r *reader, n *Node) {
	x.readItems(r, n, func() { r.add(n, x.item) })
	x.readRows(r, n)
}

// readRows fills in the values of n.
func (x *columns) readRows(r *reader, n *Node) {
	if !r.spend(int64(len(n.items) / n.step() * len(x.members))) {
		return
	}
	for _, row := range n.entries {
		r.reserve(row, len(x.members))
	}
	for _, m := range x.members {
		for _, row := range n.entries {
			cell := r.add(row, m.typ)
			m.typ.read(r, cell)
			cell.key = m.member
		}
	}
}

func (x *columns) write(w *writer, n *Node) {
	x.writeItems(w, n, func(int) {})
	x.writeRows(w, n)
}

func (x *columns) writeRows(w *writer, n *Node) {
	for column, m := range x.members {
		for _, row := range n.entries {
			if row.typ != wordType {
				m.typ.write(w, &row.items[column])
			}
		}
	}
}
