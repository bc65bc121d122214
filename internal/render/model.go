package render

import (
	"fmt"
	"image"
)

const (
	// viewSize is the width and height of each view of a model.
	viewSize   = 192
	viewMargin = 6
	// measureScale is that of the extent of a model: 16 pixels to a unit.
	measureScale = 16 << 16
)

// views look at a model from the front and a little to one side, and from behind and higher up.
var views = [2]camera{{yaw: 192, pitch: 128}, {yaw: 192 + fullTurn/2, pitch: 288}}

func (j *job) modelScene(key Key) (*scene, error) {
	m, err := j.mesh(j.assemble(key))
	if err != nil {
		return nil, err
	} else if len(m.faces) == 0 {
		return nil, fmt.Errorf("%v %w: it has no face that can be seen", key, ErrNoPicture)
	}
	s := &scene{draw: func(e extent) *Picture { return j.drawViews(m, e) }}
	for i, c := range views {
		c.scale = measureScale
		s.boxes[i] = c.covers(m)
	}
	return s, nil
}

func (j *job) drawViews(m *mesh, e extent) *Picture {
	out := newCanvas(image.Pt(len(views)*viewSize, viewSize))
	widest := int64(max(e.boxes[0].Dx(), e.boxes[0].Dy(), e.boxes[1].Dx(), e.boxes[1].Dy(), 16))
	for i, c := range views {
		c.scale = max((viewSize-2*viewMargin)*measureScale/widest, 1)
		shift := func(low, high int) int { return int(int64(low+high) * c.scale / (2 * measureScale)) }
		box := e.boxes[i]
		c.center = image.Pt(i*viewSize+viewSize/2-shift(box.Min.X, box.Max.X), viewSize/2-shift(box.Min.Y, box.Max.Y))
		j.drawMesh(out, m, c)
	}
	return &Picture{Image: out.image()}
}
