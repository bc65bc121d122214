package diff

import (
	"cmp"
	"fmt"
	"image"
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
	// source chooses the codecs. Without one, everything is bytes.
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
	labels := d.source.Labels()
	c := &Change{Volume: place.Volume, File: place.File, Verdict: verdict, Kind: labels.FileLabel(place.Volume, place.File)}
	codec, id := d.source.Codec(place)
	ownID := c.Kind != ""
	if c.OfKind = ownID; ownID {
		id = place.Child
	} else if codec != nil {
		c.Kind = codec.Name
		ownID = slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.Holds(place) && (b.ChildBits > 0 || b.File != asset.Any) })
	}
	if isChild {
		c.Child, c.Name = &place.Child, cmp.Or(name, place.Name)
	} else {
		c.Name = cmp.Or(place.Name, name)
	}
	if isChild && ownID {
		c.ID = &id
	}
	if c.Name == c.Kind {
		c.Name = ""
	}
	c.Kind = cmp.Or(c.Kind, labels.VolumeLabel(place.Volume), "file")
	return c
}

// describeOne fills in a change that adds or removes a child.
func (d *describer) describeOne(c *Change, place asset.Place, data []byte) {
	if child := []asset.Child{{ID: place.Child, Data: data}}; c.Verdict == Added {
		d.describeChild(c, place, nil, child)
	} else {
		d.describeChild(c, place, child, nil)
	}
}

// describeBoth fills in a change that modifies a child.
func (d *describer) describeBoth(c *Change, place asset.Place, old, new []byte) {
	d.describeChild(c, place, []asset.Child{{ID: place.Child, Data: old}}, []asset.Child{{ID: place.Child, Data: new}})
}

func (d *describer) describeChild(c *Change, place asset.Place, old, new []asset.Child) {
	if d.source != nil && d.canDecode(c, place) && d.describe(c, place, old, new) {
		return
	}
	var data [2][]byte
	for i, side := range [...][]asset.Child{old, new} {
		if side != nil {
			data[i] = side[0].Data
		}
	}
	c.OldSize, c.NewSize, c.Hex = sizeOf(old), sizeOf(new), compareBytes(data[0], data[1], hexRows)
	if isText(data[0]) && isText(data[1]) {
		c.Lines = compareTexts(string(data[0]), string(data[1]))
	} else if d.keepPictures && c.Picture == nil {
		c.Picture = compareImageFiles(data)
	}
}

// canDecode is false for the whole archive of an asset that spans its file. One child of it can be read alone.
func (d *describer) canDecode(c *Change, place asset.Place) bool {
	if c.Child != nil {
		return true
	}
	codec, _ := d.source.Codec(place)
	return codec != nil && !codec.Family.SpansFile
}

func sizeOf(children []asset.Child) *int {
	if children == nil {
		return nil
	}
	size := 0
	for _, child := range children {
		size += len(child.Data)
	}
	return &size
}

// describe fills in a change to an asset, which is nil on a side that lacks it, and reports whether that shows the change.
// One codec reads both sides, so that renaming a key is no change to a field.
func (d *describer) describe(c *Change, place asset.Place, old, new []asset.Child) bool {
	for codec, id := range d.source.Codecs(place) {
		before, okA := decode(c, codec, old)
		after, okB := decode(c, codec, new)
		if !okA || !okB {
			continue
		}
		if c.OldSize, c.NewSize = sizeOf(old), sizeOf(new); !codec.Family.SpansFile || c.Child == nil {
			c.Asset = render.Key{Kind: codec.Name, ID: id}
		}
		if codec.Family == script.Family {
			c.Lines = d.compareScripts(codec, before, after)
		} else {
			d.compareValues(c, id, before, after)
		}
		if d.keepPictures || c.Verdict == Modified {
			d.comparePictures(c, before, after)
		}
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
			c.Fields = append(c.Fields, compareMeshes(&old.(*model.Stored).Model, &new.(*model.Stored).Model)...)
		}
	}
	d.nameRefs(c.Fields, old, new)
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

func pictureOf(value asset.Value) image.Image {
	if picturer, ok := value.(asset.Picturer); ok {
		return picturer.Picture()
	}
	return nil
}

func (d *describer) comparePictures(c *Change, old, new asset.Value) {
	was, is := toNRGBA(pictureOf(old)), toNRGBA(pictureOf(new))
	if was == nil && is == nil {
		return
	} else if d.keepPictures {
		was, is := alignFrames(old, new, was, is)
		c.Picture = comparePixels(was, is)
		c.Picture.encode(was, is)
	}
	if c.Verdict != Modified {
		return
	} else if was, is := pictureCRC(was), pictureCRC(is); was != is {
		c.Fields = append(c.Fields, Field{Key: "picture_crc", Old: fmt.Sprintf("%08x", was), New: fmt.Sprintf("%08x", is)})
	}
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
	unmatched := make(map[string]int, len(old))
	for i := 0; i < len(old) && len(new) > 0; i++ {
		unmatched[old[i].Key] = i
	}
	matched := make([]bool, len(old))
	for _, f := range new {
		if i, found := unmatched[f.Key]; found {
			add(f.Key, old[i], f)
			matched[i] = true
		} else {
			add(f.Key, asset.Field{}, f)
		}
	}
	for i, f := range old {
		if !matched[i] {
			add(f.Key, f, asset.Field{})
		}
	}
	return fields
}
