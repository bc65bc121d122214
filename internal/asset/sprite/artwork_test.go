package sprite

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

func artwork(at func(x, y int) color.NRGBA) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		picture.SetNRGBA(i%64, i/64, at(i%64, i/64))
	}
	return picture
}

func fitted(t *testing.T, picture image.Image, layout []byte) (Sprite, []string) {
	t.Helper()
	parts, notes := Fit(picture, layout)
	s := must.Get(kind{}.Parse(parts)).(Sprite)
	if faults := s.Check(); faults != nil {
		t.Error(faults)
	}
	return s, notes
}

func TestFitReducesColoursClosely(t *testing.T) {
	at := func(x, y int) color.NRGBA { return color.NRGBA{uint8(4 * x), uint8(4 * y), 9, 255} }
	s, notes := fitted(t, artwork(at), nil)
	if !slices.Equal(notes, []string{"reduced 4,096 colours to 255"}) {
		t.Errorf("notes %q", notes)
	}
	for i, index := range s.Frames[0].Indexes {
		got, want := s.Palette[index-1], at(i%64, i/64)
		if r, g := int(got>>16)-int(want.R), int(got>>8&255)-int(want.G); max(r, -r, g, -g) > 14 {
			t.Fatalf("pixel %d is %06x, from %v", i, got, want)
		}
	}
}

func TestFitCutsSoftEdgesUnlessTheFramesBlend(t *testing.T) {
	fade := artwork(func(x, _ int) color.NRGBA { return color.NRGBA{9, 9, 9, uint8(4 * x)} })
	if s, notes := fitted(t, fade, nil); s.Frames[0].Box != image.Rect(32, 0, 64, 64) || len(notes) != 1 {
		t.Errorf("%v, notes %q", s.Frames[0].Box, notes)
	}
	if s, notes := fitted(t, fade, []byte("frames: [{alpha: true}]")); s.Frames[0].Alphas[0] != 4 || notes != nil {
		t.Errorf("alpha %d, notes %q", s.Frames[0].Alphas[0], notes)
	}
}

func TestOnlyABackgroundOfMagentaIsClear(t *testing.T) {
	square := image.Rect(16, 16, 48, 48)
	paint := func(inside, outside color.NRGBA) image.Image {
		return artwork(func(x, y int) color.NRGBA {
			if image.Pt(x, y).In(square) {
				return inside
			}
			return outside
		})
	}
	pink, green := color.NRGBA{255, 0, 255, 255}, color.NRGBA{0, 99, 0, 255}
	dropped := must.Get(kind{}.Parse([]asset.Part{{Ext: extPNG, Data: asset.PNG(paint(green, pink))}}))
	assettest.WantFault(t, dropped.(Sprite).Check(), ".png", "magenta background")

	var photo bytes.Buffer
	must.Do(jpeg.Encode(&photo, paint(green, pink), nil))
	for _, picture := range []image.Image{paint(green, pink), must.Get(asset.ReadArtwork(photo.Bytes()))} {
		if s, notes := fitted(t, picture, nil); s.Frames[0].Box != square || len(notes) != 1 {
			t.Errorf("%v, notes %q", s.Frames[0].Box, notes)
		}
	}
	if s, notes := fitted(t, paint(pink, green), nil); len(s.Palette) != 2 || notes != nil {
		t.Errorf("palette %x, notes %q", s.Palette, notes)
	}
}

func TestEveryPictureOfAServerTeamFits(t *testing.T) {
	n := 0
	for _, data := range assettest.Loose(t, "custom.tar.xz", "pictures") {
		fitted(t, must.Get(asset.ReadArtwork(data)), nil)
		n++
	}
	if n != 264 {
		t.Errorf("%d pictures", n)
	}
}
