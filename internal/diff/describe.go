package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/locations"

	"cachetool/internal/source"
)

// A describer says what is in assets, and how two of them differ.
type describer struct {
	// source chooses the codecs. Without one, everything is bytes.
	source       *source.Source
	keepPictures bool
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
	if c.Verdict == Added {
		d.describeChild(c, place, nil, asset.One(data), 1)
	} else {
		d.describeChild(c, place, asset.One(data), nil, 1)
	}
}

// describeBoth fills in a change that modifies a child.
func (d *describer) describeBoth(c *Change, place asset.Place, old, new []byte) {
	d.describeChild(c, place, asset.One(old), asset.One(new), hexRows)
}

func (d *describer) describeChild(c *Change, place asset.Place, old, new []asset.Child, rows int) {
	if d.source != nil {
		if codec, _ := d.source.Codec(place); codec != nil && !codec.Family.SpansFile && d.describe(c, place, old, new) {
			return
		}
	}
	var data [2][]byte
	for i, side := range [...][]asset.Child{old, new} {
		if side != nil {
			data[i] = side[0].Data
		}
		if picture := [...]*[]byte{&c.OldPicture, &c.NewPicture}[i]; d.keepPictures && *picture == nil && slices.Contains([]string{".png", ".jpg", ".gif"}, asset.NaturalExtension(data[i])) {
			*picture = bytes.Clone(data[i])
		}
	}
	c.OldSize, c.NewSize, c.Hex = sizeOf(old), sizeOf(new), compareBytes(data[0], data[1], rows)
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
	for codec := range d.source.Codecs(place) {
		before, okA := decode(c, codec, old)
		after, okB := decode(c, codec, new)
		if !okA || !okB {
			continue
		}
		c.OldSize, c.NewSize = sizeOf(old), sizeOf(new)
		was, _ := before.(*locations.Square)
		if is, ok := after.(*locations.Square); ok && was != nil {
			c.Objects = compareObjects(was.Objects, is.Objects)
		}
		if c.Objects == nil {
			c.Fields = compareFields(fieldsOf(before), fieldsOf(after))
		}
		if d.keepPictures || c.Verdict == Modified {
			d.comparePictures(c, pictureOf(before), pictureOf(after))
		}
		return c.Verdict != Modified || len(c.Fields)+len(c.Objects) > 0
	}
	return false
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

func (d *describer) comparePictures(c *Change, old, new image.Image) {
	if d.keepPictures {
		c.OldPicture, c.NewPicture = asset.PNG(old), asset.PNG(new)
	}
	if was, is := pictureCRC(old), pictureCRC(new); was != is && c.Verdict == Modified {
		c.Fields = append(c.Fields, Field{Key: "picture_crc", Old: fmt.Sprintf("%08x", was), New: fmt.Sprintf("%08x", is)})
	}
}

// pictureCRC sums the colour and alpha of each pixel that shows.
func pictureCRC(picture image.Image) (sum uint32) {
	if picture == nil {
		return 0
	}
	size := picture.Bounds().Size()
	row := make([]byte, 4*size.X)
	for y := range size.Y {
		clear(row)
		for x := range size.X {
			if c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); c.A != 0 {
				copy(row[4*x:], []byte{c.R, c.G, c.B, c.A})
			}
		}
		sum = crc32.Update(sum, crc32.IEEETable, row)
	}
	return sum
}

// compareFields returns the fields that changed or came, in their new order, and then those that went.
func compareFields(old, new []asset.Field) (fields []Field) {
	unmatched := make(map[string]asset.Field, len(old))
	for _, f := range old {
		unmatched[f.Key] = f
	}
	add := func(key string, old, new asset.Field) {
		if old.Value != new.Value {
			fields = append(fields, Field{key, old.Value, new.Value, old.Note, new.Note})
		}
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
