package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"cachetool/internal/base/yamldoc"
)

// A yamlMerger merges a mapping by key, and so on down.
type yamlMerger struct {
	// sidecar is set if a mapping that is left out is an empty one, as a file's line is.
	sidecar bool
	// table is set if a value below the second level is a type, whose members do not stand alone.
	table bool
	// keep is for [Table]. path leads to the mapping, and ends in a slash.
	keep  func(path string) bool
	path  string
	depth int
}

// maxDepth bounds the work, as each level is parsed afresh.
const maxDepth = 8

// partners are keys that mean nothing apart from another.
var partners = map[string]string{"args": "script", "name_hash": "name", "last_key": "key"}

func (m yamlMerger) mapping(t texts) (pieces, bool) {
	f := form{read: readMapping, ordered: true, within: m.within}
	if m.keep != nil {
		f.keep = func(key string) bool { return m.keep(m.path + plainKey(key)) }
	}
	return f.merge(alignIndents(t))
}

// alignIndents lets lines of all three versions stand together.
func alignIndents(t texts) texts {
	indents := each(t, func(text string) int {
		for line := range strings.Lines(text) {
			if !isComment(line) {
				return indentOf(line)
			}
		}
		return -1
	})
	target, _ := pick(indents)
	if target < 0 {
		target = slices.Max(indents[:])
	}
	for side, indent := range indents {
		if indent >= 0 && indent != target {
			rows := splitLines(t[side])
			for i, line := range rows {
				if line != "\n" {
					rows[i] = strings.Repeat(" ", target) + line[min(indent, indentOf(line)):]
				}
			}
			t[side] = join(rows)
		}
	}
	return t
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// isComment is also true of a blank line.
func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line)+"#", "#") }

// parseMapping returns the keys and values of a block mapping in turn.
func parseMapping(text string) ([]*yaml.Node, bool) {
	root, err := yamldoc.Parse([]byte(text))
	if err != nil || root == nil {
		return nil, err == nil
	}
	// YAML counts these as line ends too.
	return root.Content, isBlock(root, yaml.MappingNode) && !strings.ContainsAny(text, "\r\u0085\u2028\u2029")
}

func isBlock(n *yaml.Node, kind yaml.Kind) bool { return n.Kind == kind && n.Style&yaml.FlowStyle == 0 }

func readMapping(text string) *list {
	pairs, ok := parseMapping(text)
	if !ok {
		return nil
	}
	l, rows, done := &list{}, splitLines(text), 0
	for ; len(pairs) > 0; pairs = pairs[2:] {
		key, value, start, end := pairs[0], pairs[1], pairs[0].Line-1, len(rows)
		if len(pairs) > 2 {
			end = min(end, pairs[2].Line-1)
		}
		if start < done || start >= end || key.Kind != yaml.ScalarNode {
			return nil
		}
		for end > start+1 && isComment(rows[end-1]) {
			end--
		}
		var meaning strings.Builder
		i := item{key: keyOf(key), node: value, code: strings.TrimSuffix(join(rows[start:end]), "\n")}
		if end == start+1 {
			i.code, i.comment = cutComment(i.code, cmp.Or(value.LineComment, key.LineComment))
		}
		stem, _, _ := strings.Cut(strings.TrimPrefix(i.key, "wide_"), "~")
		ok := writeMeaning(&meaning, value)
		i.value, i.groups = i.key+":"+meaning.String(), []string{cmp.Or(partners[stem], stem)}
		if l.foot, done = join(rows[done:start]), end; !ok || !l.add(i) {
			return nil
		}
	}
	l.foot = join(rows[done:])
	return l
}

// cutComment splits a line before the space that leads to the comment at its end.
func cutComment(line, comment string) (code, rest string) {
	code, found := strings.CutSuffix(strings.TrimRight(line, " \t"), strings.TrimSpace(comment))
	if !found {
		return line, ""
	}
	code = strings.TrimRight(code, " \t")
	return code, line[len(code):]
}

// keyOf gives a key one spelling, in which numbers sort by size.
func keyOf(n *yaml.Node) string {
	stem, repeat, repeated := strings.Cut(n.Value, "~")
	if utf8.RuneCountInString(n.Value) > 1 { // a font has both a and A
		stem = strings.ToLower(stem)
	}
	digits, _, _ := strings.Cut(stem[min(1, len(stem)):], "-") // a reference may have a label
	if id, ok := yamldoc.ParseInt(stem[:min(1, len(stem))] + digits); ok {
		stem = fmt.Sprintf("%s%020d", numberMark, id)
	}
	if repeated || stem == "" {
		return stem + "~" + repeat
	}
	return stem
}

const numberMark = "\x01"

func isNumber(key string) bool { return strings.HasPrefix(key, numberMark) }

func plainKey(key string) string {
	if id, err := strconv.Atoi(strings.TrimPrefix(key, numberMark)); err == nil {
		return strconv.Itoa(id)
	}
	return key
}

