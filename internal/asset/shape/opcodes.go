package shape

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// opcodes is a config: members in any order, each after its opcode, and then a zero.
type opcodes struct {
	keys        []string
	byKey       map[string]*member
	byCode      [256][]*member // several where the opcode changed between builds
	padding     *member        // nil in format 1
	otherBuilds map[string]string
}

// PaddingKey is the member of a config that counts the zero bytes after its end.
const PaddingKey = "zero_padding"

const (
	maxOpcodes = 2048
	// maxTries bounds a search, which could otherwise take exponential time.
	maxTries = 256
)

// A search looks for a reading of a config that ends where the data does, among the shapes that its opcodes have had.
// A wrong shape can fit by chance, so it keeps the first of the readings that look the least odd.
type search struct {
	*opcodes
	*reader
	config  *Node
	tries   int
	found   bool
	best    []Node
	oddness int
	begin   packet.Reader
	end     packet.Reader // after the best reading, or else the one that got furthest
}

func (x *opcodes) read(r *reader, n *Node) {
	s := search{opcodes: x, reader: r, config: n, tries: maxTries, begin: r.Reader}
	r.reserve(n, min(len(r.Rest())/2, 16))
	s.follow()
	r.Reader, n.items = s.end, s.best
	n.numberRepeats()
}

func (s *search) follow() {
	for !s.Failed() {
		start := s.Offset()
		code := s.Uint(1)
		members := s.byCode[code]
		switch {
		case s.Failed():
			s.rewind(start)
			s.Fail("the opcode 0 that ends a config is missing")
		case code == 0:
			s.finish()
			return
		case len(members) == 0:
			s.rewind(start)
			s.Fail("opcode %d is not in the table", code)
		case len(s.config.items) == maxOpcodes:
			s.Fail("there are more than %d opcodes", maxOpcodes)
		case len(members) == 1:
			s.readMember(members[0], start)
		default:
			s.branch(members, start)
			return
		}
	}
	s.giveUp()
}

// rewind goes back to an offset, and forgets any failure.
func (s *search) rewind(offset int) {
	s.Reader, s.spare = s.begin, spare{}
	s.Bytes(offset - s.Offset())
}

func (s *search) branch(members []*member, start int) {
	depth, watched := len(s.config.items), len(s.watched)
	for _, m := range members {
		if s.found && s.oddness == 0 {
			return
		}
		s.rewind(start + 1)
		if s.config.items, s.watched = s.config.items[:depth], s.watched[:watched]; s.tries == 0 {
			s.Fail("its opcodes can be read in too many ways")
		} else {
			s.tries--
			s.readMember(m, start)
		}
		s.follow()
	}
}

func (s *search) readMember(m *member, start int) {
	n := s.add(s.config, m.typ)
	if m.typ.read(s.reader, n); m.typ.traits&hasText != 0 && !s.Failed() && s.padding != nil && n.holdsText(isStrayControl) {
		s.Fail("its text has control characters")
	}
	if s.Failed() {
		err, _ := errors.AsType[*packet.Error](s.Err())
		s.rewind(start)
		s.Fail("opcode %d (%s): %s", m.code, m.text, err.Problem)
	}
	s.bind(s.config, m, false)
}

func isStrayControl(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }

func (s *search) giveUp() {
	if !s.found && (!s.end.Failed() || s.Offset() > s.end.Offset()) {
		s.end = s.Reader
	}
}

func (s *search) finish() {
	if rest := s.Rest(); len(rest) > 0 && s.padding != nil && len(bytes.TrimLeft(rest, "\x00")) == 0 {
		s.add(s.config, s.padding.typ).number = int64(len(s.Bytes(len(rest))))
		s.bind(s.config, s.padding, false)
	}
	if s.End() != nil {
		s.giveUp()
		return
	}
	if s.tries == maxTries { // there was no choice
		s.found, s.best, s.end = true, s.config.items, s.Reader
		return
	}
	oddness, seen := 0, [256]bool{}
	for i := range s.config.items {
		field := &s.config.items[i]
		control := field.holdsText(unicode.IsControl) && (s.padding != nil || field.typ.form == formText)
		if seen[field.key.code] || control || field.key == s.padding {
			oddness++
		}
		seen[field.key.code] = true
	}
	if !s.found || oddness < s.oddness {
		s.found, s.best, s.oddness, s.end = true, slices.Clone(s.config.items), oddness, s.Reader
	}
}

