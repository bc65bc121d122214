package shape

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
)

// A walker visits the values within a node, and spells out the path of one only when asked.
type walker struct {
	wanted traits
	prefix string
	trail  []place
	buffer []byte
	ref    asset.Ref
}

var walkers asset.Pool[walker]

// A place is an item of parent.
type place struct {
	parent *Node
	index  int
}

// walk visits the values that have a trait, until visit returns false, and reports whether it got to the end.
func (n *Node) walk(wanted traits, prefix string, visit func(w *walker, n *Node) bool) bool {
	if n.typ.traits&wanted == 0 {
		return true
	}
	w := walkers.Get()
	defer walkers.Put(w)
	w.wanted, w.prefix, w.trail = wanted, prefix, w.trail[:0]
	return w.walk(n, visit)
}

func (w *walker) walk(n *Node, visit func(w *walker, n *Node) bool) bool {
	if !visit(w, n) {
		return false
	}
	if len(n.items) == 0 {
		return true
	}
	depth := len(w.trail)
	w.trail = append(w.trail, place{parent: n})
	for i := range n.items {
		if w.trail[depth].index = i; n.items[i].typ.traits&w.wanted != 0 && !w.walk(&n.items[i], visit) {
			return false
		}
	}
	w.trail = w.trail[:depth]
	return true
}

func (w *walker) path() string {
	if len(w.trail) == 1 && w.prefix == "" {
		if n := &w.trail[0].parent.items[w.trail[0].index]; n.key != nil && n.repeat == 0 && w.trail[0].parent.typ.form == formRecord {
			return n.key.text // which needs no copy
		}
	}
	w.buffer = append(w.buffer[:0], w.prefix...)
	for _, p := range w.trail {
		if p.parent.typ.form == formMapping {
			p.index &^= 1
		}
		w.buffer = p.parent.appendPath(w.buffer, p.index, &p.parent.items[p.index])
	}
	return string(w.buffer)
}

// Refs yields the references within a value, by fields that start with path, and keeps what yield changes in them.
// It reports whether yield always returned true.
func (n *Node) Refs(path string, yield func(field string, ref *asset.Ref) bool) bool {
	var param uint32 // the last key, as it was before yield saw it
	return n.walk(hasRefs, path, func(w *walker, number *Node) bool {
		t, ref := number.typ, &w.ref
		if t.form != formNumber {
			return true
		}
		*ref = asset.Ref{Kind: number.kindIn(n), ID: uint32(number.number - t.offset), Line: number.Line()}
		switch {
		case number.isPackedRef():
			ref.Kind, ref.ID, ref.Child, ref.HasChild, ref.Unsure = t.packedRef, uint32(number.number>>16), uint32(number.number&0xffff), true, true
			more := yield(w.path(), ref)
			number.number = int64(ref.ID)<<16 | int64(ref.Child)
			return more
		case ref.Kind == "" || int64(ref.ID) != number.number-t.offset || t.words[number.number] != "":
			return true
		case t.frameOf != "":
			return yield(w.path(), ref)
		case t.isParam:
			ref.Child = param
		}
		param = ref.ID
		return w.yieldRef(number, yield)
	})
}

// yieldRef yields the reference of a number, with its label and its child, and keeps what is changed.
func (w *walker) yieldRef(n *Node, yield func(string, *asset.Ref) bool) bool {
	t, ref, child := n.typ, &w.ref, w.beside(1, n.typ.child)
	hasChild := child.Int(-1) >= 0 && child.typ.form == formNumber
	if ref.Label = n.text; hasChild {
		ref.Child, ref.HasChild = uint32(child.Int(0)), true
	}
	id := ref.ID
	more := yield(w.path(), ref)
	if t.ref != "" { // or else the parser could not tell a label from a slip
		n.text = ref.Label
	}
	if hasChild {
		child.number = int64(ref.Child) + child.typ.offset
	}
	if ref.ID != id {
		if n.number = int64(ref.ID) + t.offset; t.words[n.number] != "" {
			n.text = becameWord
		}
		if size := w.beside(2, t.below); size != nil {
			size.number = max(size.number, n.number+1)
		}
	}
	return more
}

