package diff

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"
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

func TestHexShowsOnlyWhatDiffers(t *testing.T) {
	gap := strings.Repeat(".", 40)
	for _, c := range []struct {
		old, new string
		want     Hex
	}{
		{"abc" + gap, "aXbc" + gap, Hex{Rows: []HexRow{{1, "", "58"}}}},
		{"aa", "a", Hex{Rows: []HexRow{{1, "61", ""}}}},
		{"a" + gap + "b", "A" + gap + "B", Hex{Rows: []HexRow{{0, "61", "41"}, {41, "62", "42"}}}},
		{"a" + gap + "b" + gap + "c", "A" + gap + "B" + gap + "C", Hex{Rows: []HexRow{{0, "61", "41"}, {41, "62", "42"}}, More: true}},
	} {
		if d := cmp.Diff(&c.want, compareBytes([]byte(c.old), []byte(c.new), 2)); d != "" {
			t.Errorf("%q to %q:\n%s", c.old, c.new, d)
		}
	}
}

func TestObjectsMoveToTheNearestSpot(t *testing.T) {
	old := []locations.Object{{ID: 1, X: 1}, {ID: 1, X: 1}, {ID: 1, X: 40}, {ID: 1, X: 60}, {ID: 2}}
	new := []locations.Object{{ID: 1, X: 1}, {ID: 1, X: 41}, {ID: 1, X: 60, Rotation: 1}, {ID: 3}}
	want := []Move{
		{1, &Spot{X: 60}, &Spot{X: 60, Rotation: 1}}, {1, &Spot{X: 40}, &Spot{X: 41}}, {1, &Spot{X: 1}, nil},
		{2, &Spot{}, nil}, {3, nil, &Spot{}},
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
	return &describer{s, keepPictures}
}

func TestReorderedFieldsAreShownInHex(t *testing.T) {
	c := Change{Verdict: Modified}
	osrs(t, false).describeBoth(&c, asset.Place{Volume: 2, File: 10}, []byte("\x02Axe\x00\x0b\x10\x00"), []byte("\x02Axe\x00\x10\x0b\x00"))
	if c.Name != "Axe" || c.Fields != nil || !cmp.Equal(c.Hex, &Hex{Rows: []HexRow{{5, "0b 10", "10 0b"}}}) {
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
	osrs(t, true).describeBoth(&c, place, sprite(color.White), sprite(color.Gray{Y: 9}))
	if len(c.Fields) != 1 || c.Fields[0].Key != "picture_crc" || c.OldPicture == nil || bytes.Equal(c.OldPicture, c.NewPicture) {
		t.Errorf("%+v", c)
	}
}

func TestPictureCRCFollowsThePixelsAndNotThePalette(t *testing.T) {
	const red, blue, tail = "\xff\x00\x00", "\x00\x00\xff", "\x00\x01"
	sprite := func(indexes, palette string) []byte {
		return []byte("\x00" + indexes + palette + "\x00\x02\x00\x01\x02" + "\x00\x00\x00\x00\x00\x02\x00\x01" + tail)
	}
	for new, fields := range map[string]int{string(sprite("\x02\x01", blue+red)): 0, string(sprite("\x01\x02", blue+red)): 1} {
		c, d := &Change{Verdict: Modified}, osrs(t, false)
		if d.describeBoth(c, asset.Place{Volume: 8}, sprite("\x01\x02", red+blue), []byte(new)); len(c.Fields) != fields {
			t.Errorf("%x: %v", new, c.Fields)
		}
	}
}
