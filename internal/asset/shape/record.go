package shape

import (
	"slices"
	"strings"

	"cachetool/internal/base/yamldoc"
)

// A record is named members, stored one after another.
type record struct {
	steps []step
	keys  []string // of all that may be written, whatever the conditions
}

// A step is a member or, if that is nil, members that are stored only on a condition.
type step struct {
	*member
	condition
	then, otherwise *record
}

func (x *record) read(r *reader, n *Node) {
	outer := len(r.watched)
	x.readSteps(r, n)
	r.watched = r.watched[:outer]
}

func (x *record) readSteps(r *reader, n *Node) {
	if x == nil || !r.spend(int64(len(x.steps))) {
		return
	}
	r.reserve(n, len(x.steps))
	for i := range x.steps {
		switch s := &x.steps[i]; {
		case s.member != nil:
			item := r.add(n, s.typ)
			if s.typ.read(r, item); s.hidden && s.typ.optional && !s.typ.isDefault(item) {
				r.Fail("%s is %d, not %d", s.text, item.number, s.typ.fallback.number)
			}
			r.bind(n, s.member, false)
		case s.more && len(r.Rest()) > s.beyond, s.holds(&r.scope):
			s.then.readSteps(r, n)
		default:
			s.otherwise.readSteps(r, n)
		}
	}
}

func (*record) write(w *writer, n *Node) {
	for i := range n.items {
		n.items[i].key.typ.write(w, &n.items[i])
	}
}

// given is the mapping that a record is being parsed from.
type given struct {
	*yamldoc.Node
	record  *Node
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

func (x *record) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	if empty := n.typ.format > 1 && yamldoc.IsEmpty(y); empty && n.line == 0 {
		y, n.line = &yamldoc.Node{Line: 1}, 1
	} else if !empty && (y == nil || y.Kind != yamldoc.Mapping) {
		p.Mismatch(y, what, "{"+strings.Join(x.keys, ": ..., ")+": ...}")
		return
	}
	outer, outerPairs := len(p.watched), len(p.used)
	p.used = append(p.used, make([]bool, len(y.Content)/2)...)
	g := given{Node: y, record: n, what: what, used: p.used[outerPairs:]}
	faults := p.Count()
	x.parseSteps(p, &g)
	parsed := p.Count()
	if slices.Contains(g.used, false) {
		x.refuseUnused(p, &g, parsed == faults && g.missing == nil)
	}
	if g.missing != nil && p.Count() == parsed { // a misspelt member is not also missing
		p.Fail(y, "%s has no %s", what, g.missing[0]).WithHint("give %s", strings.Join(g.missing, ", "))
	}
	p.watched, p.used = p.watched[:outer], p.used[:outerPairs]
}

func (x *record) parseSteps(p *Parser, g *given) {
	if x == nil || !p.spend(g.Node, len(x.steps)) {
		return
	}
	p.reserve(g.record, len(x.steps))
	for i := range x.steps {
		s := &x.steps[i]
		if s.member == nil {
			s.parseGroup(p, g)
			continue
		}
		item := p.add(g.record, s.typ)
		item.line = int32(g.Line)
		switch pair := g.find(s.text); {
		case pair >= 0 && !s.hidden:
			g.used[pair] = true
			p.Value(item, s.typ, g.Content[2*pair+1], s.text)
		case s.typ.optional:
			p.setDefault(item, g.Line, s.text)
		case !s.hidden:
			g.missing = append(g.missing, s.text)
		}
		p.bind(g.record, s.member, s.hidden && !s.typ.optional)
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

// setDefault fills in a value that is left out of the compound on a line.
func (p *Parser) setDefault(n *Node, line int, what string) {
	t := n.typ
	if t.fallback.typ == nil {
		p.blank.Kind, p.blank.Line = yamldoc.Scalar, line
		p.Value(n, t, &p.blank, what)
		return
	}
	if n.number, n.text, n.line = t.fallback.number, t.fallback.text, int32(line); t.form == formChoice {
		n.typ = t.fallback.typ
	}
}

// isDefault reports whether n, a value of t, may be left out.
func (t *Type) isDefault(n *Node) bool {
	switch {
	case !t.optional:
		return false
	case t.fallback.typ == nil:
		return n.typ.form >= formList && n.isBlank()
	}
	return n.typ.form == t.fallback.typ.form && n.number == t.fallback.number && (n.typ.form == formNumber || n.text == t.fallback.text)
}
