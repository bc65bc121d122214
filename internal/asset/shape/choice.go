package shape

import (
	"slices"
	"strings"

	"cachetool/internal/base/yamldoc"
)

// A variant is the type for some values, or for all others if it lists none.
type variant struct {
	values []operand
	typ    *Type
}

// A choice has the type that an earlier member asks for.
type choice struct {
	member   *name
	variants []variant
}

func (x *choice) choose(s *scope, by *Node) *Type {
	for _, v := range x.variants {
		if v.values == nil || by != nil && slices.ContainsFunc(v.values, func(o operand) bool { return o.equals(s, by) }) {
			return v.typ
		}
	}
	return nil
}

func (x *choice) readBy(r *reader, n, by *Node) {
	if t := x.choose(&r.scope, by); t != nil {
		r.value(n, t)
		return
	}
	r.Fail("%s has the unknown value %d", x.member.text, by.Int(0))
	*n = absent
}

func (x *choice) parseBy(p *Parser, n, by *Node, y *yamldoc.Node, what string) {
	if t := x.choose(&p.scope, by); t != nil {
		p.Value(n, t, y, what)
		return
	}
	p.Fail(y, "%s has no type for this value of %s", what, x.member.text).WithHint("give %s a value that the table lists", x.member.text)
	*n = absent
}

func (x *choice) read(r *reader, n *Node) {
	by, _ := r.find(x.member)
	x.readBy(r, n, by)
}

func (x *choice) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	by, _ := p.find(x.member)
	x.parseBy(p, n, by, y, what)
}

func (*choice) write(w *writer, n *Node) { n.typ.write(w, n) }

// each is a list with a choice for each item of an earlier list.
type each struct{ choice }

func (x *each) read(r *reader, n *Node) {
	by, _ := r.find(x.member)
	if types := by.Items(); r.spend(int64(len(types))) {
		for i := range types {
			x.readBy(r, r.add(n, nil), &types[i])
		}
	}
}

func (x *each) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	by, _ := p.find(x.member)
	types, written := by.Items(), p.Items(y, what)
	if len(written) != len(types) {
		p.Fail(y, "%s has %d items", what, len(written)).WithHint("give %d, one for each of %s", len(types), x.member.text)
		return
	}
	for i := range types {
		x.parseBy(p, p.add(n, nil), &types[i], written[i], what)
	}
}

func (*each) write(w *writer, n *Node) {
	for i := range n.items {
		n.items[i].typ.write(w, &n.items[i])
	}
}

// tagged is a number and then a value of the type that it stands for. In YAML the look of the value gives the tag.
type tagged struct {
	tag      *integer
	variants []variant // with one number each
}

func (x *tagged) readTag(r *reader) *Type {
	tag := x.tag.get(r)
	for _, v := range x.variants {
		if v.values[0].number == tag {
			return v.typ
		}
	}
	r.Fail("a value has the unknown type %d", tag)
	return wordType
}

func (x *tagged) writeTag(w *writer, n *Node) *Type {
	for _, v := range x.variants {
		if v.typ == n.typ {
			x.tag.put(w, v.values[0].number)
		}
	}
	return n.typ
}

func (x *tagged) read(r *reader, n *Node)  { r.value(n, x.readTag(r)) }
func (x *tagged) write(w *writer, n *Node) { x.writeTag(w, n).write(w, n) }

func (x *tagged) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	if y == nil {
		y = &yamldoc.Node{Kind: yamldoc.Scalar, Line: 1}
	}
	best, bestFit := x.variants[0].typ, 0
	for _, v := range x.variants {
		if fit := v.typ.fit(y); fit > bestFit {
			best, bestFit = v.typ, fit
		}
	}
	if best.form == formText {
		p.checkTagged(y, what)
	}
	p.Value(n, best, y, what)
}

// fit says how well y looks like a value of t, from 0 for not at all.
func (t *Type) fit(y *yamldoc.Node) int {
	looks := formText
	switch {
	case y.Kind == yamldoc.List:
		looks = formList
	case y.Kind == yamldoc.Mapping:
		if x, ok := t.layout.(*record); ok && x.givenIn(y) {
			return 2
		}
		looks = max(t.form, formRecord)
	// Whatever starts like a number is one, so that a slip such as 5O is a fault and not text.
	case y.Style == 0 && (y.Value == "" || strings.Contains("+-.0123456789", y.Value[:1])):
		looks = formNumber
	case y.Style == 0 && t.form == formNumber:
		if _, ok := t.byWord[y.Value]; ok {
			return 2
		}
	}
	if looks == t.form {
		return 1
	}
	return 0
}

// optional is a value that does not start with a zero byte, or else that byte alone.
type optional struct{ item *Type }

var absent = Node{typ: wordType, number: -1, text: wordNone}

func (x optional) read(r *reader, n *Node) {
	if r.next(0) {
		r.Bytes(1)
		*n = absent
	} else {
		r.value(n, x.item)
	}
}

func (x optional) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	// A text that is this word needs no quotes, so it cannot also stand for nothing.
	if yamldoc.IsEmpty(y) || y.Style == 0 && y.Value == wordNone && x.item.form != formText {
		*n = absent
	} else {
		p.Value(n, x.item, y, what)
	}
}

func (x optional) write(w *writer, n *Node) {
	start := len(w.out)
	if n.typ == wordType {
		w.out = append(w.out, 0)
	} else if x.item.write(w, n); len(w.out) == start || w.out[start] == 0 {
		w.Fail(at(n), "%s starts with 0, which would mean that it is absent", describeKey(n)).WithHint("change its first value, or leave it out")
	}
}