// beside returns a member of the compound so many levels above the value at hand, or nil.
func (w *walker) beside(levels int, key string) *Node {
	if key == "" || len(w.trail) < levels {
		return nil
	}
	return w.trail[len(w.trail)-levels].parent.Get(key)
}

// Texts yields the texts within a value, by fields that start with path. It reports whether yield always returned true.
func (n *Node) Texts(path string, yield func(field, text string) bool) bool {
	return n.walk(hasText, path, func(w *walker, n *Node) bool {
		x, ok := n.typ.layout.(text)
		return !ok || x.char || n.text == "" || yield(w.path(), n.text)
	})
}

// A refCase is the kind that a number refers to if a member of its document, earlier or later, has one of some values.
type refCase struct {
	member string
	values []string
	kind   string
}

// kindIn returns the kind that a number in the document root refers to, or "".
func (n *Node) kindIn(root *Node) string {
	if n.typ.isParam {
		return asset.ParamValue
	} else if n.typ.frameOf != "" {
		return asset.FrameOf + n.typ.frameOf
	}
	for _, c := range n.typ.refBy {
		if slices.Contains(c.values, root.Get(c.member).Text()) {
			return c.kind
		}
	}
	return n.typ.ref
}

// maxPackedChild is more children than any real target has. It keeps most colours and coordinates from passing for references.
const maxPackedChild = 4095

// isPackedRef reports whether a number looks like an id and a child. Those of id 0 look like any small number.
func (n *Node) isPackedRef() bool {
	return n.typ.packedRef != "" && n.number>>16 > 0 && n.number&0xffff <= maxPackedChild
}

// Check returns a coded fault, with a line and no path, for each value that is beyond the limits in its table.
// Their fields start with path.
func (n *Node) Check(path string) (faults fault.List) {
	n.walk(hasLimits, path, func(w *walker, n *Node) bool {
		if n.typ.limits != nil {
			if f := n.typ.limits.check(w, n); f != nil && !w.overridden() {
				faults = append(faults, f)
			}
		}
		return true
	})
	return faults
}

// overridden reports whether the game ignores the value at hand, as a later opcode takes its place.
func (w *walker) overridden() bool {
	return slices.ContainsFunc(w.trail, func(p place) bool {
		if p.parent.typ.form != formRecord {
			return false
		}
		item := &p.parent.items[p.index]
		used := p.parent.usedRepeats()[item.identity()]
		return used != nil && used != item
	})
}

func (x *limits) check(w *walker, n *Node) *fault.Fault {
	size, code, problem := int64(len(n.items)), "bad-length", "%s has %d items"
	switch t := n.typ; t.form {
	case formNumber:
		if t.hasNone && n.number == t.none {
			return nil
		}
		size, code, problem = n.Int(0), "out-of-range", "%s is %d"
	case formText:
		size, problem = int64(utf8.RuneCountInString(n.text)), "%s has %d characters"
	case formMapping:
		size /= 2
	}
	if x.min <= size && size <= x.max {
		return nil
	}
	wanted := fmt.Sprintf("%d to %d", x.min, x.max)
	switch {
	case x.min == x.max:
		wanted = fmt.Sprint(x.min)
	case x.min == math.MinInt64:
		wanted = fmt.Sprint("at most ", x.max)
	case x.max == math.MaxInt64:
		wanted = fmt.Sprint("at least ", x.min)
	}
	field := w.path()
	f := fault.At("", n.Line(), problem, field, size).WithHint("the client takes %s", wanted)
	if x.why != "" {
		f.Problem += ": " + x.why
	}
	return f.WithCode(code, field, strconv.FormatInt(size, 10))
}
