package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/iface"
	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/script"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/render"
	"cachetool/internal/source"
)

// A describer says what is in assets, and how two of them differ.
type describer struct {
	// source chooses the codecs.
	source *source.Source
	// names are those of the old side and of the new.
	names        [2]*namer
	keepPictures bool
}

func newDescriber(old, new *source.Source, keepPictures bool) describer {
	return describer{new, [2]*namer{{source: old}, {source: new}}, keepPictures}
}

// start returns a change that has its place: the file, or that child of it.
func (d *describer) start(verdict Verdict, place asset.Place, isChild bool, name string) *Change {
	labels := d.source.KnownProfile()
	c := &Change{Volume: place.Volume, File: place.File, Verdict: verdict, Kind: labels.FileLabel(place.Volume, place.File)}
	c.OfKind = c.Kind != ""
	id, ownID := place.Child, c.OfKind
	if !c.OfKind {
		if codec, codecID := d.source.Codec(place); codec != nil {
			c.Kind, id = codec.Name, codecID
			ownID = slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.Holds(place) && (b.ChildBits > 0 || b.File != asset.Any) })
		}
	}
	if isChild {
		c.Child, c.Name = new(place.Child), cmp.Or(name, place.Name)
	} else {
		c.Name = cmp.Or(place.Name, name)
	}
	if isChild && ownID {
		c.ID = new(id)
	}
	if c.Name == c.Kind {
		c.Name = ""
	}
	c.Kind = cmp.Or(c.Kind, labels.VolumeLabel(place.Volume), "file")
	return c
}

// describeChild fills in a change to a child, as an asset or else as bytes.
func (d *describer) describeChild(c *Change, place asset.Place, data [2][]byte) {
	if !d.describe(c, place, asChildren(c, place, data)) {
		d.describeBytes(c, data)
	}
}

// asChildren gives nil for a side that lacks the child.
func asChildren(c *Change, place asset.Place, data [2][]byte) (children [2][]asset.Child) {
	for side, lacks := range [...]Verdict{Added, Removed} {
		if c.Verdict != lacks {
			children[side] = []asset.Child{{ID: place.Child, Data: data[side]}}
		}
	}
	return children
}

func (c *Change) setSizes(children [2][]asset.Child) {
	var sizes [2]*int
	for side := range children {
		for _, child := range children[side] {
			if sizes[side] == nil {
				sizes[side] = new(0)
			}
			*sizes[side] += len(child.Data)
		}
	}
	c.OldSize, c.NewSize = sizes[0], sizes[1]
}

func (d *describer) describeBytes(c *Change, data [2][]byte) {
	c.setSizes(asChildren(c, asset.Place{}, data))
	if c.Hex = compareBytes(data[0], data[1], hexRows); isText(data[0]) && isText(data[1]) {
		c.Lines = compareTexts(string(data[0]), string(data[1]))
	} else if d.keepPictures && c.Picture == nil {
		c.Picture = compareImageFiles(data)
	}
}

// describe fills in a change to an asset, which is nil on a side that lacks it, and reports whether that shows the change.
// One codec reads both sides, so that renaming a key is no change to a field.
func (d *describer) describe(c *Change, place asset.Place, children [2][]asset.Child) bool {
	for codec, id := range d.source.Codecs(place) {
		old, okOld := decode(c, codec, children[0])
		new, okNew := decode(c, codec, children[1])
		if !okOld || !okNew {
			continue
		}
		if c.setSizes(children); !codec.Family.SpansFile || c.Child == nil {
			c.Asset = render.Key{Kind: codec.Name, ID: id}
		}
		if codec.Family == script.Family {
			c.Lines = d.compareScripts(codec, old, new)
		} else {
			d.compareValues(c, id, old, new)
		}
		if d.keepPictures || c.Verdict == Modified {
			d.comparePictures(c, old, new)
		}
		asset.Release(old)
		asset.Release(new)
		return c.Verdict != Modified || len(c.Fields)+len(c.Tiles)+len(c.Objects)+len(c.Lines) > 0
	}
	return false
}

// compareValues compares fields, and adds what the kind has of its own.
func (d *describer) compareValues(c *Change, id uint32, old, new asset.Value) {
	c.Fields = compareFields(fieldsOf(old), fieldsOf(new))
	switch cmp.Or(new, old).(type) {
	case *locations.Square:
		if c.Objects = compareObjects(objectsOf(old), objectsOf(new)); c.Objects != nil && c.Verdict == Modified {
			c.Fields = nil // their count
		}
		d.placeObjects(c.Objects, id)
		return
	case *terrain.Square:
		c.Fields, c.Tiles = splitTiles(c.Fields, id)
	case *iface.Interface:
		if c.Verdict == Modified {
			c.Components = componentsOf(c.Fields)
		}
	case *model.Stored:
		if c.Verdict == Modified {
			was, is := old.(*model.Stored).Model(), new.(*model.Stored).Model()
			c.Fields = slices.Concat(c.Fields, countEdits("changed_vertices", was.Vertices, is.Vertices), countEdits("changed_faces", was.Faces, is.Faces))
		}
	}
	d.nameRefs(c.Fields, old, new)
}

// countEdits counts the items that were edited in place. It gives no field for lists of different lengths, which cannot be paired.
func countEdits[T comparable](key string, old, new []T) []Field {
	edits := 0
	for i := 0; i < len(old) && len(old) == len(new); i++ {
		if old[i] != new[i] {
			edits++
		}
	}
	if edits == 0 {
		return nil
	}
	return []Field{{Key: key, Old: "0", New: fmt.Sprint(edits), NewNote: fmt.Sprint("of ", len(new))}}
}

// componentsOf returns the ids that start the keys of an interface's fields.
func componentsOf(fields []Field) (ids []uint32) {
	for _, f := range fields {
		digits, _, _ := strings.Cut(f.Key, ".")
		if id, err := strconv.ParseUint(digits, 10, 32); err == nil {
			ids = append(ids, uint32(id))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// decode names the change after the asset, if that has a name.
func decode(c *Change, codec *asset.Codec, children []asset.Child) (asset.Value, bool) {
	if children == nil {
		return nil, true
	}
	value, err := codec.Decode(children)
	if err == nil {
		c.Name = cmp.Or(value.Name(), c.Name)
	}
	return value, err == nil
}

func fieldsOf(value asset.Value) []asset.Field {
	if value == nil {
		return nil
	}
	return value.Fields()
}

// compareFields returns the fields that changed or came, in their new order, and then those that went.
func compareFields(old, new []asset.Field) (fields []Field) {
	add := func(key string, old, new asset.Field) {
		if old.Value != new.Value {
			fields = append(fields, Field{key, old.Value, new.Value, old.Note, new.Note})
		}
	}
	if len(old) == 0 || len(new) == 0 {
		fields = slices.Grow(fields, len(old)+len(new))
	}
	for ; len(old) > 0 && len(new) > 0 && old[0].Key == new[0].Key; old, new = old[1:], new[1:] {
		add(new[0].Key, old[0], new[0])
	}
	unmatched := make(map[string]asset.Field, len(old))
	for _, f := range old {
		unmatched[f.Key] = f
	}
	for _, f := range new {
		add(f.Key, unmatched[f.Key], f)
		delete(unmatched, f.Key)
	}
	for _, f := range old {
		add(f.Key, unmatched[f.Key], asset.Field{})
	}
	return fields
}
