package shape

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"cachetool/internal/base/yamldoc"
)

// arities gives the number of arguments that follow each operator. Options follow those.
var arities = map[string]int{
	"list": 2, "columns": 2, "sparse": 2, "map": 3, "chars": 1, "mask": 1, "masked": 2, "optional": 1, "tagged": 2, "switch": 2, "each": 2,
}

var format1Operators = []string{"list", "columns", "map", "mask"}

// bracketed reads [OPERATOR, ARGUMENT..., OPTION...] or [TYPE, OPTION...].
func (l *Loader) bracketed(y *yamldoc.Node) *Type {
	if len(y.Content) > 0 {
		operator, rest := y.Content[0].Value, y.Content[1:]
		arity, ok := arities[operator]
		switch {
		case l.format == 1 && (len(rest) != arity || !slices.Contains(format1Operators, operator)):
		case !ok:
			return l.withOptions(l.anyType(y.Content[0]), rest)
		case len(rest) >= arity:
			return l.withOptions(l.operator(operator, rest), rest[arity:])
		}
	}
	hint := "write [list, COUNT, TYPE], [columns, COUNT, RECORD], [map, COUNT, KEY, TYPE] or [mask, TYPE]"
	if l.format > 1 {
		hint += ", or another form from docs/tables.md"
	}
	l.Fail(y, "unknown type").WithHint("%s", hint)
	return l.types["u8"]
}

func (l *Loader) operator(operator string, args []*yamldoc.Node) *Type {
	switch operator {
	case "list":
		return l.compound(&list{l.count(args[0]), l.Type(args[1])}, formList)
	case "columns":
		return l.compound(l.columns(l.count(args[0]), args[0], args[1]), formList)
	case "sparse":
		ids := count{number: l.integer(args[0], "the count").layout.(*integer)}
		return l.compound(&sparse{*l.columns(ids, args[0], args[1]), l.types["u32"]}, formMapping)
	case "chars":
		item := l.Type(args[0])
		if !item.optional {
			l.Mismatch(args[0], "the item", "a type with a default, as in [u8, default: 0]")
		}
		return l.compound(&chars{l.number(unsigned(8), character), item}, formMapping)
	case "map":
		key := l.integer(args[1], "the type of the keys")
		if key.notation == rgbColor {
			key = l.number(key.layout.(*integer), decimal)
		}
		return l.compound(&mapping{count: l.count(args[0]), key: key, item: l.Type(args[2])}, formMapping)
	case "mask":
		return l.compound(&mask{key: l.types["u8"], item: l.Type(args[0])}, formMapping)
	case "masked":
		return l.compound(&mask{l.watch(args[0], args[0].Value), l.types["u8"], l.Type(args[1])}, formMapping)
	case "optional":
		return &Type{layout: optional{l.Type(args[0])}, form: formChoice, format: l.format, optional: true, fallback: absent}
	case "switch":
		return l.compound(&choice{l.watch(args[0], args[0].Value), l.variants(args[1])}, formChoice)
	case "each":
		return l.compound(&each{choice{l.watch(args[0], args[0].Value), l.variants(args[1])}}, formList)
	}
	x := &tagged{l.integer(args[0], "the tag").layout.(*integer), l.variants(args[1])}
	if slices.ContainsFunc(x.variants, func(v variant) bool {
		return len(v.values) != 1 || v.values[0].name != nil || !x.tag.holds(v.values[0].number)
	}) {
		l.Mismatch(args[1], "the cases", "one tag for each, as in {0: i32, 1: text}")
	}
	return l.compound(x, formChoice)
}

func (l *Loader) columns(c count, size, row *yamldoc.Node) *columns {
	x := &columns{list: list{c, l.Type(row)}}
	members, ok := x.item.layout.(*record)
	if x.ended || x.rest || x.unit > 0 {
		l.Mismatch(size, "the count", "a count that is known before the items")
	} else if !ok || slices.ContainsFunc(members.steps, func(s step) bool { return s.member == nil || s.hidden || s.typ.width()%8 != 0 }) {
		l.Mismatch(row, "the record", "one member or more, with no conditions or bit fields, such as {from: u16, to: u16}")
	} else {
		x.members = members.steps
	}
	return x
}

func (l *Loader) variants(y *yamldoc.Node) (variants []variant) {
	for key, value := range l.Pairs(y, "the cases") {
		own := *l.Type(value) // a value's type tells which case it is
		v := variant{typ: &own}
		if key.Value != "else" {
			v.values = l.operands(key, strings.Fields(key.Value))
		}
		if variants = append(variants, v); own.form == formChoice {
			l.Fail(value, "a case cannot itself be a choice").WithHint("put it in a record")
		}
	}
	if variants == nil {
		l.Mismatch(y, "the cases", "one or more, as in {0: i32, 1: text}")
	}
	return variants
}

func (l *Loader) count(y *yamldoc.Node) count {
	_, isFixed := yamldoc.ParseInt(y.Value)
	switch {
	case y.Value == "until0":
		return count{ended: true}
	case l.format > 1 && len(y.Content) == 3 && y.Content[0].Value == "size":
		stored := l.integer(y.Content[1], "the size").layout.(*integer)
		return count{number: stored, unit: int(l.Int(y.Content[2], "the unit", 1, 8))}
	case l.format == 1 || y.Kind != yamldoc.Scalar || l.named(y.Value) != nil:
		return count{number: l.integer(y, "the count").layout.(*integer)}
	case y.Value == "until255":
		return count{ended: true, end: 255}
	case y.Value == "rest":
		return count{rest: true}
	case isFixed:
		return count{fixed: l.Int(y, "the count", 1, math.MaxUint16)}
	}
	member := y.Value
	if sign := strings.IndexAny(member, "+-"); sign > 0 {
		if fixed, ok := yamldoc.ParseInt(member[sign:]); ok && -maxValues < fixed && fixed < maxValues {
			return count{member: l.watch(y, member[:sign]), fixed: fixed}
		}
	}
	return count{member: l.watch(y, member)}
}

