package shape

import (
	"fmt"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// Limits on one value, whose nodes are many times larger than its bytes.
const (
	maxBytes  = 4 << 20
	maxValues = 1 << 18
)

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

// value reads n as a t.
func (r *reader) value(n *Node, t *Type) {
	n.typ = t
	t.read(r, n)
}

// item reads another item of n.
func (r *reader) item(n *Node, t *Type) { t.read(r, r.add(n, t)) }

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

var readers asset.Pool[reader]

// Read reads all of data into n, whose items go in the arena.
func (t *Type) Read(a *Arena, n *Node, data []byte) error {
	r := readers.Get()
	defer readers.Put(r)
	*r = reader{Reader: packet.NewReader(data), scope: scope{Arena: a, watched: r.watched[:0]}}
	if len(data) > maxBytes {
		r.Fail("it is larger than %d MiB", maxBytes>>20)
	}
	r.value(n, t)
	return r.End()
}

// ReadEach reads all of each child into its node, within the limits on one document.
func (t *Type) ReadEach(a *Arena, children []asset.Child, node func(i int) *Node) error {
	r, size := reader{scope: scope{Arena: a, spent: maxValues - maxParsed}}, 0
	for i, child := range children {
		r.Reader = packet.NewReader(child.Data)
		if size += len(child.Data); size > maxBytes {
			r.Fail("the file is larger than %d MiB", maxBytes>>20)
		}
		if r.value(node(i), t); r.End() != nil {
			return fmt.Errorf("in child %d, %w", child.ID, r.Err())
		}
	}
	return nil
}

type writer struct {
	yamldoc.Reader // for its faults
	spare
	out []byte
}

// at returns what a fault needs to be placed at n.
func at(n *Node) *yamldoc.Node { return &yamldoc.Node{Line: n.Line()} }

var writers asset.Pool[writer]

// Encode gives each child the bytes of its node, which t has read or parsed. Its faults have a line and no path.
func (t *Type) Encode(children []asset.Child, node func(i int) *Node) error {
	w := writers.Get()
	defer writers.Put(w)
	*w = writer{out: w.out[:0]}
	for i := range children {
		start := len(w.out)
		t.write(w, node(i))
		children[i].Data = append([]byte{}, w.out[start:]...)
	}
	return w.Err()
}
