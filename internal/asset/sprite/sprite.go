package sprite

import (
	"image"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
)

// A Sprite is a set of frames that share a canvas and a palette. It is the [asset.Value] of this family.
type Sprite struct {
	asset.Bare
	Canvas  image.Point
	Palette []uint32 // the RGB of indexes 1 and up; index 0 is transparent
	Frames  []Frame
	noAlpha bool // in its client
}

// A Frame is the stored rectangle of one picture. Its planes are in rows.
type Frame struct {
	Box       image.Rectangle // on the canvas
	Indexes   []byte
	Alphas    []byte // nil if the frame has no such plane
	byColumns bool   // how the planes are stored
}

// under returns the index that is stored beneath clear pixels, which a PNG does not keep. It is nearly always 0.
func (f Frame) under() byte {
	for i, alpha := range f.Alphas {
		if alpha == 0 && f.Indexes[i] != 0 {
			return f.Indexes[i]
		}
	}
	return 0
}

const (
	flagColumns = 1 << iota
	flagAlpha

	maxColors = 255
	maxUint16 = 1<<16 - 1
)

// readSprite parses: each frame's flags and planes; the palette; the canvas size and the number of colours;
// all x, all y, all widths, all heights; the number of frames.
func readSprite(data []byte) (Sprite, bool) {
	if len(data) < 2 {
		return Sprite{}, false
	}
	count := int(data[len(data)-2])<<8 | int(data[len(data)-1])
	start := len(data) - 7 - 8*count
	if count == 0 || start < 0 {
		return Sprite{}, false
	}
	footer := packet.NewReader(data[start:])
	next := func() int { return int(footer.Uint(2)) }
	s := Sprite{Canvas: image.Pt(next(), next()), Frames: make([]Frame, count)}
	s.Palette = make([]uint32, footer.Uint(1))
	measures := make([]int, 4*count)
	for i := range measures {
		measures[i] = next()
	}

	body := packet.NewReader(data[:start])
	for i := range s.Frames {
		f := &s.Frames[i]
		x, y, width, height := measures[i], measures[count+i], measures[2*count+i], measures[3*count+i]
		flags := body.Uint(1)
		f.Box, f.byColumns = image.Rect(x, y, x+width, y+height), flags&flagColumns != 0
		plane := func() []byte {
			stored := body.Bytes(width * height)
			if f.byColumns && !body.Failed() {
				return transposed(stored, height, width)
			}
			return stored
		}
		f.Indexes = plane()
		if flags&flagAlpha != 0 {
			f.Alphas = plane()
		}
		if flags > flagColumns|flagAlpha || len(f.Indexes) > 0 && int(slices.Max(f.Indexes)) > len(s.Palette) {
			return Sprite{}, false
		}
	}
	for i := range s.Palette {
		s.Palette[i] = uint32(body.Uint(3))
	}
	return s, body.End() == nil
}

func (s Sprite) bytes() []byte {
	var out []byte
	for _, f := range s.Frames {
		flags, indexes, alphas := byte(0), f.Indexes, f.Alphas
		if f.byColumns {
			flags, indexes = flagColumns, transposed(indexes, f.Box.Dx(), f.Box.Dy())
		}
		if alphas != nil {
			if flags |= flagAlpha; f.byColumns {
				alphas = transposed(alphas, f.Box.Dx(), f.Box.Dy())
			}
		}
		out = append(append(append(out, flags), indexes...), alphas...)
	}
	for _, color := range s.Palette {
		out = packet.AppendInt(out, int64(color), 3)
	}
	out = packet.AppendInt(packet.AppendInt(out, int64(s.Canvas.X), 2), int64(s.Canvas.Y), 2)
	out = append(out, byte(len(s.Palette)))
	for measure := range 4 {
		for _, f := range s.Frames {
			out = packet.AppendInt(out, int64([...]int{f.Box.Min.X, f.Box.Min.Y, f.Box.Dx(), f.Box.Dy()}[measure]), 2)
		}
	}
	return packet.AppendInt(out, int64(len(s.Frames)), 2)
}

// transposed swaps the rows and columns of a plane.
func transposed(plane []byte, width, height int) []byte {
	out := make([]byte, len(plane))
	for y := range height {
		for x, b := range plane[y*width:][:width] {
			out[x*height+y] = b
		}
	}
	return out
}

// suitsColumns is the rule that Jagex's sprites follow: by columns if the index changes less often that way.
func (f Frame) suitsColumns() bool {
	changes := func(plane []byte) (n int) {
		last := byte(0)
		for _, b := range plane {
			if b != last {
				n++
			}
			last = b
		}
		return n
	}
	return changes(transposed(f.Indexes, f.Box.Dx(), f.Box.Dy())) < changes(f.Indexes)
}

// drawn returns the smallest rectangle within area that holds all the non-zero indexes of a plane.
func drawn(plane []byte, stride int, area image.Rectangle) (box image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, left, right := plane[y*stride:], area.Min.X, area.Max.X
		for left < right && row[left] == 0 {
			left++
		}
		for left < right && row[right-1] == 0 {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	if box.Empty() {
		return image.Rectangle{}
	}
	return box
}
