// Package asset is the model of the things in a game: an item, a sprite, a map square.
//
// A [Kind] reads one sort of asset, from stored children or from editable files, into a [Value].
// Diffs, checks and edits are written once, on Value. A table binds a Kind to its places in a cache,
// and the result is a [Codec]; [Load] reads a set of tables. The packages beneath this one hold the kinds.
//
// The table language, the editable forms and the bytes that they encode to never change: see docs/assets.md.
package asset

import (
	"image"
	"iter"
	"slices"

	"cachetool/internal/base/fault"
)

// A Child is the bytes of one child of a file.
type Child struct {
	ID   uint32
	Data []byte
}

// One returns data as the children of an asset that is a single child. The id of such a child does not matter.
func One(data []byte) []Child { return []Child{{Data: data}} }

// Children pairs the ids of children with their bytes.
func Children(ids []uint32, data [][]byte) []Child {
	children := make([]Child, len(data))
	for i := range data {
		children[i] = Child{ids[i], data[i]}
	}
	return children
}

// A Part is one file of an asset's editable form.
type Part struct {
	Ext  string // lower case, with the dot
	Data []byte
}

// A Kind reads one sort of asset. It is safe for concurrent use.
type Kind interface {
	// Decode reads one child or, if the [Family] spans files, all the children of a file.
	// The error says where the bytes stop making sense.
	Decode(children []Child) (Value, error)
	// Parse reads an editable form, whose parts come in any order. The Path of each fault is the Ext of its part.
	Parse(parts []Part) (Value, error)
}

// Binary is embedded in a [Kind] whose assets stay as bytes in a tree. Its [Family] has no extensions.
type Binary struct{}

// Parse implements [Kind].
func (Binary) Parse([]Part) (Value, error) { return nil, ErrNoForm }

// A Value is an asset in memory. It may share the bytes that it was read from, and never writes to them.
type Value interface {
	Encode() ([]Child, error)
	// Format returns the editable form, the main part first, or nil if there is none.
	Format() []Part
	// Name returns the asset's own name, or "".
	Name() string
	// Fields describes the asset in stored order. References are bare numbers.
	Fields() []Field
	// Refs yields the asset's references by field. A change to a Ref, made before the loop goes on, changes the Value.
	Refs() iter.Seq2[string, *Ref]
}

// Bare is embedded in a [Value] to give it no name, no editable form and no references, unless it has its own methods.
type Bare struct{}

// Name implements [Value].
func (Bare) Name() string { return "" }

// Format implements [Value].
func (Bare) Format() []Part { return nil }

// Refs implements [Value].
func (Bare) Refs() iter.Seq2[string, *Ref] { return func(func(string, *Ref) bool) {} }

// A Field is one value of an asset. No two fields of an asset have the same key.
type Field struct {
	Key   string // "cost", "male_model.offset", "params.451", "frames[3]"
	Value string // on one line, as YAML
	Note  string // for people only: the RGB of the game colours in Value, or ""
}

// A Checker is a [Value] that can be wrong, and still encode.
type Checker interface {
	// Check returns faults that each have a Code.
	Check() fault.List
}

// A Picturer is a [Value] that is a picture in itself. Nothing is drawn until it is asked for.
type Picturer interface {
	// Picture returns nil if the picture would be too large.
	Picture() image.Image
}

// A Sizer is a [Value] with a width and a height, which what refers to it may depend on.
type Sizer interface {
	Size() image.Point
}

// A Framer is a [Value] with frames, which references can pick among: see [FrameOf].
type Framer interface {
	FrameCount() int
}

// Pick returns the data of the parts in the order of exts. Only the first must be there.
func Pick(parts []Part, exts ...string) ([][]byte, error) {
	files, found := make([][]byte, len(exts)), 0
	for _, part := range parts {
		i := slices.Index(exts, part.Ext)
		if i < 0 || found&(1<<i) != 0 {
			return nil, fault.At(part.Ext, 0, "this file is one too many for its asset").WithHint("delete it, or give it another id")
		}
		files[i], found = part.Data, found|1<<i
	}
	if found&1 == 0 {
		missing := fault.New("the %s file of this asset is missing", exts[0]).WithHint("restore it, or delete this file too")
		if len(parts) > 0 {
			missing.Path = parts[0].Ext
		}
		return nil, missing
	}
	return files, nil
}

// PickText returns the data of a form that is one part. Unless most is 0, it refuses more bytes than that, with the hint.
func PickText(parts []Part, ext string, most int, hint string) ([]byte, error) {
	files, err := Pick(parts, ext)
	if err != nil {
		return nil, err
	} else if most > 0 && len(files[0]) > most {
		return nil, fault.At(ext, 0, "the file is larger than %d MiB", most>>20).WithHint("%s", hint)
	}
	return files[0], nil
}
