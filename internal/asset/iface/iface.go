// Package iface reads interfaces. Each is a file whose children are its components, and is edited as one YAML file.
//
// The layout of a component is in the table, and docs/assets.md describes the form.
package iface

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// Family reads tables of kind interface. Its values are of type [*Interface].
var Family = &asset.Family{
	Name:         "interface",
	Extensions:   []string{shape.Ext},
	SpansFile:    true,
	Keys:         []string{shape.TypesKey, "type"},
	KeepComments: shape.KeepComments,
	New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
		l := shape.NewLoader(r, table)
		defer l.Finish()
		return kind{l.Type(table.Keys["type"])}
	},
}

// siblingRef is what a table gives as ref: for another component of the same interface.
const siblingRef = "component"

// maxID is the most that fits in the half of a number by which the game names a component.
const maxID = math.MaxUint16

type kind struct{ component *shape.Type }

// An Interface is an asset in memory. Whoever changes its components must keep them in the order of their ids.
type Interface struct {
	asset.Bare
	Components []Component
	kind
	misreads fault.List
	arena    shape.Arena
}

var interfaces asset.Pool[Interface]

func (k kind) newInterface(components int) *Interface {
	v := interfaces.Get()
	v.arena.Reset()
	*v = Interface{Components: slices.Grow(v.Components[:0], components), kind: k, arena: v.arena}
	return v
}

// Release implements [asset.Releaser].
func (v *Interface) Release() { interfaces.Put(v) }

// add returns a new last component.
func (v *Interface) add(id uint32) *Component {
	v.Components = append(v.Components, Component{ID: id})
	return &v.Components[len(v.Components)-1]
}

// A Component is a record with the keys of the table. Defaults are filled in, so Get gives nil only for what is not stored.
type Component struct {
	ID uint32
	shape.Node
}

func (c *Component) key() string { return strconv.FormatUint(uint64(c.ID), 10) }

// Type returns the word for the component's type, such as "text", in either style.
func (c *Component) Type() string { return cmp.Or(c.Get("type"), c.Get("old_type")).Text() }

// Component returns the one with this id, or nil.
func (v *Interface) Component(id uint32) *Component {
	i, found := slices.BinarySearchFunc(v.Components, id, func(c Component, id uint32) int { return cmp.Compare(c.ID, id) })
	if !found {
		return nil
	}
	return &v.Components[i]
}

// Padded reports whether zeros follow the end of any component.
func (v *Interface) Padded() bool {
	return slices.ContainsFunc(v.Components, func(c Component) bool { return c.Get(shape.PaddingKey).Int(0) > 0 })
}

func (k kind) Decode(children []asset.Child) (asset.Value, error) {
	if len(children) == 0 {
		return nil, errors.New("it has no components")
	}
	v := k.newInterface(len(children))
	if err := k.component.ReadEach(&v.arena, children, func(i int) *shape.Node { return &v.add(children[i].ID).Node }); err != nil {
		return nil, err
	}
	return v, nil
}

func (k kind) Parse(parts []asset.Part) (asset.Value, error) {
	files, err := asset.Pick(parts, shape.Ext)
	if err != nil {
		return nil, err
	}
	v := k.newInterface(0)
	if v.misreads, err = shape.Parse(&v.arena, files[0], asset.TableFormat, v.parse); err != nil {
		return nil, fault.In(shape.Ext, err)
	}
	return v, nil
}

func (v *Interface) parse(p *shape.Parser, root *yamldoc.Node) {
	lines, free := map[int64]int{}, int64(0)
	var repeats []*fault.Fault
	for key, y := range p.Pairs(root, "an interface") {
		id, ok := yamldoc.ParseInt(key.Value)
		if !ok || id < 0 || id > maxID {
			p.Fail(key, "%.60q is not the id of a component", key.Value).
				WithHint("start each component with a number up to %d, as in 12:, and indent its keys beneath that", maxID)
			continue
		}
		if first, taken := lines[id]; taken {
			repeats = append(repeats, p.Fail(key, "component %d is given twice, first on line %d", id, first))
			continue
		}
		lines[id], free = key.Line, max(free, id+1)
		c := v.add(uint32(id))
		p.ValueAt(c.key(), &c.Node, v.component, y, "component "+key.Value)
	}
	for _, f := range repeats {
		f.WithHint("give one of them another id, such as %d", free)
	}
	if len(v.Components) == 0 && p.Count() == 0 {
		p.Fail(root, "the interface has no components").WithHint("add one, as in 0: {type: layer}, or delete the file")
	}
	slices.SortFunc(v.Components, func(a, b Component) int { return cmp.Compare(a.ID, b.ID) })
}

// Encode implements [asset.Value].
func (v *Interface) Encode() ([]asset.Child, error) {
	children := make([]asset.Child, len(v.Components))
	for i := range children {
		children[i].ID = v.Components[i].ID
	}
	if err := v.component.Encode(children, func(i int) *shape.Node { return &v.Components[i].Node }); err != nil {
		return nil, fault.In(shape.Ext, err)
	}
	return children, nil
}

// Format implements [asset.Value].
func (v *Interface) Format() []asset.Part {
	return []asset.Part{{Ext: shape.Ext, Data: asset.Append(func(out []byte) []byte {
		for i := range v.Components {
			c := &v.Components[i]
			out = c.AppendBlock(append(append(out, c.key()...), ":\n"...), 2)
		}
		return out
	})}}
}

// Fields returns the fields of each component, with keys such as 12.text.
func (v *Interface) Fields() (fields []asset.Field) {
	for i := range v.Components {
		fields = v.Components[i].AppendFields(fields, v.Components[i].key())
	}
	return fields
}

// Refs leaves out the references between components. They hold no id of an asset, and [Interface.Check] follows them.
func (v *Interface) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		outward := func(field string, ref *asset.Ref) bool { return ref.Kind == siblingRef || yield(field, ref) }
		for i := range v.Components {
			if !v.Components[i].Refs(v.Components[i].key(), outward) {
				return
			}
		}
	}
}

// Check implements [asset.Checker].
func (v *Interface) Check() fault.List {
	faults := slices.Clone(v.misreads)
	follow := func(field string, ref *asset.Ref) bool {
		if ref.Kind == siblingRef && v.Component(ref.ID) == nil {
			faults = append(faults, fault.At("", ref.Line, "%s is %d, and the interface has no such component", field, ref.ID).
				WithHint("name one of its layers, or delete the line").WithCode("missing-component", field, ref.String()))
		}
		return true
	}
	for i := range v.Components {
		c := &v.Components[i]
		faults = append(faults, c.Check(c.key())...)
		c.Refs(c.key(), follow)
	}
	for _, f := range faults {
		f.Path = shape.Ext
	}
	return faults
}

// Texts implements [asset.Texter].
func (v *Interface) Texts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := range v.Components {
			if c := &v.Components[i]; !c.Texts(c.key(), yield) {
				return
			}
		}
	}
}

// Export implements [asset.Exporter].
func (v *Interface) Export() asset.Object {
	components := make([]asset.Object, len(v.Components))
	for i := range v.Components {
		components[i] = asset.Object{{Key: "id", Value: v.Components[i].ID}}.With(v.Components[i].Export()...)
	}
	return asset.Object{{Key: "components", Value: components}}
}
