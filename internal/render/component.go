package render

import (
	"errors"
	"image"
	"math"
	"slices"
)

// slotColor marks the places of an inventory, which is empty until a server fills it.
const slotColor = pixel(0x30000000)

// A painter draws the components of one interface.
type painter struct {
	*job
	// These hold the zero value for one that cannot be read.
	sprites map[int64]canvas
	fonts   map[int64]*font
}

func (p painter) draw(to canvas, w *widget) {
	if to.clip.Empty() || !p.spend(faceWork) {
		return
	}
	switch w.Type() {
	case "rectangle":
		p.drawRectangle(to, w)
	case "line":
		p.drawRule(to, w)
	case "text":
		p.drawText(to, w)
	case "graphic":
		p.drawGraphic(to, w)
	case "model":
		p.drawModel(to, w)
	case "inventory":
		p.drawInventory(to, w)
	case "circle":
		p.omit(errors.New("circles"))
	}
}

func (w *widget) color() pixel {
	return rgb(w.Get("color").Int(0)).faded(w.Get("transparency").Int(0))
}

func (p painter) drawRectangle(to canvas, w *widget) {
	inner := w.box.Inset(1)
	if w.is("filled") || inner.Empty() {
		p.fill(to, w.box, w.color())
		return
	}
	for _, side := range [...]image.Rectangle{
		image.Rect(w.box.Min.X, w.box.Min.Y, w.box.Max.X, inner.Min.Y), image.Rect(w.box.Min.X, inner.Max.Y, w.box.Max.X, w.box.Max.Y),
		image.Rect(w.box.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), image.Rect(inner.Max.X, inner.Min.Y, w.box.Max.X, inner.Max.Y),
	} {
		p.fill(to, side, w.color())
	}
}

// drawRule draws a component of type line.
func (p painter) drawRule(to canvas, w *widget) {
	from, run := w.box.Min, w.box.Size()
	if w.is("rising") {
		from.Y, run.Y = w.box.Max.Y, -run.Y
	}
	width, color := max(w.number("line_width"), 1), w.color()
	steps := int64(max(run.X, -run.X, run.Y, -run.Y))
	// The pen is a bar across the way that the line mostly runs.
	pen := image.Rect(-width/2, 0, width-width/2, 1)
	if steps == int64(max(run.X, -run.X)) {
		pen = image.Rect(0, -width/2, 1, width-width/2)
	}
	for i := int64(0); i <= steps && p.spend(4); i++ {
		along := func(length int) int { return int((int64(length)*i<<16/max(steps, 1) + 1<<15) >> 16) }
		p.fill(to, pen.Add(from).Add(image.Pt(along(run.X), along(run.Y))), color)
	}
}

func (p painter) drawText(to canvas, w *widget) {
	text := w.Get("text").Text()
	if text == "" {
		return
	}
	f := once(p.job, p.fonts, w.Get("font").Int(-1), p.font)
	if f == nil {
		return
	}
	plain := letter{color: rgb(w.Get("color").Int(0))}
	if w.is("shadow") {
		plain.shadow = opaque
	}
	step, width := w.number("line_height"), w.box.Dx()
	if step == 0 {
		step = f.lineHeight
	}
	// Clients do not wrap text in a box that has no room for a second line.
	if w.box.Dy() < step+min(f.bottom-f.top, step) {
		width = math.MaxInt32
	}
	lines := f.wrap(p.letters(f, text, plain), width)
	spare := w.box.Dy() - (f.bottom - f.top) - (len(lines)-1)*step
	y := w.box.Min.Y - f.top
	if align := w.number("align_y"); align <= 2 {
		y += spare * align / 2
	} else {
		gap := max(spare/(len(lines)+1), 0)
		y, step = y+gap, step+gap
	}
	for i, line := range lines {
		x := w.box.Min.X + (w.box.Dx()-f.width(line))*(w.number("align_x")%3)/2
		p.drawLine(to, f, line, image.Pt(x, y+i*step))
	}
}

