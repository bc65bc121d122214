package mesh

import (
	"math"
	"slices"

	"cachetool/internal/asset/model"
)

// stretched are the UVs of a face that has no mapping.
var stretched = [3][2]float64{{0, 0}, {1, 0}, {0, 1}}

// uvsOf returns where a face's corners lie on its texture. Only a planar mapping can be told in UVs.
func uvsOf(m *model.Model, f model.Face) (uvs [3][2]float64) {
	if f.Texture == model.None {
		return uvs
	} else if f.Mapping == model.None {
		return stretched
	}
	mapping := m.Mappings[f.Mapping]
	if mapping.Projection != model.Planar || int(slices.Max(mapping.Points[:])) >= len(m.Vertices) {
		return stretched
	}
	origin := vecOf(m.Vertices[mapping.Points[0]])
	u, v := vecOf(m.Vertices[mapping.Points[1]]).Sub(origin), vecOf(m.Vertices[mapping.Points[2]]).Sub(origin)
	normal := u.Cross(v)
	area := normal.Dot(normal)
	if area == 0 {
		return stretched
	}
	for i, corner := range f.Corners {
		at := vecOf(m.Vertices[corner]).Sub(origin)
		uvs[i] = [2]float64{at.Cross(v).Dot(normal) / area, u.Cross(at).Dot(normal) / area}
	}
	return uvs
}

// mapTexture gives a textured face the mapping that puts its corners where the triangle's UVs do.
// That is the one that it had, unless it has been edited.
func (b *builder) mapTexture(f *model.Face, t *Triangle) {
	fits := func(mapping int) bool {
		f.Mapping = int16(mapping)
		for i, uv := range uvsOf(&b.Model, *f) {
			if math.Hypot(uv[0]-t.Corners[i].UV[0], uv[1]-t.Corners[i].UV[1]) > 1.0/32 {
				return false
			}
		}
		return true
	}
	if had := int(f.Mapping); had != model.None && b.Mappings[had].Projection != model.Planar || fits(had) || fits(model.None) {
		return
	}
	for i, mapping := range b.Mappings {
		if mapping.Projection == model.Planar && fits(i) {
			return
		}
	}
	points, ok := b.planeOf(f, t)
	if f.Mapping = model.None; !ok || len(b.Mappings) == math.MaxUint8 {
		b.unmapped++
		return
	}
	var mapping model.Mapping
	for i, point := range points {
		point.Group = b.Vertices[f.Corners[0]].Group // so that animations move the texture with the face
		mapping.Points[i] = uint16(b.vertexAt(point))
	}
	f.Mapping, b.Mappings = int16(len(b.Mappings)), append(b.Mappings, mapping)
	b.mapped++
}

// planeOf returns the points of a face's plane that are at (0, 0), (1, 0) and (0, 1) of its texture.
func (b *builder) planeOf(f *model.Face, t *Triangle) (points [3]model.Vertex, ok bool) {
	first, uv := vecOf(b.Vertices[f.Corners[0]]), t.Corners[0].UV
	var edges [2]Vec
	var du, dv [2]float64
	for i := range edges {
		edges[i] = vecOf(b.Vertices[f.Corners[i+1]]).Sub(first)
		du[i], dv[i] = t.Corners[i+1].UV[0]-uv[0], t.Corners[i+1].UV[1]-uv[1]
	}
	area := du[0]*dv[1] - du[1]*dv[0]
	u := edges[0].Times(dv[1]).Sub(edges[1].Times(dv[0])).Times(1 / area)
	v := edges[1].Times(du[0]).Sub(edges[0].Times(du[1])).Times(1 / area)
	origin := first.Sub(u.Times(uv[0])).Sub(v.Times(uv[1]))
	for i, point := range [...]Vec{origin, origin.Add(u), origin.Add(v)} {
		if !(point.Length() < 8000) { // steps between vertices must fit the format
			return points, false
		}
		points[i] = rounded(point)
	}
	return points, true
}
