package sprite

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// A layout says how to cut a sheet into frames.
type layout struct {
	canvas  image.Point // unset where it is the size of a cell
	columns int
	frames  []frameLayout
	palette []uint32
}

type frameLayout struct {
	line   int
	offset image.Point // of the cell on the canvas
	least  image.Point // the size to store even where nothing is drawn
	order  int         // an index of orders, or unset
	alpha  bool
}

const unset = -1

var orders = []string{"rows", "columns"}

// formatLayout writes all that differs from the defaults.
func formatLayout(s sprite, h sheet) (out []byte) {
	var frames []byte
	for _, f := range s.frames {
		frames = appendFrame(frames, f)
	}
	single := string(frames) == "  - {x: 0, y: 0}\n"
	if !single || s.canvas != h.size {
		out = fmt.Appendf(out, "width: %d\nheight: %d\n", s.canvas.X, s.canvas.Y)
	}
	if s.columns() < len(s.frames) {
		out = fmt.Appendf(out, "columns: %d\n", s.columns())
	}
	if !single {
		out = append(append(out, "frames:\n"...), frames...)
	}
	if !h.inOrderOfUse() {
		colors := make([]string, len(s.palette))
		for i, rgb := range s.palette {
			colors[i] = fmt.Sprintf("0x%06x", rgb)
		}
		out = fmt.Appendf(out, "palette: [%s]\n", strings.Join(colors, ", "))
	}
	return out
}

func appendFrame(out []byte, f frame) []byte {
	out = fmt.Appendf(out, "  - {x: %d, y: %d", f.box.Min.X, f.box.Min.Y)
	if whole := (image.Rectangle{Max: f.box.Size()}); drawn(f.indexes, whole.Dx(), whole) != whole {
		out = fmt.Appendf(out, ", width: %d, height: %d", whole.Dx(), whole.Dy())
	}
	if suits := f.suitsColumns(); suits && !f.byColumns {
		out = append(out, ", order: rows"...)
	} else if !suits && f.byColumns {
		out = append(out, ", order: columns"...)
	}
	if f.alphas != nil {
		out = append(out, ", alpha: true"...)
	}
	return append(out, "}\n"...)
}

func readLayout(source []byte) (layout, error) {
	root, err := yamldoc.Parse(source)
	if err != nil {
		return layout{}, err
	}
	var r yamldoc.Reader
	l := layout{canvas: image.Pt(unset, unset), frames: []frameLayout{{order: unset}}}
	for key, n := range r.Fields(root, "the file", "width", "height", "columns", "frames", "palette") {
		switch key {
		case "width":
			l.canvas.X = int(r.Int(n, key, 0, maxUint16))
		case "height":
			l.canvas.Y = int(r.Int(n, key, 0, maxUint16))
		case "columns":
			l.columns = int(r.Int(n, key, 1, maxUint16))
		case "frames":
			l.frames = nil
			for _, item := range boundedItems(&r, n, key, 1, maxUint16) {
				l.frames = append(l.frames, readFrameLayout(&r, item))
			}
		case "palette":
			for _, item := range boundedItems(&r, n, key, 0, maxColors) {
				l.palette = append(l.palette, uint32(r.Int(item, "a colour", 0, 0xffffff)))
			}
		}
	}
	if l.columns == 0 {
		l.columns = len(l.frames)
	}
	return l, r.Err()
}

func boundedItems(r *yamldoc.Reader, n *yaml.Node, what string, least, most int) []*yaml.Node {
	items := r.Items(n, what)
	if r.Err() == nil && (len(items) < least || len(items) > most) {
		_ = r.Fail(n, "%s has %d items", what, len(items)).WithHint("give %d to %d", least, most)
	}
	return items
}

