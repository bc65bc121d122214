package model

import (
	"encoding/binary"
	"fmt"
	"slices"

	"cachetool/internal/asset/packet"
)

// A decoder reads each section from its start to the footer, as clients do not stop at a section's end.
type decoder struct {
	footer
	*Model
	data     []byte
	wide     bool
	sections [sectionCount]packet.Reader
}

// decode fills in the Model, and uses the memory that it has.
func (d *decoder) decode() error {
	if err := d.read(d.data, d.wide); err != nil {
		return err
	}
	*d.Model = Model{
		Format: d.format, Version: d.version, HasVertexGroups: d.hasVertexGroups, HasFaceGroups: d.lengths[faceGroups] > 0,
		HasPriorities: d.priority == ownPriorities, HasEffects: d.flags&(flagParticles|flagBillboards) != 0,
		Vertices: slices.Grow(d.Vertices[:0], d.vertices)[:d.vertices], Faces: slices.Grow(d.Faces[:0], d.faces)[:d.faces],
	}
	for s := range d.sections {
		d.sections[s] = packet.NewReader(d.data[:d.start])
		d.sections[s].Bytes(d.offsets[s])
	}
	d.readVertices()
	d.readFaces()
	d.readCorners()
	d.readMappings()
	d.readDepthBiases()
	for s := range d.sections {
		if err := d.sections[s].Err(); err != nil {
			return fmt.Errorf("%w, so it is damaged or is no model", err)
		}
	}
	return nil
}

func (d *decoder) byte(s section) uint8 { return uint8(d.sections[s].Uint(1)) }

// column returns a section that has so many bytes for each face or vertex, or none if the model lacks it.
// The footer has shown that it is all there.
func (d *decoder) column(s section) []byte { return d.sections[s].Rest()[:d.lengths[s]] }

// failAt is for the sections of signed smarts, which are most of a model and so are read without their readers.
// The footer follows them, so a few bytes past their end can be read.
func (d *decoder) failAt(s section, at int, format string, args ...any) {
	r := &d.sections[s]
	for at > d.start && !r.Failed() {
		r.SignedSmart() // to find the one that is cut short
	}
	r.Bytes(at - r.Offset())
	r.Fail(format, args...)
}

func (d *decoder) readVertices() {
	data, vertices, x, y, z := d.data, d.Vertices, d.offsets[xs], d.offsets[ys], d.offsets[zs]
	var v Vertex
	step := func(at int, n int32, flag byte) (int, int32) {
		difference, size := packet.SignedSmartAt(data, at)
		return at + size&-int(flag), n + difference&-int32(flag)
	}
	for i, flags := range d.column(vertexFlags) {
		x, v.X = step(x, v.X, flags&1)
		y, v.Y = step(y, v.Y, flags>>1&1)
		z, v.Z = step(z, v.Z, flags>>2&1)
		if vertices[i] = v; max(x, y, z) > d.start {
			d.failAt(xs+section(slices.Index([]int{x, y, z}, max(x, y, z))), max(x, y, z), "")
			break
		}
	}
	if d.hasVertexGroups {
		for i, group := range d.sections[vertexGroups].Bytes(d.vertices) {
			d.Vertices[i].Group = group
		}
	}
	if !d.hasBones {
		return
	}
	d.Bones = make([][]Weight, d.vertices)
	for i := range d.Bones {
		for range d.byte(vertexGroups) {
			d.Bones[i] = append(d.Bones[i], Weight{d.byte(vertexGroups), d.byte(vertexGroups)})
		}
	}
}

func (d *decoder) readFaces() {
	faces, color, priority := d.Faces, d.column(colors), d.priority
	for i := range faces {
		f := &faces[i]
		*f = Face{}
		f.Color, f.Texture, f.Mapping, f.Priority = binary.BigEndian.Uint16(color[2*i:]), None, None, priority
	}
	for i, b := range d.column(shadings) {
		faces[i].Shading = b
	}
	for i, b := range d.column(transparencies) {
		faces[i].Transparency = b
	}
	for i, b := range d.column(faceGroups) {
		faces[i].Group = b
	}
	for i, b := range d.column(priorities) {
		faces[i].Priority = b
	}
	if d.hasTextures || !d.format.isMapped() && d.lengths[shadings] > 0 {
		d.readTextures()
	}
}

