package shape

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
)

// shown returns the items that are written: not those that are hidden, nor defaults.
func (n *Node) shown() []Node {
	items := n.items
	switch x := n.typ.layout.(type) {
	case *list:
		for x.padded() && len(items) > 0 && x.item.isDefault(&items[len(items)-1]) {
			items = items[:len(items)-1]
		}
	case *chars:
		return x.shown(items)
	case *record:
		for i := range items {
			if items[i].omitted() {
				kept := slices.Clone(items[:i])
				for j := i + 1; j < len(items); j++ {
					if !items[j].omitted() {
						kept = append(kept, items[j])
					}
				}
				return kept
			}
		}
	}
	return items
}

func (n *Node) omitted() bool { return n.key.hidden || n.key.typ.isDefault(n) }

// entries yields each value of a compound, and the node that has its key: itself, unless n is a mapping.
func (n *Node) entries(items []Node, yield func(i int, key, value *Node)) {
	step := 1
	if n.typ.form == formMapping {
		step = 2
	}
	for i := 0; i < len(items); i += step {
		yield(i/step, &items[i], &items[i+step-1])
	}
}

// deeper reports whether compounds are nested more than so many deep in n.
func (n *Node) deeper(depth int) bool {
	if n.typ.form < formList || depth == 0 {
		return n.typ.form >= formList
	}
	for i := range n.items {
		if n.items[i].deeper(depth - 1) {
			return true
		}
	}
	return false
}

// spread reports whether a value is written an item to a line. top is set for the values of a document.
func (n *Node) spread(top bool) bool {
	t := n.typ
	switch {
	case t.form < formList:
		return false
	case top && t.form == formMapping, top && t.form == formList && n.deeper(1), t.format > 1 && n.deeper(2):
		return len(n.shown()) > 0
	}
	return false
}

func (n *Node) appendKey(out []byte, labels bool) []byte {
	if n.key != nil {
		out = append(out, n.key.text...)
	} else {
		out = n.appendNumber(out, labels && yamldoc.IsPlainTail(n.text))
	}
	if n.repeat > 0 {
		out = strconv.AppendInt(append(out, repeatMark...), int64(n.repeat)+1, 10)
	}
	return out
}

// AppendBlock appends a value as lines that are indented by so many spaces.
// An empty record gives no lines, so that a key can be added to its file.
func (n *Node) AppendBlock(out []byte, indent int) []byte {
	if n.typ.form < formList {
		return append(n.appendFlow(append(out, strings.Repeat(" ", indent)...), true), '\n')
	}
	return n.appendBlock(out, indent, true, false)
}

// appendBlock starts the first line where out ends, if continued is set.
func (n *Node) appendBlock(out []byte, indent int, top, continued bool) []byte {
	items := n.shown()
	repeats := n.usedRepeats(items)
	n.entries(items, func(i int, key, value *Node) {
		for column := 0; column < indent && (i > 0 || !continued); column++ {
			out = append(out, ' ')
		}
		if n.typ.form == formList {
			if out = append(out, "- "...); value.spread(false) {
				out = value.appendBlock(out, indent+2, value.typ.form == formRecord, true)
			} else {
				out = append(value.appendFlow(out, true), '\n')
			}
			return
		}
		out = append(key.appendKey(out, true), ':')
		spread := value.spread(top)
		if !spread {
			out = value.appendFlow(append(out, ' '), true)
		}
		if used := repeats[key.identity()]; used != nil && used != key {
			out = used.appendKey(append(out, overridden...), false)
		}
		if out = append(out, '\n'); spread {
			out = value.appendBlock(out, indent+2, value.typ.form == formRecord, false)
		}
	})
	return out
}

// overridden starts the comment on a key that the game ignores, because it is stored more than once.
const overridden = " # unused: the game takes "

var overriddenComment = regexp.MustCompile(overridden + `\S+`)

