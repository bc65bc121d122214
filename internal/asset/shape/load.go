package shape

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cachetool/internal/asset"
	"cachetool/internal/base/yamldoc"
)

// TypesKey is the key under which a table names its own types. A family that uses a Loader lists it in its Keys.
const TypesKey = "types"

// A Loader reads the types of one table. After a fault, which it records in the Reader, its types must not be used.
type Loader struct {
	*yamldoc.Reader
	format      int
	types       map[string]*Type
	names       map[string]*name
	words       map[string]bool
	memberUses  []use
	operandUses []use
	within      summary // of the types within the one being read
	records     int     // that are being read
	wordCount   int
	repeats     bool // the option was given since this was cleared
}

type use struct {
	y *yamldoc.Node
	*name
}

// NewLoader returns a Loader that knows the built-in types, and the table's own. Call [Loader.Finish] last.
func NewLoader(r *yamldoc.Reader, table asset.Table) *Loader {
	l := &Loader{Reader: r, format: table.Format, names: map[string]*name{}, words: map[string]bool{"true": true, "false": true, wordNone: true}}
	l.addBuiltIn()
	if y := table.Keys[TypesKey]; y != nil && l.format == 1 {
		l.Fail(y, "a table of format 1 cannot name types").WithHint("write format: 2")
	}
	for key, y := range l.Pairs(table.Keys[TypesKey], TypesKey) {
		_, isOperator := arities[key.Value]
		l.checkKey(key, isOperator || l.named(key.Value) != nil)
		l.types[key.Value] = l.anyType(y)
	}
	return l
}

func (l *Loader) number(stored *integer, n notation) *Type {
	return &Type{layout: stored, form: formNumber, format: l.format, style: &style{notation: n}}
}

func (l *Loader) text(x text) *Type {
	return &Type{layout: x, form: formText, format: l.format, summary: summary{traits: hasText}}
}

func (l *Loader) addBuiltIn() {
	l.types = map[string]*Type{
		"rgb":  l.number(unsigned(24), rgbColor),
		"text": l.text(text{}),
		"char": l.text(text{char: true}),
	}
	integers := map[string]*integer{
		"u8": unsigned(8), "u16": unsigned(16), "u24": unsigned(24), "u32": unsigned(32),
		"i8": signed(8), "i16": signed(16), "i32": signed(32), "i64": signed(64),
		"u8+1": unsigned(8).plus(1), "smart": smart(), "smart-1": smart().plus(-1), "bigsmart": bigSmart(), "id16": id16(),
	}
	paramKey, paramValue := l.number(unsigned(24), decimal), l.number(signed(32), decimal)
	if l.format > 1 {
		paramKey.ref, paramKey.traits = "param", hasRefs
		paramValue.isParam, paramValue.traits = true, hasRefs
		integers["signed_smart"], integers["varint"], integers["zeros"] = signedSmart(), varint(), zeros()
		l.types["hsl"], l.types["rgb32"] = l.number(unsigned(16), hslColor), l.number(unsigned(32), rgbColor)
		l.types["text0"] = l.text(text{leadingZero: true})
		for name, width := range map[string]int{"bool": 8, "bit": 1} {
			t := l.number(unsigned(width), decimal)
			t.words, t.byWord = map[int64]string{0: "false", 1: "true"}, map[string]int64{"false": 0, "true": 1, "no": 0, "yes": 1}
			l.types[name] = t
		}
	}
	for name, stored := range integers {
		l.types[name] = l.number(stored, decimal)
	}
	long := &record{keys: []string{"long"}, steps: []step{{member: &member{name: &name{text: "long"}, typ: l.types["i64"]}}}}
	param := &tagged{tag: integers["u8"]}
	for tag, t := range []*Type{paramValue, l.types["text"], l.compound(long, formRecord)} {
		param.variants = append(param.variants, variant{[]operand{{number: int64(tag)}}, t})
	}
	l.types["params"] = l.compound(&mapping{count{number: integers["u8"]}, paramKey, l.compound(param, formChoice), param}, formMapping)
	l.types["params"].traits = paramKey.traits | hasText
}

func (l *Loader) compound(x layout, f form) *Type { return &Type{layout: x, form: f, format: l.format} }

var sizedInteger = regexp.MustCompile(`^[ui]([1-9]|[12][0-9]|3[01])$`)

// named returns the type with a name, or nil.
func (l *Loader) named(name string) *Type {
	if t := l.types[name]; t != nil || l.format == 1 || !sizedInteger.MatchString(name) {
		return t
	}
	width, _ := strconv.Atoi(name[1:])
	if name[0] == 'i' {
		return l.number(signed(width), decimal)
	}
	return l.number(unsigned(width), decimal)
}

// Finish records the faults that show only when every type has been read.
func (l *Loader) Finish() {
	for _, u := range l.memberUses {
		if !u.defined {
			l.Fail(u.y, "no member is called %.60s", u.text).WithHint("name a member that is stored earlier")
		}
	}
	for _, u := range l.operandUses {
		if !u.defined && !l.words[u.text] && utf8.RuneCountInString(u.text) > 1 {
			l.Fail(u.y, "%.60s is not a word of any type", u.text).WithHint("write a number, a word, one character or a member")
		}
	}
}

func (l *Loader) name(text string) *name {
	if l.names[text] == nil {
		l.names[text] = &name{text: text, hidden: strings.HasPrefix(text, "_")}
	}
	return l.names[text]
}

// watch returns the name of a member that a type depends on.
func (l *Loader) watch(y *yamldoc.Node, text string) *name {
	n := l.name(text)
	n.watched, l.memberUses = true, append(l.memberUses, use{y, n})
	return n
}

