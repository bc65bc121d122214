package diff

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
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

// comparePictures is for assets that are pictures in themselves.
func (d *describer) comparePictures(c *Change, old, new asset.Value) {
	was, is := pictureOf(old), pictureOf(new)
	if c.Verdict == Modified {
		(*differences)(&c.Fields).text("picture_crc", pictureCRC(was), pictureCRC(is))
	}
	if d.keepPictures && cmp.Or(was, is) != nil {
		was, is = alignFrames(old, new, was, is)
		c.Picture = comparePixels(was, is)
		c.Picture.encode(was, is)
	}
}

func pictureOf(value asset.Value) *image.NRGBA {
	if picturer, ok := value.(asset.Picturer); ok {
		return toNRGBA(picturer.Picture())
	}
	return nil
}

// toNRGBA makes every pixel that does not show zero, so that those compare as equal.
func toNRGBA(picture image.Image) *image.NRGBA {
	if picture == nil {
		return nil
	}
	box := picture.Bounds()
	out := image.NewNRGBA(image.Rectangle{Max: box.Size()})
	for y := range box.Dy() {
		for x := range box.Dx() {
			if c := color.NRGBAModel.Convert(picture.At(box.Min.X+x, box.Min.Y+y)).(color.NRGBA); c.A != 0 {
				out.SetNRGBA(x, y, c)
			}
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
	if both.Empty() || both.Dx() > asset.MaxPixels/both.Dy() {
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

// pixel returns a clear one beyond the end of the row.
func pixel(row []byte, x int) uint32 {
	if 4*x >= len(row) {
		return 0
	}
	return binary.LittleEndian.Uint32(row[4*x:])
}

func pictureCRC(picture *image.NRGBA) string {
	if picture == nil {
		return "00000000"
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(picture.Pix))
}

const (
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
	if size.X*size.Y > asset.MaxPixels {
		p.Omitted = []string{"the changed pixels, as the pictures are too large"}
		return p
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
		for x := range size.X {
			if pixel(a, x) == pixel(b, x) {
				continue
			}
			binary.BigEndian.PutUint32(mask.Pix[mask.PixOffset(x, y):], maskColor)
			if p.Pixels++; !isPlain() {
				p.Marks = addMark(p.Marks, image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if isPlain() {
		p.Marks = nil
	}
	if p.Same = p.Pixels == 0 && old.Rect == new.Rect; p.Pixels > 0 {
		p.Mask = render.PNG(mask)
	}
	return p
}

// addMark unites a mark with those near it, and keeps them in order from the top.
func addMark(marks []image.Rectangle, mark image.Rectangle) []image.Rectangle {
	if i := slices.IndexFunc(marks, mark.Inset(-markGap).Overlaps); i >= 0 {
		both := mark.Union(marks[i])
		return addMark(slices.Delete(marks, i, i+1), both)
	}
	i, _ := slices.BinarySearchFunc(marks, mark.Min.Y+1, func(m image.Rectangle, y int) int { return m.Min.Y - y })
	return slices.Insert(marks, i, mark)
}

// compareImageFiles returns nil unless a side is a PNG, JPEG or GIF file.
func compareImageFiles(data [2][]byte) *Picture {
	var pixels [2]*image.NRGBA
	for i := range data {
		if !slices.Contains([]string{".png", ".jpg", ".gif"}, asset.NaturalExtension(data[i])) {
			data[i] = nil
		} else if data[1-i] != nil {
			picture, _ := asset.ReadArtwork(data[i]) // one that cannot be read is shown, but not compared
			pixels[i] = toNRGBA(picture)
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
