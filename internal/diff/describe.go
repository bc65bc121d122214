package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/names"
)

// A describer says what is in children, and how two of them differ.
type describer struct {
	game names.Game
	// own are the trees' codecs, the new tree's first.
	own          []*asset.Codecs
	keepPictures bool
}

// codecsFor returns the codecs that are worth trying at a place.
func (d *describer) codecsFor(place asset.Place) (codecs []asset.Codec) {
	for _, own := range d.own {
		if codec := own.Decoder(place); codec != nil {
			codecs = append(codecs, codec)
		}
	}
	if codecs == nil && d.game == names.OSRS {
		if codec := asset.Builtin().Decoder(place); codec != nil {
			codecs = append(codecs, codec)
		}
	}
	return codecs
}

// start returns a change that has its place, and no child yet.
func (d *describer) start(verdict Verdict, place asset.Place, name string) *Change {
	kind := d.game.FileLabel(place.Volume, place.File)
	if kind == "" {
		if codecs := d.codecsFor(place); codecs != nil {
			kind = codecs[0].Kind()
		}
	}
	if name == kind {
		name = ""
	}
	return &Change{Volume: place.Volume, File: place.File, Verdict: verdict, Kind: cmp.Or(kind, d.game.VolumeLabel(place.Volume), "file"), Name: name}
}

// describeOne fills in a change that adds or removes data.
func (d *describer) describeOne(c *Change, place asset.Place, data []byte) {
	var description asset.Description
	described := false
	for _, codec := range d.codecsFor(place) {
		if found, ok := codec.Describe(data); ok {
			description, described = found, true
			break
		}
	}
	if description.Objects != nil {
		description.Fields = []asset.Field{{Key: "objects", Value: strconv.Itoa(len(description.Objects))}}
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
	var before, after asset.Description
	for _, codec := range d.codecsFor(place) {
		a, okA := codec.Describe(old)
		b, okB := codec.Describe(new)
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
	c.Fields, c.Objects = compareFields(before.Fields, after.Fields), compareObjects(before.Objects, after.Objects)
	c.OldPicture, c.NewPicture = d.picture(before, old), d.picture(after, new)
	if before.PictureCRC != after.PictureCRC {
		c.Fields = append(c.Fields, Field{"picture_crc", fmt.Sprintf("%08x", before.PictureCRC), fmt.Sprintf("%08x", after.PictureCRC)})
	}
	if len(c.Fields)+len(c.Objects) == 0 {
		c.Hex = compareBytes(old, new, hexRows)
	}
}

func (d *describer) picture(description asset.Description, data []byte) []byte {
	switch {
	case !d.keepPictures:
		return nil
	case description.Picture == nil && slices.Contains([]string{".png", ".jpg", ".gif"}, asset.NaturalExtension(data)):
		return bytes.Clone(data)
	}
	return description.Picture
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
