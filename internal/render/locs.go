package render

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/shape"
)

const (
	// A loc is drawn this many times too large and then shrunk, as most of its faces are smaller than a pixel.
	oversampling = 4
	// maxReach is how many pixels of a loc are drawn each way from its middle.
	maxReach  = 16 * tilePixels
	wallColor = opaque | 0xeeeeee
	doorColor = opaque | 0xee0000
)

// A pose is a loc's model of one shape, at a rotation as [job.assembleLoc] takes it, and then turned by yaw.
type pose struct {
	loc                  uint32
	shape, rotation, yaw int64
}

// posesOf returns the models that clients show for an object.
func posesOf(o locations.Object) []pose {
	rotation := int64(o.Rotation % 4)
	outer, inner := pose{o.ID, wallDecor, rotation + 4, 0}, pose{o.ID, wallDecor, (rotation+2)%4 + 4, 0}
	switch o.Shape {
	case cornerWall:
		return []pose{{o.ID, cornerWall, rotation + 4, 0}, {o.ID, cornerWall, (rotation + 1) % 4, 0}}
	case offsetDecor:
		return []pose{{o.ID, wallDecor, rotation, 0}}
	case outerDecor:
		return []pose{outer}
	case innerDecor:
		return []pose{inner}
	case doubleDecor:
		return []pose{outer, inner}
	case diagonalCenterpiece:
		return []pose{{o.ID, centerpiece, rotation, quarterTurn / 2}}
	}
	return []pose{{o.ID, int64(o.Shape), rotation, 0}}
}

// A topView is a pose as seen from above. It is drawn once, however often it is placed.
type topView struct {
	canvas
	// corner is where its top left pixel is from the middle of the loc.
	corner image.Point
	height int64
}

func (j *job) topView(p pose) topView {
	loc, err := j.form(Key{"loc", p.loc})
	var m *mesh
	if err == nil {
		m, err = j.mesh(j.assembleLoc(loc, p.shape, p.rotation))
	}
	if errors.Is(err, ErrNoPicture) || j.omit(err) {
		return topView{}
	}
	c := camera{yaw: p.yaw, pitch: quarterTurn, scale: tilePixels << 16 / tileSize}
	box := c.covers(m).Inset(-1).Intersect(image.Rect(-maxReach, -maxReach, maxReach, maxReach))
	if box.Empty() || !j.spend(area(box)*oversampling*oversampling) {
		return topView{}
	}
	large := newCanvas(box.Size().Mul(oversampling))
	c.scale, c.center = c.scale*oversampling, box.Min.Mul(-oversampling)
	j.drawMesh(large, m, c)
	return topView{j.shrink(large, box.Size()), box.Min, m.height()}
}

// drawLocs draws the locs from the lowest to the tallest, and then a line for each wall, as most have no top.
func (j *job) drawLocs(to canvas, s *square, l layout) {
	type placed struct {
		*topView
		object locations.Object
		middle image.Point
	}
	var all []placed
	views := map[pose]*topView{}
	placeOf := func(o locations.Object) (level canvas, tile image.Rectangle) {
		shown := s.shownOn(int(o.Level), int(o.X), int(o.Z))
		return to.within(l.level(shown)), l.tile(shown, int(o.X), int(o.Z))
	}
	for _, o := range s.objects {
		loc, err := j.config("loc", int64(o.ID))
		if j.omit(err) || !j.spend(faceWork) {
			continue
		}
		width, length := int(loc.Get("width").Int(1)), int(loc.Get("length").Int(1))
		if o.Rotation%2 == 1 {
			width, length = length, width
		}
		_, tile := placeOf(o)
		for _, p := range posesOf(o) {
			if views[p] == nil {
				views[p] = new(j.topView(p))
			}
			all = append(all, placed{views[p], o, image.Pt(tile.Min.X+width*tilePixels/2, tile.Max.Y-length*tilePixels/2)})
		}
	}
	rank := func(p placed) int64 {
		if p.object.Shape == floorDecor {
			return int64(p.object.Level) << 40
		}
		return int64(p.object.Level)<<40 + 1 + p.height
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Compare(rank(a), rank(b)) })
	for _, p := range all {
		level, _ := placeOf(p.object)
		j.blit(level, p.middle.Add(p.corner), p.canvas)
	}
	for _, o := range s.objects {
		if o.Shape > squarePost && o.Shape != diagonalWall {
			continue
		}
		if loc, err := j.config("loc", int64(o.ID)); err == nil {
			level, tile := placeOf(o)
			j.drawWall(level, tile, o, loc)
		}
	}
}

func (j *job) drawWall(to canvas, tile image.Rectangle, o locations.Object, loc *shape.Node) {
	color := wallColor
	if first(loc, "active", "op1", "op2", "op3", "op4", "op5") != nil && loc.Get("active").Int(1) != 0 {
		color = doorColor
	} else if first(loc, "map_scene", "map_scene_icon") != nil {
		// The minimap has no line for these, which are mostly river banks and unseen barriers.
		color = wallColor.faded(192)
	}
	j.paint(to, tile, func(x, y int) pixel {
		// Turn the pixel back to where it is at rotation 0, which has a wall on the west side.
		x, y = x-tile.Min.X, y-tile.Min.Y
		for range o.Rotation % 4 {
			x, y = y, tilePixels-1-x
		}
		onWall := x == 0
		switch o.Shape {
		case cornerWall:
			onWall = x == 0 || y == 0
		case diagonalPost, squarePost:
			onWall = x == 0 && y == 0
		case diagonalWall:
			onWall = x+y == tilePixels-1
		}
		if !onWall {
			return 0
		}
		return color
	})
}
