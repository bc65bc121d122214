package render

import (
	"fmt"
	"math"
	"slices"

	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
)

// A part is a model that is joined to others. Its id is -1 for none.
type part struct {
	id     int64
	offset vec
}

// join returns a copy of the parts as one model. It fails only if none can be had.
func (j *job) join(parts []part) (*model.Model, error) {
	var models []*model.Model
	var errs []error
	for _, p := range parts {
		if p.id < 0 {
			continue
		}
		stored, err := load[*model.Stored](j, "model", p.id)
		if err == nil && !j.spend(faceWork*int64(len(stored.Model().Faces)+len(stored.Model().Vertices))) {
			err = errTooMuch
		}
		if err != nil {
			errs = append(errs, err)
			continue
		}
		m := *stored.Model()
		m.Vertices, m.Faces, m.Mappings, m.Bones = slices.Clone(m.Vertices), slices.Clone(m.Faces), slices.Clone(m.Mappings), slices.Clone(m.Bones)
		translate(&m, p.offset)
		models = append(models, &m)
	}
	switch {
	case len(models) > 0:
	case len(errs) == 0:
		return nil, fmt.Errorf("%v %w: it names no model", j.subject, ErrNoPicture)
	default:
		return nil, errs[0]
	}
	for _, err := range errs {
		j.omit(err)
	}
	if len(models) == 1 {
		return models[0], nil
	}
	return merge(models)
}

// merge makes one model of several, in the units of the finest. As in clients, vertices in one place become one,
// so that the light is smooth across the seam.
func merge(models []*model.Model) (*model.Model, error) {
	finest := slices.MaxFunc(models, func(a, b *model.Model) int { return int(a.TileSize() - b.TileSize()) })
	all := &model.Model{Format: finest.Format, Version: finest.Version}
	hasBones := slices.ContainsFunc(models, func(m *model.Model) bool { return m.Bones != nil })
	indexes := make(map[[3]int32]uint16, len(models)*len(finest.Vertices))
	for _, m := range models {
		scale := all.TileSize() / m.TileSize()
		renumber := func(corners *[3]uint16) {
			for i, corner := range corners {
				if int(corner) >= len(m.Vertices) {
					continue
				}
				v := m.Vertices[corner]
				place := [3]int32{v.X * scale, v.Y * scale, v.Z * scale}
				index, found := indexes[place]
				if !found {
					index = uint16(len(all.Vertices))
					indexes[place] = index
					all.Vertices = append(all.Vertices, model.Vertex{X: place[0], Y: place[1], Z: place[2], Group: v.Group})
					if int(corner) < len(m.Bones) {
						all.Bones = append(all.Bones, m.Bones[corner])
					} else if hasBones {
						all.Bones = append(all.Bones, nil)
					}
				}
				corners[i] = index
			}
		}
		for _, f := range m.Faces {
			if renumber(&f.Corners); f.Mapping != model.None {
				f.Mapping += int16(len(all.Mappings))
			}
			all.HasPriorities = all.HasPriorities || m.HasPriorities || len(all.Faces) > 0 && f.Priority != all.Faces[0].Priority
			all.Faces = append(all.Faces, f)
		}
		for _, mapping := range m.Mappings {
			if mapping.Projection == model.Planar {
				renumber(&mapping.Points)
			}
			all.Mappings = append(all.Mappings, mapping)
		}
		all.HasVertexGroups = all.HasVertexGroups || m.HasVertexGroups
		all.HasFaceGroups = all.HasFaceGroups || m.HasFaceGroups
		all.HasEffects = all.HasEffects || m.HasEffects
		if max(len(all.Vertices), len(all.Faces)) > math.MaxUint16 || len(all.Mappings) > math.MaxInt16 {
			return nil, fmt.Errorf("its %d models are together too large to be one", len(models))
		}
	}
	return all, nil
}

func move(m *model.Model, to func(vec) vec) {
	for i := range m.Vertices {
		v := &m.Vertices[i]
		p := to(position(*v))
		v.X, v.Y, v.Z = int32(p.x), int32(p.y), int32(p.z)
	}
}

// translate takes an offset for tiles of the usual size.
func translate(m *model.Model, offset vec) {
	offset = offset.times(int64(m.TileSize()) / tileSize)
	move(m, offset.plus)
}

// resize takes the keys of a config's scales, which are in 128ths.
func resize(m *model.Model, c *shape.Node, xKey, yKey, zKey string) {
	x, y, z := c.Get(xKey).Int(128), c.Get(yKey).Int(128), c.Get(zKey).Int(128)
	move(m, func(p vec) vec { return vec{p.x * x / 128, p.y * y / 128, p.z * z / 128} })
}

// turn turns a model clockwise, as seen from above. Quarter turns are exact.
func turn(m *model.Model, angle int64) {
	for ; angle >= quarterTurn; angle -= quarterTurn {
		move(m, func(p vec) vec { return vec{p.z, p.y, -p.x} })
	}
	move(m, func(p vec) vec {
		p.x, p.z = rotate(p.x, p.z, angle)
		return p
	})
}

func mirror(m *model.Model) {
	move(m, func(p vec) vec { return vec{p.x, p.y, -p.z} })
	for i := range m.Faces {
		slices.Reverse(m.Faces[i].Corners[:])
	}
}
