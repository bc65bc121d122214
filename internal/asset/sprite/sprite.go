package sprite

import (
	"image"
	"slices"

	"cachetool/internal/asset/packet"
)

// A sprite is a set of frames that share a canvas and a palette.
type sprite struct {
	canvas  image.Point
	palette []uint32 // the colours of indexes 1 and up; index 0 is transparent
	frames  []frame
}

// A frame is the stored rectangle of one picture. Its planes are in rows.
type frame struct {
	box       image.Rectangle // on the canvas
	indexes   []byte
	alphas    []byte // nil if the frame has no such plane
	byColumns bool   // how the planes are stored
}

const (
	flagColumns = 1 << iota
	flagAlpha

	maxColors = 255
	maxUint16 = 1<<16 - 1
)

// readSprite parses: each frame's flags and planes; the palette; the canvas size and the number of colours;
// all x, all y, all widths, all heights; the number of frames.
func readSprite(data []byte) (sprite, bool) {
	if len(data) < 2 {
		return sprite{}, false
	}
	count := int(data[len(data)-2])<<8 | int(data[len(data)-1])
	start := len(data) - 7 - 8*count
	if count == 0 || start < 0 {
		return sprite{}, false
	}
	footer := packet.NewReader(data[start:])
	next := func() int { return int(footer.Uint(2)) }
	s := sprite{canvas: image.Pt(next(), next()), frames: make([]frame, count)}
	s.palette = make([]uint32, footer.Uint(1))
	measures := make([]int, 4*count)
	for i := range measures {
		measures[i] = next()
	}

	body := packet.NewReader(data[:start])
	for i := range s.frames {
		f := &s.frames[i]
		x, y, width, height := measures[i], measures[count+i], measures[2*count+i], measures[3*count+i]
		flags := body.Uint(1)
		f.box, f.byColumns = image.Rect(x, y, x+width, y+height), flags&flagColumns != 0
		plane := func() []byte {
			stored := body.Bytes(width * height)
			if f.byColumns && !body.Failed() {
				return transposed(stored, height, width)
			}
			return stored
		}
		f.indexes = plane()
		if flags&flagAlpha != 0 {
			f.alphas = plane()
		}
		if flags > flagColumns|flagAlpha || len(f.indexes) > 0 && int(slices.Max(f.indexes)) > len(s.palette) {
			return sprite{}, false
		}
	}
	for i := range s.palette {
		s.palette[i] = uint32(body.Uint(3))
	}
	return s, body.End() == nil
}

func (s sprite) bytes() []byte {
	var out []byte
	for _, f := range s.frames {
		flags, indexes, alphas := byte(0), f.indexes, f.alphas
		if f.byColumns {
			flags, indexes = flagColumns, transposed(indexes, f.box.Dx(), f.box.Dy())
		}
		if alphas != nil {
			if flags |= flagAlpha; f.byColumns {
				alphas = transposed(alphas, f.box.Dx(), f.box.Dy())
			}
		}
		out = append(append(append(out, flags), indexes...), alphas...)
	}
	for _, color := range s.palette {
		out = packet.AppendInt(out, int64(color), 3)
	}
	out = packet.AppendInt(packet.AppendInt(out, int64(s.canvas.X), 2), int64(s.canvas.Y), 2)
	out = append(out, byte(len(s.palette)))
	for measure := range 4 {
		for _, f := range s.frames {
			out = packet.AppendInt(out, int64([...]int{f.box.Min.X, f.box.Min.Y, f.box.Dx(), f.box.Dy()}[measure]), 2)
		}
	}
	return packet.AppendInt(out, int64(len(s.frames)), 2)
}

// transposed swaps the rows and columns of a plane.
func transposed(plane []byte, width, height int) []byte {
	out := make([]byte, len(plane))
	for i := 0; i < len(plane); i += width {
		for x, b := range plane[i : i+width] {
			out[x*height+i/width] = b
		}
	}
	return out
}

// suitsColumns is the rule that Jagex's sprites follow: by columns if the index changes less often that way.
func (f frame) suitsColumns() bool {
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
	return changes(transposed(f.indexes, f.box.Dx(), f.box.Dy())) < changes(f.indexes)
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
