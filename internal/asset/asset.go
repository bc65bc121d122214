// Package asset turns children into forms that people can edit and review, and back.
//
// Start with [Builtin] or [Load], which give the [Codecs] that a set of tables defines.
// The table language, the editable forms and the bytes that they encode to never change: see docs/assets.md.
// Which form Decode chooses for given bytes may change.
package asset

import (
	"bytes"
	"slices"

	"cachetool/internal/base/fault"
)

// The extensions of the editable forms.
const (
	extYAML = ".yaml"
	extPNG  = ".png"
	extText = ".txt"
)

// A Place is where a child is in a cache.
type Place struct {
	Volume      uint8
	File, Child uint32
	Children    int    // how many the file has
	Name        string // the file's name, or "" if unknown
}

// A Part is one file of an asset's editable form.
type Part struct {
	Ext  string // lower case, with the dot
	Data []byte
}

// Decoded is the editable form of a child.
type Decoded struct {
	Label string // the asset's own name, raw, or ""
	Parts []Part // the main part first
}

// A Codec converts one kind of asset. It is safe for concurrent use.
type Codec interface {
	// Kind is the name of the codec's table: "obj", "sprite", "locations".
	Kind() string
	// Decode succeeds only if the parts encode back to exactly data.
	Decode(data []byte) (Decoded, bool)
	// Encode takes the parts in any order. The Path of each fault is the Ext of its part.
	Encode(parts []Part) ([]byte, error)
	// Describe says what data holds, without proof that it would encode back.
	Describe(data []byte) (Description, bool)
}

// A Description is what a reviewer wants to know about an asset.
type Description struct {
	Name    string   // the asset's own name, raw, or ""
	Fields  []Field  // of a config or a sprite, in stored order
	Objects []Object // of a map square, in stored order
	Picture []byte   // of a sprite: a PNG of all its frames
	// PictureCRC sums what Picture looks like, whatever its palette and compression.
	PictureCRC uint32
}

// A Field is one value of an asset. No two fields of a Description have the same key.
type Field struct {
	Key   string // "cost", "male_model.offset", "params.451", "frames[3]"
	Value string // on one line, as YAML
}

// proven returns decoded if it encodes back to data.
func proven(codec Codec, decoded Decoded, data []byte) (Decoded, bool) {
	if again, err := codec.Encode(decoded.Parts); err != nil || !bytes.Equal(again, data) {
		return Decoded{}, false
	}
	return decoded, true
}

// pick returns the data of the parts in the order of exts. Only the first must be there.
func pick(parts []Part, exts ...string) ([][]byte, error) {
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
