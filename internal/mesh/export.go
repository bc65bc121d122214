package mesh

import "cachetool/internal/asset/model"

// A Texture is how one of the game's textures looks: an Image, or one game Color. With neither, a face shows its own colour.
type Texture struct {
	Image *Image
	Color *uint16
}

// FromModel returns a model as a mesh. Its notes name what it cannot hold.
func FromModel(m *model.Model, textures map[int32]Texture) *Mesh {
	out := &Mesh{Triangles: make([]Triangle, len(m.Faces))}
	normals, smooth := normalsOf(m)
	materials, used := map[model.Face]*Material{}, make([]bool, len(m.Vertices))
	for i, f := range m.Faces {
		look := f
		if look.Corners = [3]uint16{}; materials[look] == nil {
			materials[look] = materialOf(m, f, textures)
		}
		t := &out.Triangles[i]
		*t = Triangle{Material: materials[look], Smooth: f.Shading != model.Flat, Number: i + 1}
		uvs := uvsOf(m, f)
		for j, v := range f.Corners {
			t.Corners[j], used[v] = cornerOf(m, int(v)), true
			if t.Corners[j].UV, t.Corners[j].Normal = uvs[j], normals[i]; t.Smooth {
				t.Corners[j].Normal = smooth[v].unit(normals[i])
			}
		}
	}
	out.addMarkers(m, used)
	if m.Bones != nil {
		out.Note("the bone weights of skeletal animations")
	}
	if m.HasEffects {
		out.Note("the particles and billboards")
	}
	return out
}

func vecOf(v model.Vertex) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

func cornerOf(m *model.Model, v int) Corner {
	c := Corner{Position: vecOf(m.Vertices[v]).turned().Times(1 / float64(m.TileSize())), Tint: White, Group: NoGroup, Number: v + 1}
	if m.HasVertexGroups {
		c.Group = int(m.Vertices[v].Group)
	}
	return c
}

var up = Vec{0, 1, 0}

// normalsOf returns the normal of each face, and for each vertex the sum of those of its smooth faces, as clients do.
func normalsOf(m *model.Model) (faces, vertices []Vec) {
	faces, vertices = make([]Vec, len(m.Faces)), make([]Vec, len(m.Vertices))
	for i, f := range m.Faces {
		a, b, c := vecOf(m.Vertices[f.Corners[0]]), vecOf(m.Vertices[f.Corners[1]]), vecOf(m.Vertices[f.Corners[2]])
		faces[i] = b.Sub(a).Cross(c.Sub(a)).turned().unit(up)
		for j := 0; j < 3 && f.Shading == model.Smooth; j++ {
			vertices[f.Corners[j]] = vertices[f.Corners[j]].Add(faces[i])
		}
	}
	return faces, vertices
}

func materialOf(m *model.Model, f model.Face, textures map[int32]Texture) *Material {
	var t tags
	t.set(tagColor, int(f.Color), true)
	t.set(tagTexture, int(f.Texture), f.Texture != model.None)
	t.set(tagMapping, int(f.Mapping), f.Mapping != model.None)
	t.set(tagPriority, int(f.Priority), m.HasPriorities)
	t.set(tagGroup, int(f.Group), m.HasFaceGroups)
	t.set(tagShading, int(f.Shading), f.Shading != model.Smooth)
	t.set(tagBias, int(f.DepthBias), f.DepthBias != 0)
	t.set(tagTransparency, int(f.Transparency), f.Shading == model.Hidden)
	material := &Material{Name: t.String(), Color: fromSRGB(shown(f.Color))}
	if texture := textures[f.Texture]; texture.Image != nil {
		material.Color, material.Image = White, texture.Image
	} else if texture.Color != nil {
		material.Color = fromSRGB(shown(*texture.Color))
	}
	if material.Color[3] = 1 - float64(f.Transparency)/255; f.Shading == model.Hidden {
		material.Color[3] = 0
	}
	return material
}

func (m *Mesh) addMarkers(from *model.Model, used []bool) {
	add := func(material *Material, at Corner) {
		at.Normal = Vec{0, 0, 1}
		t := Triangle{Material: material, Corners: [3]Corner{at, at, at}}
		for i := 1; i < 3; i++ {
			t.Corners[i].Position[i-1] += 1.0 / 2048
			t.Corners[i].Number = 0
		}
		m.Triangles = append(m.Triangles, t)
	}
	marker := func(t tags, what int, suffix string) *Material {
		t.set(tagMarker, what, true)
		return &Material{Name: t.String() + suffix}
	}
	origin := Corner{Tint: White, Group: NoGroup}
	var whole tags
	whole.set(tagVersion, int(from.Version), from.Version != 0)
	if len(from.Faces) > 0 && !from.HasPriorities {
		whole.set(tagPriority, int(from.Faces[0].Priority), from.Faces[0].Priority != 0)
	}
	if whole != (tags{}) || len(from.Faces) == 0 {
		add(marker(whole, markModel, ""), origin)
	}
	vertex := marker(tags{}, markVertex, "")
	for v := range used {
		if !used[v] {
			add(vertex, cornerOf(from, v))
		}
	}
	for i, mapping := range from.Mappings {
		var t tags
		t.set(tagMapping, i, true)
		add(marker(t, markMapping, ":"+packMapping(mapping)), origin)
	}
}
