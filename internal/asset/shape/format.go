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

// shown is [Node.entries] for those that are written: not those that are hidden, nor defaults.
func (n *Node) shown(yield func(key, value *Node) bool) {
	items, step := n.items, n.step()
	if x, ok := n.typ.layout.(*list); ok {
		for x.padded() && len(items) > 0 && x.item.isDefault(&items[len(items)-1]) {
			items = items[:len(items)-1]
		}
	}
	byChar, _ := n.typ.layout.(*chars)
	for i := 0; i < len(items); i += step {
		value := &items[i+step-1]
		omitted := value.key != nil && (value.key.hidden || value.key.typ.isDefault(value)) || byChar != nil && byChar.item.isDefault(value)
		if !omitted && !yield(&items[i], value) {
			return
		}
	}
}

// isBlank reports whether nothing is written within a compound.
func (n *Node) isBlank() bool {
	for range n.shown {
		return false
	}
	return true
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
		return !n.isBlank()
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
	repeats := n.usedRepeats()
	for key, value := range n.shown {
		for column := 0; column < indent && !continued; column++ {
			out = append(out, ' ')
		}
		continued = false
		if n.typ.form == formList {
			if out = append(out, "- "...); value.spread(false) {
				out = value.appendBlock(out, indent+2, value.typ.form == formRecord, true)
			} else {
				out = append(value.appendFlow(out, true), '\n')
			}
			continue
		}
		out = append(key.appendKey(out, true), ':')
		spread := value.spread(top)
		if !spread {
			out = value.appendFlow(append(out, ' '), true)
		}
		if repeats != nil {
			if used := repeats[key.identity()]; used != nil && used != key {
				out = used.appendKey(append(out, overridden...), false)
			}
		}
		if out = append(out, '\n'); spread {
			out = value.appendBlock(out, indent+2, value.typ.form == formRecord, false)
		}
	}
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
func (n *Node) usedRepeats() map[identity]*Node {
	repeated := false
	for i := range n.items {
		repeated = repeated || n.items[i].repeat > 0
	}
	if n.typ.format == 1 || !repeated {
		return nil
	}
	x, isMap := n.typ.layout.(*mapping)
	used := map[identity]*Node{}
	for key := range n.entries {
		if isMap && (key.repeat == 0 || x.isArray()) || !isMap && !key.key.repeats {
			used[key.identity()] = key
		}
	}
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
	start := len(out)
	for key, value := range n.shown {
		if len(out) > start {
			out = append(out, ", "...)
		}
		if n.typ.form != formList {
			out = append(key.appendKey(out, labels), ": "...)
		}
		out = value.appendFlow(out, labels)
	}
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
	start, i := len(f.path), 0
	for key, value := range n.shown {
		f.path, i = n.appendPath(f.path[:start], i, key), i+1
		isRecord, top := value.typ.form == formRecord, top && n.typ.form == formRecord
		if spread := value.spread(top); spread || top && isRecord && !value.isBlank() {
			f.split(value, spread && isRecord)
		} else {
			f.add(value)
		}
	}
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
