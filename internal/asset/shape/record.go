package shape

import (
	"slices"
	"strings"

	"cachetool/internal/base/yamldoc"
)

// A record is named members, stored one after another.
type record struct {
	steps []step
	plain bool     // it has no conditions or hidden members
	keys  []string // of all that may be written, whatever the conditions
}

// A step is a member or, if that is nil, members that are stored only on a condition.
type step struct {
	*member
	condition
	then, otherwise *record
}

func (x *record) read(t *Type, r *reader) Node {
	start := len(r.stack)
	x.readSteps(r)
	return Node{typ: t, items: r.pop(start)}
}

func (x *record) readSteps(r *reader) {
	if x == nil || !r.spend(int64(len(x.steps))) {
		return
	}
	for i := range x.steps {
		switch s := &x.steps[i]; {
		case s.member != nil:
			n := r.value(s.typ)
			if s.hidden && s.typ.optional && !s.typ.isDefault(&n) {
				r.Fail("%s is %d, not %d", s.text, n.number, s.typ.fallback.number)
			}
			r.push(s.member, n, false)
		case s.more && len(r.Rest()) > s.beyond, s.holds(&r.scope):
			s.then.readSteps(r)
		default:
			s.otherwise.readSteps(r)
		}
	}
}

func (*record) write(_ *Type, w *writer, n *Node) {
	for i := range n.items {
		w.value(n.items[i].key.typ, &n.items[i])
	}
}

// given is the mapping that a record is being parsed from.
type given struct {
	*yamldoc.Node
	what    string
	used    []bool // by pair
	next    int    // the pair that is likely to be wanted next
	missing []string
}

// find returns the number of the first pair with this key, or -1.
func find(y *yamldoc.Node, key string) int {
	for i := 0; i < len(y.Content); i += 2 {
		if text := y.Content[i].Value; len(text) == len(key) && (text == key || strings.EqualFold(text, key)) {
			return i / 2
		}
	}
	return -1
}

func (g *given) find(key string) int {
	pair := g.next
	if pair >= len(g.used) || g.Content[2*pair].Value != key {
		pair = find(g.Node, key)
	}
	if pair >= 0 {
		g.next = pair + 1
	}
	return pair
}

// givenIn reports whether the mapping has any of the record's keys.
func (x *record) givenIn(y *yamldoc.Node) bool {
	return slices.ContainsFunc(x.keys, func(key string) bool { return find(y, key) >= 0 })
}

// asUnpacked reports whether y has every member in order, and nothing depends on them. Most records are such.
func (x *record) asUnpacked(y *yamldoc.Node) bool {
	if !x.plain || y == nil || y.Kind != yamldoc.Mapping || len(y.Content) != 2*len(x.steps) {
		return false
	}
	for i := range x.steps {
		if m := x.steps[i].member; m.watched || y.Content[2*i].Value != m.text {
			return false
		}
	}
	return true
}

// parseInto parses a mapping that is [record.asUnpacked], with no need of a scope.
func (x *record) parseInto(items []Node, t *Type, p *Parser, y *yamldoc.Node) Node {
	for i := range items {
		m := x.steps[i].member
		items[i] = p.Value(m.typ, y.Content[2*i+1], m.text)
		items[i].key = m
	}
	return Node{typ: t, line: lineOf(y), items: items}
}

func (x *record) parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node {
	if x.asUnpacked(y) {
		return x.parseInto(make([]Node, len(x.steps)), t, p, y)
	}
	if t.format > 1 && yamldoc.IsEmpty(y) {
		y = &yamldoc.Node{Kind: yamldoc.Mapping, Line: max(int(lineOf(y)), 1)}
	}
	if y == nil || y.Kind != yamldoc.Mapping {
		p.Mismatch(y, what, "{"+strings.Join(x.keys, ": ..., ")+": ...}")
		return Node{typ: t}
	}
	start, g := len(p.stack), given{Node: y, what: what, used: make([]bool, len(y.Content)/2)}
	faults := p.Count()
	x.parseSteps(p, &g)
	parsed := p.Count()
	if slices.Contains(g.used, false) {
		x.refuseUnused(p, &g, parsed == faults && g.missing == nil)
	}
	if g.missing != nil && p.Count() == parsed { // a misspelt member is not also missing
		p.Fail(y, "%s has no %s", what, g.missing[0]).WithHint("give %s", strings.Join(g.missing, ", "))
	}
	return Node{typ: t, line: lineOf(y), items: p.pop(start)}
}