func (l *Loader) checkKey(y *yamldoc.Node, taken bool) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	key := y.Value
	if l.format > 1 {
		key = strings.TrimPrefix(key, "_")
	}
	switch {
	case strings.IndexAny(key, letters) != 0 || strings.Trim(key, letters+"0123456789_") != "":
		l.Mismatch(y, "a key", "a lower-case letter, then lower-case letters, digits or _")
	case taken:
		l.Fail(y, "the key %s is given twice", y.Value).WithHint("rename one")
	}
}

func (l *Loader) key(y *yamldoc.Node, taken bool) *name {
	l.checkKey(y, taken)
	n := l.name(y.Value)
	n.defined = true
	return n
}

// Type reads a type that takes whole bytes.
func (l *Loader) Type(y *yamldoc.Node) *Type {
	t := l.anyType(y)
	if t.width()%8 != 0 {
		l.Fail(y, "a bit field stands alone").WithHint("put it in a record, beside others that fill its bytes")
	}
	return t
}

// width returns the bits of a type that can be a bit field, or 0.
func (t *Type) width() int {
	if stored, ok := t.layout.(*integer); ok {
		return stored.width
	}
	return 0
}

// maxDepth bounds the work for a table whose types are each built on the last.
const maxDepth = 32

func (l *Loader) anyType(y *yamldoc.Node) *Type {
	outer := l.within
	l.within = summary{}
	t := l.uncheckedType(y)
	if l.within.depth >= maxDepth && l.format > 1 {
		l.Fail(y, "types are nested more than %d deep", maxDepth).WithHint("simplify the table")
		t = l.types["u8"]
	} else if y != nil && y.Kind != yamldoc.Scalar {
		own := *t
		own.summary, t = summary{l.within.depth + 1, t.traits | l.within.traits}, &own
	}
	l.within = summary{max(outer.depth, t.depth), outer.traits | t.traits}
	return t
}

func (l *Loader) uncheckedType(y *yamldoc.Node) *Type {
	switch {
	case y != nil && y.Kind == yamldoc.Mapping:
		return l.compound(l.record(y, map[string]bool{}), formRecord)
	case y != nil && y.Kind == yamldoc.List:
		return l.bracketed(y)
	case y != nil && l.named(y.Value) != nil:
		return l.named(y.Value)
	}
	if !l.Full() {
		l.Mismatch(y, "the type", "one of "+strings.Join(slices.Sorted(maps.Keys(l.types)), ", ")+", or flag for a whole opcode")
	}
	return l.types["u8"]
}

// group reads the members beneath a condition, which may be given as the name of a record.
func (l *Loader) group(y *yamldoc.Node, taken map[string]bool) *record {
	if t := l.types[y.Value]; t != nil && t.form == formRecord {
		x := t.layout.(*record)
		if i := slices.IndexFunc(x.keys, func(key string) bool { return taken[key] }); i >= 0 {
			l.Fail(y, "the key %s is given twice", x.keys[i]).WithHint("rename one")
		}
		if t.traits&hasNamedGroup != 0 { // each level could double the conditions
			l.Fail(y, "%s itself has the name of a record beneath a condition", y.Value).WithHint("write out the members of one of them")
			return &record{}
		}
		l.within = summary{max(l.within.depth, t.depth), l.within.traits | t.traits | hasNamedGroup}
		return x
	}
	return l.record(y, taken)
}

// record reads members. taken holds the keys that are sure to be stored before them.
func (l *Loader) record(y *yamldoc.Node, taken map[string]bool) *record {
	x, listed, spareBits := &record{}, map[string]bool{}, 0
	if y.Kind != yamldoc.Mapping || len(y.Content) == 0 {
		l.Mismatch(y, "the record", "one member or more, such as {from: u16, to: u16}")
		return x
	}
	if l.records++; l.records > maxDepth && l.format > 1 {
		l.Fail(y, "records and conditions are nested more than %d deep", maxDepth).WithHint("simplify the table")
		y = nil
	}
	defer func() { l.records-- }()
	list := func(keys ...string) {
		for _, key := range keys {
			if !listed[key] {
				listed[key], x.keys = true, append(x.keys, key)
			}
		}
	}
	for key, value := range l.Pairs(y, "the record") {
		source, conditional := strings.CutPrefix(key.Value, "if ")
		last, width := len(x.steps)-1, 0
		switch {
		case l.format > 1 && conditional:
			x.steps = append(x.steps, step{condition: l.condition(key, source), then: l.group(value, taken)})
			list(x.steps[last+1].then.keys...)
		case l.format > 1 && key.Value == "else":
			if last < 0 || x.steps[last].then == nil || x.steps[last].otherwise != nil {
				l.Fail(key, "else does not follow an if").WithHint("move it, or give the member another key")
				continue
			}
			x.steps[last].otherwise = l.group(value, taken)
			list(x.steps[last].otherwise.keys...)
		default:
			m := &member{name: l.key(key, taken[key.Value]), typ: l.anyType(value)}
			x.steps, taken[m.text], width = append(x.steps, step{member: m}), true, m.typ.width()
			if !m.hidden {
				list(m.text)
			} else if m.typ.form != formNumber {
				l.Fail(key, "%s is hidden, and is not a number", m.text).WithHint("drop the _ from its key")
			}
		}
		if spareBits != 0 && (width == 0 || width > 32) {
			break
		}
		spareBits = (spareBits + width) % 8
	}
	if spareBits != 0 {
		l.Fail(y, "bit fields leave %d bits of a byte unused", 8-spareBits).WithHint("add a member of type u%d after them", 8-spareBits)
	}
	for _, s := range x.steps {
		if s.member != nil {
			delete(taken, s.text)
		}
	}
	return x
}
