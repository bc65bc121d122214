package yamldoc

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"
)

// Merge brings the changes between base and theirs into mine, key by key, at the top and one level beneath it.
// Where both changed a key, mine stays, as it does for the paths that keep accepts, such as "opcodes/249".
// Text that is not a mapping with a line for each key stays as it is.
func Merge(base, mine, theirs []byte, keep func(path string) bool) []byte {
	b, m, t := newDocument(base), newDocument(mine), newDocument(theirs)
	if b.entries == nil || m.entries == nil || t.entries == nil {
		return mine
	}
	merged := mergeEntries("", b, m, t, keep) + t.foot
	if m.foot != b.foot {
		merged += m.foot
	}
	if merged == m.text+m.foot {
		return mine
	}
	return []byte(merged)
}

// An entry is a key with its value and the comments above it, or a whole document.
type entry struct {
	key   string
	value *Node
	// text is head, and then the text of each of the entries. foot is the comments that end a document.
	text, head, foot string
	entries          []entry
}

func newDocument(source []byte) entry {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(source))
	text = strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n") + "\n"
	root, err := Parse([]byte(text))
	if err != nil || root == nil {
		return entry{}
	}
	lines := slices.Collect(strings.Lines(text))
	end := startOfComments(lines, len(lines))
	e := newEntry("", root, lines, 0, end, 2)
	e.foot = strings.Join(lines[end:], "")
	return e
}

func startOfComments(lines []string, end int) int {
	for end > 0 && strings.HasPrefix(strings.TrimSpace(lines[end-1])+"#", "#") {
		end--
	}
	return end
}

func newEntry(key string, value *Node, lines []string, start, end, depth int) entry {
	e := entry{key: strings.ToLower(key), value: value, text: strings.Join(lines[start:end], "")}
	if id, ok := ParseInt(key); ok {
		e.key = strconv.FormatInt(id, 10)
	}
	if depth == 0 || value.Kind != yaml.MappingNode || value.Style&yaml.FlowStyle != 0 {
		return e
	}
	e.entries = make([]entry, len(value.Content)/2)
	for i := len(e.entries) - 1; i >= 0; i-- {
		key := value.Content[2*i]
		first := min(max(start, startOfComments(lines, min(key.Line-1, end))), end)
		e.entries[i], end = newEntry(key.Value, value.Content[2*i+1], lines, first, end, depth-1), first
	}
	e.head = strings.Join(lines[start:end], "")
	return e
}

func (e entry) index(key string) int {
	return slices.IndexFunc(e.entries, func(child entry) bool { return child.key == key })
}

// child returns an entry, indented to line up with those of another. It is empty if there is none.
func (e entry) child(key string, like entry) entry {
	i := e.index(key)
	if i < 0 {
		return entry{}
	}
	child := e.entries[i]
	if from, to := strings.Repeat(" ", e.value.Column-1), strings.Repeat(" ", like.value.Column-1); from != to {
		var text strings.Builder
		for line := range strings.Lines(child.text) {
			text.WriteString(to + strings.TrimPrefix(line, from))
		}
		child.text, child.entries = text.String(), nil
	}
	return child
}

func mergeEntries(path string, base, mine, theirs entry, keep func(string) bool) string {
	var keys []string
	for _, e := range theirs.entries {
		keys = append(keys, e.key)
	}
	next := 0
	for _, e := range mine.entries { // a key of mine alone follows the one that it followed
		if i := slices.Index(keys, e.key); i >= 0 {
			next = i + 1
		} else {
			keys, next = slices.Insert(keys, next, e.key), next+1
		}
	}
	out := mine.head
	if mine.head == base.head {
		out = theirs.head
	}
	for _, key := range keys {
		switch b, m, t := base.child(key, theirs), mine.child(key, theirs), theirs.child(key, theirs); {
		case b.entries != nil && m.entries != nil && t.entries != nil:
			out += mergeEntries(path+key+"/", b, m, t, keep)
		case m.value != nil && keep(path+key), !sameValue(b.value, m.value):
			out += m.text
		case !strings.Contains(m.text, "#") || m.text == b.text:
			out += t.text
		case t.value == nil || sameValue(m.value, t.value):
			out += m.text
		default:
			out += string(KeepComments([]byte(m.text), []byte(t.text)))
		}
	}
	return out
}

func sameValue(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, sameValue)
}
