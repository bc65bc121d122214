package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/mesh"
)

// maxObjects bounds the objects in the JSON, each of which takes far more memory than text.
const maxObjects = 1_000_000

type reader struct {
	document
	mesh  mesh.Mesh
	err   error
	open  mesh.Opener
	chunk []byte

	buffers   map[int][]byte
	materials map[int]*mesh.Material
	images    map[int]*mesh.Image
	skins     map[int][]joint
	// placed holds the nodes of the scene, and where each stands.
	placed map[int]transform
	// steps counts primitives and joints, which a small file can use many times over.
	steps int
}

// Read returns all the meshes of the scene in a .glb or .gltf file as one.
func Read(file []byte, open mesh.Opener) (*mesh.Mesh, error) {
	r := &reader{
		open: open, buffers: map[int][]byte{}, materials: map[int]*mesh.Material{}, images: map[int]*mesh.Image{},
		skins: map[int][]joint{}, placed: map[int]transform{},
	}
	if err := r.parse(file); err != nil {
		return nil, err
	}
	for _, index := range r.placeNodes() {
		if n := r.Nodes[index]; n.Mesh != nil {
			primitives := item(r, r.Meshes, *n.Mesh, "mesh").Primitives
			for i := 0; i < len(primitives) && r.step(1); i++ {
				r.addPrimitive(primitives[i], r.placed[index], r.joints(n.Skin))
			}
		}
	}
	if len(r.Animations) > 0 {
		r.mesh.Note("dropped the animations")
	}
	if slices.Contains(r.ExtensionsUsed, "KHR_texture_transform") {
		r.mesh.Note("dropped the transforms of textures; apply them to the UVs")
	}
	if r.err != nil {
		return nil, r.err
	}
	return &r.mesh, nil
}

func (r *reader) parse(text []byte) (err error) {
	if bytes.HasPrefix(text, []byte(magic)) {
		if text, r.chunk, err = splitGLB(text); err != nil {
			return err
		}
	}
	if text = lines.UTF8(text); bytes.Count(text, []byte("{"))+bytes.Count(text, []byte(","))/4 > maxObjects {
		return fault.New("the file has more than %d objects", maxObjects).WithHint("export only the mesh")
	} else if err := json.Unmarshal(text, &r.document); err != nil {
		return fault.New("this is not glTF 2.0: %v", err).WithHint("export it again; if Git LFS holds it, run git lfs pull")
	} else if !strings.HasPrefix(r.Asset.Version, "2.") {
		return fault.New("this is not glTF 2.0").WithHint("export it again")
	}
	for _, name := range r.ExtensionsRequired {
		if strings.Contains(name, "compression") || strings.Contains(name, "instancing") {
			return fault.New("the file needs the extension %.60s", name).WithHint("export it again without compression or GPU instances")
		}
	}
	return nil
}

// step reports whether reading can go on for n more primitives or joints.
func (r *reader) step(n int) bool {
	if r.steps += n; r.err == nil && r.steps > maxObjects {
		r.err = fault.New("the scene uses more than %d primitives and bones", maxObjects).WithHint("export only the mesh")
	}
	return r.err == nil
}

// placeNodes fills placed, and returns its nodes with parents first.
func (r *reader) placeNodes() (order []int) {
	place := func(children []int, parent transform) {
		for _, index := range children {
			n := item(r, r.Nodes, index, "node")
			if _, again := r.placed[index]; again {
				r.fail("node %d is in the scene twice", index)
			} else if r.err == nil {
				r.placed[index], order = parent.after(n.transform()), append(order, index)
			}
		}
	}
	if len(r.Scenes) > 1 {
		r.mesh.Note("dropped all scenes but the main one")
	}
	if len(r.Scenes) > 0 {
		place(item(r, r.Scenes, r.Scene, "scene").Nodes, identity)
	}
	for i := 0; i < len(order); i++ {
		place(r.Nodes[order[i]].Children, r.placed[order[i]])
	}
	return order
}

// A joint is a bone of a skin.
type joint struct {
	transform
	group int
}

var boneName = regexp.MustCompile(`^(?i:group)?[_ =]?(\d+)(\.\d+)?$`)

func (r *reader) joints(index *int) []joint {
	if index == nil {
		return nil
	} else if joints, known := r.skins[*index]; known {
		return joints
	}
	s := item(r, r.Skins, *index, "skin")
	var inverses column
	if s.InverseBindMatrices != nil {
		inverses = r.column(*s.InverseBindMatrices)
	}
	var joints []joint
	for i := 0; i < len(s.Joints) && r.step(1); i++ {
		inverse := [16]float64{0: 1, 5: 1, 10: 1}
		inverses.read(i, inverse[:])
		j := joint{cmp.Or(r.placed[s.Joints[i]], identity).after(fromMatrix(inverse)), mesh.NoGroup}
		if match := boneName.FindStringSubmatch(item(r, r.Nodes, s.Joints[i], "node").Name); match != nil {
			if group, err := strconv.ParseUint(match[1], 10, 8); err == nil {
				j.group = int(group)
			}
		}
		joints = append(joints, j)
	}
	r.skins[*index] = joints
	return joints
}

// The modes of a primitive that make triangles.
const (
	modeList = 4 + iota
	modeStrip
	modeFan
)

// columns are the attributes of a primitive.
type columns struct{ positions, normals, uvs, numbers, tints, joints, weights column }

