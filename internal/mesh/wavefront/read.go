package wavefront

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/mesh"
)

// Limits on one face, and on each of the lists that faces index.
const (
	maxCorners = 256
	maxItems   = 3 * mesh.MaxTriangles
)

type reader struct {
	mesh mesh.Mesh
	open mesh.Opener

	vertices     []mesh.Corner
	uvs, normals []mesh.Vec
	// next is what a comment has said of the next vertex.
	next      mesh.Corner
	materials map[string]*mesh.Material
	material  *mesh.Material
	// defined holds the materials that an MTL file gives.
	defined        map[*mesh.Material]bool
	images         map[string]*mesh.Image
	smooth, tinted bool
}

var blank = mesh.Corner{Tint: mesh.White, Group: mesh.NoGroup}

// Read returns all the objects of an OBJ file as one mesh.
func Read(file []byte, open mesh.Opener) (*mesh.Mesh, error) {
	r := &reader{open: open, next: blank, materials: map[string]*mesh.Material{}, defined: map[*mesh.Material]bool{}, images: map[string]*mesh.Image{}}
	r.material = r.named("")
	for s := range statements(file) {
		if err := r.obey(s); err != nil {
			return nil, s.place("", err)
		}
	}
	for _, t := range r.mesh.Triangles {
		// As Blender does, show the colours of vertices, and an image, in place of the material's colour.
		if r.tinted || t.Material.Image != nil {
			copy(t.Material.Color[:3], mesh.White[:])
		} else if !r.defined[t.Material] && t.Material.Name != "" {
			r.defined[t.Material] = true
			r.mesh.Note("made the material %.60q grey, as no MTL file gives it", t.Material.Name)
		}
	}
	return &r.mesh, nil
}

// A statement is a line that is not blank. A comment has the word "#".
type statement struct {
	line       int
	word, rest string
}

func statements(file []byte) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		for line := range lines.Hash.All(file) {
			s := statement{line.Number, "#", line.Comment}
			for word := range strings.FieldsSeq(line.Text) {
				s.word, s.rest = word, strings.TrimSpace(line.Text[len(word):])
				break
			}
			if s.rest != "" && !yield(s) {
				return
			}
		}
	}
}

// place gives a fault the statement's place, unless it has one.
func (s statement) place(path string, err error) error {
	f := fault.Split(err)[0]
	if f.Line == 0 {
		f.Path, f.Line = path, s.line
	}
	return f
}

// numbers reads the statement's numbers into the start of a list, and returns how many it had room for.
func (s statement) numbers(least int, into []float64) (n int, err error) {
	for field := range strings.FieldsSeq(s.rest) {
		if n == len(into) {
			break
		}
		if into[n], err = strconv.ParseFloat(field, 64); err != nil || math.IsNaN(into[n]) || math.IsInf(into[n], 0) {
			return n, fault.New("%.20q is not a number", field).WithHint("write numbers as in -1.5")
		}
		n++
	}
	if n < least {
		return n, fault.New("%s needs %d numbers", s.word, least).WithHint("export the file again")
	}
	return n, nil
}

func (r *reader) obey(s statement) (err error) {
	if max(len(r.vertices), len(r.uvs), len(r.normals), len(r.materials)) > maxItems {
		return fault.New("the file has more than %d vertices or materials", maxItems).WithHint("simplify the mesh")
	}
	var v mesh.Vec
	switch s.word {
	case "#":
		if c := blank; strings.HasPrefix(s.rest, "# vertex ") {
			if _, err := fmt.Sscanf(s.rest, vertexComment, &c.Number, &c.Group); err == nil && c.Number > 0 && c.Group >= mesh.NoGroup && c.Group <= math.MaxUint8 {
				r.next = c
			}
		}
	case "v":
		return r.addVertex(s)
	case "vt":
		_, err = s.numbers(1, v[:])
		r.uvs = append(r.uvs, v)
	case "vn":
		_, err = s.numbers(3, v[:])
		r.normals = append(r.normals, v)
	case "f":
		return r.addFace(s)
	case "s":
		r.smooth = s.rest != "off" && s.rest != "0"
	case "usemtl":
		r.material = r.named(s.rest)
	case "mtllib":
		return r.readMaterials(s.rest)
	case "l", "p", "curv", "surf":
		r.mesh.Note("dropped the points, lines and curves")
	}
	return err
}

