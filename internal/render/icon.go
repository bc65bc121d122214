package render

import (
	"image"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
)

var iconSize = image.Pt(36, 32)

const (
	iconOutline = opaque | 1
	iconShadow  = opaque | 0x302020
	// notedCount is the size of the stack that a note shows.
	notedCount = 10
)

// An iconStyle is how an icon is drawn on its own, or as a part of another.
type iconStyle struct {
	outline, shadow, onNote bool
	depth                   int
}

func (j *job) iconScene(key Key) (*scene, error) {
	icon, err := j.icon(int64(key.ID), iconStyle{outline: true, shadow: true})
	return still(icon), err
}

// still returns the scene of a picture that is drawn already.
func still(c canvas) *scene {
	return &scene{draw: func(extent) *Picture { return &Picture{Image: c.image()} }}
}

func (j *job) icon(id int64, style iconStyle) (canvas, error) {
	o, err := j.obj(id)
	if err == nil && style.onNote {
		o, err = j.obj(stackOf(o.own, id, notedCount))
	}
	if err != nil {
		return canvas{}, err
	}
	m, err := j.mesh(j.assembleObj(o))
	if err != nil {
		return canvas{}, err
	}
	// A variant shows the item that it stands for too. That may be a variant in its turn, but not for ever.
	var linked canvas
	if o.variant != "" && style.depth < 2 {
		inner := iconStyle{outline: o.variant != "placeholder", shadow: o.variant == "lent", onNote: o.variant == "note", depth: style.depth + 1}
		linked, err = j.icon(o.own.Get(o.variant+asset.LinkSuffix).Int(id), inner)
		j.omit(err)
	}

	icon := newCanvas(iconSize)
	layLinked := func(variant string) {
		if o.variant == variant {
			j.blit(icon, image.Point{}, linked)
		}
	}
	layLinked("placeholder")
	j.drawMesh(icon, m, iconCamera(o.look, m, style.onNote))
	// Icons have no alpha: what shows through a face is black.
	for i, p := range icon.pixels {
		if icon.pixels[i] = 0; p&^opaque != 0 {
			icon.pixels[i] = p | opaque
		}
	}
	layLinked("bought")
	if style.outline {
		icon = icon.outlined(iconOutline)
	}
	if style.shadow {
		icon = icon.shadowed(iconShadow)
	}
	layLinked("note")
	if o.variant == "lent" && linked.pixels != nil {
		j.blit(linked, image.Point{}, icon)
		return linked, nil
	}
	return icon, nil
}

// stackOf returns the item that shows so many of another.
func stackOf(c *shape.Node, id, count int64) int64 {
	for i := 1; i <= 10; i++ {
		stack := c.Get("stack" + strconv.Itoa(i))
		if least := stack.Get("count").Int(0); 0 < least && least <= count {
			id = stack.Get("obj").Int(id)
		}
	}
	return id
}

func iconCamera(look *shape.Node, m *mesh, onNote bool) camera {
	get := func(key string) int64 { return look.Get(key).Int(0) }
	distance := look.Get("zoom_2d").Int(2000)
	if onNote {
		distance += distance / 2
	}
	c := posed(get("angle_x_2d"), get("angle_y_2d"), get("angle_z_2d"), distance, get("offset_x_2d"), get("offset_y_2d"))
	c.center = image.Pt(16, 16)
	c.offset.y += m.height() / 2
	return c
}

// height returns how far a mesh reaches above the ground.
func (m *mesh) height() (height int64) {
	for _, p := range m.points {
		height = max(height, -p.y)
	}
	return height / m.unit
}
