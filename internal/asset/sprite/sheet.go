package sprite

import (
	"bytes"
	"image"
	"image/color"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
)

// A sheet is one picture that holds all the frames of a sprite, in a grid of equal cells.
type sheet struct {
	size    image.Point
	palette []uint32
	indexes []byte
	alphas  []byte // nil if every pixel is opaque or fully transparent
}

func gridSize(frames, columns int) image.Point {
	return image.Pt(columns, (frames+columns-1)/columns)
}

// cellAt returns the i-th cell of a grid, counted along its rows.
func cellAt(i, columns int, cell image.Point) image.Rectangle {
	return image.Rectangle{Max: cell}.Add(image.Pt(i%columns*cell.X, i/columns*cell.Y))
}

// columns keeps the grid near to a square, and a font's 256 glyphs 16 to a row.
func (s Sprite) columns() int {
	columns := 16
	for columns*columns < len(s.Frames) {
		columns *= 2
	}
	return min(columns, len(s.Frames))
}

// sheet draws each frame at the top left of its cell. It fails if the picture would be too large.
func (s Sprite) sheet() (sheet, bool) {
	cell := image.Pt(1, 1)
	for _, f := range s.Frames {
		cell = image.Pt(max(cell.X, f.Box.Dx()), max(cell.Y, f.Box.Dy()))
	}
	grid := gridSize(len(s.Frames), s.columns())
	h := sheet{size: image.Pt(grid.X*cell.X, grid.Y*cell.Y), palette: s.Palette}
	if int64(h.size.X)*int64(h.size.Y) > asset.MaxPixels {
		return sheet{}, false
	}
	h.indexes = make([]byte, h.size.X*h.size.Y)
	if slices.ContainsFunc(s.Frames, func(f Frame) bool { return f.Alphas != nil }) {
		h.alphas = bytes.Repeat([]byte{0xff}, len(h.indexes))
	}
	for i, f := range s.Frames {
		corner, width := cellAt(i, grid.X, cell).Min, f.Box.Dx()
		for y := range f.Box.Dy() {
			at := (corner.Y+y)*h.size.X + corner.X
			copy(h.indexes[at:], f.Indexes[y*width:][:width])
			if f.Alphas != nil {
				copy(h.alphas[at:], f.Alphas[y*width:][:width])
			}
		}
	}
	return h, true
}

// cut copies a rectangle out of one of the sheet's planes.
func (h sheet) cut(plane []byte, box image.Rectangle) []byte {
	out := make([]byte, 0, box.Dx()*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		out = append(out, plane[y*h.size.X:][box.Min.X:box.Max.X]...)
	}
	return out
}

// inOrderOfUse reports whether the picture alone gives the palette.
func (h sheet) inOrderOfUse() bool {
	seen := 0
	for _, index := range h.indexes {
		if int(index) > seen {
			if seen++; int(index) != seen {
				return false
			}
		}
	}
	return seen == len(h.palette)
}

func (h sheet) image() image.Image {
	palette := color.Palette{color.NRGBA{}}
	for _, rgb := range h.palette {
		palette = append(palette, color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	bounds := image.Rectangle{Max: h.size}
	var picture image.Image = &image.Paletted{Pix: h.indexes, Stride: h.size.X, Rect: bounds, Palette: palette}
	if h.alphas != nil {
		blended := image.NewNRGBA(bounds)
		for i, index := range h.indexes {
			c := palette[index].(color.NRGBA)
			copy(blended.Pix[4*i:], []byte{c.R, c.G, c.B, min(c.A, h.alphas[i])})
		}
		picture = blended
	}
	return picture
}

// readSheet indexes a PNG by what its pixels look like, however it stores them.
// The listed colours come first in the palette, then the others in order of use.
func readSheet(data []byte, listed []uint32) (sheet, error) {
	picture, err := decodePNG(data)
	if err != nil {
		return sheet{}, err
	}
	h := sheet{size: picture.Bounds().Size()}
	h.indexes, h.alphas = make([]byte, h.size.X*h.size.Y), make([]byte, h.size.X*h.size.Y)
	pixel, found := pixelsOf(picture), map[uint32]byte{}
	var last color.NRGBA
	var index byte
	for i := range h.indexes {
		if c := pixel(i); c.A != 0 {
			if c != last {
				rgb := rgbOf(c)
				if last, index = c, found[rgb]; index == 0 {
					if len(h.palette) == maxColors {
						return sheet{}, fault.At(extPNG, 0, "the picture has too many colours: a sprite holds %d, besides transparent", maxColors).
							WithHint("%s reduces them", importHint)
					}
					h.palette = append(h.palette, rgb)
					index = byte(len(h.palette))
					found[rgb] = index
				}
			}
			h.indexes[i], h.alphas[i] = index, c.A
		}
	}
	h.prefer(listed)
	return h, nil
}

// prefer moves the listed colours to the front of the palette. Unused ones go only if there is no room for them.
func (h *sheet) prefer(listed []uint32) {
	if len(listed) == 0 {
		return
	}
	palette := slices.Clone(listed)
	for _, rgb := range h.palette {
		if !slices.Contains(listed, rgb) {
			palette = append(palette, rgb)
		}
	}
	if len(palette) > maxColors {
		all := palette
		palette = nil
		for _, rgb := range all {
			if slices.Contains(h.palette, rgb) && !slices.Contains(palette, rgb) {
				palette = append(palette, rgb)
			}
		}
	}
	var moved [1 + maxColors]byte
	for i, rgb := range h.palette {
		moved[1+i] = byte(1 + slices.Index(palette, rgb))
	}
	for i, index := range h.indexes {
		h.indexes[i] = moved[index]
	}
	h.palette = palette
}

// decodePNG takes no other format, as decoders of those need not agree on the pixels.
func decodePNG(data []byte) (image.Image, error) {
	if asset.NaturalExtension(data) != extPNG {
		return nil, fault.At(extPNG, 0, "cannot read the picture: it is not a PNG").WithHint("save it as PNG, or use %s; if Git LFS holds it, run git lfs pull", importHint)
	}
	picture, err := asset.ReadArtwork(data)
	return picture, fault.In(extPNG, err)
}

// pixelsOf returns a reader of the pixels, counted along the rows, that never rounds through premultiplied alpha.
func pixelsOf(picture image.Image) func(i int) color.NRGBA {
	switch p := picture.(type) {
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range p.Palette {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		return func(i int) color.NRGBA { return palette[p.Pix[i]] }
	case *image.NRGBA:
		return func(i int) color.NRGBA { return color.NRGBA{p.Pix[4*i], p.Pix[4*i+1], p.Pix[4*i+2], p.Pix[4*i+3]} }
	case *image.NRGBA64:
		return func(i int) color.NRGBA { return color.NRGBA{p.Pix[8*i], p.Pix[8*i+2], p.Pix[8*i+4], p.Pix[8*i+6]} }
	}
	box := picture.Bounds()
	return func(i int) color.NRGBA {
		return color.NRGBAModel.Convert(picture.At(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx())).(color.NRGBA)
	}
}
