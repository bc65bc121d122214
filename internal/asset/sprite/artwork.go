package sprite

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/prose"
)

// importHint is for a picture that [Fit] would mend.
const importHint = "cachetool import FILE TREE ASSET"

const magenta = 0xff00ff

func rgbOf(c color.NRGBA) uint32 { return uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B) }

// Fit returns the editable form of a sprite that is as near as can be to any picture, and says what it changed.
// layout is the text of a .yaml file that cuts the picture into frames, or nil.
func Fit(picture image.Image, layout []byte) (parts []asset.Part, notes []string) {
	box := picture.Bounds()
	pixels := make([]color.NRGBA, box.Dx()*box.Dy())
	pixel := pixelsOf(picture)
	for i := range pixels {
		pixels[i] = pixel(i)
	}
	if n := clearMagenta(pixels, box.Size()); n > 0 {
		notes = append(notes, fmt.Sprintf("made the magenta background clear: %s", prose.Count(n, "pixel")))
	}
	l, _ := readLayout(layout) // whoever parses the result hears of its faults
	if blends := len(l.frames) > 0 && !slices.ContainsFunc(l.frames, func(f frameLayout) bool { return !f.alpha }); !blends {
		if n := cutSoftEdges(pixels); n > 0 {
			notes = append(notes, fmt.Sprintf("made %s opaque or clear", prose.Count(n, "partly transparent pixel")))
		}
	}
	if n := reduceColors(pixels); n > maxColors {
		notes = append(notes, fmt.Sprintf("reduced %s to %d", prose.Count(n, "colour"), maxColors))
	}
	out := image.NewNRGBA(image.Rectangle{Max: box.Size()})
	for i, c := range pixels {
		copy(out.Pix[4*i:], []byte{c.R, c.G, c.B, c.A})
	}
	if parts = []asset.Part{{Ext: extPNG, Data: asset.PNG(out)}}; layout != nil {
		parts = append(parts, asset.Part{Ext: extYAML, Data: layout})
	}
	return parts, notes
}

// isBackground reports whether the pixels that pass a test take a corner of a picture, or a quarter of its edge.
func isBackground(size image.Point, test func(i int) bool) bool {
	w, last := size.X, size.X*size.Y-1
	if last < 0 {
		return false
	}
	var edge []int
	for x := range w {
		edge = append(edge, x, last-x)
	}
	for y := range size.Y {
		edge = append(edge, y*w, last-y*w)
	}
	all := len(edge)
	return slices.ContainsFunc([]int{0, w - 1, last - w + 1, last}, test) || 4*len(slices.DeleteFunc(edge, test)) <= 3*all
}

// hasMagentaBackground is for artwork from tools in which magenta stands for clear.
func (s Sprite) hasMagentaBackground() bool {
	index := byte(1 + slices.Index(s.Palette, magenta))
	return index != 0 && slices.ContainsFunc(s.Frames, func(f Frame) bool {
		return isBackground(f.Box.Size(), func(i int) bool { return f.Indexes[i] == index && (f.Alphas == nil || f.Alphas[i] != 0) })
	})
}

// clearMagenta allows for the noise of JPEG. Like a sprite's frame, a picture ends where its clear margins start.
func clearMagenta(pixels []color.NRGBA, size image.Point) (cleared int) {
	isMagenta := func(c color.NRGBA) bool { return c.A != 0 && c.R > 230 && c.G < 25 && c.B > 230 }
	alphas := make([]byte, len(pixels))
	for i, c := range pixels {
		alphas[i] = c.A / 128
	}
	box := drawn(alphas, size.X, image.Rectangle{Max: size})
	if !isBackground(box.Size(), func(i int) bool { return isMagenta(pixels[(box.Min.Y+i/box.Dx())*size.X+box.Min.X+i%box.Dx()]) }) {
		return 0
	}
	for i, c := range pixels {
		if isMagenta(c) {
			pixels[i] = color.NRGBA{}
			cleared++
		}
	}
	return cleared
}

func cutSoftEdges(pixels []color.NRGBA) (cut int) {
	for i, c := range pixels {
		if c.A != 0 && c.A != 0xff {
			pixels[i].A = 0xff * (c.A / 128)
			cut++
		}
	}
	return cut
}

// A swatch is a colour, and how many pixels have it.
type swatch struct {
	rgb    [3]uint8
	pixels uint32
}

// A cluster is colours that become one.
type cluster struct {
	swatches []swatch
	mean     [3]float64
	// spread is the squared error along axis, the channel in which it is greatest.
	spread float64
	axis   int
}

func clusterOf(swatches []swatch) cluster {
	c := cluster{swatches: swatches}
	for axis := range c.mean {
		var n, sum, squares float64
		for _, s := range swatches {
			x, weight := float64(s.rgb[axis]), float64(s.pixels)
			n, sum, squares = n+weight, sum+weight*x, squares+weight*x*x
		}
		c.mean[axis] = sum / n
		if spread := squares - sum*sum/n; spread > c.spread && len(swatches) > 1 {
			c.spread, c.axis = spread, axis
		}
	}
	return c
}

// split parts the cluster at its mean.
func (c cluster) split() (low, high cluster) {
	n := 0
	for i, s := range c.swatches {
		if float64(s.rgb[c.axis]) < c.mean[c.axis] {
			c.swatches[i], c.swatches[n] = c.swatches[n], s
			n++
		}
	}
	n = min(max(n, 1), len(c.swatches)-1)
	return clusterOf(c.swatches[:n]), clusterOf(c.swatches[n:])
}

// reduceColors leaves no more colours than a sprite holds, and returns how many there were. It does not dither.
func reduceColors(pixels []color.NRGBA) int {
	indexes := map[uint32]uint32{}
	var swatches []swatch
	for _, c := range pixels {
		if c.A != 0 {
			if indexes[rgbOf(c)] == 0 {
				swatches = append(swatches, swatch{rgb: [3]uint8{c.R, c.G, c.B}})
				indexes[rgbOf(c)] = uint32(len(swatches))
			}
			swatches[indexes[rgbOf(c)]-1].pixels++
		}
	}
	if len(swatches) <= maxColors {
		return len(swatches)
	}
	clusters := []cluster{clusterOf(swatches)}
	for len(clusters) < maxColors {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.spread, a.spread) })
		low, high := clusters[0].split()
		clusters = append(clusters[1:], low, high)
	}
	for i, c := range clusters {
		for _, s := range c.swatches {
			indexes[rgbOf(color.NRGBA{R: s.rgb[0], G: s.rgb[1], B: s.rgb[2]})] = uint32(i)
		}
	}
	for i, c := range pixels {
		if c.A != 0 {
			mean := clusters[indexes[rgbOf(c)]].mean
			pixels[i] = color.NRGBA{uint8(mean[0] + 0.5), uint8(mean[1] + 0.5), uint8(mean[2] + 0.5), c.A}
		}
	}
	return len(swatches)
}