func (r *reader) addPrimitive(p primitive, place transform, joints []joint) {
	mode := *cmp.Or(p.Mode, new(modeList))
	if _, placed := p.Attributes["POSITION"]; !placed || mode < modeList || mode > modeFan {
		r.mesh.Note("dropped the points and lines")
		return
	} else if len(p.Targets) > 0 {
		r.mesh.Note("dropped the shape keys")
	}
	attribute := func(name string) column {
		if index, found := p.Attributes[name]; found {
			return r.column(index)
		}
		return column{}
	}
	var look material
	if p.Material != nil {
		look = item(r, r.Materials, *p.Material, "material")
	}
	from := columns{
		attribute("POSITION"), attribute("NORMAL"), attribute(fmt.Sprint("TEXCOORD_", cmp.Or(look.PBR.Texture, &textureUse{}).TexCoord)),
		attribute("TEXCOORD_1"), attribute("COLOR_0"), attribute("JOINTS_0"), attribute("WEIGHTS_0"),
	}
	if look.AlphaMode != "BLEND" {
		from.tints.width = min(from.tints.width, 3)
	}
	indices, count := column{}, from.positions.count
	if p.Indices != nil {
		indices = r.column(*p.Indices)
		count = indices.count
	}
	if mode == modeList {
		count /= 3
	} else {
		count -= 2
	}
	r.err = cmp.Or(r.err, r.mesh.Reserve(count))
	for i := 0; i < count && r.err == nil; i++ {
		t := mesh.Triangle{Material: r.material(*cmp.Or(p.Material, new(-1)), look)}
		mirrored := false
		for j, at := range [...][3]int{{3 * i, 3*i + 1, 3*i + 2}, {i, i + 1 + i%2, i + 2 - i%2}, {i + 1, i + 2, 0}}[mode-modeList] {
			row := [1]float64{float64(at)}
			if indices.read(at, row[:]); !(row[0] >= 0 && row[0] < float64(from.positions.count)) {
				r.fail("a face has a corner that is not among its vertices")
				return
			}
			t.Corners[j], t.Number = from.corner(int(row[0]))
			mirrored = r.place(&t.Corners[j], &from, int(row[0]), place, joints)
		}
		if t.Smooth = t.NormalsDiffer(); mirrored {
			t.Corners[1], t.Corners[2] = t.Corners[2], t.Corners[1]
		}
		r.mesh.Triangles = append(r.mesh.Triangles, t)
	}
}

func (from *columns) corner(row int) (c mesh.Corner, face int) {
	c = mesh.Corner{Tint: mesh.White, Group: mesh.NoGroup}
	from.positions.read(row, c.Position[:])
	from.normals.read(row, c.Normal[:])
	from.uvs.read(row, c.UV[:])
	from.tints.read(row, c.Tint[:])
	var numbers [2]float64
	from.numbers.read(row, numbers[:])
	c.Number = wholeNumber(numbers[0])
	return c, wholeNumber(numbers[1])
}

// wholeNumber returns 0 for what an editor has blended from the numbers around it.
func wholeNumber(x float64) int {
	if n := math.Round(x); math.Abs(x-n) < 0.01 && n > numberBase && n <= numberBase+math.MaxUint16 {
		return int(n) - numberBase
	}
	return 0
}

// place moves a corner by its bones, or else by its node, and reports whether that mirrors it.
func (r *reader) place(c *mesh.Corner, from *columns, row int, place transform, joints []joint) (mirrored bool) {
	var indexes, weights [4]float64
	from.joints.read(row, indexes[:])
	from.weights.read(row, weights[:])
	var blend transform
	var total, most float64
	for i, weight := range weights {
		if weight > 0 && joints != nil {
			j := item(r, joints, int(indexes[i]), "joint")
			for axis := range blend {
				blend[axis] = blend[axis].Add(j.transform[axis].Times(weight))
			}
			if total += weight; weight > most {
				most, c.Group = weight, j.group
			}
		}
	}
	if total == 0 {
		c.Position = place.move(c.Position)
		return place.mirrors()
	}
	if c.Group == mesh.NoGroup {
		r.mesh.Note("dropped the bones that are not named group_0 to group_255")
	} else if most < total {
		r.mesh.Note("put each vertex that several bones move in the group of the strongest")
	}
	c.Position = blend.move(c.Position).Times(1 / total)
	return blend.mirrors()
}

func (r *reader) material(index int, from material) *mesh.Material {
	if m := r.materials[index]; m != nil {
		return m
	}
	m := &mesh.Material{Name: from.Name, Color: *cmp.Or(from.PBR.Color, (*[4]float64)(&mesh.White))}
	if from.AlphaMode != "BLEND" {
		m.Color[3] = 1
	}
	if use := from.PBR.Texture; use != nil {
		if source := item(r, r.Textures, use.Index, "texture").Source; source != nil {
			m.Image = r.image(*source)
		} else {
			r.mesh.Note("dropped the images that are neither PNG nor JPEG")
		}
	}
	r.materials[index] = m
	return m
}

func (r *reader) image(index int) *mesh.Image {
	if from := item(r, r.Images, index, "image"); r.images[index] == nil {
		r.images[index] = &mesh.Image{Name: cmp.Or(from.Name, strconv.Itoa(index)), Read: func() ([]byte, error) {
			if from.BufferView == nil {
				return r.fetch(from.URI)
			}
			data, _ := r.view(*from.BufferView)
			return data, r.err
		}}
	}
	return r.images[index]
}
