package gltf

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"cachetool/internal/mesh"
)

type writer struct {
	document
	data   []byte
	images map[*mesh.Image]int
	// groups are those of the skin's joints, in order.
	groups []int
}

// Write returns a mesh as one file, with its images inside: a .glb if binary is set, and otherwise a .gltf.
func Write(m *mesh.Mesh, name string, binary bool) ([]byte, error) {
	w := &writer{images: map[*mesh.Image]int{}}
	w.Asset.Version, w.Asset.Generator = "2.0", "cachetool"
	w.Scenes, w.Nodes, w.Meshes = []scene{{Nodes: []int{0}}}, []node{{Name: name, Mesh: new(0)}}, []geometry{{Name: name}}
	w.addSkin(m, name)
	var materials []*mesh.Material
	triangles := map[*mesh.Material][]*mesh.Triangle{}
	for i := range m.Triangles {
		t := &m.Triangles[i]
		if triangles[t.Material] = append(triangles[t.Material], t); len(triangles[t.Material]) == 1 {
			materials = append(materials, t.Material)
		}
	}
	for _, from := range materials {
		w.addPrimitive(triangles[from])
		if err := w.addMaterial(from); err != nil {
			return nil, err
		}
	}
	if w.Buffers = []buffer{{ByteLength: len(w.data)}}; !binary {
		w.Buffers[0].URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(w.data)
		return json.MarshalIndent(w.document, "", " ")
	}
	text, err := json.Marshal(w.document)
	return joinGLB(text, w.data), err
}

// addSkin makes a bone of each vertex group, which Blender turns back into a vertex group.
func (w *writer) addSkin(m *mesh.Mesh, name string) {
	for i := range m.Triangles {
		for _, c := range &m.Triangles[i].Corners {
			if at, found := slices.BinarySearch(w.groups, c.Group); !found && c.Group != mesh.NoGroup {
				w.groups = slices.Insert(w.groups, at, c.Group)
			}
		}
	}
	if w.groups == nil {
		return
	}
	var joints []int
	for _, group := range w.groups {
		joints, w.Nodes = append(joints, len(w.Nodes)), append(w.Nodes, node{Name: fmt.Sprint("group_", group)})
	}
	w.Scenes[0].Nodes = append(w.Scenes[0].Nodes, len(w.Nodes))
	w.Nodes = append(w.Nodes, node{Name: name + "_groups", Children: joints})
	w.Nodes[0].Skin, w.Skins = new(0), []skin{{Joints: joints}}
}

// addPrimitive shares no vertex between faces: Blender would delete those that repeat a vertex or another face.
func (w *writer) addPrimitive(triangles []*mesh.Triangle) {
	p := primitive{Attributes: map[string]int{}, Material: new(len(w.Materials))}
	add := func(name string, width, componentType int, values func(t *mesh.Triangle, c *mesh.Corner) [4]float64) {
		start := len(w.data)
		low, high := slices.Repeat([]float64{math.Inf(1)}, width), slices.Repeat([]float64{math.Inf(-1)}, width)
		for _, t := range triangles {
			for j := range t.Corners {
				row := values(t, &t.Corners[j])
				for i, x := range row[:width] {
					if componentType == typeUint8 {
						w.data = append(w.data, byte(x))
						continue
					}
					w.data = le.AppendUint32(w.data, math.Float32bits(float32(x)))
					low[i], high[i] = min(low[i], float64(float32(x))), max(high[i], float64(float32(x)))
				}
			}
		}
		const vertexData = 34962
		a := accessor{BufferView: w.endView(start, vertexData), ComponentType: componentType, Count: uint32(3 * len(triangles)), Type: fmt.Sprint("VEC", width)}
		if a.Normalized = name == "WEIGHTS_0"; name == "POSITION" {
			a.Min, a.Max = low, high
		}
		p.Attributes[name], w.Accessors = len(w.Accessors), append(w.Accessors, a)
	}
	row := func(v mesh.Vec) [4]float64 { return [4]float64{v[0], v[1], v[2]} }
	add("POSITION", 3, typeFloat, func(_ *mesh.Triangle, c *mesh.Corner) [4]float64 { return row(c.Position) })
	add("NORMAL", 3, typeFloat, func(_ *mesh.Triangle, c *mesh.Corner) [4]float64 { return row(c.Normal) })
	add("TEXCOORD_0", 2, typeFloat, func(_ *mesh.Triangle, c *mesh.Corner) [4]float64 { return [4]float64{c.UV[0], c.UV[1]} })
	add("TEXCOORD_1", 2, typeFloat, func(t *mesh.Triangle, c *mesh.Corner) [4]float64 {
		return [4]float64{float64(numberBase + c.Number), float64(numberBase + t.Number)}
	})
	if w.groups != nil {
		add("JOINTS_0", 4, typeUint8, func(_ *mesh.Triangle, c *mesh.Corner) [4]float64 {
			joint, _ := slices.BinarySearch(w.groups, c.Group)
			return [4]float64{float64(joint)}
		})
		add("WEIGHTS_0", 4, typeUint8, func(*mesh.Triangle, *mesh.Corner) [4]float64 { return [4]float64{255} })
	}
	w.Meshes[0].Primitives = append(w.Meshes[0].Primitives, p)
}

// endView makes a view of the data from start on.
func (w *writer) endView(start, target int) *int {
	w.BufferViews = append(w.BufferViews, bufferView{ByteOffset: uint32(start), ByteLength: uint32(len(w.data) - start), Target: target})
	w.data = append(w.data, make([]byte, -len(w.data)&3)...)
	return new(len(w.BufferViews) - 1)
}

func (w *writer) addMaterial(from *mesh.Material) error {
	m := material{Name: from.Name}
	m.PBR.Color = (*[4]float64)(&from.Color)
	if from.Image != nil {
		if _, added := w.images[from.Image]; !added {
			data, err := from.Image.Read()
			if err != nil {
				return err
			}
			start := len(w.data)
			w.data, w.images[from.Image] = append(w.data, data...), len(w.Images)
			w.Textures = append(w.Textures, texture{Source: new(len(w.Images))})
			w.Images = append(w.Images, picture{Name: from.Image.Name, MimeType: "image/png", BufferView: w.endView(start, 0)})
		}
		m.PBR.Texture, m.AlphaMode = &textureUse{Index: w.images[from.Image]}, "MASK"
	}
	if from.Color[3] < 1 {
		m.AlphaMode = "BLEND"
	}
	w.Materials = append(w.Materials, m)
	return nil
}
