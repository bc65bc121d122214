package shape

import (
	"iter"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// Ext is the extension of a document.
const Ext = ".yaml"

// A Kind reads assets that are one child, of one type, and one YAML file. Its values are of type [*Document].
type Kind struct {
	root  *Type
	label string // the key that holds the asset's name, or ""
	// defaults is the type of the key default, if that is a choice, as it is in a param.
	defaults *choice
}

// Kind finishes a table whose assets are of type root. label, which may be nil, is the key that names one.
func (l *Loader) Kind(root *Type, label *yamldoc.Node) *Kind {
	l.Finish()
	k := &Kind{root: root}
	if x, ok := root.layout.(*opcodes); ok && x.byKey["default"] != nil {
		k.defaults, _ = x.byKey["default"].typ.layout.(*choice)
	}
	if label == nil {
		return k
	}
	k.label = l.Text(label, "label")
	var named bool
	switch x := root.layout.(type) {
	case *opcodes:
		named = x.byKey[k.label] != nil && x.byKey[k.label].typ.form == formText
	case *record:
		named = slices.Contains(x.keys, k.label)
	}
	if !named {
		l.Mismatch(label, "label", "the key of an opcode or a member of type text")
	}
	return k
}

// A Document is an asset of a [Kind].
type Document struct {
	// Root is the asset's value.
	Root     Node
	kind     *Kind
	data     []byte // nil once a reference has changed
	misreads fault.List
	arena    Arena
}

var documents asset.Pool[Document]

func (k *Kind) newDocument(data []byte) *Document {
	d := documents.Get()
	d.arena.Reset()
	*d = Document{kind: k, data: data, arena: d.arena}
	return d
}

// Release implements [asset.Releaser].
func (d *Document) Release() { documents.Put(d) }

// Decode implements [asset.Kind].
func (k *Kind) Decode(children []asset.Child) (asset.Value, error) {
	d := k.newDocument(children[0].Data)
	if err := k.root.Read(&d.arena, &d.Root, d.data); err != nil {
		d.Release()
		return nil, err
	}
	return d, nil
}

// Parse implements [asset.Kind].
func (k *Kind) Parse(parts []asset.Part) (asset.Value, error) {
	files, err := asset.Pick(parts, Ext)
	if err != nil {
		return nil, err
	}
	d := k.newDocument(nil)
	d.misreads, err = Parse(&d.arena, files[0], k.root.format, func(p *Parser, y *yamldoc.Node) { p.Value(&d.Root, k.root, y, "the file") })
	if err == nil {
		d.data, err = d.bytes()
	}
	if err != nil {
		return nil, fault.In(Ext, err)
	}
	return d, nil
}

// Encode implements [asset.Value].
func (d *Document) Encode() ([]asset.Child, error) {
	if d.data != nil {
		return asset.One(d.data), nil
	}
	data, err := d.bytes()
	if err != nil {
		return nil, fault.In(Ext, err)
	}
	return asset.One(data), nil
}

func (d *Document) bytes() ([]byte, error) {
	var one [1]asset.Child
	err := d.kind.root.Encode(one[:], func(int) *Node { return &d.Root })
	return one[0].Data, err
}

// Format implements [asset.Value].
func (d *Document) Format() []asset.Part {
	return []asset.Part{{Ext: Ext, Data: asset.Append(func(out []byte) []byte { return d.Root.AppendBlock(out, 0) })}}
}

// Padded reports whether zeros follow the end of a config.
func (d *Document) Padded() bool { return d.Root.Get(PaddingKey) != nil }

// Name returns the last name, as that is the one that the game keeps.
func (d *Document) Name() string { return d.Root.Get(d.kind.label).Text() }

// Fields implements [asset.Value].
func (d *Document) Fields() []asset.Field { return d.Root.AppendFields([]asset.Field{}, "") }

// Refs implements [asset.Value].
func (d *Document) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) { d.RefsUnder("", yield) }
}

// RefsUnder is [Document.Refs] for a document that is one field of another asset.
func (d *Document) RefsUnder(key string, yield func(string, *asset.Ref) bool) {
	d.Root.Refs(key, func(field string, ref *asset.Ref) bool {
		id, child := ref.ID, ref.Child
		more := yield(field, ref)
		if ref.ID != id || ref.HasChild && ref.Child != child {
			d.data = nil
		}
		return more
	})
}

// ValueKind implements [asset.Param]. The values are of the kind that a default would be.
func (d *Document) ValueKind() string {
	if x := d.kind.defaults; x != nil {
		if t := x.choose(&scope{}, d.Root.Get(x.member.text)); t != nil && t.form == formNumber {
			return t.ref
		}
	}
	return ""
}

// Texts implements [asset.Texter].
func (d *Document) Texts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) { d.Root.Texts("", yield) }
}

// Check implements [asset.Checker].
func (d *Document) Check() fault.List {
	faults := slices.Concat(d.misreads, d.Root.Check(""))
	for _, f := range faults {
		f.Path = Ext
	}
	return faults
}
