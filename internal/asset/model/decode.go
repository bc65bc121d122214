package model

import (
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

// optional reads a byte from a section that the model need not have.
func (d *decoder) optional(s section) uint8 {
	if d.lengths[s] == 0 {
		return 0
	}
	return d.byte(s)
}

func (d *decoder) readVertices() {
	d.Vertices = make([]Vertex, d.vertices)
	var at [3]int32
	for i := range d.Vertices {
		flags := d.byte(vertexFlags)
		for axis := range at {
			if flags>>axis&1 != 0 {
				at[axis] += int32(d.sections[xs+section(axis)].SignedSmart())
			}
		}
		if d.Vertices[i] = (Vertex{X: at[0], Y: at[1], Z: at[2]}); d.hasVertexGroups {
			d.Vertices[i].Group = d.byte(vertexGroups)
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
	for i := range d.Faces {
		f := &d.Faces[i]
		*f = Face{
			Color: uint16(d.sections[colors].Uint(2)), Texture: None, Mapping: None, Priority: d.priority,
			Shading: d.optional(shadings), Transparency: d.optional(transparencies), Group: d.optional(faceGroups),
		}
		if d.HasPriorities {
			f.Priority = d.byte(priorities)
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
			if f.Texture = int32(d.sections[textures].Uint(2)) - 1; f.Texture != None && d.mappings > 0 {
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
	for i := range d.Faces {
		last := c
		switch kind := d.byte(cornerFlags); kind {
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
			d.sections[cornerFlags].Fail("face %d is of the unknown type %d", i, kind)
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
		if m.Projection = Projection(d.optional(projections)); m.Projection > Spherical {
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
