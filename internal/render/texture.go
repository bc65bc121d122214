package render

import (
	"fmt"
	"image"
	"image/draw"
	"sort"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/asset/sprite"
)

const (
	// maxSide is the most pixels that a picture, or a sprite within one, has each way.
	maxSide    = 2048
	swatchSize = 64
)

// A Texture is what a face shows in place of its colour.
type Texture struct {
	// Average is a game colour.
	Average uint16
	// Detail is set for a procedural texture that only adds grain in high detail. Its faces keep their own colours.
	Detail bool

	// stored is as the sprite has it, and texels as it is drawn. They are empty if the texture is procedural.
	stored, texels canvas
}

// Image returns the texture's pixels as they are stored, clear where it has holes. It is nil if the texture is procedural.
func (t *Texture) Image() *image.NRGBA {
	if t.stored.pixels == nil {
		return nil
	}
	return t.stored.image()
}

// Texture returns the texture with the id that a face gives.
func (r *Renderer) Texture(id uint32) (*Texture, error) {
	j := r.newJob(Key{"texture", id})
	t, err := j.texture(int64(id))
	return t, j.failure(err)
}

func (j *job) texture(id int64) (*Texture, error) {
	c, err := j.config("texture", id)
	if err != nil {
		if t := j.procedural(id); t != nil {
			return t, nil
		}
		return nil, err
	}
	// Clients draw only the first of several sprites.
	spriteID, tint := c.Get("sprite").Int(-1), int64(0)
	if sprites, tints := c.Get("sprites").Items(), c.Get("tints").Items(); len(sprites) > 0 && len(tints) > 0 {
		spriteID, tint = sprites[0].Int(-1), tints[0].Int(0)
	}
	t := &Texture{Average: uint16(c.Get("average_color").Int(0))}
	if t.stored, err = j.sprite(spriteID); err != nil {
		return nil, err
	}
	t.texels = newCanvas(t.stored.size)
	for i, p := range t.stored.pixels {
		// A tint with this tag colours the greys.
		if grey := p & 0xff; tint>>24 == 3 && p == opaque|grey*0x010101 {
			p = opaque | pixel(tint).scaled(uint32(grey))
		}
		if p == 0 && isSet(c, "opaque") {
			p = opaque
		}
		if t.stored.pixels[i] = p; p != 0 {
			t.texels.pixels[i] = brighten(uint8(p>>16), uint8(p>>8), uint8(p))
		}
	}
	return t, nil
}

// procedural returns one of RS2's textures, or nil.
func (j *job) procedural(id int64) *Texture {
	materials, err := j.config("material", 0)
	if err != nil {
		return nil
	}
	// Ids and rows come by turns.
	items := materials.Items()
	i := 2 * sort.Search(len(items)/2, func(i int) bool { return items[2*i].Int(0) >= id })
	if i+1 >= len(items) || items[i].Int(0) != id || items[i+1].Get("average_color") == nil {
		return nil
	}
	return &Texture{Average: uint16(items[i+1].Get("average_color").Int(0)), Detail: !isSet(&items[i+1], "low_detail")}
}

// surface returns the texture to draw on a face or a floor, or else nil and the colour to draw.
func (j *job) surface(id int32, color uint16) (*Texture, uint16) {
	t := once(j, j.textures, int64(id), j.texture)
	switch {
	case t == nil || t.Detail:
		return nil, color
	case t.texels.pixels == nil:
		return nil, t.Average
	}
	return t, color
}

func (j *job) textureScene(key Key) (*scene, error) {
	t, err := j.texture(int64(key.ID))
	if err != nil {
		return nil, err
	} else if t.stored.pixels != nil {
		return still(t.stored), nil
	}
	j.omit(fmt.Errorf("the pattern of %v, which is procedural", key))
	swatch := newCanvas(image.Pt(swatchSize, swatchSize))
	red, green, blue := shape.RGB(t.Average)
	j.fill(swatch, swatch.clip, rgb(int64(red)<<16|int64(green)<<8|int64(blue)))
	return still(swatch), nil
}

func (j *job) spriteScene(key Key) (*scene, error) {
	s, err := load[asset.Picturer](j, key.Kind, int64(key.ID))
	if err != nil {
		return nil, err
	}
	sheet := s.Picture()
	if sheet == nil {
		return nil, fmt.Errorf("%v is too large to draw", key)
	} else if sheet.Bounds().Empty() {
		return nil, fmt.Errorf("%v %w: it has no pixels", key, ErrNoPicture)
	}
	out := image.NewNRGBA(j.crop(sheet.Bounds()))
	draw.Draw(out, out.Rect, sheet, out.Rect.Min, draw.Src)
	return &scene{draw: func(extent) *Picture { return &Picture{Image: out} }}, nil
}

// crop returns as much of a picture, from its top left corner, as may be drawn.
func (j *job) crop(r image.Rectangle) image.Rectangle {
	kept := r.Intersect(image.Rect(0, 0, maxSide, maxSide).Add(r.Min))
	if kept != r {
		j.omit(fmt.Errorf("what lies beyond %d pixels", maxSide))
	}
	return kept
}

// sprite returns the first frame of a sprite, on the sprite's whole canvas.
func (j *job) sprite(id int64) (canvas, error) {
	s, err := load[sprite.Sprite](j, "sprite", id)
	switch {
	case err != nil:
		return canvas{}, err
	case len(s.Frames) == 0 || min(s.Canvas.X, s.Canvas.Y) < 1:
		return canvas{}, fmt.Errorf("sprite/%d has no pixels", id)
	case max(s.Canvas.X, s.Canvas.Y) > maxSide:
		return canvas{}, fmt.Errorf("sprite/%d is too large to draw", id)
	case !j.spend(4 * area(image.Rectangle{Max: s.Canvas})):
		return canvas{}, errTooMuch
	}
	out, f := newCanvas(s.Canvas), s.Frames[0]
	j.paint(out, f.Box, func(x, y int) pixel {
		i := (y-f.Box.Min.Y)*f.Box.Dx() + x - f.Box.Min.X
		index := int(f.Indexes[i])
		if index == 0 || index > len(s.Palette) {
			return 0
		}
		return inked(&f, i, rgb(int64(s.Palette[index-1])))
	})
	return out, nil
}