func (l *Loader) integer(y *yamldoc.Node, what string) *Type {
	t := l.Type(y)
	if t.form != formNumber {
		l.Mismatch(y, what, "a type of number, such as u8")
		return l.types["u8"]
	}
	return t
}

var (
	numberOptions = []string{"ref", "ref_by", "below", "packed_ref", "frame_of", "child", "offset", "none", "words", "hex"}
	allOptions    = append([]string{"default", "min", "max", "why", "repeats"}, numberOptions...)
)

// withOptions returns a copy of base that has the options too.
func (l *Loader) withOptions(base *Type, written []*yamldoc.Node) *Type {
	if len(written) == 0 {
		return base
	}
	t, options := *base, map[string]*yamldoc.Node{}
	for _, y := range written {
		for key, value := range l.Fields(y, "an option", allOptions...) {
			if t.form != formNumber && slices.Contains(numberOptions, key) {
				l.Fail(value, "%s is only for numbers", key).WithHint("move it to the type of the number, as in [list, u8, [u16, ref: model]]")
			}
			options[key] = value
		}
	}
	if t.form == formNumber {
		t.style = l.style(*t.style, t.layout.(*integer), options)
		if t.ref != "" || t.refBy != nil || t.packedRef != "" || t.frameOf != "" {
			t.traits |= hasRefs
		}
	}
	if options["min"] != nil || options["max"] != nil || options["why"] != nil {
		t.limits, t.traits = l.limits(t.limits, options), t.traits|hasLimits
	}
	if y := options["repeats"]; y != nil {
		l.repeats = l.Bool(y, "repeats")
	}
	if y := options["default"]; y != nil && l.Count() == 0 {
		t.optional, t.fallback = true, Node{}
		if t.form < formList {
			p := Parser{Reader: *l.Reader}
			p.Value(&t.fallback, &t, y, "the default")
			*l.Reader = p.Reader
		} else if y.Kind == yamldoc.Scalar || len(y.Content) > 0 || t.form == formChoice {
			l.Mismatch(y, "the default", "[] for a list or {} for a record or a map; a choice has none")
		}
	}
	return &t
}

func (l *Loader) limits(old *limits, options map[string]*yamldoc.Node) *limits {
	x := limits{min: math.MinInt64, max: math.MaxInt64}
	if old != nil {
		x = *old
	}
	if y := options["min"]; y != nil {
		x.min = l.Int(y, "min", math.MinInt64, math.MaxInt64)
	}
	if y := options["max"]; y != nil {
		x.max = l.Int(y, "max", x.min, math.MaxInt64)
	}
	if y := options["why"]; y != nil {
		x.why = l.Text(y, "why")
	}
	return &x
}

func (l *Loader) style(s style, stored *integer, options map[string]*yamldoc.Node) *style {
	for key, text := range map[string]*string{"ref": &s.ref, "packed_ref": &s.packedRef, "frame_of": &s.frameOf, "child": &s.child, "below": &s.below} {
		if y := options[key]; y != nil {
			*text = l.Text(y, key)
		}
	}
	for _, y := range []*yamldoc.Node{options["child"], options["below"]} {
		if y != nil {
			l.memberUses = append(l.memberUses, use{y, l.name(y.Value)})
		}
	}
	for member, cases := range l.Pairs(options["ref_by"], "ref_by") {
		l.memberUses = append(l.memberUses, use{member, l.name(member.Value)})
		for values, kind := range l.Pairs(cases, "the cases") {
			s.refBy = append(slices.Clip(s.refBy), refCase{member.Value, strings.Fields(values.Value), l.Text(kind, "the kind")})
		}
	}
	if y := options["offset"]; y != nil && stored.width == 64 {
		l.Fail(y, "an i64 cannot have an offset").WithHint("delete it")
	} else if y != nil {
		s.offset = l.Int(y, "offset", math.MinInt32, math.MaxInt32)
	}
	if y := options["hex"]; y != nil && l.Bool(y, "hex") {
		s.notation = hexadecimal
	}
	if options["words"] != nil || options["none"] != nil {
		l.addWords(&s, stored, options["words"], options["none"])
	}
	return &s
}

func (l *Loader) addWords(s *style, stored *integer, words, none *yamldoc.Node) {
	oldWords, oldNumbers := s.words, s.byWord
	if l.wordCount += len(oldNumbers); l.wordCount > maxValues {
		l.Fail(cmp.Or(words, none), "too many types add words to others").WithHint("name the type once, and use that name")
		return
	}
	s.words, s.byWord = map[int64]string{}, map[string]int64{}
	maps.Copy(s.words, oldWords)
	maps.Copy(s.byWord, oldNumbers)
	add := func(n int64, y *yamldoc.Node) {
		_, taken := s.byWord[y.Value]
		l.checkKey(y, taken)
		s.words[n], s.byWord[y.Value], l.words[y.Value] = y.Value, n, true
	}
	if words != nil && words.Kind == yamldoc.List {
		for i, word := range words.Content {
			add(int64(i), word)
		}
	} else {
		for number, word := range l.Pairs(words, "words") {
			add(l.Int(number, "the number", stored.low, stored.high), word)
		}
	}
	if none != nil {
		s.hasNone, s.none = true, l.Int(none, "none", stored.low, stored.high)
		s.words[s.none], s.byWord[wordNone] = wordNone, s.none
	}
}
