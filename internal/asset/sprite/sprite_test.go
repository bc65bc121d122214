package sprite

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"

	"github.com/google/go-cmp/cmp"
)

var (
	sprites = assettest.Codec(Family, "")
	inks    = map[rune]color.NRGBA{
		'.': {}, ',': {R: 9}, 'r': {R: 0xff, A: 0xff}, 'b': {B: 0xff, A: 0xff}, 'k': {A: 0xff}, 'h': {R: 0xff, A: 0x80},
	}
)

func pngOf(picture image.Image) []byte {
	var out bytes.Buffer
	return must.Get(&out, png.Encode(&out, picture)).Bytes()
}

func painted(rows ...string) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, ink := range row {
			picture.SetNRGBA(x, y, inks[ink])
		}
	}
	return pngOf(picture)
}

func spriteParts(picture []byte, layout string) []asset.Part {
	return append(assettest.Text(".yaml", layout), asset.Part{Ext: ".png", Data: picture})
}

// The bytes that these files give are a promise to every stored tree.
var spriteForms = []struct {
	why            string
	picture        []byte
	layout, stored string
}{
	{"alone", painted("rr", "bk"), "", "00 01010203 ff0000 0000ff 000000 0002 0002 03 0000 0000 0002 0002 0001"},
	{"trimmed, by columns", painted(",...", ".rb.", ".rb."), "", "01 01010202 ff0000 0000ff 0004 0003 02 0001 0001 0002 0002 0001"},
	{"blank", painted("..."), "", "00 0003 0001 00 0000 0000 0000 0000 0001"},
	{
		"offset and palette", painted("rk"), "width: 9\nheight: 8\nframes:\n  - {x: 3, y: 4}\npalette: [0x123456, 0x000000]\n",
		"00 0302 123456 000000 ff0000 0009 0008 03 0003 0004 0002 0001 0001",
	},
	{
		"grid", painted("r.bb", ".r.."), "width: 5\ncolumns: 2\nframes: [{}, {x: 1}, {}]\n",
		"00 01 00 0202 00 01 ff0000 0000ff 0005 0001 02 0000 0001 0001 0000 0000 0000 0001 0002 0001 0001 0001 0001 0003",
	},
	{
		"a colour under alpha 0", painted("h."), "frames: [{width: 2, height: 1, alpha: true, under: 0x0000ff}]\npalette: [0x0000ff]\n",
		"02 0201 8000 0000ff ff0000 0002 0001 02 0000 0000 0002 0001 0001",
	},
	{
		"every setting", painted("h.", "r."), "frames: [{width: 2, height: 2, order: rows, alpha: true}]\n",
		"02 01000100 8000ff00 ff0000 0002 0002 01 0000 0000 0002 0002 0001",
	},
}

func TestSpriteForms(t *testing.T) {
	for _, c := range spriteForms {
		if got, err := assettest.Pack(sprites, spriteParts(c.picture, c.layout)); !bytes.Equal(got, assettest.Hex(c.stored)) {
			t.Errorf("%s: encodes to %x, %v", c.why, got, err)
		}
		if decoded, ok := assettest.Unpack(sprites, assettest.Hex(c.stored)); !ok || (len(decoded) == 1) != (c.why == "alone") {
			t.Errorf("%s: decodes to %q", c.why, decoded)
		}
	}
}

// savedAgain gives a picture in the other ways that editors store it.
func savedAgain(original []byte) [][]byte {
	picture := must.Get(png.Decode(bytes.NewReader(original)))
	bounds := picture.Bounds()
	indexed, ok := picture.(*image.Paletted)
	if !ok {
		return nil
	}
	reversed := slices.Clone(indexed.Palette)
	slices.Reverse(reversed)
	var saved [][]byte
	for _, other := range []draw.Image{image.NewNRGBA(bounds), image.NewNRGBA64(bounds), image.NewPaletted(bounds, reversed)} {
		draw.Draw(other, bounds, picture, image.Point{}, draw.Src)
		saved = append(saved, pngOf(other))
	}
	return saved
}

func TestAnySpriteSurvivesAnEditor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() image.Point { return image.Pt(random.IntN(5), random.IntN(5)) }
	for range 100 {
		s := Sprite{Canvas: image.Pt(8, 8), Frames: make([]Frame, 1+random.IntN(1+random.IntN(20)))}
		for _, shade := range random.Perm(8)[:random.IntN(6)] {
			s.Palette = append(s.Palette, uint32(shade)*0x010203)
		}
		for i := range s.Frames {
			f := Frame{Box: image.Rectangle{Max: point()}.Add(point()), byColumns: random.IntN(2) == 0}
			for range f.Box.Dx() * f.Box.Dy() {
				f.Indexes = append(f.Indexes, byte(random.IntN(1+len(s.Palette))))
			}
			s.Frames[i] = f
		}
		decoded, ok := assettest.Unpack(sprites, s.bytes())
		if !ok {
			t.Fatalf("%x does not decode", s.bytes())
		}
		for _, decoded[0].Data = range savedAgain(decoded[0].Data) {
			if got, err := assettest.Pack(sprites, decoded); !bytes.Equal(got, s.bytes()) {
				t.Fatalf("saved again, %x encodes to %x, %v", s.bytes(), got, err)
			}
		}
	}
}

