package shape

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/yamldoc"
)

// Convert reads a document that was written for another build's table. Tables use one key for one meaning, so it takes
// the keys that this table has too, and returns the fields that it has dropped. A reference to a kind that lacks
// accepts is dropped as well. Ids need not fit until the value is encoded, so that they can be renumbered first.
func (k *Kind) Convert(text []byte, lacks func(kind string) bool) (_ *Document, dropped []string, err error) {
	c, d := converter{lacks: lacks}, k.newDocument(nil)
	_, err = Parse(&d.arena, text, k.root.format, func(p *Parser, y *yamldoc.Node) {
		if y != nil {
			c.fit(k.root, y, "")
		}
		p.Value(&d.Root, k.root, y, "the file")
	})
	if err != nil {
		return nil, nil, err
	}
	d.Root.Refs("", func(_ string, ref *asset.Ref) bool {
		if id, err := strconv.ParseUint(strings.TrimPrefix(ref.Label, wideMark), 10, 32); err == nil && strings.HasPrefix(ref.Label, wideMark) {
			ref.ID = uint32(id)
		}
		ref.Label = ""
		return true
	})
	return d, c.dropped, nil
}

// HasKey reports whether the kind is a config with this key.
func (k *Kind) HasKey(key string) bool {
	x, ok := k.root.layout.(*opcodes)
	return ok && x.byKey[key] != nil
}

// wideMark starts a label that carries an id, which is too large for its type, through the parser.
const wideMark = "#"

type converter struct {
	lacks   func(kind string) bool
	dropped []string
}

func (c *converter) drop(field string) {
	if !slices.Contains(c.dropped, field) {
		c.dropped = append(c.dropped, field)
	}
}

func scalar(text string) *yamldoc.Node { return &yamldoc.Node{Kind: yamldoc.Scalar, Value: text} }

func isNothing(y *yamldoc.Node) bool {
	return y.Value == wordNone || y.Value == "-1"
}

// fit changes y to suit t, and reports whether it could. What it does not know, it leaves for the parser to judge.
func (c *converter) fit(t *Type, y *yamldoc.Node, path string) bool {
	switch x := t.layout.(type) {
	case *opcodes:
		c.fitOpcodes(x, y)
	case *record:
		return c.fitRecord(x, y, path)
	case *list:
		return c.fitList(t, x, y, path)
	case *columns:
		return c.fitList(t, &x.list, y, path)
	case *mapping:
		return x.key.ref == "" || !c.lacks(x.key.ref)
	case *integer:
		return c.fitNumber(t, x, y)
	}
	return true
}

// otherKeys are the keys that can stand in for one that a table lacks.
func otherKeys(key string) []string {
	return []string{key, strings.TrimPrefix(key, "wide_"), "wide_" + key, strings.TrimSuffix(key, "_with_default")}
}

func (c *converter) fitOpcodes(x *opcodes, y *yamldoc.Node) {
	var kept []*yamldoc.Node
	for pair := range slices.Chunk(y.Content, 2) {
		key, suffix := cutRepeat(pair[0].Value)
		keys, before := otherKeys(key), len(c.dropped)
		i := slices.IndexFunc(keys, func(key string) bool { return x.byKey[key] != nil })
		if i < 0 || !c.fit(x.byKey[keys[i]].typ, pair[1], key) {
			if c.dropped = c.dropped[:before]; !isNothing(pair[1]) {
				c.drop(key)
			}
			continue
		}
		if pair[0].Value = keys[i]; suffix != "" || find(&yamldoc.Node{Content: kept}, keys[i]) >= 0 {
			pair[0].Value += repeatMark + strconv.Itoa(len(kept))
		}
		kept = append(kept, pair...)
	}
	y.Content = kept
}

func (c *converter) fitRecord(x *record, y *yamldoc.Node, path string) bool {
	if y.Kind != yamldoc.Mapping && !yamldoc.IsEmpty(y) {
		return false
	}
	var kept []*yamldoc.Node
	for pair := range slices.Chunk(y.Content, 2) {
		field := strings.TrimPrefix(path+"."+pair[0].Value, ".")
		switch m := x.member(pair[0].Value); {
		case m != nil && c.fit(m.typ, pair[1], field):
			kept = append(kept, pair...)
		case isNothing(pair[1]), m == nil && pair[1].Value == "0":
		case m != nil && path != "":
			return false
		default:
			c.drop(field)
		}
	}
	y.Kind, y.Content = yamldoc.Mapping, kept
	return x.fill(y)
}

// member returns the first member with a key, whatever the conditions.
func (x *record) member(key string) *member {
	for i := 0; x != nil && i < len(x.steps); i++ {
		s := &x.steps[i]
		for _, m := range []*member{s.member, s.then.member(key), s.otherwise.member(key)} {
			if m != nil && m.text == key {
				return m
			}
		}
	}
	return nil
}

// fill gives the numbers that y lacks the value that does nothing, and reports whether they all have one.
func (x *record) fill(y *yamldoc.Node) bool {
	for _, s := range x.steps {
		switch {
		case s.member == nil:
			if s.then != nil && s.otherwise == nil && s.then.givenIn(y) && !s.then.fill(y) {
				return false
			}
		case s.hidden || s.typ.optional || find(y, s.text) >= 0:
		case s.typ.form != formNumber:
			return false
		default:
			neutral := "0"
			if number, ok := s.typ.layout.(*integer); ok && s.typ.ref != "" {
				if _, _, ok = number.parseScalar(s.typ, "-1"); !ok {
					return false
				}
				neutral = "-1"
			}
			y.Content = append(slices.Clip(y.Content), scalar(s.text), scalar(neutral))
		}
	}
	return true
}

func (c *converter) fitList(t *Type, x *list, y *yamldoc.Node, path string) bool {
	if y.Kind != yamldoc.List {
		return yamldoc.IsEmpty(y)
	}
	var kept []*yamldoc.Node
	for _, item := range y.Content {
		if c.fit(x.item, item, path) {
			kept = append(kept, item)
		} else if !isNothing(item) {
			return false
		}
	}
	most := int64(len(kept))
	if t.limits != nil {
		most = min(most, t.limits.max)
	}
	if x.number != nil && x.unit == 0 {
		most = min(most, x.number.high)
	}
	if y.Content = kept[:most]; most < int64(len(kept)) {
		c.drop(fmt.Sprintf("%s after the first %d", path, most))
	}
	return true
}

func (c *converter) fitNumber(t *Type, x *integer, y *yamldoc.Node) bool {
	if y.Kind != yamldoc.Scalar {
		return false
	} else if y.Value == wordNone && t.ref != "" {
		y.Value = "-1"
	}
	stored, _, ok := x.parseScalar(t, y.Value)
	number, _, _ := strings.Cut(y.Value, "-")
	if _, isID := yamldoc.ParseInt(number); isID && t.ref != "" {
		if !ok {
			y.Value = "1-" + wideMark + number
		}
		return !c.lacks(t.ref)
	}
	n := Node{typ: t, number: stored}
	return ok && (t.limits == nil || t.limits.check(&walker{}, &n) == nil) || t.notation == character
}
