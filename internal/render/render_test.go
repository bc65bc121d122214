package render_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/base/parallel"
	"cachetool/internal/dev/must"
	"cachetool/internal/render"
)

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s is %v, not %v", what, got, wanted)
	}
}

func TestAssemble(t *testing.T) {
	recolor := fmt.Sprintf("recolors: [{from: %d, to: %d}]", red, blue)
	r := render.New(basics().
		parse("obj", 1, "{model: 1, resize_x: 256, "+recolor+"}").
		parse("obj", 2, "{model: 2}").
		parse("obj", 3, "{note_link: 1, note_template: 2}").
		parse("obj", 4, "{placeholder_link: 1, placeholder_template: 2}").
		parse("npc", 1, "{models: [1, 2, 1, 9], resize_vertical: 64, "+recolor+"}").
		parse("npc", 2, "multi: {varbit: 1, varp: -1, npcs: [-1, 2, 3, 1]}").
		parse("npc", 3, "name: Nobody").
		parse("loc", 1, "{shaped_models: [{model: 3, shape: 4}], offset_x: 10, retextures: [{from: 0, to: 7}]}").
		parse("spotanim", 1, "{model: 2, resize_horizontal: 256}").
		parseAs(rs2, "npc", 4, "{models: [2], recolor_palette: [1]}").
		parse("idk", 1, "models: [2]"))
	for k, wanted := range map[render.Key]string{
		key("obj", 1):      fmt.Sprint("8 12 [-64 -64 -32] [64 0 32] ", blue, " -1 []"),
		key("obj", 3):      fmt.Sprint("8 12 [-16 -32 -16] [16 0 16] ", green, " -1 []"),
		key("obj", 4):      fmt.Sprint("8 12 [-16 -32 -16] [16 0 16] ", green, " -1 []"),
		key("npc", 2):      fmt.Sprint("16 36 [-32 -32 -32] [32 0 32] ", blue, " -1 [model/9 does not exist]"),
		key("loc", 1):      "8 12 [-22 -64 -32] [42 0 32] 127 7 []",
		key("spotanim", 1): fmt.Sprint("8 12 [-32 -32 -32] [32 0 32] ", green, " -1 []"),
		key("npc", 4):      fmt.Sprint("8 12 [-16 -32 -16] [16 0 16] ", green, " -1 [the effect of recolor_palette]"),
		key("idk", 1):      fmt.Sprint("8 12 [-16 -32 -16] [16 0 16] ", green, " -1 []"),
	} {
		m, omitted, err := r.Assemble(k.Kind, k.ID)
		must.Do(err)
		low, high := m.Bounds()
		want(t, k.String(), fmt.Sprint(len(m.Vertices), len(m.Faces), low, high, m.Faces[0].Color, m.Faces[0].Texture, omitted), wanted)
	}
	plain, _, _ := r.Assemble("model", 1)
	want(t, "the colour of the model that others recolour", plain.Faces[0].Color, red)
}

func TestWhyThereIsNoPicture(t *testing.T) {
	r := render.New(basics().put("model", 4, nil).parse("obj", 1, "model: 9").parse("obj", 2, "model: 4").
		parse("npc", 1, "multi: {varbit: 1, varp: -1, npcs: [1]}").put("model", 5, storedAs(model.Model{})).put("sprite", 3, cube(1, 0, 0)))
	for _, c := range []struct {
		key  render.Key
		is   error
		text string
	}{
		{key("obj", 9), render.ErrMissing, "obj/9 does not exist"},
		{key("map", 50<<8|51), render.ErrMissing, "map/50_51 does not exist"},
		{key("font", 1), render.ErrMissing, "font/1 does not exist"},
		{key("seq", 1), render.ErrNoPicture, "seq/1 has no picture"},
		{key("npc", 1), render.ErrNoPicture, "npc/1 has no picture: it names no model"},
		{key("model", 5), render.ErrNoPicture, "model/5 has no picture: it has no face that can be seen"},
		{key("obj", 1), nil, "obj/1 cannot be drawn: model/9 does not exist"},
		{key("obj", 2), nil, "model/4: the file is damaged"},
		{key("sprite", 3), nil, "sprite/3 cannot be drawn, as its table is of another kind than usual"},
	} {
		_, err := r.Draw(c.key.Kind, c.key.ID)
		want(t, "the error", fmt.Sprint(err), c.text)
		for _, sentinel := range []error{render.ErrMissing, render.ErrNoPicture} {
			want(t, c.text+": "+sentinel.Error(), errors.Is(err, sentinel), c.is == sentinel)
		}
	}
}