func (p painter) drawGraphic(to canvas, w *widget) {
	s := once(p.job, p.sprites, w.Get("sprite").Int(-1), p.sprite)
	if s.pixels == nil || w.isOld() {
		p.blit(to, w.box.Min, s)
		return
	}
	if w.box.Empty() {
		return
	}
	s = p.styled(s, w)
	transparency, angle := w.Get("transparency").Int(0), w.Get("angle").Int(0)*fullTurn>>16
	// at returns the pixel at a place in a box that the sprite fills, turned about its middle.
	at := func(x, y, width, height int64) pixel {
		if angle != 0 {
			x, y = rotate((2*x+1-width)<<8, (2*y+1-height)<<8, -angle)
			if x, y = (x+width<<8)>>9, (y+height<<8)>>9; x < 0 || y < 0 {
				return 0
			}
		}
		return s.at(int(x*int64(s.size.X)/width), int(y*int64(s.size.Y)/height)).faded(transparency)
	}
	box, cell := w.box, w.box.Size()
	if w.is("tiled") {
		cell = s.size
	} else if angle != 0 {
		box = box.Inset(-max(cell.X, cell.Y) / 2)
	}
	tiled := w.is("tiled")
	p.spend(4 * area(box.Intersect(to.clip)))
	p.paint(to, box, func(x, y int) pixel {
		if x, y = x-w.box.Min.X, y-w.box.Min.Y; tiled {
			x, y = x%cell.X, y%cell.Y
		}
		return at(int64(x), int64(y), int64(cell.X), int64(cell.Y))
	})
}

// styled returns a sprite with the flips, outlines and shadow that a component gives it.
func (p painter) styled(s canvas, w *widget) canvas {
	if !slices.ContainsFunc([]string{"flip_x", "flip_y", "outline", "shadow_color"}, w.is) || !p.spend(16*area(s.clip)) {
		return s
	}
	out := newCanvas(s.size)
	for y := range s.size.Y {
		if w.is("flip_y") {
			copy(out.row(y), s.row(s.size.Y-1-y))
		} else {
			copy(out.row(y), s.row(y))
		}
		if w.is("flip_x") {
			slices.Reverse(out.row(y))
		}
	}
	for _, color := range []pixel{iconOutline, rgb(0xffffff)}[:min(w.number("outline"), 2)] {
		out = out.outlined(color)
	}
	if w.is("shadow_color") {
		out = out.shadowed(rgb(w.Get("shadow_color").Int(0)))
	}
	return out
}

func (p painter) drawModel(to canvas, w *widget) {
	id := w.Get("model").Int(-1)
	if id < 0 {
		return
	}
	m, err := p.mesh(p.assemble(Key{"model", uint32(id)}))
	if p.omit(err) {
		return
	}
	get := func(key string) int64 { return w.Get(key).Int(0) }
	c := posed(get("angle_x"), get("angle_y"), get("angle_z"), get("zoom"), get("offset_x"), get("offset_y"))
	if c.center = w.box.Min.Add(w.box.Size().Div(2)); w.is("orthographic") {
		c.scale = focalLength << 16 / max(get("zoom"), 1)
	}
	p.drawMesh(to, m, c)
}

func (p painter) drawInventory(to canvas, w *widget) {
	columns, slots := w.number("width"), w.Get("slots").Items()
	step := image.Pt(slotSize+w.number("margin_x"), slotSize+w.number("margin_y"))
	for i := 0; int64(i) < int64(columns)*int64(w.number("height")) && p.spend(faceWork); i++ {
		corner := w.box.Min.Add(image.Pt(i%columns*step.X, i/columns*step.Y))
		var s canvas
		if i < len(slots) {
			corner = corner.Add(image.Pt(int(slots[i].Get("x").Int(0)), int(slots[i].Get("y").Int(0))))
			s = once(p.job, p.sprites, slots[i].Get("sprite").Int(-1), p.sprite)
		}
		if p.blit(to, corner, s); s.pixels == nil {
			p.fill(to, image.Rect(0, 0, slotSize, slotSize).Add(corner), slotColor)
		}
	}
}
