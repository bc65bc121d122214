package render

import (
	"image"
	"slices"
)

const (
	focalLength = 512
	// subpixels is the unit of an orthographic view.
	subpixels = 16
	// maxOffscreen keeps the products of screen coordinates from overflowing. Faces that reach beyond it are left out.
	maxOffscreen = 1 << 15
	priorities   = 12
)

// A camera rolls a model, turns it by yaw, moves it by offset, and then pitches it.
type camera struct {
	roll, yaw, pitch int64
	offset           vec
	// scale is 0 for perspective. Otherwise the view is orthographic, with so many 65536ths of a pixel to a unit.
	scale int64
	// center is the pixel straight ahead.
	center image.Point
}

// posed returns the camera of an icon or a component, which looks down at the model from a distance.
func posed(pitch, yaw, roll, distance, x, y int64) camera {
	sin, cos := sinCos(pitch)
	return camera{roll: roll, yaw: yaw, pitch: pitch, offset: vec{x, y + sin*distance>>16, y + cos*distance>>16}}
}

// view returns a point as the camera has it: in the mesh's units for perspective, and otherwise in subpixels.
func (c *camera) view(p vec, unit int64) vec {
	offset := c.offset.times(unit)
	if c.scale != 0 {
		scale := c.scale * subpixels / unit
		p, offset = p.times(scale).shifted(16), offset.times(scale).shifted(16)
	}
	p.x, p.y = rotate(p.x, p.y, c.roll)
	p.x, p.z = rotate(p.x, p.z, c.yaw)
	p = p.plus(offset)
	p.z, p.y = rotate(p.z, p.y, c.pitch)
	return p
}

// A point is a place on a canvas.
type point struct{ x, y int64 }

// project returns the pixel of a point in view. It reports false for one that is behind the camera or far to the side.
func (c *camera) project(p vec) (point, bool) {
	at := point{(p.x + subpixels/2) >> 4, (p.y + subpixels/2) >> 4}
	if c.scale == 0 {
		if p.z <= 0 {
			return at, false
		}
		at = point{p.x * focalLength / p.z, p.y * focalLength / p.z}
	}
	at = point{at.x + int64(c.center.X), at.y + int64(c.center.Y)}
	return at, max(at.x, at.y) < maxOffscreen && min(at.x, at.y) > -maxOffscreen
}

// covers returns the pixels that a mesh takes up in an orthographic view.
func (c *camera) covers(m *mesh) (box image.Rectangle) {
	seen := make([]bool, len(m.points))
	for _, f := range m.faces {
		for _, corner := range f.corners {
			if !seen[corner] {
				seen[corner] = true
				p := c.view(m.points[corner], m.unit)
				x, y := int(clamp(p.x>>4, -1<<28, 1<<28)), int(clamp(p.y>>4, -1<<28, 1<<28))
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// mapping returns how a texture lies on the canvas, given its corners at (0, 0), (1, 0) and (0, 1) in view.
func (c *camera) mapping(origin, right, down vec) (m mapping) {
	u, v := right.minus(origin), down.minus(origin)
	if c.scale == 0 {
		m = mapping{v.cross(origin), origin.cross(u), u.cross(v)}
		m.u.z, m.v.z, m.w.z = m.u.z*focalLength, m.v.z*focalLength, m.w.z*focalLength
	} else {
		m.u = vec{subpixels * v.y, -subpixels * v.x, origin.y*v.x - origin.x*v.y}
		m.v = vec{-subpixels * u.y, subpixels * u.x, origin.x*u.y - origin.y*u.x}
		m.w.z = u.x*v.y - u.y*v.x
	}
	for _, plane := range [...]*vec{&m.u, &m.v, &m.w} {
		plane.z -= plane.x*int64(c.center.X) + plane.y*int64(c.center.Y)
	}
	return m
}

// drawMesh draws the faces that look at the camera, from the back to the front.
func (j *job) drawMesh(to canvas, m *mesh, c camera) {
	if !j.spend(faceWork * int64(len(m.points)+len(m.faces))) {
		return
	}
	type projected struct {
		view    vec
		at      point
		visible bool
	}
	points, middle := make([]projected, len(m.points)), c.view(vec{}, m.unit).z
	for i, p := range m.points {
		points[i].view = c.view(p, m.unit)
		points[i].at, points[i].visible = c.project(points[i].view)
	}
	queue := make([]queued, 0, len(m.faces))
	for i := range m.faces {
		f := &m.faces[i]
		a, b, c := &points[f.corners[0]], &points[f.corners[1]], &points[f.corners[2]]
		if a.visible && b.visible && c.visible && (a.at.x-b.at.x)*(c.at.y-b.at.y) > (a.at.y-b.at.y)*(c.at.x-b.at.x) {
			queue = append(queue, newQueued((a.view.z+b.view.z+c.view.z-3*middle)/3, i))
		}
	}
	for _, q := range drawingOrder(queue, m.faces) {
		f := &m.faces[q.face()]
		t := triangle{face: f}
		for k, corner := range f.corners {
			t.at[k] = points[corner].at
		}
		if f.texture != nil {
			t.mapping = c.mapping(points[f.mapping[0]].view, points[f.mapping[1]].view, points[f.mapping[2]].view)
		}
		j.drawTriangle(to, &t)
	}
}

// A queued is a face and its depth, packed so that the farthest sorts first.
type queued int64

const maxDepth = 1 << 30

func newQueued(depth int64, face int) queued {
	return queued(-(maxDepth+clamp(depth, 1-maxDepth, maxDepth))<<24 | int64(face))
}

func (q queued) face() int    { return int(q & (1<<24 - 1)) }
func (q queued) depth() int64 { return -int64(q >> 24) }

// drawingOrder sorts faces as clients do: by priority, and then by depth. Those of priorities 10 and 11 are slipped in
// before priority 0, 3 or 5 if they are behind the average of certain others.
func drawingOrder(queue []queued, faces []face) []queued {
	slices.Sort(queue)
	var starts [priorities + 1]int
	var depths [priorities]int64
	for _, q := range queue {
		starts[faces[q.face()].priority+1]++
		depths[faces[q.face()].priority] += q.depth()
	}
	if slices.Max(starts[:]) == len(queue) {
		return queue
	}
	average := func(a, b int) int64 { return (depths[a] + depths[b]) / int64(max(starts[a+1]+starts[b+1], 1)) }
	limits := [10]int64{0: average(1, 2) + 1, 3: average(3, 4) + 1, 5: average(6, 8) + 1}
	for p := range priorities {
		starts[p+1] += starts[p]
	}
	sorted, next := make([]queued, len(queue)), starts
	for _, q := range queue {
		sorted[next[faces[q.face()].priority]] = q
		next[faces[q.face()].priority]++
	}
	order, floating := queue[:0], sorted[starts[10]:]
	for p, limit := range limits {
		for limit > 0 && len(floating) > 0 && floating[0].depth() >= limit {
			order, floating = append(order, floating[0]), floating[1:]
		}
		order = append(order, sorted[starts[p]:starts[p+1]]...)
	}
	return append(order, floating...)
}
