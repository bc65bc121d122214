package shape

import (
	"bytes"
	"slices"

	"cachetool/internal/asset/packet"
)

// A Fit is how well a type suits some bytes. Lower is better.
type Fit int

// The fits.
const (
	Exact Fit = iota
	Padded
	Unread
)

// Fit tells whether data would decode. For most configs it builds no value, and so is many times faster than
// [Kind.Decode]; it then does not look for control characters in text.
func (k *Kind) Fit(data []byte) Fit {
	if x, ok := k.root.layout.(*opcodes); ok {
		if fit, sure := x.fit(data); sure {
			return fit
		}
	}
	root, err := k.root.Read(data)
	switch {
	case err != nil:
		return Unread
	case root.Get(PaddingKey) != nil:
		return Padded
	}
	return Exact
}

func (x *opcodes) fit(data []byte) (fit Fit, sure bool) {
	r := &reader{Reader: packet.NewReader(data)}
	for code := r.Uint(1); code != 0; code = r.Uint(1) {
		members := x.byCode[code]
		if len(members) != 1 || !r.skip(members[0].typ) {
			return Unread, len(members) == 0
		}
	}
	switch {
	case r.Failed():
		return Unread, true
	case len(r.Rest()) == 0:
		return Exact, true
	case x.padding != nil && len(bytes.TrimLeft(r.Rest(), "\x00")) == 0:
		return Padded, true
	}
	return Unread, true
}

// skip passes over a value, and is false for a type whose length only reading can tell.
func (r *reader) skip(t *Type) bool {
	switch x := t.layout.(type) {
	case *integer:
		x.get(r)
	case text:
		if x.char || x.leadingZero {
			r.value(t)
		} else {
			r.Terminated()
		}
	case *record:
		for i := range x.steps {
			if s := &x.steps[i]; s.member == nil || s.hidden || !r.skip(s.typ) {
				return false
			}
		}
	case *list:
		return r.skipItems(&x.count, func() bool { return r.skip(x.item) })
	case *columns:
		size := 0
		for _, m := range x.members {
			if size += m.typ.width() / 8; m.typ.width() == 0 {
				return false
			}
		}
		return r.skipItems(&x.count, func() bool { r.Bytes(size); return true })
	case *mapping:
		return r.skipItems(&x.count, func() bool {
			item := x.item
			if x.params != nil {
				item = x.params.readTag(r)
			}
			return r.skip(x.key) && r.skip(item)
		})
	case *choice:
		last := x.variants[len(x.variants)-1]
		differs := func(v variant) bool { return v.typ.width() != last.typ.width() }
		return last.values == nil && last.typ.width() > 0 && !slices.ContainsFunc(x.variants, differs) && r.skip(last.typ)
	default:
		return t == wordType
	}
	return true
}

func (r *reader) skipItems(c *count, item func() bool) bool {
	if c.number == nil || c.unit > 0 {
		return false
	}
	for n := c.number.get(r); n > 0 && !r.Failed(); n-- {
		if !item() {
			return false
		}
	}
	return true
}
