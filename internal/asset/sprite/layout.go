package sprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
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
	under  *uint32 // the colour to store beneath clear pixels, or nil
}

const unset = -1

var orders = []string{"rows", "columns"}

// formatLayout writes all that differs from the defaults.
func formatLayout(s Sprite, h sheet) (out []byte) {
	var frames []byte
	for _, f := range s.Frames {
		frames = appendFrame(frames, f, s.Palette)
	}
	single := string(frames) == "  - {x: 0, y: 0}\n"
	if !single || s.Canvas != h.size {
		out = fmt.Appendf(out, "width: %d\nheight: %d\n", s.Canvas.X, s.Canvas.Y)
	}
	if s.columns() < len(s.Frames) {
		out = fmt.Appendf(out, "columns: %d\n", s.columns())
	}
	if !single {
		out = append(append(out, "frames:\n"...), frames...)
	}
	if !h.inOrderOfUse() || slices.ContainsFunc(s.Frames, func(f Frame) bool { return f.under() != 0 }) {
		colors := make([]string, len(s.Palette))
		for i, rgb := range s.Palette {
			colors[i] = fmt.Sprintf("0x%06x", rgb)
		}
		out = fmt.Appendf(out, "palette: [%s]\n", strings.Join(colors, ", "))
	}
	return out
}

func appendFrame(out []byte, f Frame, palette []uint32) []byte {
	out = fmt.Appendf(out, "  - {x: %d, y: %d", f.Box.Min.X, f.Box.Min.Y)
	visible := f.Indexes
	if f.under() != 0 {
		visible = f.Alphas
	}
	if whole := (image.Rectangle{Max: f.Box.Size()}); drawn(visible, whole.Dx(), whole) != whole {
		out = fmt.Appendf(out, ", width: %d, height: %d", whole.Dx(), whole.Dy())
	}
	if suits := f.suitsColumns(); suits && !f.byColumns {
		out = append(out, ", order: rows"...)
	} else if !suits && f.byColumns {
		out = append(out, ", order: columns"...)
	}
	if f.Alphas != nil {
		out = append(out, ", alpha: true"...)
	}
	if index := f.under(); index != 0 {
		out = fmt.Appendf(out, ", under: 0x%06x", palette[index-1])
	}
	return append(out, "}\n"...)
}

func readLayout(source []byte) (l layout, err error) {
	r := yamldoc.Reader{Source: lines.UTF8(source)}
	err = yamldoc.ParseWith(source, func(root *yamldoc.Node) { l = layoutOf(&r, root) })
	return l, cmp.Or(err, r.Err())
}

func layoutOf(r *yamldoc.Reader, root *yamldoc.Node) layout {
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
			for _, item := range boundedItems(r, n, key, 1, maxUint16) {
				l.frames = append(l.frames, readFrameLayout(r, item))
			}
		case "palette":
			for _, item := range boundedItems(r, n, key, 0, maxColors) {
				l.palette = append(l.palette, uint32(r.Int(item, "a colour", 0, 0xffffff)))
			}
		}
	}
	if l.columns == 0 {
		l.columns = len(l.frames)
	}
	return l
}

func boundedItems(r *yamldoc.Reader, n *yamldoc.Node, what string, least, most int) []*yamldoc.Node {
	items := r.Items(n, what)
	if r.Err() == nil && (len(items) < least || len(items) > most) {
		_ = r.Fail(n, "%s has %d items", what, len(items)).WithHint("give %d to %d", least, most)
	}
	return items
}

func readFrameLayout(r *yamldoc.Reader, n *yamldoc.Node) frameLayout {
	f := frameLayout{line: n.Line, order: unset}
	numbers := map[string]*int{"x": &f.offset.X, "y": &f.offset.Y, "width": &f.least.X, "height": &f.least.Y}
	for key, field := range r.Fields(n, "a frame", "x", "y", "width", "height", "order", "alpha", "under") {
		switch key {
		case "order":
			f.order = r.Choice(field, key, orders...)
		case "alpha":
			f.alpha = r.Bool(field, key)
		case "under":
			f.under = new(uint32(r.Int(field, key, 0, 0xffffff)))
		default:
			*numbers[key] = int(r.Int(field, key, 0, maxUint16))
		}
	}
	return f
}

