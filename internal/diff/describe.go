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
	"cachetool/internal/game"
)

// A describer says what is in children, and how two of them differ.
type describer struct {
	game game.Game
	// own are the trees' codecs, the new tree's first.
	own          []*asset.Codecs
	keepPictures bool
}

// A description is what a reviewer wants to know about an asset.
type description struct {
	Name    string
	Fields  []asset.Field
	Objects []locations.Object
	Picture image.Image
}

func describe(codec *asset.Codec, data []byte) (description, bool) {
	value, err := codec.Decode(asset.One(data))
	if err != nil {
		return description{}, false
	}
	d := description{Name: value.Name(), Fields: value.Fields()}
	switch value := value.(type) {
	case *locations.Square:
		d.Objects = value.Objects
	case asset.Picturer:
		d.Picture = value.Picture()
	}
	return d, true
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

// codecsFor returns the codecs that are worth trying at a place.
func (d *describer) codecsFor(place asset.Place) (codecs []*asset.Codec) {
	for _, own := range d.own {
		if codec := own.Decoder(place); codec != nil {
			codecs = append(codecs, codec)
		}
	}
	if codecs == nil && d.game == game.OSRS {
		if codec := (game.Profile{Game: d.game}).Codecs().Decoder(place); codec != nil {
			codecs = append(codecs, codec)
		}
	}
	return codecs
}

// start returns a change that has its place, and no child yet.
func (d *describer) start(verdict Verdict, place asset.Place, name string) *Change {
	kind := game.Profile{Game: d.game}.FileLabel(place.Volume, place.File)
	if kind == "" {
		if codecs := d.codecsFor(place); codecs != nil {
			kind = codecs[0].Name
		}
	}
	if name == kind {
		name = ""
	}
	return &Change{Volume: place.Volume, File: place.File, Verdict: verdict, Kind: cmp.Or(kind, game.Profile{Game: d.game}.VolumeLabel(place.Volume), "file"), Name: name}
}

// describeOne fills in a change that adds or removes data.
func (d *describer) describeOne(c *Change, place asset.Place, data []byte) {
	var description description
	described := false
	for _, codec := range d.codecsFor(place) {
		if found, ok := describe(codec, data); ok {
			description, described = found, true
			break
		}
	}
	c.Name, c.Fields = cmp.Or(description.Name, c.Name), oneSidedFields(c.Verdict, description.Fields)
	var old, new []byte
	if size := len(data); c.Verdict == Added {
		new, c.NewSize, c.NewPicture = data, &size, d.picture(description, data)
	} else {
		old, c.OldSize, c.OldPicture = data, &size, d.picture(description, data)
	}
	if !described {
		c.Hex = compareBytes(old, new, 1)
	}
}

func oneSidedFields(verdict Verdict, fields []asset.Field) []Field {
	if verdict == Added {
		return compareFields(nil, fields)
	}
	return compareFields(fields, nil)
}

// describeBoth fills in a modification. One codec reads both sides, so that renaming a key is no change to a field.
func (d *describer) describeBoth(c *Change, place asset.Place, old, new []byte) {
	var before, after description
	for _, codec := range d.codecsFor(place) {
		a, okA := describe(codec, old)
		b, okB := describe(codec, new)
		if okB {
			c.Name = cmp.Or(b.Name, c.Name)
		} else if okA {
			c.Name = cmp.Or(a.Name, c.Name)
		}
		if okA && okB {
			before, after = a, b
			break
		}
	}
	oldSize, newSize := len(old), len(new)
	c.OldSize, c.NewSize = &oldSize, &newSize
	if c.Objects = compareObjects(before.Objects, after.Objects); c.Objects == nil {
		c.Fields = compareFields(before.Fields, after.Fields)
	}
	c.OldPicture, c.NewPicture = d.picture(before, old), d.picture(after, new)
	if was, is := pictureCRC(before.Picture), pictureCRC(after.Picture); was != is {
		c.Fields = append(c.Fields, Field{"picture_crc", fmt.Sprintf("%08x", was), fmt.Sprintf("%08x", is)})
	}
	if len(c.Fields)+len(c.Objects) == 0 {
		c.Hex = compareBytes(old, new, hexRows)
	}
}

func (d *describer) picture(description description, data []byte) []byte {
	switch {
	case !d.keepPictures:
		return nil
	case description.Picture == nil && slices.Contains([]string{".png", ".jpg", ".gif"}, asset.NaturalExtension(data)):
		return bytes.Clone(data)
	}
	return asset.PNG(description.Picture)
}

// compareFields returns the fields that changed or came, in their new order, and then those that went.
func compareFields(old, new []asset.Field) []Field {
	unmatched := make(map[string]string, len(old))
	for _, f := range old {
		unmatched[f.Key] = f.Value
	}
	var d differences
	for _, f := range new {
		d.text(f.Key, unmatched[f.Key], f.Value)
		delete(unmatched, f.Key)
	}
	for _, f := range old {
		d.text(f.Key, unmatched[f.Key], "")
	}
	return d
}