func TestVariantsShowTheirItem(t *testing.T) {
	a := basics().parse("obj", 1, "{model: 2, stack1: {obj: 5, count: 5}}").parse("obj", 5, "model: 3").parse("obj", 2, "{model: 1, offset_x_2d: 64}").
		parse("obj", 3, "{note_link: 1, note_template: 2}").parse("obj", 4, "{placeholder_link: 1, placeholder_template: 2}").
		parse("obj", 6, "{note_link: 6, note_template: 2}").parseAs(rs2, "obj", 7, "{lent_link: 1, lent_template: 2}")
	note := a.draw(t, "obj", 3)
	want(t, "the note lacks the stack's texture", where(note.Image, isBlue).Empty(), false)
	for _, id := range []uint32{4, 7} {
		icon := a.draw(t, "obj", id).Image
		want(t, "the item's place", where(icon, isGreen), where(a.draw(t, "obj", 1).Image, isGreen))
		want(t, "the template's place", where(icon, isRed), where(a.draw(t, "obj", 2).Image, isRed))
	}
	want(t, "the size of a note of itself", a.draw(t, "obj", 6).Image.Rect, image.Rect(0, 0, 36, 32))
}

func TestFineModelsAreDrawnAtTheUsualSize(t *testing.T) {
	fine := cube(128, red, model.None)
	fine.Model().Version = 13
	a := basics().put("model", 4, fine).parse("obj", 1, "{model: 1, offset_x_2d: 9}").parse("obj", 4, "{model: 4, offset_x_2d: 9}").parse("npc", 1, "models: [1, 4]")
	want(t, "the icon", where(a.draw(t, "obj", 4).Image, isRed), where(a.draw(t, "obj", 1).Image, isRed))
	joined, _, _ := render.New(a).Assemble("npc", 1)
	want(t, "the vertices of it and its coarse twin", len(joined.Vertices), 8)
}

func TestPairsShareACamera(t *testing.T) {
	large, small := basics(), basics().put("model", 1, cube(16, red, model.None))
	pictures, errs := render.DrawPair(render.New(small), render.New(large), "model", 1)
	must.Do(errors.Join(errs[:]...))
	before, after := where(pictures[0].Image, isRed), where(pictures[1].Image, isRed)
	if !before.In(after) || before.Dy() > after.Dy()*6/10 || where(small.draw(t, "model", 1).Image, isRed).Dy() < after.Dy()-1 {
		t.Errorf("the small cube is at %v, and the large one at %v", before, after)
	}
	pictures, errs = render.DrawPair(render.New(assets{}), render.New(large), "model", 1)
	want(t, "an added model has only its new picture", errors.Is(errs[0], render.ErrMissing) && pictures[0] == nil && pictures[1] != nil, true)
}

func TestTextures(t *testing.T) {
	a := basics()
	want(t, "the red half", where(must.Get(render.New(a).Texture(0)).Image(), isRed), image.Rect(0, 0, 32, 64))
	textured := a.draw(t, "model", 3).Image
	want(t, "a half is missing from the cube", where(textured, isRed).Empty() || where(textured, isBlue).Empty(), false)

	a = assets{}.put("model", 1, cube(32, red, 3)).put("model", 2, cube(32, red, 5)).
		parseAs(rs2, "material", 0, fmt.Sprintf("{3: {low_detail: true, average_color: %d}, 5: {average_color: %[1]d}}", green))
	texture := must.Get(render.New(a).Texture(3))
	want(t, "a procedural texture is only a colour", texture.Image() == nil && texture.Average == green, true)
	want(t, "the average is missing", where(a.draw(t, "model", 1).Image, isGreen).Empty(), false)
	want(t, "grain hides the face's colour", where(a.draw(t, "model", 2).Image, isRed).Empty(), false)
	want(t, "what its own picture omits", fmt.Sprint(a.draw(t, "texture", 3).Omitted), "[the pattern of texture/3, which is procedural]")
}

const squareID = 50<<8 | 50

// village is green, with a blue half tile, a blue bridge, a red cube and a wall.
func village() assets {
	ground := &terrain.Square{Levels: make([]terrain.Level, 4)}
	for i := range terrain.Size * terrain.Size {
		ground.Levels[0][i/terrain.Size][i%terrain.Size].Underlay = 1
	}
	ground.Levels[0][1][2] = terrain.Tile{Underlay: 1, Overlay: 1, Shape: 6, Rotation: 1}
	ground.Levels[1][3][2] = terrain.Tile{Overlay: 1, Flags: 2}
	return basics().put("terrain", squareID, ground).parse("underlay", 0, "color: 0x00c000").parse("overlay", 0, "color: 0x0000c0").
		parse("loc", 1, "{models: [1], width: 3}").parse("loc", 2, "name: Wall").
		put("locations", squareID, &locations.Square{Objects: []locations.Object{
			{ID: 1, X: 10, Z: 20, Shape: 10, Rotation: 1}, {ID: 2, Level: 2, X: 5, Z: 63, Rotation: 2}, {ID: 9},
		}})
}

