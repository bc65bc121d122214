package asset

import (
	"bytes"
	"errors"
	"slices"

	"cachetool/internal/base/yamldoc"
)

// A Family is the Go code behind all the tables that say the same kind:, such as config.
type Family struct {
	Name string
	// Extensions are those of the editable form, the main one first. There are none if assets stay as bytes.
	Extensions []string
	// SpansFile is set if one asset is all the children of a file.
	SpansFile bool
	// Keys are what a table may say besides format, kind and places.
	Keys []string
	// KeepComments is for [Codec.KeepComments]. It is nil if the form has no comments.
	KeepComments func(ext string, old, fresh []byte) []byte
	// New returns the Kind that a table describes, and records the table's faults in r.
	New func(r *yamldoc.Reader, table Table) Kind
}

// A Table is the part of a file in codecs/ that is for its [Family] to read.
type Table struct {
	Format int
	Keys   map[string]*yamldoc.Node
}

// Flag returns a key that is true or false, and false if it is left out.
func (t Table) Flag(r *yamldoc.Reader, key string) bool {
	return t.Keys[key] != nil && r.Bool(t.Keys[key], key)
}

// Limit returns a key that is a number from 1 to most, and 0 if it is left out.
func (t Table) Limit(r *yamldoc.Reader, key string, most int64) int64 {
	if t.Keys[key] == nil {
		return 0
	}
	return r.Int(t.Keys[key], key, 1, most)
}

// A Codec is a table that has been loaded.
type Codec struct {
	Kind
	// Name is that of the table, which is what people call the kind: "obj", "sprite".
	Name     string
	Family   *Family
	Bindings []Binding
	// SameID, unless "", is a kind that each asset refers to without storing it: its target has the asset's own id.
	SameID string
	// Outdated, unless "", says what to do about the parts of the table that its build does not read.
	Outdated string
}

// Why bytes that decode have no editable form.
var (
	ErrNoForm  = errors.New("it has no editable form")
	ErrInexact = errors.New("its editable form would not give back the same bytes")
)

// Unpack returns an asset and its editable form, having proved that the form encodes back to children.
// labels, unless nil, gives the references their labels.
func (c *Codec) Unpack(children []Child, labels Labeler) (Value, []Part, error) {
	value, err := c.Decode(children)
	if err != nil {
		return nil, nil, err
	}
	if labels != nil {
		var last Ref // a map places one loc many times in a row
		for _, ref := range value.Refs() {
			if ref.ID != last.ID || ref.Kind != last.Kind {
				last = Ref{Kind: ref.Kind, ID: ref.ID, Label: labels(ref.Kind, ref.ID)}
			}
			ref.Label = last.Label
		}
	}
	parts := value.Format()
	if parts == nil {
		return value, nil, ErrNoForm
	}
	again, err := c.Pack(parts)
	same := func(a, b Child) bool { return bytes.Equal(a.Data, b.Data) && (a.ID == b.ID || !c.Family.SpansFile) }
	if err != nil || !slices.EqualFunc(again, children, same) {
		return value, nil, ErrInexact
	}
	return value, parts, nil
}

// Pack returns the children that an editable form encodes to.
func (c *Codec) Pack(parts []Part) ([]Child, error) {
	value, err := c.Parse(parts)
	if err != nil {
		return nil, err
	}
	defer Release(value)
	return value.Encode()
}

// KeepComments returns fresh, a part that unpack is about to write, with the comments of the file that it replaces.
func (c *Codec) KeepComments(ext string, old, fresh []byte) []byte {
	if c.Family.KeepComments == nil {
		return fresh
	}
	return c.Family.KeepComments(ext, old, fresh)
}