func readFrameLayout(r *yamldoc.Reader, n *yaml.Node) frameLayout {
	f := frameLayout{line: n.Line, order: unset}
	numbers := map[string]*int{"x": &f.offset.X, "y": &f.offset.Y, "width": &f.least.X, "height": &f.least.Y}
	for key, field := range r.Fields(n, "a frame", "x", "y", "width", "height", "order", "alpha") {
		switch key {
		case "order":
			f.order = r.Choice(field, key, orders...)
		case "alpha":
			f.alpha = r.Bool(field, key)
		default:
			*numbers[key] = int(r.Int(field, key, 0, maxUint16))
		}
	}
	return f
}

func (l layout) cutUp(h sheet) (sprite, error) {
	grid := gridSize(len(l.frames), l.columns)
	cell := image.Pt(h.size.X/grid.X, h.size.Y/grid.Y)
	switch {
	case h.size.X%grid.X != 0 || h.size.Y%grid.Y != 0:
		return sprite{}, fault.At(extPNG, 0, "%d x %d pixels do not divide into a grid of %d x %d frames", h.size.X, h.size.Y, grid.X, grid.Y).
			WithHint("resize the picture, or change frames and columns in its .yaml file")
	case max(cell.X, cell.Y) > maxUint16:
		return sprite{}, fault.At(extPNG, 0, "a frame of %d x %d pixels is too large", cell.X, cell.Y).WithHint("keep each side within %d", maxUint16)
	}
	for i := len(l.frames); i < grid.X*grid.Y; i++ {
		if !drawn(h.indexes, h.size.X, cellAt(i, grid.X, cell)).Empty() {
			return sprite{}, fault.At(extPNG, 0, "cell %d is drawn in, but the last frame is %d", i, len(l.frames)-1).
				WithHint("add to frames in its .yaml file, or clear the cell")
		}
	}
	s := sprite{canvas: l.canvas, palette: h.palette, frames: make([]frame, len(l.frames))}
	if s.canvas.X == unset {
		s.canvas.X = cell.X
	}
	if s.canvas.Y == unset {
		s.canvas.Y = cell.Y
	}
	for i, f := range l.frames {
		var err error
		if s.frames[i], err = f.cut(h, cellAt(i, grid.X, cell)); err != nil {
			return sprite{}, err
		}
		reach := s.frames[i].box.Max
		if len(l.frames) == 1 && !s.frames[i].box.Empty() {
			// An uncropped picture in place of a cropped one would be moved by the old offset, unnoticed.
			reach = f.offset.Add(cell)
		}
		if reach.X > s.canvas.X || reach.Y > s.canvas.Y {
			return sprite{}, fault.At(extYAML, f.line, "frame %d needs a canvas of %d x %d, and has %d x %d", i, reach.X, reach.Y, s.canvas.X, s.canvas.Y).
				WithHint("lower its x and y, or raise the sprite's width and height")
		}
	}
	return s, nil
}

// cut trims the transparent margins of a cell, down to the least size.
func (l frameLayout) cut(h sheet, cell image.Rectangle) (frame, error) {
	box := image.Rectangle{cell.Min, cell.Min.Add(l.least)}
	if box.Max.X > cell.Max.X || box.Max.Y > cell.Max.Y {
		return frame{}, fault.At(extYAML, l.line, "the frame is larger than its cell of %d x %d", cell.Dx(), cell.Dy()).
			WithHint("delete the frame's width and height")
	}
	if used := drawn(h.indexes, h.size.X, cell); !used.Empty() {
		box = box.Union(used)
	}
	f := frame{box: box.Sub(cell.Min).Add(l.offset), indexes: h.cut(h.indexes, box)}
	if alphas := h.cut(h.alphas, box); l.alpha {
		f.alphas = alphas
	} else if at := slices.IndexFunc(alphas, func(a byte) bool { return a != 0 && a != 0xff }); at >= 0 {
		return frame{}, fault.At(extPNG, 0, "the pixel at %d, %d is partly transparent", box.Min.X+at%box.Dx(), box.Min.Y+at/box.Dx()).
			WithHint("make each pixel opaque or clear; or, if your client blends sprites, write frames: [{alpha: true}] in the .yaml file")
	}
	f.byColumns = l.order == 1 || l.order == unset && f.suitsColumns()
	return f, nil
}
