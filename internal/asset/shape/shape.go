// Package shape is the type language of tables, which docs/tables.md describes.
//
// A [Loader] turns a table's YAML into a [Type]. A Type reads bytes, and a [Parser] reads YAML, into a tree of [Node].
// A Node can be encoded, formatted, flattened to fields, checked, and walked for references.
// A [Kind] does all of that for an asset that is one child and one Type.
package shape

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// A Type is one layout of bytes, and the way it is written in YAML. It is safe for concurrent use.
type Type struct {
	layout
	form   form
	format int // of its table
	summary

	// What options have added.
	optional bool // it has a default
	fallback Node // the default of a number or a text
	limits   *limits
	*style   // of a number
}

// A summary is what holds of a type and all those within it.
type summary struct {
	depth  int
	traits traits
}

// traits spare a walk the values that cannot concern it.
type traits uint8

const (
	hasRefs traits = 1 << iota
	hasLimits
	hasNamedGroup // only the Loader asks
)

// A layout is what differs from one sort of type to another. t is the type that it belongs to.
type layout interface {
	read(t *Type, r *reader) Node
	// parse names the value as what in its faults.
	parse(t *Type, p *Parser, y *yamldoc.Node, what string) Node
	write(t *Type, w *writer, n *Node)
}

// A form is how a value looks in YAML.
type form uint8

const (
	formNumber form = iota
	formText
	formWord // true or none, with nothing stored
	formList
	formRecord  // its keys are names from a table
	formMapping // its keys are numbers from the data
	formChoice  // its values have the type that was chosen
)

// limits are what the client can bear: the range of a number, or the length of a list or a text.
type limits struct {
	min, max int64
	why      string
}

// A member is a key of a record, or of a config.
type member struct {
	*name
	typ     *Type
	code    byte // its opcode
	repeats bool // the game uses every one, not just the last
}

// A name is shared by all the members of a table that are called the same.
type name struct {
	text    string
	hidden  bool // it is computed, and so left out of documents
	watched bool // a later type depends on it
	defined bool
}

// A Node is a value. The methods that only look at one take nil for a value that is absent.
type Node struct {
	typ    *Type
	key    *member // within a record
	number int64   // as stored
	text   string  // or the label of a reference
	items  []Node  // of a mapping: keys and values by turns
	line   int32
	repeat int32 // how many earlier keys are the same
}

// Get returns the last member with this key, or nil.
func (n *Node) Get(key string) *Node {
	for i := len(n.Items()) - 1; i >= 0; i-- {
		if item := &n.items[i]; item.key != nil && item.key.text == key {
			return item
		}
	}
	return nil
}

// Key returns the name of a member.
func (n *Node) Key() string {
	if n == nil || n.key == nil {
		return ""
	}
	return n.key.text
}

// Items returns the items of a list, the members of a record, or the keys and values of a mapping by turns.
func (n *Node) Items() []Node {
	if n == nil {
		return nil
	}
	return n.items
}

// Int returns a number, less its offset. A flag is 1, none is -1, and an absent value is fallback.
func (n *Node) Int(fallback int64) int64 {
	switch {
	case n == nil:
		return fallback
	case n.typ.form != formNumber:
		return n.number
	case n.typ.hasNone && n.number == n.typ.none:
		return -1
	}
	return n.number - n.typ.offset
}

// Text returns a text, or the word for a number, or "".
func (n *Node) Text() string {
	switch {
	case n == nil:
		return ""
	case n.typ.form == formNumber:
		return n.typ.words[n.number]
	}
	return n.text
}

// Line returns where a parsed value stands, or 0.
func (n *Node) Line() int {
	if n == nil {
		return 0
	}
	return int(n.line)
}

// Limits on one value, whose nodes are many times larger than its bytes.
const (
	maxBytes  = 4 << 20
	maxValues = 1 << 18
)

// A scope holds the members of the records that are being read or parsed.
type scope struct {
	stack   []Node
	watched []binding
	spent   int // toward maxValues
	char    int // the one whose item is being read or parsed
}