func (r *reader) addVertex(s statement) error {
	var numbers [6]float64
	n, err := s.numbers(3, numbers[:])
	c := r.next
	if c.Position = mesh.Vec(numbers[:]); n == len(numbers) {
		r.tinted, c.Tint = true, mesh.Color{mesh.Linear(numbers[3]), mesh.Linear(numbers[4]), mesh.Linear(numbers[5]), 1}
	}
	r.vertices, r.next = append(r.vertices, c), blank
	return err
}

// pick returns the item that an index stands for, from 1 or back from the end. An empty one stands for the zero value.
func pick[T any](list []T, index string) (item T, ok bool) {
	i, err := strconv.Atoi(index)
	if i < 0 {
		i += len(list) + 1
	}
	if err != nil || i < 1 || i > len(list) {
		return item, index == ""
	}
	return list[i-1], true
}

func (r *reader) addFace(s statement) error {
	var corners []mesh.Corner
	for field := range strings.FieldsSeq(s.rest) {
		indexes := append(strings.SplitN(field, "/", 3), "", "")
		c, hasVertex := pick(r.vertices, indexes[0])
		uv, hasUV := pick(r.uvs, indexes[1])
		normal, hasNormal := pick(r.normals, indexes[2])
		if !hasVertex || !hasUV || !hasNormal || indexes[0] == "" {
			return fault.New("the corner %.30q names a vertex, UV or normal that no line above gives", field).WithHint("export the file again")
		} else if len(corners) == maxCorners {
			return fault.New("the face has more than %d corners", maxCorners).WithHint("export with Triangulated Mesh")
		}
		c.UV, c.Normal = [2]float64{uv[0], 1 - uv[1]}, normal
		corners = append(corners, c)
	}
	if len(corners) < 3 {
		return fault.New("the face has fewer than 3 corners").WithHint("export the file again")
	} else if err := r.mesh.Reserve(len(corners) - 2); err != nil {
		return err
	}
	for _, three := range triangulate(corners) {
		t := mesh.Triangle{Corners: three, Material: r.material}
		t.Smooth = t.NormalsDiffer() || r.smooth && three[0].Normal == mesh.Vec{}
		r.mesh.Triangles = append(r.mesh.Triangles, t)
	}
	return nil
}

// triangulate cuts ears off a polygon, which may be concave. What has no ear left is cut as a fan.
func triangulate(corners []mesh.Corner) (triangles [][3]mesh.Corner) {
	var normal mesh.Vec
	for i, c := range corners {
		normal = normal.Add(c.Position.Cross(corners[(i+1)%len(corners)].Position))
	}
	turn := func(a, b, c mesh.Vec) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(normal) }
	around := func(i int) [3]mesh.Corner {
		return [3]mesh.Corner{corners[i%len(corners)], corners[(i+1)%len(corners)], corners[(i+2)%len(corners)]}
	}
	isEar := func(ear [3]mesh.Corner) bool {
		a, b, c := ear[0].Position, ear[1].Position, ear[2].Position
		for i := 0; i < len(corners) && turn(a, b, c) > 0; i++ {
			if p := corners[i].Position; p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
				return false
			}
		}
		return turn(a, b, c) > 0
	}
	for i, misses := 0, 0; len(corners) > 3; {
		if ear := around(i); misses >= len(corners) || isEar(ear) {
			tip := (i + 1) % len(corners)
			if triangles, corners = append(triangles, ear), slices.Delete(corners, tip, tip+1); misses < len(corners) {
				misses = 0
			}
		} else {
			i, misses = (i+1)%len(corners), misses+1
		}
	}
	return append(triangles, around(0))
}
