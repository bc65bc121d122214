package diff

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // for image.Decode
	_ "image/jpeg"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/sprite"
	"cachetool/internal/render"
)

// A Picture shows an asset before and after.
type Picture struct {
	// Old and New are PNG, JPEG or GIF files, or nil. If the two look the Same, there is only New.
	Old, New []byte
	Same     bool
	// Pixels counts those that differ, and Mask is a PNG that is clear but for them.
	Pixels int
	Mask   []byte
	// Levels are those of a map square that are shown, left to right and top down.
	Levels []int
	// Marks are where the changed tiles or components lie, or else the changed pixels if they lie in few places.
	Marks []image.Rectangle
	// Omitted says what was left out and why, in short phrases.
	Omitted []string
}

// encode takes the pictures that were compared.
func (p *Picture) encode(old, new *image.NRGBA) {
	if p.New = render.PNG(new); !p.Same {
		p.Old = render.PNG(old)
	}
}

// toNRGBA makes every pixel that does not show zero, so that those compare as equal.
func toNRGBA(picture image.Image) *image.NRGBA {
	if picture == nil {
		return nil
	}
	out := image.NewNRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	switch from := picture.(type) {
	case *image.NRGBA:
		for y := range out.Rect.Max.Y {
			copy(row(out, y), from.Pix[y*from.Stride:])
		}
	case *image.Paletted: // which package draw would convert pixel by pixel
		var palette [256][4]byte
		for i, c := range from.Palette[:min(len(from.Palette), len(palette))] {
			c := color.NRGBAModel.Convert(c).(color.NRGBA)
			palette[i] = [...]byte{c.R, c.G, c.B, c.A}
		}
		for y := range out.Rect.Max.Y {
			for x, index := range from.Pix[y*from.Stride:][:out.Rect.Max.X] {
				copy(out.Pix[y*out.Stride+4*x:], palette[index][:])
			}
		}
	default:
		draw.Draw(out, out.Rect, picture, picture.Bounds().Min, draw.Src)
	}
	for pix := out.Pix; len(pix) >= 4; pix = pix[4:] {
		if pix[3] == 0 {
			pix[0], pix[1], pix[2] = 0, 0, 0
		}
	}
	return out
}

// alignFrames lines up the pictures of a sprite of one frame as they lie on its canvas.
// Each has only the frame, whose corner moves when a pixel is drawn above it or to its left.
func alignFrames(old, new asset.Value, was, is *image.NRGBA) (_, _ *image.NRGBA) {
	a, _ := old.(sprite.Sprite)
	b, _ := new.(sprite.Sprite)
	if was == nil || is == nil || len(a.Frames) != 1 || len(b.Frames) != 1 || a.Frames[0].Box.Min == b.Frames[0].Box.Min {
		return was, is
	}
	both := a.Frames[0].Box.Union(b.Frames[0].Box)
	if both.Empty() || both.Dx() > maxPixels/both.Dy() {
		return was, is
	}
	place := func(picture *image.NRGBA, box image.Rectangle) *image.NRGBA {
		out := image.NewNRGBA(image.Rectangle{Max: both.Size()})
		draw.Draw(out, box.Sub(both.Min), picture, image.Point{}, draw.Src)
		return out
	}
	return place(was, a.Frames[0].Box), place(is, b.Frames[0].Box)
}

// row returns the bytes of a row, or nil beyond the last.
func row(picture *image.NRGBA, y int) []byte {
	if y >= picture.Rect.Max.Y {
		return nil
	}
	return picture.Pix[y*picture.Stride:][:4*picture.Rect.Max.X]
}

func pictureCRC(picture *image.NRGBA) uint32 {
	if picture == nil {
		return 0
	}
	return crc32.ChecksumIEEE(picture.Pix)
}

const (
	// maxPixels bounds the pictures that are compared.
	maxPixels = 16 << 20
	// Changed pixels within markGap of a mark join it.
	markGap = 12
	// Changes in more places than maxPixelMarks, or to more than one pixel in plainShare, are plain to see with no marks.
	maxPixelMarks, plainShare = 24, 50
)

const maskColor = 0xff20d0ff // RGBA

// comparePixels lays two pictures over each other at their top left corners. Either may be nil.
func comparePixels(old, new *image.NRGBA) *Picture {
	p := &Picture{}
	if old == nil || new == nil {
		return p
	}
	size := old.Rect.Union(new.Rect).Max
	if size.X*size.Y > maxPixels {
		p.Omitted = []string{"the changed pixels, as the pictures are too large"}
		return p
	}
	pixel := func(row []byte, x int) uint32 {
		if 4*x >= len(row) {
			return 0
		}
		return binary.LittleEndian.Uint32(row[4*x:])
	}
	mostMarked := size.X * size.Y / plainShare
	isPlain := func() bool { return len(p.Marks) > maxPixelMarks || p.Pixels > mostMarked }
	var mask *image.NRGBA
	for y := range size.Y {
		a, b := row(old, y), row(new, y)
		if bytes.Equal(a, b) {
			continue
		} else if mask == nil {
			mask = image.NewNRGBA(image.Rectangle{Max: size})
		}
		for x, to := 0, row(mask, y); x < size.X; x++ {
			if pixel(a, x) != pixel(b, x) {
				binary.BigEndian.PutUint32(to[4*x:], maskColor)
				if p.Pixels++; !isPlain() {
					p.mark(image.Rect(x, y, x+1, y+1))
				}
			}
		}
	}
	if isPlain() {
		p.Marks = nil
	}
	p.Marks = joinMarks(p.Marks)
	if p.Same = p.Pixels == 0 && old.Rect == new.Rect; p.Pixels > 0 {
		p.Mask = render.PNG(mask)
	}
	return p
}

func (p *Picture) mark(pixel image.Rectangle) {
	if i := slices.IndexFunc(p.Marks, pixel.Inset(-markGap).Overlaps); i >= 0 {
		p.Marks[i] = p.Marks[i].Union(pixel)
	} else {
		p.Marks = append(p.Marks, pixel)
	}
}

// joinMarks unites those that have grown into each other.
func joinMarks(marks []image.Rectangle) []image.Rectangle {
	for i, mark := range marks {
		if j := slices.IndexFunc(marks[:i], mark.Inset(-markGap).Overlaps); j >= 0 {
			marks[j] = marks[j].Union(mark)
			return joinMarks(slices.Delete(marks, i, i+1))
		}
	}
	return marks
}

// compareImageFiles returns nil unless a side is a PNG, JPEG or GIF file.
func compareImageFiles(data [2][]byte) *Picture {
	var pixels [2]*image.NRGBA
	for i := range data {
		if !slices.Contains([]string{".png", ".jpg", ".gif"}, asset.NaturalExtension(data[i])) {
			data[i] = nil
		} else if config, _, err := image.DecodeConfig(bytes.NewReader(data[i])); err == nil && data[1-i] != nil && config.Width <= maxPixels/max(config.Height, 1) {
			if picture, _, err := image.Decode(bytes.NewReader(data[i])); err == nil {
				pixels[i] = toNRGBA(picture)
			}
		}
	}
	if data[0] == nil && data[1] == nil {
		return nil
	}
	p := comparePixels(pixels[0], pixels[1])
	if p.New = bytes.Clone(data[1]); !p.Same {
		p.Old = bytes.Clone(data[0])
	}
	return p
}