func (d *decoder) readTextures() {
	texture := d.column(textures)
	for i := range d.Faces {
		f := &d.Faces[i]
		if d.hasTextures {
			if f.Texture = int32(binary.BigEndian.Uint16(texture[2*i:])) - 1; f.Texture != None && d.mappings > 0 {
				f.Mapping = int16(d.byte(faceMappings)) - 1
			}
		} else {
			// One byte holds the shading, whether the colour is a texture instead, and the mapping.
			const textured, white = 2, 127
			if f.Shading&textured != 0 {
				if f.Color != 0xffff {
					f.Texture, f.Mapping = int32(f.Color), int16(f.Shading>>2)
				}
				f.Color = white
			}
			f.Shading &= 1
		}
		if int(f.Mapping) >= d.mappings {
			d.sections[faceMappings].Fail("face %d has mapping %d of %d", i, f.Mapping, d.mappings)
		}
	}
}

// How a face's corners follow from those of the one before. All but the first give only a new third corner.
const (
	newCorners = 1 + iota
	sharesAC
	sharesCB
	sharesBA
)

func (d *decoder) readCorners() {
	data, faces, at, vertices := d.data, d.Faces, d.offsets[corners], uint32(d.vertices)
	step := func(at int, last int32) (int, int32) {
		difference, size := packet.SignedSmartAt(data, at)
		return at + size, last + difference
	}
	var a, b, c int32
	for i, kind := range d.column(cornerFlags) {
		switch kind {
		case newCorners:
			at, a = step(at, c)
			at, b = step(at, a)
			c = b
		case sharesAC:
			b = c
		case sharesCB:
			a = c
		case sharesBA:
			a, b = b, a
		default:
			d.failAt(cornerFlags, d.offsets[cornerFlags]+i+1, "face %d is of the unknown type %d", i, kind)
			return
		}
		if at, c = step(at, c); at > d.start || max(uint32(a), uint32(b), uint32(c)) >= vertices {
			d.failAt(corners, at, "face %d has a corner that is not among the %d vertices", i, d.vertices)
			return
		}
		corners := &faces[i].Corners
		corners[0], corners[1], corners[2] = uint16(a), uint16(b), uint16(c)
	}
}

func (d *decoder) readMappings() {
	d.Mappings = make([]Mapping, d.mappings)
	width := mappingWidth(d.wide)
	for i := range d.Mappings {
		m := &d.Mappings[i]
		points := &d.sections[planarPoints]
		if d.format.isMapped() {
			m.Projection = Projection(d.byte(projections))
		}
		if m.Projection > Spherical {
			d.sections[projections].Fail("mapping %d has the unknown projection %d", i, m.Projection)
		} else if m.Projection != Planar {
			points = &d.sections[otherPoints]
			for axis, width := range scaleWidths(d.version) {
				m.Scale[axis] = int32(d.sections[scales].Uint(width))
			}
			m.Rotation, m.Direction = int32(d.sections[rotations].Int(width)), int32(d.byte(directions))
			for j := range speedCount(m.Projection, d.wide) {
				m.Speed[j] = int32(d.sections[speeds].Int(width))
			}
		}
		for j := range m.Points {
			m.Points[j] = uint16(points.Uint(2))
		}
	}
}

// readDepthBiases reads what Old School has added after the other sections.
func (d *decoder) readDepthBiases() {
	r := d.sections[tail] // a copy, as older models end early
	if d.format == MappedSkeletal && r.Uint(1) != 0 {
		r.Bytes(10) // clients read these and drop them
	}
	if d.format.isSkeletal() && r.Uint(1) == 1 {
		for i, bias := range r.Bytes(d.faces) {
			d.Faces[i].DepthBias = bias
		}
	}
}