func TestSquare(t *testing.T) {
	a := village()
	p := a.draw(t, "map", squareID)
	want(t, "the size of two levels", p.Image.Rect, image.Rect(0, 0, 1032, 512))
	want(t, "a tile", p.Tile(0, 1, 2), image.Rect(8, 488, 16, 496))
	want(t, "a bridge", p.Tile(1, 3, 2), p.Tile(0, 3, 2))
	want(t, "a tile on an empty level", p.Tile(3, 0, 0), image.Rectangle{})
	want(t, "the overlays", where(p.Image, isBlue), image.Rect(8, 488, 32, 496))
	want(t, "the north half is overlay, and the south underlay", isBlue(p.Image.NRGBAAt(15, 491)) && isGreen(p.Image.NRGBAAt(8, 492)), true)
	want(t, "the cube", where(p.Image, isRed), p.Tile(0, 10, 21).Inset(2))
	want(t, "the overlay on its own", where(a.draw(t, "overlay", 0).Image, isBlue), image.Rect(0, 0, 64, 64))
	want(t, "the east wall", where(p.Image, isWhite), image.Rect(567, 0, 568, 8))
	want(t, "what is omitted", fmt.Sprint(p.Omitted), "[loc/9 does not exist]")

	pictures, _ := render.DrawPair(render.New(a), render.New(village().put("locations", squareID, nil)), "locations", squareID)
	want(t, "the size without locs", pictures[1].Image.Rect, p.Image.Rect)
	want(t, "what that omits", fmt.Sprint(pictures[1].Omitted), "[locations/50_50: the file is damaged]")
}

const panel = `
0: {type: layer, x: 10, y: 10, width: 100, height: 60}
1: {type: rectangle, layer: 0, x: 5, x_mode: right, width: 80, width_mode: minus, height: 500, color: 0x00ff00, filled: true}
2: {type: text, layer: 0, y: 30, width: 14, height: 20, font: 2, color: 0xffffff, text: "aa <lt>a<br><col=0000ff>a"}
3: {type: layer, layer: 0, x: 1, y: 2, width: 3, height: 4, hidden: true}
4: {type: rectangle, layer: 3, width: 9, height: 9, color: 0xff0000, filled: true}
5: {type: layer, layer: 5}
`

func TestInterface(t *testing.T) {
	p := basics().parse("interface", 1, panel).draw(t, "interface", 1)
	want(t, "the size", p.Image.Rect, image.Rect(0, 0, 110, 70))
	want(t, "the clipped rectangle", where(p.Image, isGreen), image.Rect(85, 10, 105, 70))
	want(t, "the wrapped text", where(p.Image, isWhite), image.Rect(10, 40, 17, 51))
	want(t, "the third line", where(p.Image, isBlue), image.Rect(10, 52, 13, 57))
	want(t, "the hidden rectangle", where(p.Image, isRed), image.Rectangle{})
	want(t, "its place", p.Component(4), image.Rect(11, 12, 20, 21))
	want(t, "what is omitted", fmt.Sprint(p.Omitted), "[hidden components: 2 components whose layers never reach the top: 1]")

	for text, box := range map[string]image.Rectangle{
		"type: graphic, sprite: 1, width: 32, height: 16":               image.Rect(0, 0, 16, 16),
		"type: graphic, sprite: 1, width: 32, height: 16, flip_x: true": image.Rect(16, 0, 32, 16),
		"type: graphic, sprite: 1, width: 70, height: 16, tiled: true":  image.Rect(0, 0, 70, 16),
		"type: graphic, sprite: 1, width: 32, height: 32, angle: 16384": image.Rect(0, 16, 32, 32),
		"old_type: graphic, sprite: 1, width: 5, height: 5":             image.Rect(0, 0, 32, 32),
		"type: line, y: 4, width: 20, line_width: 3, color: 0xff0000":   image.Rect(0, 3, 21, 6),
		"type: rectangle, x: 2, width: 20, height: 9, color: 0xff0000":  image.Rect(2, 0, 22, 9),
		"type: model, model: 1, width: 200, height: 200, zoom: 544":     image.Rect(68, 36, 132, 100),
	} {
		want(t, text, where(basics().parse("interface", 1, "0: {"+text+"}").draw(t, "interface", 1).Image, isRed), box)
	}
}

