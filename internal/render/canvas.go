package render

import (
	"encoding/binary"
	"image"
	"math/bits"
	"sync"

	"cachetool/internal/asset/shape"
)

// A pixel is alpha, red, green and blue from the top byte down, with the colours multiplied by the alpha.
type pixel uint32

const opaque pixel = 0xff000000

func rgb(color int64) pixel { return opaque | pixel(color) }

// scaled multiplies every channel by n/256, for n up to 256.
func (p pixel) scaled(n uint32) pixel {
	return (p&0xff00ff)*pixel(n)>>8&0xff00ff | (p>>8&0xff00ff)*pixel(n)&0xff00ff00
}

// faded returns p with so many 256ths of transparency.
func (p pixel) faded(transparency int64) pixel { return p.scaled(256 - uint32(transparency&0xff)) }

// over returns p laid on top of below.
func (p pixel) over(below pixel) pixel {
	if p >= opaque {
		return p
	}
	return p + below.scaled(256-uint32(p>>24))
}

// brightness is the clients' usual setting: each channel, as a fraction, to the power of 4/5.
var brightness = func() (table [256]uint8) {
	n := int64(0)
	for i := range int64(256) {
		for next := n + 1; next*next*next*next*next <= 256*i*i*i*i; next++ {
			n = next
		}
		table[i] = uint8(n)
	}
	return table
}()

func brighten(red, green, blue uint8) pixel {
	// Clients keep 0 for no pixel.
	return opaque | max(pixel(brightness[red])<<16|pixel(brightness[green])<<8|pixel(brightness[blue]), 1)
}

// palette gives the pixel of each game colour.
var palette = sync.OnceValue(func() *[1 << 16]pixel {
	var table [1 << 16]pixel
	for hsl := range table {
		table[hsl] = brighten(shape.RGB(uint16(hsl)))
	}
	return &table
})

// A canvas is pixels to draw on, within its clip. Copies share the pixels.
type canvas struct {
	pixels []pixel
	size   image.Point
	clip   image.Rectangle
}

func newCanvas(size image.Point) canvas {
	return canvas{make([]pixel, size.X*size.Y), size, image.Rectangle{Max: size}}
}

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

func (c canvas) within(r image.Rectangle) canvas {
	c.clip = c.clip.Intersect(r)
	return c
}

func (c canvas) row(y int) []pixel { return c.pixels[y*c.size.X:][:c.size.X] }

// at returns a clear pixel beyond the edges.
func (c canvas) at(x, y int) pixel {
	if uint(x) >= uint(c.size.X) || uint(y) >= uint(c.size.Y) {
		return 0
	}
	return c.pixels[y*c.size.X+x]
}

// paint lays a pixel on each place in a rectangle.
func (j *job) paint(c canvas, r image.Rectangle, at func(x, y int) pixel) {
	if r = r.Intersect(c.clip); !j.spend(1 + 2*area(r)) {
		return
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.row(y)
		for x := r.Min.X; x < r.Max.X; x++ {
			row[x] = at(x, y).over(row[x])
		}
	}
}

func (j *job) fill(c canvas, r image.Rectangle, color pixel) {
	j.paint(c, r, func(int, int) pixel { return color })
}

// blit lays one canvas on another, with its top left corner at a point.
func (j *job) blit(c canvas, corner image.Point, top canvas) {
	j.paint(c, image.Rectangle{corner, corner.Add(top.size)}, func(x, y int) pixel { return top.at(x-corner.X, y-corner.Y) })
}

// shrink returns a canvas at another size. Each pixel is the average of those that it stands for.
func (j *job) shrink(c canvas, size image.Point) canvas {
	out := newCanvas(size)
	if !j.spend(area(c.clip)) {
		return out
	}
	j.paint(out, out.clip, func(x, y int) pixel {
		left, top := x*c.size.X/size.X, y*c.size.Y/size.Y
		right, bottom := max((x+1)*c.size.X/size.X, left+1), max((y+1)*c.size.Y/size.Y, top+1)
		var alpha, red, green, blue pixel
		for row := top; row < bottom; row++ {
			for _, p := range c.row(row)[left:right] {
				alpha, red, green, blue = alpha+p>>24, red+p>>16&0xff, green+p>>8&0xff, blue+p&0xff
			}
		}
		count := pixel((right - left) * (bottom - top))
		return alpha/count<<24 | red/count<<16 | green/count<<8 | blue/count
	})
	return out
}

// edged returns a copy in which a clear pixel has a colour if there is a drawn one at any of these offsets from it.
func (c canvas) edged(color pixel, offsets ...image.Point) canvas {
	out := newCanvas(c.size)
	copy(out.pixels, c.pixels)
	for y := range c.size.Y {
		for x, p := range c.row(y) {
			if p == 0 {
				continue
			}
			for _, offset := range offsets {
				if to := image.Pt(x, y).Sub(offset); to.In(out.clip) && c.at(to.X, to.Y) == 0 {
					out.pixels[to.Y*c.size.X+to.X] = color
				}
			}
		}
	}
	return out
}

func (c canvas) outlined(color pixel) canvas {
	return c.edged(color, image.Pt(-1, 0), image.Pt(1, 0), image.Pt(0, -1), image.Pt(0, 1))
}

func (c canvas) shadowed(color pixel) canvas { return c.edged(color, image.Pt(-1, -1)) }

func (c canvas) image() *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: c.size})
	for i, p := range c.pixels {
		to := out.Pix[4*i:][:4]
		binary.BigEndian.PutUint32(to, bits.RotateLeft32(uint32(p), 8))
		if p < opaque && p>>24 != 0 {
			for k := range 3 {
				to[k] = uint8(min(255*uint32(to[k])/uint32(to[3]), 255))
			}
		}
	}
	return out
}
