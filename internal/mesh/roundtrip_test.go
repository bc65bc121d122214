package mesh_test

import (
	"io/fs"
	"iter"
	"os"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cachetool/internal/asset"
	"cachetool/internal/asset/model"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
	"cachetool/internal/mesh"
	"cachetool/internal/mesh/gltf"
	"cachetool/internal/mesh/wavefront"
)

func opener(files map[string][]byte) mesh.Opener {
	return func(name string) ([]byte, error) {
		if data, found := files[name]; found {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}
}

// formats write a mesh and read it back.
var formats = map[string]func(*mesh.Mesh) (*mesh.Mesh, error){
	"glb":  func(m *mesh.Mesh) (*mesh.Mesh, error) { return gltf.Read(must.Get(gltf.Write(m, "m", true)), nil) },
	"gltf": func(m *mesh.Mesh) (*mesh.Mesh, error) { return gltf.Read(must.Get(gltf.Write(m, "m", false)), nil) },
	"obj": func(m *mesh.Mesh) (*mesh.Mesh, error) {
		obj, beside, err := wavefront.Write(m, "my model")
		must.Do(err)
		return wavefront.Read(obj, opener(beside))
	},
}

// checkRoundTrip demands that a format keeps all of a model but its bones and effects, with nothing to note.
func checkRoundTrip(t *testing.T, name any, want model.Model, format string) {
	t.Helper()
	read, err := formats[format](mesh.FromModel(&want, nil))
	if err != nil {
		t.Fatalf("%v as %s: %v", name, format, err)
	}
	got, err := read.Model()
	if err != nil {
		t.Fatalf("%v as %s: %v", name, format, err)
	}
	want.Format, want.Bones, want.HasEffects = got.Format, nil, false
	want.HasPriorities = want.HasPriorities && len(want.Faces) > 0
	want.HasVertexGroups = want.HasVertexGroups && len(want.Vertices) > 0
	if len(want.Mappings) == 0 {
		want.Mappings = nil
	}
	if !reflect.DeepEqual(&want, got) || read.Notes != nil {
		if diff := cmp.Diff(&want, got, cmpopts.EquateEmpty()); diff != "" || read.Notes != nil {
			t.Errorf("%v as %s: notes %q, and %.900s", name, format, read.Notes, diff)
		}
	}
}

// awkward has all that editors lose: repeated faces and vertices, one that no face uses, and mappings of each sort.
func awkward() model.Model {
	return model.Model{
		Version: 15, HasVertexGroups: true, HasFaceGroups: true, HasPriorities: true,
		Vertices: []model.Vertex{{X: 9, Y: 9, Z: 9, Group: 255}, {}, {X: 128, Group: 3}, {Y: -128, Group: 3}, {}, {X: -16000, Z: 77}},
		Faces: []model.Face{
			{Corners: [3]uint16{1, 2, 3}, Color: 0xfc00, Texture: model.None, Mapping: model.None, Priority: 11, Transparency: 254},
			{Corners: [3]uint16{3, 2, 4}, Color: 127, Texture: 40, Mapping: 1, Shading: 1, Group: 7},
			{Corners: [3]uint16{1, 2, 3}, Color: 0xfc00, Texture: model.None, Mapping: model.None, Priority: 11, Transparency: 254},
			{Corners: [3]uint16{5, 5, 5}, Color: 6040, Texture: 0, Mapping: 0, Shading: 2, Transparency: 9, DepthBias: 2},
			{Corners: [3]uint16{5, 1, 2}, Color: 1, Texture: 65534, Mapping: model.None, Shading: 3},
		},
		Mappings: []model.Mapping{
			{Projection: model.Cubic, Points: [3]uint16{1, 65535, 3}, Scale: [3]int32{1<<24 - 1, 1<<24 - 1, 1<<24 - 1}, Rotation: -5, Direction: 255, Speed: [3]int32{-128, 1, 127}},
			{Points: [3]uint16{0, 2, 3}},
		},
	}
}

func TestAwkwardModelsComeBack(t *testing.T) {
	shared := model.Model{Vertices: make([]model.Vertex, 3), Faces: []model.Face{{Texture: model.None, Mapping: model.None, Priority: 4}}}
	for format := range formats {
		checkRoundTrip(t, "awkward", awkward(), format)
		checkRoundTrip(t, "one priority", shared, format)
		checkRoundTrip(t, "empty", model.Model{}, format)
	}
	for _, triangle := range mesh.FromModel(new(awkward()), nil).Triangles {
		if name := triangle.Material.Name; len(name+".001") > 63 {
			t.Errorf("Blender would cut the name %q", name)
		}
	}
}

// TestCorpusModelsComeBack takes a sample, unless CACHETOOL_EVERY_MODEL is set.
func TestCorpusModelsComeBack(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the corpus")
	}
	step := 97
	if os.Getenv("CACHETOOL_EVERY_MODEL") != "" {
		step = 1
	}
	stored := func(t *testing.T, cache string) iter.Seq2[any, []byte] {
		return func(yield func(any, []byte) bool) {
			for place, children := range assettest.Files(t, cache, 7) {
				yield(place.File, children[0].Data)
			}
		}
	}
	loose := func(t *testing.T, archive string) iter.Seq2[any, []byte] {
		return func(yield func(any, []byte) bool) {
			for path, data := range assettest.Loose(t, archive+".tar.xz", "models") {
				yield(path, data)
			}
		}
	}
	for name, models := range map[string]func(*testing.T, string) iter.Seq2[any, []byte]{"osrs-1": stored, "rs2-530": stored, "osrs-225": loose, "custom": loose} {
		t.Run(name, func(t *testing.T) {
			client, seen, checked := &model.Client{WideMappings: name != "rs2-530"}, 0, 0
			for id, data := range models(t, name) {
				if seen++; seen%step != 0 {
					continue
				}
				if value, err := client.Decode(asset.One(data)); err == nil {
					checked++
					checkRoundTrip(t, id, *value.(*model.Stored).Model(), "glb")
					checkRoundTrip(t, id, *value.(*model.Stored).Model(), "obj")
				}
			}
			if t.Logf("%d of %d models", checked, seen); checked == 0 {
				t.Error("no model was read")
			}
		})
	}
}