// writeMeaning reports false if a mapping has a key twice, other than a condition of a codec table.
func writeMeaning(out *strings.Builder, n *yaml.Node) bool {
	if out.WriteByte(byte(n.Kind)); n.Kind == yaml.ScalarNode && n.Style != 0 { // quotes make text of a number
		out.WriteByte('"')
	}
	out.WriteString(strconv.Itoa(len(n.Value)) + ":" + n.Value)
	var keys []string
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && child.Value != "else" && !strings.HasPrefix(child.Value, "if ") {
			keys = append(keys, keyOf(child))
		}
		if !writeMeaning(out, child) {
			return false
		}
	}
	out.WriteString(")")
	slices.Sort(keys)
	return len(slices.Compact(keys)) == len(keys)
}

// An entry is the code of one key, cut where the keys beneath it start.
type entry struct {
	value *yaml.Node
	// body has a line for each key, even if they were in braces on one line. The head is what comes before them.
	head, body string
	flow       bool
}

// readEntry returns a nil value if there is none.
func readEntry(i item) (e entry) {
	if e.value = i.node; e.value == nil {
		return e
	}
	var multiline bool
	if e.head, e.body, multiline = strings.Cut(i.code, "\n"); multiline {
		e.body += "\n"
		return e
	}
	line := []rune(i.code)
	if e.flow = e.value.Kind == yaml.MappingNode && strings.HasSuffix(i.code, "}") && e.value.Column <= len(line); !e.flow {
		return e
	}
	e.head = string(line[:e.value.Column-1])
	var body strings.Builder
	for at := 0; at < len(e.value.Content); at += 2 {
		end := len(line) - 1
		if at+2 < len(e.value.Content) {
			end = min(end, e.value.Content[at+2].Column-1)
		}
		body.WriteString(strings.TrimRight(string(line[min(end, e.value.Content[at].Column-1):end]), ", \t") + "\n")
	}
	e.body = body.String()
	return e
}

func (e entry) is(kind yaml.Kind) bool {
	return e.value != nil && (isBlock(e.value, kind) || e.flow && kind == yaml.MappingNode)
}

// isCollection reports whether a mapping is by id, as params is. Two sides can each start one, but not one record.
func (e entry) isCollection() bool {
	for i := 0; i < len(e.value.Content); i += 2 {
		if !isNumber(keyOf(e.value.Content[i])) {
			return false
		}
	}
	return true
}

func (m yamlMerger) within(v [3]item) (pieces, bool) {
	e := each(v, readEntry)
	all := func(kind yaml.Kind) bool { return e[base].is(kind) && e[ours].is(kind) && e[theirs].is(kind) }
	started := !v[base].exists() && e[ours].is(yaml.MappingNode) && e[theirs].is(yaml.MappingNode) &&
		(m.sidecar || !isNumber(v[ours].key) && e[ours].isCollection() && e[theirs].isCollection())
	switch {
	case m.depth >= maxDepth || m.table && m.depth > 0:
	case all(yaml.MappingNode) || started:
		m.path, m.depth = m.path+plainKey(v[ours].key)+"/", m.depth+1
		// Two new lines that conflict are of two files, so neither may take the other's key.
		if merged, ok := m.entries(e); ok && (merged.clean() || !started || !isNumber(v[ours].key)) {
			return merged, true
		}
	// Items have no keys, so if both sides add some, they may be the same ones.
	case all(yaml.SequenceNode) && m.keep == nil && min(len(e[ours].value.Content), len(e[theirs].value.Content)) <= len(e[base].value.Content):
		return byLine(each(v, item.text)), true
	}
	// A side that only added comments loses none.
	for side, other := range map[int]int{ours: theirs, theirs: ours} {
		if v[side].value == v[base].value && v[other].value != v[base].value && strings.Contains(v[side].code, "#") && !strings.Contains(v[other].code, "#") {
			var merged pieces
			merged.add(string(yamldoc.KeepComments([]byte(v[side].code+"\n"), []byte(v[other].code+"\n"))))
			return merged, true
		}
	}
	return nil, false
}

// entries merges the mappings beneath a key. They stay in braces only if both sides have them so.
func (m yamlMerger) entries(e [3]entry) (merged pieces, ok bool) {
	flow := e[ours].flow && e[theirs].flow
	head, agreed := pick(each(e, func(e entry) string { return strings.TrimRight(e.head, " ") }))
	if !agreed && strings.Contains(e[theirs].head, "#") {
		return nil, false
	}
	bodies := each(e, func(e entry) string {
		if e.flow && !flow && e.body != "" {
			indent := strings.Repeat(" ", indentOf(head)+2)
			return indent + strings.TrimSuffix(strings.ReplaceAll(e.body, "\n", "\n"+indent), indent)
		}
		return e.body
	})
	body, ok := m.mapping(bodies)
	if !flow {
		merged.add(head + "\n")
		return append(merged, body...), ok
	}
	// A conflict is a whole line, and each side of it has the changes that agree.
	var sides [2][]string
	for _, p := range body {
		for side, text := range []string{p.ours, p.theirs} {
			for line := range strings.Lines(text) {
				sides[side] = append(sides[side], strings.TrimSpace(line))
			}
		}
	}
	line := func(pairs []string) string { return head + " {" + strings.Join(pairs, ", ") + "}\n" }
	return pieces{{line(sides[0]), line(sides[1])}}, ok
}
