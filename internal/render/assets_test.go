package render_test

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
	"cachetool/internal/asset/sprite"
	"cachetool/internal/base/fault"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
	"cachetool/internal/game"
	"cachetool/internal/render"
)

var (
	oldSchool = game.Profile{Game: game.OSRS, Build: 200}
	rs2       = game.Profile{Game: game.RS2, Build: 530}

	red, green, blue = shape.HSL(200, 0, 0), shape.HSL(0, 200, 0), shape.HSL(0, 0, 200)
)

func key(kind string, id uint32) render.Key { return render.Key{Kind: kind, ID: id} }

// assets is a source in memory. A nil value is a damaged asset.
type assets map[render.Key]asset.Value

func (a assets) Load(kind string, id uint32) (asset.Value, error) {
	value, found := a[key(kind, id)]
	if found && value == nil {
		return nil, fault.New("the file is damaged")
	}
	return value, nil
}

func (a assets) put(kind string, id uint32, value asset.Value) assets {
	a[key(kind, id)] = value
	return a
}

func (a assets) parseAs(p game.Profile, kind string, id uint32, text string) assets {
	return a.put(kind, id, must.Get(p.Codecs().Named(kind).Parse(assettest.Text(".yaml", text))))
}

func (a assets) parse(kind string, id uint32, text string) assets {
	return a.parseAs(oldSchool, kind, id, text)
}

func (a assets) draw(t *testing.T, kind string, id uint32) *render.Picture {
	t.Helper()
	p, err := render.New(a).Draw(kind, id)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// cube returns a cube that stands on the ground, with sides of twice half.
func cube(half int32, hsl uint16, texture int32) *model.Stored {
	var m model.Model
	for i := range int32(8) {
		m.Vertices = append(m.Vertices, model.Vertex{X: (i&1*2 - 1) * half, Y: -(i & 2) * half, Z: (i&4/2 - 1) * half})
	}
	for _, q := range [][4]uint16{{0, 1, 3, 2}, {5, 4, 6, 7}, {1, 5, 7, 3}, {4, 0, 2, 6}, {2, 3, 7, 6}, {4, 5, 1, 0}} {
		for _, corners := range [][3]uint16{{q[0], q[1], q[2]}, {q[0], q[2], q[3]}} {
			m.Faces = append(m.Faces, model.Face{Corners: corners, Color: hsl, Texture: texture, Mapping: model.None})
		}
	}
	return storedAs(m)
}

// halves returns a sprite that is red on the left and blue on the right.
func halves(side int) sprite.Sprite {
	row := append(bytes.Repeat([]byte{1}, side/2), bytes.Repeat([]byte{2}, side/2)...)
	frame := sprite.Frame{Box: image.Rect(0, 0, side, side), Indexes: bytes.Repeat(row, side)}
	return sprite.Sprite{Canvas: frame.Box.Max, Palette: []uint32{0xff0000, 0x0000ff}, Frames: []sprite.Frame{frame}}
}

// basics has a red and a green cube, a textured one, and a font whose glyphs are blocks of 3 by 5.
func basics() assets {
	block := sprite.Frame{Box: image.Rect(0, 1, 3, 6), Indexes: bytes.Repeat([]byte{1}, 15)}
	glyphs := sprite.Sprite{Canvas: image.Pt(3, 6), Palette: []uint32{0xffffff}, Frames: slices.Repeat([]sprite.Frame{block}, 256)}
	return assets{}.put("model", 1, cube(32, red, model.None)).put("model", 2, cube(16, green, model.None)).put("model", 3, cube(32, 127, 0)).
		put("sprite", 1, halves(64)).parse("texture", 0, "{average_color: 5, sprites: [1], tints: [0]}").
		put("sprite", 2, glyphs).parse("font", 2, `{widths: {a: 4, " ": 4, "<": 4}, ascent: 6}`)
}

// where returns the box around the pixels that pass a test.
func where(picture *image.NRGBA, test func(color.NRGBA) bool) (box image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if test(picture.NRGBAAt(x, y)) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func isRed(c color.NRGBA) bool   { return c.R/3 > max(c.G, c.B) }
func isGreen(c color.NRGBA) bool { return c.G/3 > max(c.R, c.B) }
func isBlue(c color.NRGBA) bool  { return c.B/3 > max(c.R, c.G) }
func isWhite(c color.NRGBA) bool { return min(c.R, c.G, c.B) > 230 }

// storedAs returns an empty model with the geometry of m, which need not be one that can be stored.
func storedAs(m model.Model) *model.Stored {
	s := must.Get(new(model.Client).Decode(asset.One(make([]byte, 18)))).(*model.Stored)
	*s.Model() = m
	return s
}