func greens(count int) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, count, 1))
	for x := range count {
		picture.SetNRGBA(x, 0, color.NRGBA{G: uint8(x), A: 0xff})
	}
	return pngOf(picture)
}

func TestUnusedColorsMakeRoom(t *testing.T) {
	s, _ := readSprite(must.Get(assettest.Pack(sprites, spriteParts(greens(255), "palette: [0xffffff, 0x000500]"))))
	if len(s.Palette) != 255 || !slices.Equal(s.Palette[:2], []uint32{0x000500, 0}) || s.Frames[0].Indexes[5] != 1 {
		t.Errorf("palette %x", s.Palette)
	}
}

func TestSpriteFaults(t *testing.T) {
	vast := painted("r")
	copy(vast[16:], assettest.Hex("00010000 00010000"))
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))
	for _, c := range []struct {
		picture              []byte
		layout, place, words string
	}{
		{greens(256), "", ".png", "too many colours"},
		{vast, "", ".png", "too large"},
		{pngOf(image.NewGray(image.Rect(0, 0, 1<<16, 1))), "", ".png", "within 65535"},
		{[]byte("GIF89a and more"), "", ".png", "save it as PNG"},
		{painted("rr")[:45], "", ".png", "cannot read"},
		{[]byte("GIF89a"), "", ".png", "not a PNG"},
		{painted("..", ".h"), "", ".png", "1, 1 is partly transparent"},
		{painted("rrr"), "frames: [{}, {}]", ".png", "do not divide"},
		{painted("rr", "rr"), "columns: 2\nframes: [{}, {}, {}]", ".png", "cell 3"},
		{painted("r."), "frames:\n  - {x: 1}", ".yaml:2", "is the whole canvas of 2 x 1"},
		{painted("rr"), "width: 3\nframes:\n  - {x: 2}", ".yaml:3", "needs a canvas of 4 x 1"},
		{painted("r"), "frames:\n  - {alpha: true, under: 1}", ".yaml:2", "in the palette"},
		{painted("rr"), "frames:\n  - {}\n  - {y: 1}", ".yaml:3", "frame 1"},
		{painted("r"), "frames:\n  - {width: 2}", ".yaml:2", "larger than its cell"},
		{painted("r"), "frames: []", ".yaml:1", "0 items"},
		{painted("r"), "\nwidht: 1", ".yaml:2", "did you mean width?"},
		{painted("r"), "palette: [0x1000000]", ".yaml:1", "a colour"},
	} {
		_, err := assettest.Pack(sprites, spriteParts(c.picture, c.layout))
		assettest.WantFault(t, err, c.place, c.words)
	}
}

func TestDescribeSprite(t *testing.T) {
	got := must.Get(sprites.Decode(asset.One(assettest.Hex("00 01 0000ff 0009 0008 01 0003 0004 0001 0001 0001"))))
	want := []asset.Field{{Key: "width", Value: "9"}, {Key: "height", Value: "8"}, {Key: "colors", Value: "1"}, {Key: "frames", Value: "1"}, {Key: "frames[0]", Value: "{x: 3, y: 4, width: 1, height: 1}"}}
	if diff := cmp.Diff(want, got.Fields()); diff != "" {
		t.Fatal(diff)
	}
	if pixel := got.(asset.Picturer).Picture().At(0, 0); color.NRGBAModel.Convert(pixel) != inks['b'] {
		t.Errorf("the pixel is %v", pixel)
	}
}

func TestEveryRS2SpriteDecodes(t *testing.T) {
	for place, children := range assettest.Files(t, "rs2-530", 8) {
		if _, _, err := sprites.Unpack(children, nil); err != nil {
			t.Errorf("sprite %d: %v", place.File, err)
		}
	}
}

func FuzzSpriteBytes(f *testing.F) {
	for _, c := range spriteForms {
		f.Add(assettest.Hex(c.stored))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, ok := readSprite(data); ok && !bytes.Equal(s.bytes(), data) {
			t.Fatalf("written again as %x", s.bytes())
		}
		assettest.CheckBytes(t, sprites, asset.One(data))
	})
}

func FuzzSpriteFiles(f *testing.F) {
	for _, c := range spriteForms {
		f.Add(c.picture, c.layout)
	}
	f.Fuzz(func(t *testing.T, picture []byte, layout string) {
		assettest.CheckParts(t, sprites, spriteParts(picture, layout))
	})
}
