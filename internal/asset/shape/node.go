package shape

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

// entries yields each value of a compound, after the node that has its key: itself, unless n is a mapping.
func (n *Node) entries(yield func(key, value *Node) bool) {
	for i, step := 0, n.step(); i < len(n.items) && yield(&n.items[i], &n.items[i+step-1]); i += step {
	}
}

// step returns how many items make an entry.
func (n *Node) step() int {
	if n.typ.form == formMapping {
		return 2
	}
	return 1
}

// An Arena holds the nodes of one asset, as a game has millions. The zero value is ready.
type Arena struct{ block []Node }

// Reset gives the arena's memory to the next asset. Its nodes must not be used again.
func (a *Arena) Reset() { a.block = a.block[:0] }

// reserve makes room for more items of n, which may move those that it has. A full block is left to the nodes in it.
func (a *Arena) reserve(n *Node, more int) {
	if len(n.items)+more <= cap(n.items) {
		return
	}
	size := len(n.items) + max(more, len(n.items))
	if size > cap(a.block)-len(a.block) {
		a.block = make([]Node, 0, max(size, min(2*cap(a.block), 1<<16)))
	}
	start := len(a.block)
	a.block = a.block[:start+size]
	n.items = append(a.block[start:start:start+size], n.items...)
}

// add gives n another item of type t, and returns it. The pointer lasts until n gets the next.
func (a *Arena) add(n *Node, t *Type) *Node {
	last := len(n.items)
	if last == cap(n.items) {
		a.reserve(n, 2)
	}
	n.items = n.items[:last+1]
	n.items[last] = Node{typ: t}
	return &n.items[last]
}

// A scope knows the members that later types depend on, in the records that are being read or parsed.
type scope struct {
	*Arena
	watched []binding
	spent   int // toward the limit on values
	char    int // the one whose item is being read or parsed
}

type binding struct {
	*name
	record  *Node
	index   int
	pending bool // it is hidden, and nothing has yet given it a value
}

// bind makes the last item of a record the member m.
func (s *scope) bind(record *Node, m *member, pending bool) {
	last := len(record.items) - 1
	if record.items[last].key = m; m.watched {
		s.watched = append(s.watched, binding{m.name, record, last, pending})
	}
}

// find returns the nearest member with a name, or nil.
func (s *scope) find(wanted *name) (*Node, *binding) {
	for i := len(s.watched) - 1; i >= 0; i-- {
		if b := &s.watched[i]; b.name == wanted {
			return &b.record.items[b.index], b
		}
	}
	return nil, nil
}