// KeepComments is the [asset.Family] function for documents that AppendBlock writes.
// It leaves out the comments that AppendBlock wrote, as it has written those again.
func KeepComments(_ string, old, fresh []byte) []byte {
	return yamldoc.KeepComments(Unmarked(lines.UTF8(old)), fresh)
}

// Unmarked returns text without the comments that AppendBlock wrote.
func Unmarked(text []byte) []byte { return overriddenComment.ReplaceAll(text, nil) }

type identity struct {
	*member
	number int64
}

func (n *Node) identity() identity {
	if n.key != nil {
		return identity{member: n.key}
	}
	return identity{number: n.number}
}

// usedRepeats returns, for each key that is repeated, the one that the game uses.
// A later opcode overwrites a field, as does a later key of an array, but clients search params and enums from the start.
func (n *Node) usedRepeats(items []Node) map[identity]*Node {
	if n.typ.format == 1 || !slices.ContainsFunc(items, func(item Node) bool { return item.repeat > 0 }) {
		return nil
	}
	x, isMap := n.typ.layout.(*mapping)
	used := map[identity]*Node{}
	n.entries(items, func(_ int, key, _ *Node) {
		if isMap && (key.repeat == 0 || x.isArray()) || !isMap && !key.key.repeats {
			used[key.identity()] = key
		}
	})
	return used
}

func (n *Node) appendFlow(out []byte, labels bool) []byte {
	brackets := "{}"
	switch n.typ.form {
	case formNumber:
		return n.appendNumber(out, labels)
	case formText:
		return append(out, yamldoc.Quote(n.text)...)
	case formWord:
		return append(out, n.text...)
	case formList:
		brackets = "[]"
	}
	out = append(out, brackets[0])
	n.entries(n.shown(), func(i int, key, value *Node) {
		if i > 0 {
			out = append(out, ", "...)
		}
		if n.typ.form != formList {
			out = append(key.appendKey(out, labels), ": "...)
		}
		out = value.appendFlow(out, labels)
	})
	return append(out, brackets[1])
}

// appendPath extends the path of n to that of its item i, whose key is in key.
func (n *Node) appendPath(path []byte, i int, key *Node) []byte {
	if n.typ.form == formList {
		return append(strconv.AppendInt(append(path, '['), int64(i), 10), ']')
	}
	if len(path) > 0 {
		path = append(path, '.')
	}
	return key.appendKey(path, false)
}

// AppendFields appends a field for each line that AppendBlock writes, and for each member of a record on such a line.
// Their keys start with path, which may be "".
func (n *Node) AppendFields(fields []asset.Field, path string) []asset.Field {
	f := flattener{fields: slices.Grow(fields, len(n.items))}
	if f.path = append(f.path, path...); n.typ.form < formList {
		f.add(n)
	} else {
		f.split(n, true)
	}
	return f.fields
}

type flattener struct {
	fields       []asset.Field
	path, buffer []byte
}

func (f *flattener) split(n *Node, top bool) {
	start := len(f.path)
	n.entries(n.shown(), func(i int, key, value *Node) {
		f.path = n.appendPath(f.path[:start], i, key)
		isRecord, top := value.typ.form == formRecord, top && n.typ.form == formRecord
		if spread := value.spread(top); spread || top && isRecord && len(value.shown()) > 0 {
			f.split(value, spread && isRecord)
		} else {
			f.add(value)
		}
	})
}

func (f *flattener) add(n *Node) {
	f.buffer = n.appendFlow(f.buffer[:0], false)
	f.fields = append(f.fields, asset.Field{Key: string(f.path), Value: string(f.buffer), Note: strings.Join(n.appendColors(nil), ", ")})
}

// appendColors appends the RGB of each game colour within n.
func (n *Node) appendColors(colors []string) []string {
	if n.typ.form == formNumber && n.typ.notation == hslColor && n.Text() == "" {
		return append(colors, RGBText(uint16(n.number)))
	}
	for i := range n.items {
		colors = n.items[i].appendColors(colors)
	}
	return colors
}