func TestKerning(t *testing.T) {
	a := basics().parse("font", 2, "{widths: {a: 9}, heights: {a: 2}, tops: {}, left_edges: {a: [1, 1]}, right_edges: {a: [4, -3]}}").
		parse("interface", 1, "0: {type: text, width: 32, font: 2, color: 0xffffff, text: aa}")
	want(t, "two letters whose second rows are 3 apart", where(a.draw(t, "interface", 1).Image, isWhite), image.Rect(0, 0, 9, 5))
}

// wild returns a model of random faces, some of whose numbers are out of range.
func wild(random *rand.Rand, faces int, reach int32) *model.Stored {
	var m model.Model
	coordinate := func() int32 { return random.Int32N(reach) - reach/2 }
	corners := func() [3]uint16 {
		return [3]uint16{uint16(random.IntN(faces + 1)), uint16(random.IntN(faces)), uint16(random.IntN(faces))}
	}
	for range faces {
		m.Vertices = append(m.Vertices, model.Vertex{X: coordinate(), Y: coordinate(), Z: coordinate()})
		m.Mappings = append(m.Mappings, model.Mapping{Points: corners()})
		m.Faces = append(m.Faces, model.Face{
			Corners: corners(), Color: uint16(random.Uint32()), Texture: random.Int32N(3) - 1, Mapping: int16(random.IntN(faces+2) - 1),
			Shading: uint8(random.IntN(5)), Priority: uint8(random.IntN(14)), Transparency: uint8(random.IntN(2) * random.IntN(256)),
		})
	}
	return storedAs(m)
}

func TestAnyModelCanBeDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		r := render.New(village().put("model", 1, wild(random, 30, math.MaxInt32>>(i%31))).parse("npc", 1, "models: [1, 2]").
			parse("obj", 1, fmt.Sprintf("{model: 1, zoom_2d: %d, contrast: %d, resize_x: %d}", i*i*i%3000, i*4-128, i*1000)))
		for _, k := range []render.Key{key("model", 1), key("obj", 1), key("npc", 1), key("map", squareID)}[:3+max(1-i%6, 0)] {
			must.Get(r.Draw(k.Kind, k.ID))
		}
	}
}

func TestWorkAndSizeAreBounded(t *testing.T) {
	var huge strings.Builder
	a, crowd := village().put("model", 1, wild(rand.New(rand.NewPCG(1, 2)), 4096, 4000)), &locations.Square{}
	for i := range uint32(500) {
		fmt.Fprintf(&huge, "%d: {type: rectangle, width: 65535, height: 65535, filled: true}\n", i)
		crowd.Objects = append(crowd.Objects, locations.Object{ID: i, X: uint8(i % 64), Shape: 10})
		a.put("loc", i, a[key("loc", 1)])
	}
	a.parse("interface", 1, huge.String()).put("locations", squareID, crowd)
	for _, k := range []render.Key{key("interface", 1), key("map", squareID)} {
		p := a.draw(t, k.Kind, k.ID)
		if p.Image.Rect.Dx() > 2048 || p.Image.Rect.Dy() > 2048 || !slices.Contains(p.Omitted, "the rest, as the picture takes too much work") {
			t.Errorf("%v is %v, and omits %q", k, p.Image.Rect, p.Omitted)
		}
	}
}

// The sums show that a machine draws what others do. Look at the pictures before changing one.
func TestPixelsAreTheSameEverywhere(t *testing.T) {
	r := render.New(village().put("model", 4, wild(rand.New(rand.NewPCG(1, 2)), 200, 200)).parse("interface", 1, panel).
		parse("obj", 1, "{model: 4, angle_x_2d: 300, angle_y_2d: 1024, angle_z_2d: 77}"))
	sums := map[render.Key]uint32{
		key("obj", 1): 1221368441, key("model", 4): 3974515435, key("map", squareID): 3540430681,
		key("interface", 1): 3682523096, key("font", 2): 2041126078, key("sprite", 1): 3674222565,
	}
	keys := slices.Repeat(slices.Collect(maps.Keys(sums)), 3)
	must.Do(parallel.ForEach(t.Context(), len(keys), func(i int) error {
		want(t, keys[i].String(), crc32.ChecksumIEEE(must.Get(r.Draw(keys[i].Kind, keys[i].ID)).Image.Pix), sums[keys[i]])
		return nil
	}))
}
