package render

// A triangle is a face on a canvas.
type triangle struct {
	*face
	at      [3]point
	mapping mapping
}

// A mapping places a texture: the pixel p = (x, y, 1) shows its point (u·p / w·p, v·p / w·p).
type mapping struct{ u, v, w vec }

// drawTriangle covers the same pixels as clients do: in each row from the top corner's to the one above the bottom corner,
// from the left edge to the pixel before the right edge.
func (j *job) drawTriangle(to canvas, t *triangle) {
	a, b, c := 0, 1, 2
	if t.at[b].y < t.at[a].y {
		a, b = b, a
	}
	if t.at[c].y < t.at[b].y {
		if b, c = c, b; t.at[b].y < t.at[a].y {
			a, b = b, a
		}
	}
	top, middle, bottom := t.at[a], t.at[b], t.at[c]
	firstRow, endRow := max(top.y, int64(to.clip.Min.Y)), min(bottom.y, int64(to.clip.Max.Y))
	ab, ac := point{middle.x - top.x, middle.y - top.y}, point{bottom.x - top.x, bottom.y - top.y}
	area := ab.x*ac.y - ab.y*ac.x
	if area == 0 || firstRow >= endRow || !j.spend(2*(endRow-firstRow)) {
		return
	}
	// Shades are in 256ths, and slopes in 65536ths.
	toB, toC := int64(t.shades[b]-t.shades[a]), int64(t.shades[c]-t.shades[a])
	perColumn, perRow := (ac.y*toB-ab.y*toC)<<8/area, (ab.x*toC-ac.x*toB)<<8/area
	long, upper, lower := slope(top, bottom), slope(top, middle), slope(middle, bottom)
	colors, alpha := palette(), 256-uint32(t.transparency)
	// Rounding may carry a shade past either end of its hue.
	darkest := int64(t.shades[a]) &^ 127
	for y := firstRow; y < endRow; y++ {
		left, right := top.x+long*(y-top.y)>>16, top.x+upper*(y-top.y)>>16
		if y >= middle.y {
			right = middle.x + lower*(y-middle.y)>>16
		}
		if area < 0 {
			left, right = right, left
		}
		if left, right = max(left, int64(to.clip.Min.X)), min(right, int64(to.clip.Max.X)); left >= right {
			continue
		}
		span := to.row(int(y))[left:right]
		shade := int64(t.shades[a])<<8 + (left-top.x+1)*perColumn + (y-top.y)*perRow
		if j.work += right - left; t.texture != nil {
			j.work += 4 * (right - left)
			t.drawTextured(span, vec{left, y, 1}, shade, perColumn)
			continue
		}
		for i := range span {
			color := colors[uint16(clamp(shade>>8, darkest, darkest+127))]
			if alpha < 256 {
				color = color.scaled(alpha).over(span[i])
			}
			span[i], shade = color, shade+perColumn
		}
	}
}

func slope(from, to point) int64 { return (to.x - from.x) << 16 / max(to.y-from.y, 1) }

// drawTextured draws a row of pixels from p on. As in clients, a texture repeats downwards, and its edges stretch sideways.
func (t *triangle) drawTextured(span []pixel, p vec, shade, perColumn int64) {
	m, texels := &t.mapping, t.texture.texels
	width, height := int64(texels.size.X), int64(texels.size.Y)
	u, v, w := m.u.dot(p), m.v.dot(p), m.w.dot(p)
	for i := range span {
		if w != 0 {
			x, y := clamp(u*width/w, 0, width-1), (v*height<<4/w)>>4%height
			if y < 0 {
				y += height
			}
			if texel := texels.pixels[y*width+x]; texel != 0 {
				span[i] = (opaque | texel.scaled(uint32(clamp(shade>>7, 0, 256)))).faded(int64(t.transparency)).over(span[i])
			}
		}
		u, v, w, shade = u+m.u.x, v+m.v.x, w+m.w.x, shade+perColumn
	}
}
