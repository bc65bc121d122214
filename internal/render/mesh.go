package render

import (
	"slices"

	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
)

// A light shades a model. A higher contrast gives a flatter look.
type light struct {
	ambient, contrast int64
	direction         vec
}

// sceneryLight is that of items, locs and the ground. step is how much each unit of the config's contrast counts.
func sceneryLight(c *shape.Node, step int64) light {
	return light{64 + c.Get("ambient").Int(0), 768 + step*c.Get("contrast").Int(0), vec{-50, -10, -50}}
}

func figureLight(c *shape.Node, step int64) light {
	return light{64 + c.Get("ambient").Int(0), 850 + step*c.Get("contrast").Int(0), vec{-30, -50, -30}}
}

// divisor returns what the light on a normal is divided by.
func (l light) divisor() int64 {
	if d := l.contrast * l.direction.length() >> 8; d != 0 {
		return d
	}
	return 1
}

// shade returns a game colour in a light whose full strength is 128.
func shade(hsl uint16, strength int64) int64 {
	return int64(hsl&^127) + clamp(int64(hsl&127)*strength>>7, 2, 126)
}

// A mesh is a model that has been lit.
type mesh struct {
	points []vec
	faces  []face
	// unit is how many of its units make one of a tile of the usual size.
	unit int64
}

type face struct {
	corners [3]uint16
	// shades are game colours or, with a texture, strengths of light.
	shades  [3]int32
	texture *Texture
	// mapping are the points at (0, 0), (1, 0) and (0, 1) of the texture.
	mapping                [3]uint16
	priority, transparency uint8
}

// mesh lights a model as clients do. It passes on the error of whatever assembled it.
func (j *job) mesh(m *model.Model, l light, err error) (*mesh, error) {
	if err != nil {
		return nil, err
	}
	out := &mesh{points: make([]vec, len(m.Vertices)), faces: make([]face, 0, len(m.Faces)), unit: int64(m.TileSize()) / tileSize}
	for i, v := range m.Vertices {
		out.points[i] = position(v)
	}
	exists := func(corners [3]uint16) bool { return int(slices.Max(corners[:])) < len(m.Vertices) }

	// The light that falls on each face, and on each vertex the sum and count of that of its smooth faces.
	onFaces, onVertices := make([]int64, len(m.Faces)), make([]struct{ sum, count int64 }, len(m.Vertices))
	for i, f := range m.Faces {
		if !exists(f.Corners) {
			continue
		}
		a, b, c := out.points[f.Corners[0]], out.points[f.Corners[1]], out.points[f.Corners[2]]
		if onFaces[i] = b.minus(a).cross(c.minus(a)).normal().dot(l.direction); f.Shading == model.Smooth {
			for _, corner := range f.Corners {
				onVertices[corner].sum += onFaces[i]
				onVertices[corner].count++
			}
		}
	}
	divisor := l.divisor()
	for i, v := range onVertices {
		onVertices[i].sum = v.sum / (max(v.count, 1) * divisor)
	}

	for i, f := range m.Faces {
		// The two highest transparencies stand for shadings.
		switch f.Transparency {
		case 255:
			f.Shading = model.Hidden
		case 254:
			f.Shading = model.Unlit
		}
		if f.Shading == model.Hidden || f.Shading > model.Unlit || f.Shading == model.Unlit && f.Texture != model.None || !exists(f.Corners) {
			continue
		}
		lit := face{corners: f.Corners, mapping: f.Corners, priority: min(f.Priority, priorities-1), transparency: f.Transparency}
		lit.texture, f.Color = j.surface(f.Texture, f.Color)
		if 0 <= f.Mapping && int(f.Mapping) < len(m.Mappings) {
			if mapping := m.Mappings[f.Mapping]; mapping.Projection == model.Planar && exists(mapping.Points) {
				lit.mapping = mapping.Points
			}
		}
		for k, corner := range f.Corners {
			strength := l.ambient + onVertices[corner].sum
			if f.Shading == model.Flat {
				strength = l.ambient + onFaces[i]/(divisor+divisor/2)
			}
			if f.Shading != model.Unlit {
				lit.shades[k] = lit.shade(f.Color, strength)
			}
		}
		out.faces = append(out.faces, lit)
	}
	return out, nil
}

func (f *face) shade(hsl uint16, strength int64) int32 {
	if f.texture != nil {
		return int32(clamp(strength, 2, 126))
	}
	return int32(shade(hsl, strength))
}