func (x *record) parseSteps(p *Parser, g *given) {
	if x == nil || !p.spend(g.Node, len(x.steps)) {
		return
	}
	for i := range x.steps {
		s := &x.steps[i]
		if s.member == nil {
			s.parseGroup(p, g)
			continue
		}
		n := Node{typ: s.typ, line: int32(g.Line)}
		switch pair := g.find(s.text); {
		case pair >= 0 && !s.hidden:
			g.used[pair], n = true, p.Value(s.typ, g.Content[2*pair+1], s.text)
		case s.typ.optional:
			n = p.defaultOf(s.typ, g.Node, s.text)
		case !s.hidden:
			g.missing = append(g.missing, s.text)
		}
		p.push(s.member, n, s.hidden && !s.typ.optional)
	}
}

// parseGroup takes the members that the condition asks for. Where that is open, the members that are given settle it.
func (s *step) parseGroup(p *Parser, g *given) {
	open := s.open(&p.scope)
	taken := s.holds(&p.scope)
	if s.more || open {
		taken = s.then.givenIn(g.Node)
	}
	if !taken {
		s.otherwise.parseSteps(p, g)
	} else {
		if open {
			s.satisfy(&p.scope)
		}
		s.then.parseSteps(p, g)
	}
	if open && taken != s.holds(&p.scope) {
		p.Fail(g.Node, "%s cannot be stored as it is", g.what).WithHint("fill in %s, or leave out what is empty", strings.Join(s.then.keys, ", "))
	}
}

// refuseUnused blames conditions only if the members that they may have tested are sound.
func (x *record) refuseUnused(p *Parser, g *given, sound bool) {
	for pair, used := range g.used {
		switch key := g.Content[2*pair]; {
		case used || p.Full():
		case !slices.Contains(x.keys, strings.ToLower(key.Value)):
			p.unknown(key, x.keys)
		case g.used[find(g.Node, key.Value)]:
			p.Fail(key, "%s is given twice", key.Value).WithHint("keep one")
		case sound:
			p.Fail(key, "%s is not stored for %s", key.Value, g.what).
				WithHint("delete it: it is stored only %s", strings.Join(x.conditionsFor(&p.scope, strings.ToLower(key.Value)), ", or "))
		}
	}
}

// conditionsFor returns the ways to have a key stored, leaving out what already holds.
func (x *record) conditionsFor(now *scope, key string) (ways []string) {
	for _, s := range x.steps {
		for i, group := range []*record{s.then, s.otherwise} {
			if group == nil || !slices.Contains(group.keys, key) {
				continue
			}
			way, inner := []string{"if ", "unless "}[i]+s.source, group.conditionsFor(now, key)
			if inner != nil && s.holds(now) == (i == 0) {
				return inner
			} else if inner != nil {
				way += " and " + strings.Join(inner, " or ")
			}
			ways = append(ways, way)
		}
	}
	return ways
}

// defaultOf returns the value of a member that the mapping y leaves out.
func (p *Parser) defaultOf(t *Type, y *yamldoc.Node, what string) Node {
	if t.fallback.typ == nil {
		return p.Value(t, &yamldoc.Node{Kind: yamldoc.Scalar, Line: y.Line}, what)
	}
	n := t.fallback
	if n.line = lineOf(y); t.form != formChoice {
		n.typ = t
	}
	return n
}

// isDefault reports whether n, a value of t, may be left out.
func (t *Type) isDefault(n *Node) bool {
	switch {
	case !t.optional:
		return false
	case t.fallback.typ == nil:
		return n.typ.form >= formList && len(n.shown()) == 0
	}
	return n.typ.form == t.fallback.typ.form && n.number == t.fallback.number && (n.typ.form == formNumber || n.text == t.fallback.text)
}
