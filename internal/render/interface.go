package render

import (
	"fmt"
	"image"

	"cachetool/internal/asset/iface"
)

// viewport is the part of the game's window in which most interfaces open.
var viewport = image.Rect(0, 0, 512, 334)

const (
	// backdrop is a brown like that of the game's panels, on which both light and black text can be read.
	backdrop = opaque | 0x5a5040
	slotSize = 32
	// maxPlace keeps the sums and products of places from overflowing, however deep the layers.
	maxPlace = 1 << 20
)

// A widget is a component that has been laid out.
type widget struct {
	*iface.Component
	// box is not canonical for a line that runs upwards.
	box, clip image.Rectangle
}

func (w *widget) number(key string) int { return int(w.Get(key).Int(0)) }
func (w *widget) is(key string) bool    { return w.number(key) != 0 }
func (w *widget) isOld() bool           { return w.Get("type") == nil }

func (j *job) interfaceScene(key Key) (*scene, error) {
	v, err := load[*iface.Interface](j, key.Kind, int64(key.ID))
	if err != nil {
		return nil, err
	}
	inLayer := map[int64][]*iface.Component{}
	for i := range v.Components {
		layer := v.Components[i].Get("layer").Int(-1)
		inLayer[layer] = append(inLayer[layer], &v.Components[i])
	}
	var shown []widget
	boxes, whole, reached := map[uint32]image.Rectangle{}, image.Rect(0, 0, slotSize, slotSize), 0
	var layOut func(layer int64, parent, clip image.Rectangle, hidden bool)
	layOut = func(layer int64, parent, clip image.Rectangle, hidden bool) {
		components := inLayer[layer]
		delete(inLayer, layer)
		for _, c := range components {
			w := widget{Component: c, clip: clip}
			w.box = w.place(parent)
			reached++
			if boxes[c.ID] = w.box.Canon(); boxes[c.ID].Empty() {
				boxes[c.ID] = boxes[c.ID].Inset(-1)
			}
			hidden := hidden || w.is("hidden")
			if !hidden {
				shown, whole = append(shown, w), whole.Union(boxes[c.ID].Intersect(clip))
			}
			if !hidden && c.Type() == "model" {
				// A model is not kept within its box.
				whole = whole.Union(viewport.Intersect(clip))
			}
			if c.Type() == "layer" {
				inner := w.box
				if w.is("scroll_width") {
					inner.Max.X = inner.Min.X + w.number("scroll_width")
				}
				if w.is("scroll_height") {
					inner.Max.Y = inner.Min.Y + w.number("scroll_height")
				}
				layOut(int64(c.ID), inner, clip.Intersect(w.box), hidden)
			}
		}
	}
	layOut(-1, viewport, image.Rect(0, 0, maxPlace, maxPlace), false)
	for _, left := range []struct {
		count int
		what  string
	}{{reached - len(shown), "hidden components"}, {len(v.Components) - reached, "components whose layers never reach the top"}} {
		if left.count > 0 {
			j.omit(fmt.Errorf("%s: %d", left.what, left.count))
		}
	}
	s := &scene{draw: func(e extent) *Picture {
		out := newCanvas(e.boxes[0].Size())
		j.fill(out, out.clip, backdrop)
		p := painter{job: j, sprites: map[int64]canvas{}, fonts: map[int64]*font{}}
		for i := range shown {
			p.draw(out.within(shown[i].clip), &shown[i])
		}
		return &Picture{Image: out.image(), components: boxes}
	}}
	s.boxes[0] = j.crop(whole)
	return s, nil
}

// place returns where a component lies in its layer.
func (w *widget) place(parent image.Rectangle) image.Rectangle {
	axis := func(position, size, margin string, from, room int64) (int, int) {
		at, length := w.Get(position).Int(0), w.Get(size).Int(0)
		switch mode := w.Get(size + "_mode").Text(); {
		case w.Type() == "inventory":
			length = length*(slotSize+w.Get(margin).Int(0)) - w.Get(margin).Int(0)
		case mode == "minus":
			length = room - length
		case mode == "fraction":
			length = length * room >> 14
		}
		// Modes 0 to 2 measure from the start, the middle and the end, and 3 to 5 do so in fractions.
		mode := w.Get(position + "_mode").Int(0)
		if mode >= 3 {
			at, mode = at*room>>14, mode-3
		}
		if mode == 1 {
			at += (room - length) / 2
		} else if mode >= 2 {
			at = room - length - at
		}
		return int(clamp(from+at, -maxPlace, maxPlace)), int(clamp(from+at+length, -maxPlace, maxPlace))
	}
	var box image.Rectangle
	box.Min.X, box.Max.X = axis("x", "width", "margin_x", int64(parent.Min.X), int64(parent.Dx()))
	box.Min.Y, box.Max.Y = axis("y", "height", "margin_y", int64(parent.Min.Y), int64(parent.Dy()))
	return box
}
