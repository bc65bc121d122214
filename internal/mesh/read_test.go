package mesh_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/asset/model"
	"cachetool/internal/asset/shape"
	"cachetool/internal/dev/must"
	"cachetool/internal/mesh"
	"cachetool/internal/mesh/gltf"
	"cachetool/internal/mesh/wavefront"
)

// scene is a glTF whose mesh 0 is one triangle, with vertex colours, and whose node 0 is the root.
func scene(nodes string) string {
	data := must.Get(binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0.2159, 0, 1, 0.2159, 0, 1, 0.2159, 0}))
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [%s],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "material": 0}]}],
		"materials": [{"name": "Glass_pri=3.001", "alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.2]}}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "data:;base64,%s"}]}`, nodes, base64.StdEncoding.EncodeToString(data))
}

func TestAnExportedNameKeepsAnyPriorityWithANote(t *testing.T) {
	loose := must.Get(gltf.Read([]byte(strings.Replace(scene(`{"mesh": 0}`), "pri=3", "hsl=5_pri=12", 1)), nil))
	if got := must.Get(loose.Model()).Faces[0].Priority; got != 12 || !strings.Contains(strings.Join(loose.Notes, "\n"), "pri above 11 on 1 face") {
		t.Errorf("got priority %d, and %q", got, loose.Notes)
	}
}

func TestNodesPlaceTheirMeshes(t *testing.T) {
	text := scene(`{"translation": [0, 0, 1], "children": [1, 2]}, {"mesh": 0, "scale": [-2, 1, 1]}, {"mesh": 0, "rotation": [0, 0.70710678, 0, 0.70710678]}`)
	got := must.Get(must.Get(gltf.Read([]byte(text), nil)).Model())
	face := model.Face{Color: shape.HSL(255, 128, 0), Texture: model.None, Mapping: model.None, Shading: 1, Priority: 3, Transparency: 204}
	want := &model.Model{HasPriorities: true, Faces: []model.Face{face, face}, Vertices: []model.Vertex{{Z: -128}, {Y: -128, Z: -128}, {X: -256, Z: -128}, {}}}
	want.Faces[0].Corners, want.Faces[1].Corners = [3]uint16{0, 1, 2}, [3]uint16{0, 3, 1} // the mirrored one still faces south
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	good := scene(`{"mesh": 0}`)
	for text, want := range map[string]string{
		scene(`{"children": [0]}`):                                             "node 0 is in the scene twice",
		scene(`{"mesh": 1}`):                                                   "it has no mesh 1",
		scene(`{}`):                                                            "no faces",
		scene(`{"mesh": 0, "scale": [1e9, 1, 1]}`):                             "far outside",
		scene(`{"mesh": 0, "scale": [0.001, 0.001, 1]}`):                       "every face is smaller",
		strings.Replace(good, `"count": 3`, `"count": 4e9`, 1):                 "not glTF",
		strings.Replace(good, `"count": 3`, `"count": 40000000`, 1):            "accessor 0 does not fit",
		strings.Replace(good, "pri=3", "pri=12", 1):                            "pri out of range",
		`{"extensionsRequired": ["KHR_draco_mesh_compression"],` + good[1:]:    "needs the extension",
		"glTF\x02\x00\x00\x00\x00\x00\x00\x00\xff\x00\x00\x00JSON":             "cut short",
		"v 0 0 0\nf 1 1 2":                                                     "no line above gives",
		"v 0 0,5 0":                                                            `"0,5" is not a number`,
		"v 0 0 0\nf" + strings.Repeat(" 1", 257):                               "more than 256 corners",
		"v 0 0 0\n" + strings.Repeat("f"+strings.Repeat(" 1", 102)+"\n", 1401): "more than 140000 triangles",
	} {
		read := gltf.Read
		if text[0] == 'v' {
			read = wavefront.Read
		}
		m, err := read([]byte(text), nil)
		if err == nil {
			_, err = m.Model()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAConcaveFaceKeepsItsOutline(t *testing.T) {
	corners := []string{"1", "2", "3", "4", "5", "6"}
	for start := range corners {
		text := "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf " + strings.Join(append(corners[start:], corners[:start]...), " ")
		area := 0.0
		for _, triangle := range must.Get(wavefront.Read([]byte(text), nil)).Triangles {
			c := triangle.Corners
			area += max(0, c[1].Position.Sub(c[0].Position).Cross(c[2].Position.Sub(c[0].Position))[2]/2)
		}
		if area != 3 {
			t.Errorf("from corner %d, the triangles cover %v", start, area)
		}
	}
}

const texturedQuad = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 0.5 0\nvt 0.5 0.5\nvt 0 0.5\nusemtl %s\nf -4/1 -3/2 -2/3 -1/4\n"

func TestUVsGiveAMappingOrAColour(t *testing.T) {
	picture := &image.NRGBA{Rect: image.Rect(0, 0, 1, 2), Stride: 4, Pix: []byte{255, 0, 0, 255, 0, 0, 255, 255}}
	open := opener(map[string][]byte{"m.mtl": []byte("newmtl painted\nmap_Kd C:\\art\\p.png\n"), "p.png": asset.PNG(picture)})
	read := func(material string) *model.Model {
		return must.Get(must.Get(wavefront.Read(fmt.Appendf(nil, texturedQuad, material), open)).Model())
	}
	if m := read("painted"); m.Faces[0].Color != shape.HSL(0, 0, 255) || len(m.Mappings) != 0 {
		t.Errorf("%+v", m)
	}
	m := read("tex=7")
	if len(m.Mappings) != 1 || m.Faces[1].Mapping != 0 || m.Faces[1].Texture != 7 {
		t.Fatalf("%+v", m)
	}
	for i, want := range []model.Vertex{{Y: -256}, {X: 256, Y: -256}, {}} {
		if got := m.Vertices[m.Mappings[0].Points[i]]; got != want {
			t.Errorf("point %d is %v, want %v", i, got, want)
		}
	}
}

// fuzz demands that whatever imports is a model that can be read back.
func fuzz(f *testing.F, read func([]byte, mesh.Opener) (*mesh.Mesh, error)) {
	f.Fuzz(func(t *testing.T, data []byte) {
		loose, err := read(data, func(string) ([]byte, error) { return data, nil })
		if err != nil {
			return
		}
		m, err := loose.Model()
		if err != nil {
			return
		}
		client := &model.Client{Formats: []model.Format{model.Mapped, model.Versioned}}
		if stored, _, err := client.Encode(m); err == nil {
			if _, err := client.Decode(asset.One(stored)); err != nil {
				t.Error(err)
			}
		}
	})
}

func FuzzGLTF(f *testing.F) {
	f.Add([]byte(scene(`{"mesh": 0, "scale": [1, 2, 3]}`)))
	f.Add(must.Get(gltf.Write(mesh.FromModel(new(awkward()), nil), "m", true)))
	fuzz(f, gltf.Read)
}

func FuzzOBJ(f *testing.F) {
	obj, beside, _ := wavefront.Write(mesh.FromModel(new(awkward()), nil), "m")
	f.Add(append(obj, beside["m.mtl"]...))
	f.Add(fmt.Appendf(nil, texturedQuad, "tex=1"))
	fuzz(f, wavefront.Read)
}
