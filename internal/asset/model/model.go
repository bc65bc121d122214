// Package model reads and writes the game's 3D models.
//
// Models stay as bytes in a tree. [Client.Decode] reads any format into a [Model], and [Client.Encode] writes one for a build.
package model

// A Model is a mesh of triangles. X points east, Y down and Z north, and a tile is 128 units wide.
type Model struct {
	// Format is the one that the model was read from.
	Format Format
	// Version is 0 before the versioned format. From 13 on, a tile is 512 units wide.
	Version  uint8
	Vertices []Vertex
	Faces    []Face
	Mappings []Mapping
	// Bones is nil, or gives each vertex the bones that move it in skeletal animations.
	Bones [][]Weight
	// Clients treat a model that has no groups or priorities otherwise than one in which they are all 0.
	HasVertexGroups, HasFaceGroups, HasPriorities bool
	// HasEffects is set if particles or billboards are attached.
	HasEffects bool
}

// A Vertex is a point. Animations move it with the others of its Group.
type Vertex struct {
	X, Y, Z int32
	Group   uint8
}

// None is a face's Texture or Mapping where it has none.
const None = -1

// The shadings of a face.
const (
	Smooth = iota
	Flat
	Hidden
	Unlit
)

// A Face is a triangle, whose front is the side from which its corners run anticlockwise.
type Face struct {
	Corners [3]uint16
	// Color has 6 bits of hue, 3 of saturation and 7 of lightness.
	Color uint16
	// Texture is stretched over the face itself, unless Mapping is an index of the model's Mappings.
	Texture int32
	Mapping int16
	// Shading is [Smooth] or one of those after it.
	Shading uint8
	// Priority orders the drawing of faces, from 0 to 11.
	Priority uint8
	// Transparency is 0 for an opaque face.
	Transparency uint8
	Group        uint8
	// DepthBias draws the face in front of others in its plane.
	DepthBias uint8
}

// A Mapping lays a texture on faces.
type Mapping struct {
	Projection Projection
	// Points are, for a planar mapping, the vertices at (0, 0), (1, 0) and (0, 1) of the texture. Otherwise they are an axis.
	Points [3]uint16
	// The rest is only for the other projections.
	Scale               [3]int32
	Rotation, Direction int32
	Speed               [3]int32
}

// A Projection is the shape through which a texture is mapped.
type Projection uint8

// The projections.
const (
	Planar Projection = iota
	Cylindrical
	Cubic
	Spherical
)

// A Weight is how much a bone moves a vertex, out of 255.
type Weight struct{ Bone, Weight uint8 }

// A Format is one of the layouts in which models are stored.
type Format uint8

// The formats, oldest first within each game.
const (
	Classic Format = iota
	Mapped
	ClassicSkeletal
	MappedSkeletal
	Versioned
)

var formatNames = []string{"classic", "mapped", "classic_skeletal", "mapped_skeletal", "versioned"}

func (f Format) String() string { return formatNames[f] }

func (f Format) isMapped() bool   { return f != Classic && f != ClassicSkeletal }
func (f Format) isSkeletal() bool { return f == ClassicSkeletal || f == MappedSkeletal }

// TileSize returns how many of the model's units a tile is wide.
func (m *Model) TileSize() int32 {
	if m.Version >= 13 {
		return 512
	}
	return 128
}

// Bounds returns the least and the greatest X, Y and Z.
func (m *Model) Bounds() (low, high [3]int32) {
	for i, v := range m.Vertices {
		for axis, n := range v.position() {
			if i == 0 || n < low[axis] {
				low[axis] = n
			}
			if i == 0 || n > high[axis] {
				high[axis] = n
			}
		}
	}
	return low, high
}

func (v Vertex) position() [3]int32 { return [3]int32{v.X, v.Y, v.Z} }

// scaleWidths returns the bytes that a mapping's scale takes on each axis.
func scaleWidths(version uint8) [3]int {
	switch {
	case version >= 15:
		return [3]int{3, 3, 3}
	case version == 14:
		return [3]int{2, 3, 2}
	}
	return [3]int{2, 2, 2}
}
