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
	Model
	data     []byte
	wide     bool
	sections [sectionCount]packet.Reader
	textures []uint32 // of the faces, with repeats
}

// decode checks every section. Most callers want only that, so it keeps the vertices and faces only if whole is set,
// which is for data that has passed.
func (d *decoder) decode(whole bool) error {
	if err := d.read(d.data, d.wide); err != nil {
		return err
	}
	d.Model = Model{
		Format: d.format, Version: d.version, HasVertexGroups: d.hasVertexGroups, HasFaceGroups: d.lengths[faceGroups] > 0,
		HasPriorities: d.priority == ownPriorities, HasEffects: d.flags&(flagParticles|flagBillboards) != 0,
	}
	for s := range d.sections {
		d.sections[s] = packet.NewReader(d.data[:d.start])
		d.sections[s].Bytes(d.offsets[s])
	}
	if whole {
		d.readVertices()
		d.readFaces()
		d.readDepthBiases()
	} else {
		d.skipVertices()
	}
	d.readGroups()
	d.readTextures()
	d.readCorners()
	d.readMappings()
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

func (d *decoder) skipVertices() {
	for axis, s := range [...]section{xs, ys, zs} {
		count := 0
		if r := &d.sections[s]; len(r.Rest()) < 2*d.vertices { // or else any steps fit
			for _, flags := range d.column(vertexFlags) {
				count += int(flags >> axis & 1)
			}
			r.SkipSmarts(count)
		}
	}
}

// The steps of vertices and corners are most of a model, and so are read without their readers.
// The footer follows them, so a few bytes past their end can be read.
func (d *decoder) readVertices() {
	data, vertices, x, y, z := d.data, make([]Vertex, d.vertices), d.offsets[xs], d.offsets[ys], d.offsets[zs]
	var v Vertex
	step := func(at int, n int32, flag byte) (int, int32) {
		difference, size := packet.SignedSmartAt(data, at)
		return at + size&-int(flag), n + difference&-int32(flag)
	}
	for i, flags := range d.column(vertexFlags) {
		x, v.X = step(x, v.X, flags&1)
		y, v.Y = step(y, v.Y, flags>>1&1)
		z, v.Z = step(z, v.Z, flags>>2&1)
		vertices[i] = v
	}
	d.Vertices = vertices
}

func (d *decoder) readGroups() {
	if d.hasVertexGroups {
		groups := d.sections[vertexGroups].Bytes(d.vertices)
		for i := range d.Vertices {
			d.Vertices[i].Group = groups[i]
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
	d.Faces = make([]Face, d.faces)
	color, shading, transparency := d.column(colors), d.column(shadings), d.column(transparencies)
	group, priority := d.column(faceGroups), d.column(priorities)
	at := func(column []byte, i int, absent uint8) uint8 {
		if i >= len(column) {
			return absent
		}
		return column[i]
	}
	for i := range d.Faces {
		f := &d.Faces[i]
		f.Color, f.Texture, f.Mapping, f.Priority = binary.BigEndian.Uint16(color[2*i:]), None, None, at(priority, i, d.priority)
		f.Shading, f.Transparency, f.Group = at(shading, i, 0), at(transparency, i, 0), at(group, i, 0)
	}
}

func (d *decoder) readTextures() {
	if d.format.isMapped() {
		for i, stored := 0, d.column(textures); 2*i < len(stored); i++ {
			if texture := binary.BigEndian.Uint16(stored[2*i:]); texture != 0 && d.mappings > 0 {
				d.setTexture(i, texture-1, int16(d.byte(faceMappings))-1)
			} else if texture != 0 {
				d.setTexture(i, texture-1, None)
			}
		}
		return
	}
	// One byte holds the shading, whether the colour is a texture instead, and the mapping.
	const textured, white = 2, 127
	color := d.column(colors)
	for i, b := range d.column(shadings) {
		if texture := binary.BigEndian.Uint16(color[2*i:]); b&textured != 0 && texture != 0xffff {
			d.setTexture(i, texture, int16(b>>2))
		}
		if i < len(d.Faces) {
			if d.Faces[i].Shading &= 1; b&textured != 0 {
				d.Faces[i].Color = white
			}
		}
	}
}

func (d *decoder) setTexture(face int, texture uint16, mapping int16) {
	if int(mapping) >= d.mappings {
		d.sections[faceMappings].Fail("face %d has mapping %d of %d", face, mapping, d.mappings)
	}
	if face < len(d.Faces) {
		d.Faces[face].Texture, d.Faces[face].Mapping = int32(texture), mapping
	} else if recent := d.textures[max(len(d.textures)-8, 0):]; !slices.Contains(recent, uint32(texture)) {
		d.textures = append(d.textures, uint32(texture))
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
			d.sections[cornerFlags].Bytes(i + 1)
			d.sections[cornerFlags].Fail("face %d is of the unknown type %d", i, kind)
			return
		}
		if at, c = step(at, c); at > d.start || max(uint32(a), uint32(b), uint32(c)) >= vertices {
			r := &d.sections[corners]
			for r.Offset() < at && !r.Failed() {
				r.SignedSmart() // in case one is cut short
			}
			r.Fail("face %d has a corner that is not among the %d vertices", i, d.vertices)
			return
		}
		if i < len(faces) {
			f := &faces[i]
			f.Corners[0], f.Corners[1], f.Corners[2] = uint16(a), uint16(b), uint16(c)
		}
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
