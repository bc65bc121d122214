package mesh

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

// unmoved is the group of a vertex that is given none, in a model whose others have one.
const unmoved = 255

// A builder makes a model of a mesh.
type builder struct {
	model.Model
	mesh    *Mesh
	tags    map[*Material]*tags
	sampler sampler
	// priority is that of faces which state none.
	priority int
	// corners are the vertices of each triangle, as indexes.
	corners [][3]int
	// byPlace finds a vertex, byNumber the one that had a number, and mappings the index of one that had a number.
	byPlace            map[model.Vertex]int
	byNumber, mappings map[int]int

	// The rest counts what is to be noted.
	moved, ungrouped                     map[model.Vertex]bool
	colors                               map[color.NRGBA]bool
	collapsed, blended, mapped, unmapped int
	pastPriorities                       int
}

// Model returns the nearest that the game's models can come to the mesh, and adds to its notes.
func (m *Mesh) Model() (*model.Model, error) {
	if len(m.Triangles) == 0 {
		return nil, fault.New("the file has no faces").WithHint("export a mesh; if you export only what is selected, select it first")
	}
	b := &builder{
		mesh: m, tags: map[*Material]*tags{}, sampler: sampler{pictures: map[*Image]image.Image{}},
		byPlace: map[model.Vertex]int{}, byNumber: map[int]int{}, mappings: map[int]int{},
		moved: map[model.Vertex]bool{}, ungrouped: map[model.Vertex]bool{}, colors: map[color.NRGBA]bool{},
	}
	slices.SortStableFunc(m.Triangles, func(a, b Triangle) int { return byNumber(a.Number, b.Number) })
	if err := b.readNames(); err != nil {
		return nil, err
	} else if err := b.weld(); err != nil {
		return nil, err
	}
	b.readMappings()
	for i := range m.Triangles {
		if t := &m.Triangles[i]; !b.tags[t.Material].has(tagMarker) {
			b.addFace(t, b.corners[i])
		}
	}
	if len(b.Faces) == 0 && b.collapsed > 0 {
		return nil, fault.New("every face is smaller than 1/128 of a tile").WithHint("scale the mesh up: a tile is 1 metre wide")
	}
	b.takeNotes()
	return &b.Model, nil
}

// byNumber puts what has no number last.
func byNumber(a, b int) int { return cmp.Compare(uint(a-1), uint(b-1)) }

// readNames reads what the names of materials say about the whole model.
func (b *builder) readNames() error {
	for i := range b.mesh.Triangles {
		t := &b.mesh.Triangles[i]
		if b.tags[t.Material] == nil {
			parsed, err := parseTags(t.Material.Name)
			if err != nil {
				return err
			}
			b.tags[t.Material] = &parsed
		}
		says := b.tags[t.Material]
		if says.get(tagMarker, -1) == markModel {
			b.Version, b.priority = uint8(says.get(tagVersion, 0)), says.get(tagPriority, 0)
		} else {
			b.HasPriorities = b.HasPriorities || says.has(tagPriority)
			b.HasFaceGroups = b.HasFaceGroups || says.has(tagGroup)
		}
		for j := range b.vertexCount(t) {
			t.Corners[j].Group = says.get(tagVertexGroup, t.Corners[j].Group)
			b.HasVertexGroups = b.HasVertexGroups || t.Corners[j].Group != NoGroup
		}
	}
	return nil
}

// vertexCount returns how many of a triangle's corners, from the first, are vertices of the model.
func (b *builder) vertexCount(t *Triangle) int {
	switch b.tags[t.Material].get(tagMarker, -1) {
	case -1:
		return 3
	case markVertex:
		return 1
	}
	return 0
}

func rounded(v Vec) model.Vertex {
	return model.Vertex{X: int32(math.Round(v[0])), Y: int32(math.Round(v[1])), Z: int32(math.Round(v[2]))}
}

// weld joins corners into vertices. Those that had different numbers stay apart, as they make a crease.
func (b *builder) weld() error {
	type corner struct {
		model.Vertex
		number int
		index  *int
	}
	var all []corner
	b.corners = make([][3]int, len(b.mesh.Triangles))
	for i := range b.mesh.Triangles {
		t := &b.mesh.Triangles[i]
		for j, c := range t.Corners[:b.vertexCount(t)] {
			exact := c.Position.turned().Times(float64(b.TileSize()))
			if !(exact.Length() < 1<<24) {
				return fault.New("a vertex is at %g, far outside any model", c.Position).WithHint("scale the mesh down: a tile is 1 metre wide")
			}
			v := rounded(exact)
			if exact.Sub(vecOf(v)).Length() > 0.01 {
				b.moved[v] = true
			}
			if c.Group != NoGroup {
				v.Group = uint8(c.Group)
			} else if b.HasVertexGroups {
				v.Group, b.ungrouped[v] = unmoved, true
			}
			all = append(all, corner{v, c.Number, &b.corners[i][j]})
		}
	}
	slices.SortStableFunc(all, func(a, b corner) int { return byNumber(a.number, b.number) })
	numbered := map[corner]int{}
	for _, c := range all {
		key := corner{Vertex: c.Vertex, number: c.number}
		if _, seen := numbered[key]; !seen && c.number != 0 {
			if _, taken := b.byNumber[c.number]; !taken {
				b.byNumber[c.number] = len(b.Vertices)
			}
			numbered[key] = b.addVertex(c.Vertex)
		}
		if *c.index = numbered[key]; c.number == 0 {
			*c.index = b.vertexAt(c.Vertex)
		}
	}
	if len(b.Vertices) > math.MaxUint16 {
		return fault.New("the mesh has %d vertices, and no model holds more than %d", len(b.Vertices), math.MaxUint16).WithHint("simplify it")
	}
	return nil
}

