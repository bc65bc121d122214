package diff

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/asset/locations"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/game"

	"cachetool/internal/dev/must"
	"cachetool/internal/source"
)

func TestObjectsMoveToTheNearestSpot(t *testing.T) {
	old := []locations.Object{{ID: 1, X: 1}, {ID: 1, X: 1}, {ID: 1, X: 40}, {ID: 1, X: 60}, {ID: 2}}
	new := []locations.Object{{ID: 1, X: 1}, {ID: 1, X: 41}, {ID: 1, X: 60, Rotation: 1}, {ID: 3}}
	at := func(x, rotation uint8) *Spot { return &Spot{Position: Position{X: x}, Rotation: rotation} }
	want := []Move{
		{ID: 1, Old: at(60, 0), New: at(60, 1)}, {ID: 1, Old: at(40, 0), New: at(41, 0)}, {ID: 1, Old: at(1, 0)},
		{ID: 2, Old: at(0, 0)}, {ID: 3, New: at(0, 0)},
	}
	if d := cmp.Diff(want, compareObjects(old, new)); d != "" {
		t.Error(d)
	}
}

func osrs(t *testing.T, keepPictures bool) *describer {
	dir := t.TempDir()
	testfile.Write(t, filepath.Join(dir, "cache.yaml"), "format: 2\ngame: osrs\nbuild: 1\n")
	s := must.Get(source.Open(t.Context(), dir, source.Options{BuildCache: "off"}))
	t.Cleanup(s.Close)
	return new(newDescriber(s, s, keepPictures))
}

func TestReorderedFieldsAreShownInHex(t *testing.T) {
	c := Change{Verdict: Modified}
	osrs(t, false).describeChild(&c, asset.Place{Volume: 2, File: 10}, [2][]byte{[]byte("\x02Axe\x00\x0b\x10\x00"), []byte("\x02Axe\x00\x10\x0b\x00")})
	if c.Name != "Axe" || c.Fields != nil || !cmp.Equal(c.Hex, &Hex{Rows: []HexRow{{5, 5, "0b 10", "10 0b", "..", ".."}}}) {
		t.Errorf("%+v", c)
	}
}

func TestARepaintedSpriteHasBothPictures(t *testing.T) {
	place := asset.Place{Volume: 8, Children: 1}
	sprite := func(ink color.Color) []byte {
		picture, file := image.NewRGBA(image.Rect(0, 0, 1, 1)), &bytes.Buffer{}
		picture.Set(0, 0, ink)
		testfile.Check(t, png.Encode(file, picture))
		data, err := assettest.Pack(game.Profile{}.Codecs().Decoder(place), []asset.Part{{Ext: ".png", Data: file.Bytes()}})
		testfile.Check(t, err)
		return data
	}
	c := Change{Verdict: Modified}
	osrs(t, true).describeChild(&c, place, [2][]byte{sprite(color.White), sprite(color.Gray{Y: 9})})
	if len(c.Fields) != 1 || c.Fields[0].Key != "picture_crc" || c.Picture.Old == nil || bytes.Equal(c.Picture.Old, c.Picture.New) || c.Picture.Pixels != 1 {
		t.Errorf("%+v", c)
	}
}

func TestAPixelThatMovesAFramesCornerIsTheOnlyOneChanged(t *testing.T) {
	place := asset.Place{Volume: 8, Children: 1}
	sprite := func(left int, layout string) []byte {
		picture := image.NewNRGBA(image.Rect(left, 0, 4, 1))
		for x := left; x < 4; x++ {
			picture.Set(x, 0, color.Gray{Y: uint8(9 + 50*x)})
		}
		parts := []asset.Part{{Ext: ".png", Data: asset.PNG(picture)}, {Ext: ".yaml", Data: []byte("width: 9\nheight: 9\nframes: [" + layout + "]")}}
		data, err := assettest.Pack(game.Profile{}.Codecs().Decoder(place), parts)
		testfile.Check(t, err)
		return data
	}
	c := Change{Verdict: Modified}
	if osrs(t, true).describeChild(&c, place, [2][]byte{sprite(1, "{x: 3, y: 2}"), sprite(0, "{x: 2, y: 2}")}); c.Picture.Pixels != 1 {
		t.Errorf("%d pixels changed", c.Picture.Pixels)
	}
}

func TestPictureCRCFollowsThePixelsAndNotThePalette(t *testing.T) {
	const red, blue, tail = "\xff\x00\x00", "\x00\x00\xff", "\x00\x01"
	sprite := func(indexes, palette string) []byte {
		return []byte("\x00" + indexes + palette + "\x00\x02\x00\x01\x02" + "\x00\x00\x00\x00\x00\x02\x00\x01" + tail)
	}
	for new, fields := range map[string]int{string(sprite("\x02\x01", blue+red)): 0, string(sprite("\x01\x02", blue+red)): 1} {
		c, d := &Change{Verdict: Modified}, osrs(t, false)
		if d.describeChild(c, asset.Place{Volume: 8}, [2][]byte{sprite("\x01\x02", red+blue), []byte(new)}); len(c.Fields) != fields {
			t.Errorf("%x: %v", new, c.Fields)
		}
	}
}

func TestChangedPixelsAreCountedAndMarked(t *testing.T) {
	old, new := image.NewNRGBA(image.Rect(0, 0, 500, 300)), image.NewNRGBA(image.Rect(0, 0, 501, 300))
	new.Set(9, 9, color.NRGBA{R: 1}) // which does not show
	for _, at := range []image.Point{{100, 50}, {102, 51}, {500, 299}} {
		new.Set(at.X, at.Y, color.White)
	}
	p := comparePixels(toNRGBA(old), toNRGBA(new))
	if want := []image.Rectangle{image.Rect(100, 50, 103, 52), image.Rect(500, 299, 501, 300)}; p.Pixels != 3 || !slices.Equal(p.Marks, want) {
		t.Errorf("%d pixels in %v", p.Pixels, p.Marks)
	}
	mask := toNRGBA(must.Get(png.Decode(bytes.NewReader(p.Mask))))
	if mask.NRGBAAt(102, 51).A == 0 || mask.NRGBAAt(101, 51).A != 0 {
		t.Error("the mask does not show the pixels")
	}
}
