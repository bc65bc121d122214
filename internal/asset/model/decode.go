package model

import (
	"encoding/binary"
	"fmt"

	"cachetool/internal/asset/packet"
)

// A decoder reads each section from its start to the footer, as clients do not stop at a section's end.
type decoder struct {
	*footer
	Model
	wide     bool
	sections [sectionCount]packet.Reader
}

func decode(data []byte, wideMappings bool) (*decoder, error) {
	f, err := readFooter(data, wideMappings)
	if err != nil {
		return nil, err
	}
	d := &decoder{footer: f, wide: wideMappings, Model: Model{
		Format: f.format, Version: f.version, HasVertexGroups: f.hasVertexGroups, HasFaceGroups: f.lengths[faceGroups] > 0,
		HasPriorities: f.priority == ownPriorities, HasEffects: f.flags&(flagParticles|flagBillboards) != 0,
	}}
	for s := range d.sections {
		d.sections[s] = packet.NewReader(data[:f.start])
		d.sections[s].Bytes(f.offsets[s])
	}
	d.readVertices()
	d.readFaces()
	d.readCorners()
	d.readMappings()
	d.readDepthBiases()
	for s := range d.sections {
		if err := d.sections[s].Err(); err != nil {
			return nil, fmt.Errorf("%w, so it is damaged or is no model", err)
		}
	}
	return d, nil
}

func (d *decoder) byte(s section) uint8 { return uint8(d.sections[s].Uint(1)) }

// column returns a section that has so many bytes for each face or vertex, or none if the model lacks it.
// The footer has shown that it is all there.
func (d *decoder) column(s section) []byte { return d.sections[s].Rest()[:d.lengths[s]] }

// at returns a byte of a column, or 0 if the model lacks that.
func at(column []byte, i int) uint8 {
	if i >= len(column) {
		return 0
	}
	return column[i]
}

func (d *decoder) readVertices() {
	d.Vertices = make([]Vertex, d.vertices)
	var v Vertex
	for i, flags := range d.column(vertexFlags) {
		if flags&1 != 0 {
			v.X += int32(d.sections[xs].SignedSmart())
		}
		if flags&2 != 0 {
			v.Y += int32(d.sections[ys].SignedSmart())
		}
		if flags&4 != 0 {
			v.Z += int32(d.sections[zs].SignedSmart())
		}
		d.Vertices[i] = v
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
	d.Faces = make([]Face, d.faces)
	color, shading, transparency := d.column(colors), d.column(shadings), d.column(transparencies)
	group, priority, texture := d.column(faceGroups), d.column(priorities), d.column(textures)
	for i := range d.Faces {
		f := &d.Faces[i]
		f.Color, f.Texture, f.Mapping, f.Priority = binary.BigEndian.Uint16(color[2*i:]), None, None, d.priority
		f.Shading, f.Transparency, f.Group = at(shading, i), at(transparency, i), at(group, i)
		if d.HasPriorities {
			f.Priority = priority[i]
		}
		if !d.format.isMapped() {
			// One byte holds the shading, whether the colour is a texture instead, and the mapping.
			const textured, white = 2, 127
			if f.Shading&textured != 0 {
				if f.Color != 0xffff {
					f.Texture, f.Mapping = int32(f.Color), int16(f.Shading>>2)
				}
				f.Color = white
			}
			f.Shading &= 1
		} else if d.hasTextures {
			if f.Texture = int32(binary.BigEndian.Uint16(texture[2*i:])) - 1; f.Texture != None && d.mappings > 0 {
				f.Mapping = int16(d.byte(faceMappings)) - 1
			}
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
	steps := &d.sections[corners]
	var a, b, c int64
	for i, kind := range d.column(cornerFlags) {
		last := c
		switch kind {
		case newCorners:
			a = last + steps.SignedSmart()
			b = a + steps.SignedSmart()
			last = b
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
		if c = last + steps.SignedSmart(); min(a, b, c) < 0 || max(a, b, c) >= int64(d.vertices) {
			steps.Fail("face %d has a corner that is not among the %d vertices", i, d.vertices)
			return
		}
		d.Faces[i].Corners = [3]uint16{uint16(a), uint16(b), uint16(c)}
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