func (b *builder) addVertex(v model.Vertex) int {
	b.byPlace[v], b.Vertices = len(b.Vertices), append(b.Vertices, v)
	return len(b.Vertices) - 1
}

func (b *builder) vertexAt(v model.Vertex) int {
	if index, found := b.byPlace[v]; found {
		return index
	}
	return b.addVertex(v)
}

func (b *builder) readMappings() {
	found := map[int]model.Mapping{}
	for _, t := range b.mesh.Triangles {
		if says := b.tags[t.Material]; says.get(tagMarker, -1) == markMapping && says.has(tagMapping) {
			if mapping, ok := unpackMapping(t.Material.Name); ok && len(b.Vertices) > 0 {
				found[says.get(tagMapping, 0)] = mapping
			}
		}
	}
	for _, number := range slices.Sorted(maps.Keys(found)) {
		mapping := found[number]
		for i := 0; i < 3 && mapping.Projection == model.Planar; i++ {
			mapping.Points[i] = uint16(b.byNumber[int(mapping.Points[i])+1])
		}
		b.mappings[number], b.Mappings = len(b.Mappings), append(b.Mappings, mapping)
	}
}

func (b *builder) addFace(t *Triangle, at [3]int) {
	says, c := b.tags[t.Material], &t.Corners
	if isNew := min(c[0].Number, c[1].Number, c[2].Number) == 0; isNew && (at[0] == at[1] || at[1] == at[2] || at[0] == at[2]) {
		b.collapsed++
		return
	}
	f := model.Face{
		Corners: [3]uint16{uint16(at[0]), uint16(at[1]), uint16(at[2])},
		Texture: int32(says.get(tagTexture, model.None)), Mapping: model.None,
		Priority: uint8(says.get(tagPriority, b.priority)), Group: uint8(says.get(tagGroup, 0)),
		Shading: uint8(says.get(tagShading, 0)), DepthBias: uint8(says.get(tagBias, 0)),
	}
	if f.Priority > maxPriority {
		b.pastPriorities++
	}
	// Editors show exported faces with normals of their own, so there the name alone counts.
	if !says.has(tagShading) && !says.has(tagColor) && !t.Smooth {
		f.Shading = model.Flat
	}
	look := t.Material.Color.times(mean(c[0].Tint, c[1].Tint, c[2].Tint))
	f.Transparency = uint8(says.get(tagTransparency, int(255-toByte(look[3]))))
	if f.Texture == model.None {
		f.Color = b.colorOf(t, look)
	} else {
		const white = 127
		f.Color = uint16(says.get(tagColor, white))
		if index, found := b.mappings[says.get(tagMapping, -1)]; found {
			f.Mapping = int16(index)
		}
		b.mapTexture(&f, t)
	}
	b.Faces = append(b.Faces, f)
}

// colorOf returns the colour in the material's name for as long as the face still looks like it, as many look alike.
func (b *builder) colorOf(t *Triangle, look Color) uint16 {
	if t.Material.Image != nil {
		look = look.times(b.sampler.colorOf(b.mesh, t))
	}
	if c := &t.Corners; c[0].Tint != c[1].Tint || c[0].Tint != c[2].Tint {
		b.blended++
	}
	rgb := look.srgb()
	if named := b.tags[t.Material].get(tagColor, -1); named >= 0 && shows(uint16(named), rgb) {
		return uint16(named)
	}
	hsl := shape.HSL(rgb.R, rgb.G, rgb.B)
	if rgb.A = 0xff; shown(hsl) != rgb {
		b.colors[rgb] = true
	}
	return hsl
}

func (b *builder) takeNotes() {
	note := func(n int, format, noun string) {
		if n > 0 {
			b.mesh.Note(format, prose.Count(n, noun))
		}
	}
	note(len(b.moved), "rounded %s to whole units of the game", "position")
	note(len(b.colors), "rounded %s to the game's hues, saturations and lightnesses", "colour")
	note(b.blended, "gave %s the average of the colours at the corners", "face")
	note(b.collapsed, "dropped %s that rounding left with no area", "face")
	note(len(b.ungrouped), "put %s with no vertex group in group 255, which animations leave alone", "position")
	note(b.mapped, "made %s from UVs, rounded to whole units", "texture mapping")
	note(b.unmapped, "stretched the texture over %s, as the UVs have no area or need more than 255 mappings", "face")
	note(b.pastPriorities, "kept a pri above 11 on %s, which crashes clients", "face")
}