func (l layout) cutUp(h sheet) (Sprite, error) {
	grid := gridSize(len(l.frames), l.columns)
	cell := image.Pt(h.size.X/grid.X, h.size.Y/grid.Y)
	switch {
	case h.size.X%grid.X != 0 || h.size.Y%grid.Y != 0:
		return Sprite{}, fault.At(extPNG, 0, "%d x %d pixels do not divide into a grid of %d x %d frames", h.size.X, h.size.Y, grid.X, grid.Y).
			WithHint("resize the picture, or change frames and columns in its .yaml file")
	case max(cell.X, cell.Y) > maxUint16:
		return Sprite{}, fault.At(extPNG, 0, "a frame of %d x %d pixels is too large", cell.X, cell.Y).WithHint("keep each side within %d", maxUint16)
	}
	for i := len(l.frames); i < grid.X*grid.Y; i++ {
		if !drawn(h.indexes, h.size.X, cellAt(i, grid.X, cell)).Empty() {
			return Sprite{}, fault.At(extPNG, 0, "cell %d is drawn in, but the last frame is %d", i, len(l.frames)-1).
				WithHint("add to frames in its .yaml file, or clear the cell")
		}
	}
	s := Sprite{Canvas: l.canvas, Palette: h.palette, Frames: make([]Frame, len(l.frames))}
	if s.Canvas.X == unset {
		s.Canvas.X = cell.X
	}
	if s.Canvas.Y == unset {
		s.Canvas.Y = cell.Y
	}
	for i, f := range l.frames {
		var err error
		if s.Frames[i], err = f.cut(h, cellAt(i, grid.X, cell)); err != nil {
			return Sprite{}, err
		}
		reach := s.Frames[i].Box.Max
		if len(l.frames) == 1 && !s.Frames[i].Box.Empty() {
			// An uncropped picture in place of a cropped one would be moved by the old offset, unnoticed.
			reach = f.offset.Add(cell)
		}
		if reach.X > s.Canvas.X || reach.Y > s.Canvas.Y {
			if len(l.frames) == 1 && cell == s.Canvas {
				return Sprite{}, fault.At(extYAML, f.line, "the picture is the whole canvas of %d x %d, but x and y still place the cropped one that it replaced", cell.X, cell.Y).
					WithHint("set x and y to 0, or delete this .yaml file")
			}
			return Sprite{}, fault.At(extYAML, f.line, "frame %d needs a canvas of %d x %d, and has %d x %d", i, reach.X, reach.Y, s.Canvas.X, s.Canvas.Y).
				WithHint("lower its x and y, or raise the sprite's width and height")
		}
	}
	return s, nil
}

// cut trims the transparent margins of a cell, down to the least size.
func (l frameLayout) cut(h sheet, cell image.Rectangle) (Frame, error) {
	box := image.Rectangle{cell.Min, cell.Min.Add(l.least)}
	if box.Max.X > cell.Max.X || box.Max.Y > cell.Max.Y {
		return Frame{}, fault.At(extYAML, l.line, "the frame is larger than its cell of %d x %d", cell.Dx(), cell.Dy()).
			WithHint("delete the frame's width and height")
	}
	if used := drawn(h.indexes, h.size.X, cell); !used.Empty() {
		box = box.Union(used)
	}
	f := Frame{Box: box.Sub(cell.Min).Add(l.offset), Indexes: h.cut(h.indexes, box)}
	if alphas := h.cut(h.alphas, box); l.alpha {
		f.Alphas = alphas
	} else if at := slices.IndexFunc(alphas, func(a byte) bool { return a != 0 && a != 0xff }); at >= 0 {
		return Frame{}, fault.At(extPNG, 0, "the pixel at %d, %d is partly transparent", box.Min.X+at%box.Dx(), box.Min.Y+at/box.Dx()).
			WithHint("%s makes each pixel opaque or clear; or, if your client blends sprites, write frames: [{alpha: true}] in the .yaml file", importHint)
	}
	if l.under != nil {
		index := slices.Index(h.palette, *l.under)
		if index < 0 || !l.alpha {
			return Frame{}, fault.At(extYAML, l.line, "under needs alpha: true, and a colour that is in the palette").WithHint("delete under, which changes nothing that is seen")
		}
		for i, alpha := range f.Alphas {
			if alpha == 0 {
				f.Indexes[i] = byte(1 + index)
			}
		}
	}
	f.byColumns = l.order == 1 || l.order == unset && f.suitsColumns()
	return f, nil
}