func (x *opcodes) parse(p *Parser, n *Node, y *yamldoc.Node, what string) {
	var seen [256]bool
	repeats := false
	if y != nil {
		p.reserve(n, len(y.Content)/2)
	}
	for key, value := range p.Pairs(y, what) {
		m := x.byKey[key.Value]
		if m == nil {
			if m = x.lookUp(p, key); m == nil {
				continue
			}
		}
		repeats, seen[m.code] = repeats || seen[m.code], true
		item := p.add(n, m.typ)
		if p.Value(item, m.typ, value, m.text); m.typ.form == formWord && item.number == 0 {
			n.items = n.items[:len(n.items)-1]
			continue
		}
		if p.bind(n, m, false); x.padding != nil && item.holdsText(isStrayControl) {
			p.misread(value, "control-character", m.text, "%s holds a control character", m.text).WithHint("retype the text")
		}
	}
	if repeats {
		refuseRepeats(p, y, func(pair int) string { return bareKey(y.Content[2*pair]) })
		n.numberRepeats()
	}
}

func bareKey(key *yamldoc.Node) string {
	bare, _ := cutRepeat(strings.ToLower(key.Value))
	return bare
}

func (x *opcodes) lookUp(p *Parser, key *yamldoc.Node) *member {
	bare := bareKey(key)
	if m := x.byKey[bare]; m != nil {
		return m
	}
	if x.otherBuilds[bare] == "" && synonymAmong(slices.Values(x.keys), key) == "" {
		bare = synonymAmong(maps.Keys(x.otherBuilds), key)
	}
	if builds := x.otherBuilds[bare]; builds != "" {
		if bare != bareKey(key) {
			bare = fmt.Sprintf("%.60s (here called %s)", key.Value, bare)
		}
		p.Fail(key, "this tree's build does not read %s, which is for %s", bare, builds).
			WithHint("delete it, or move the tree to such a build with cachetool upgrade --build")
	} else {
		p.unknown(key, x.keys)
	}
	return nil
}

func (x *opcodes) write(w *writer, n *Node) {
	zeros := 1
	for i := range n.items {
		if item := &n.items[i]; item.key == x.padding {
			zeros = 1 + int(item.number)
		} else {
			w.out = append(w.out, item.key.code)
			item.key.typ.write(w, item)
		}
	}
	w.out = append(w.out, make([]byte, zeros)...)
}

// Opcodes returns the type of a config. otherBuilds, which may be nil, gives the builds that read keys which it lacks.
func (l *Loader) Opcodes(y, otherBuilds *yamldoc.Node) *Type {
	x := &opcodes{byKey: map[string]*member{}, otherBuilds: map[string]string{}}
	if l.format > 1 {
		x.padding = &member{name: l.name(PaddingKey), typ: l.number(&integer{high: maxBytes}, decimal)}
		x.byKey[PaddingKey] = x.padding
	}
	for key, builds := range l.Pairs(otherBuilds, "other_builds") {
		x.otherBuilds[key.Value] = l.Text(builds, "the builds")
	}
	for number, shapes := range l.Pairs(y, "opcodes") {
		faults := l.Count()
		code := byte(l.Int(number, "an opcode", 1, 255))
		if x.byCode[code] != nil && l.Count() == faults {
			l.Fail(number, "opcode %d is given twice", code).WithHint("put all its keys under one number")
		}
		for key, shape := range l.Pairs(shapes, fmt.Sprint("opcode ", code)) {
			m := &member{name: l.key(key, x.byKey[key.Value] != nil), code: code, typ: wordType}
			if shape.Value != "flag" {
				l.repeats = false
				m.typ = l.Type(shape)
				// Clients add to the params that they have, but make an enum's entries afresh.
				entries, _ := m.typ.layout.(*mapping)
				m.repeats = l.repeats || entries != nil && entries.params != nil
			}
			if m.hidden || m.typ.optional {
				m.typ = l.required(key, m)
			}
			x.keys, x.byKey[m.text], x.byCode[code] = append(x.keys, m.text), m, append(x.byCode[code], m)
		}
	}
	return &Type{layout: x, form: formRecord, format: l.format, summary: l.within}
}

// required returns an opcode's type without its default: an opcode that is stored is always written.
func (l *Loader) required(key *yamldoc.Node, m *member) *Type {
	if m.hidden {
		l.Fail(key, "an opcode cannot be hidden").WithHint("drop the _ from its key")
	}
	t := *m.typ
	t.optional = false
	return &t
}