type binding struct {
	*name
	index   int
	pending bool // it is hidden, and nothing has yet given it a value
}

func (s *scope) push(m *member, n Node, pending bool) {
	if m.watched {
		s.watched = append(s.watched, binding{m.name, len(s.stack), pending})
	}
	n.key = m
	s.stack = append(s.stack, n)
}

// find returns the nearest member with a name, or nil. The pointers last until the next push.
func (s *scope) find(wanted *name) (*Node, *binding) {
	for i := len(s.watched) - 1; i >= 0; i-- {
		if b := &s.watched[i]; b.name == wanted {
			return &s.stack[b.index], b
		}
	}
	return nil, nil
}

// pop ends the record whose members begin at start, and returns them.
func (s *scope) pop(start int) []Node {
	items := slices.Clone(s.stack[start:])
	s.drop(start)
	return items
}

func (s *scope) drop(start int) {
	s.stack = s.stack[:start]
	for len(s.watched) > 0 && s.watched[len(s.watched)-1].index >= start {
		s.watched = s.watched[:len(s.watched)-1]
	}
}

// spare holds the part of a byte that bit fields have yet to use or fill.
type spare struct {
	word  uint64
	count int
}

type reader struct {
	packet.Reader
	scope
	spare
}

func (r *reader) value(t *Type) Node { return t.read(t, r) }

// spend reports whether there is room for so many more values.
func (r *reader) spend(values int64) bool {
	if values < 0 || values > int64(maxValues-r.spent) {
		r.Fail("there would be more than %d values", maxValues)
	} else {
		r.spent += int(values)
	}
	return !r.Failed()
}

// next reports whether the next byte is b.
func (r *reader) next(b byte) bool { return len(r.Rest()) > 0 && r.Rest()[0] == b }

// Read reads all of data.
func (t *Type) Read(data []byte) (Node, error) {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	*r = reader{Reader: packet.NewReader(data), scope: scope{stack: r.stack[:0], watched: r.watched[:0]}}
	if len(data) > maxBytes {
		r.Fail("it is larger than %d MiB", maxBytes>>20)
	}
	n := r.value(t)
	return n, r.End()
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// ReadEach reads all of each child, within the limits on one document.
func (t *Type) ReadEach(children []asset.Child) ([]Node, error) {
	var r reader
	r.spent = maxValues - maxParsed
	nodes, size := make([]Node, len(children)), 0
	for i, child := range children {
		r.Reader = packet.NewReader(child.Data)
		if size += len(child.Data); size > maxBytes {
			r.Fail("the file is larger than %d MiB", maxBytes>>20)
		}
		if nodes[i] = r.value(t); r.End() != nil {
			return nil, fmt.Errorf("in child %d, %w", child.ID, r.Err())
		}
	}
	return nodes, nil
}

// EncodeEach is the inverse of [Type.ReadEach], for values that are yielded with the ids of their children.
func (t *Type) EncodeEach(values iter.Seq2[uint32, *Node]) (children []asset.Child, err error) {
	var w writer
	for id, n := range values {
		start := len(w.out)
		w.value(t, n)
		children = append(children, asset.Child{ID: id, Data: slices.Clip(w.out[start:])})
	}
	return children, w.Err()
}

type writer struct {
	yamldoc.Reader // for its faults
	spare
	out []byte
}

func (w *writer) value(t *Type, n *Node) { t.write(t, w, n) }

// at returns what a fault needs to be placed at n.
func at(n *Node) *yamldoc.Node { return &yamldoc.Node{Line: n.Line()} }

// Encode returns the bytes of a value that t has read or parsed. Its faults have a line and no path.
func (t *Type) Encode(n *Node) ([]byte, error) {
	w := writers.Get().(*writer)
	defer writers.Put(w)
	*w = writer{out: w.out[:0]}
	w.value(t, n)
	return append([]byte{}, w.out...), w.Err()
}

var writers = sync.Pool{New: func() any { return new(writer) }}
