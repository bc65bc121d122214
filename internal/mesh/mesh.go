// Package mesh stands between the game's models and the formats of 3D editors, which are the packages beneath it.
//
// [FromModel] and [Mesh.Model] are inverses. Editors drop what they do not know, so whatever a model has besides
// shape and colour travels in what they keep: the names of materials, bones, a second UV map, and markers.
// A marker is a tiny, clear triangle that stands for something other than a face. docs/models.md gives the forms.
package mesh

import (
	"fmt"
	"math"
	"slices"

	"cachetool/internal/base/fault"
)

// MaxTriangles bounds what a file can ask for. It holds the largest model, with its markers.
const MaxTriangles = 140_000

// A Mesh is loose triangles. X points east, Y up and Z south, and a tile is 1 wide.
type Mesh struct {
	Triangles []Triangle
	// Notes say what was rounded or dropped.
	Notes []string
}

// A Triangle faces the side from which its corners run anticlockwise.
type Triangle struct {
	Corners  [3]Corner
	Material *Material
	// Smooth is the shading, unless the material's name gives one.
	Smooth bool
	// Number is the place of its face in a model, from 1, or 0 if that is not known.
	Number int
}

// A Corner is a vertex as one triangle has it.
type Corner struct {
	Position, Normal Vec
	// UV starts at the top left of the texture.
	UV [2]float64
	// Tint multiplies the material's colour.
	Tint  Color
	Group int
	// Number is the place of its vertex in a model, from 1, or 0 if that is not known.
	Number int
}

// NoGroup is the Group of a corner that has none.
const NoGroup = -1

// A Material is the look that triangles share.
type Material struct {
	Name  string
	Color Color
	// Image, unless nil, multiplies Color.
	Image *Image
}

// An Image is a PNG or JPEG file, which is read only if it is needed.
type Image struct {
	Name string
	Read func() ([]byte, error)
}

// An Opener reads a file that a mesh's own file names.
type Opener func(name string) ([]byte, error)

// Note adds to the notes, unless they say so already.
func (m *Mesh) Note(format string, args ...any) {
	const most = 50
	if note := fmt.Sprintf(format, args...); len(m.Notes) < most && !slices.Contains(m.Notes, note) {
		m.Notes = append(m.Notes, note)
	}
}

// Reserve fails if the mesh has no room for n more triangles.
func (m *Mesh) Reserve(n int) error {
	if len(m.Triangles)+n > MaxTriangles {
		return fault.New("the file has more than %d triangles", MaxTriangles).WithHint("simplify the mesh, as with Blender's Decimate modifier")
	}
	return nil
}

// NormalsDiffer reports whether the corners' normals ask for smooth shading.
func (t *Triangle) NormalsDiffer() bool {
	first := t.Corners[0].Normal
	return first.Sub(t.Corners[1].Normal).Length()+first.Sub(t.Corners[2].Normal).Length() > 0.002
}

// A Vec is a point or a direction.
type Vec [3]float64

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return v.Add(w.Times(-1)) }

// Times returns v scaled by k.
func (v Vec) Times(k float64) Vec { return Vec{v[0] * k, v[1] * k, v[2] * k} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// Cross returns the cross product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// Length returns the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// unit returns v with length 1, or fallback if v has no direction.
func (v Vec) unit(fallback Vec) Vec {
	if length := v.Length(); length > 1e-6 {
		return v.Times(1 / length)
	}
	return fallback
}

// turned converts between a mesh's axes and a model's, either way.
func (v Vec) turned() Vec { return Vec{v[0], 0 - v[1], 0 - v[2]} }
