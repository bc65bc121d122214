package model

import (
	"bytes"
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
	textures []uint32   // of the faces, with repeats
	noted    [64]uint16 // 1 more than some of those, by their low bits, which keeps the repeats few
	// mappingsUsed is how many mappings the faces need the model to have.
	mappingsUsed int16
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
	if stored := d.readCorners(whole); whole {
		d.joinCorners(stored)
	}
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
		d.readMappedTextures()
	} else {
		d.readClassicTextures()
	}
	if int(d.mappingsUsed) > d.mappings {
		d.sections[faceMappings].Fail("a face has mapping %d of %d", d.mappingsUsed-1, d.mappings)
	}
}

// Only the faces that have a texture have a mapping, and only if the model has any.
func (d *decoder) readMappedTextures() {
	stored, mappings, used := d.column(textures), d.sections[faceMappings].Rest(), 0
	for i := range len(stored) / 2 {
		texture, mapping := binary.BigEndian.Uint16(stored[2*i:]), int16(None)
		if texture == 0 {
			continue
		} else if d.mappings > 0 {
			if used++; used <= len(mappings) {
				mapping = int16(mappings[used-1]) - 1
			}
		}
		d.setTexture(i, texture-1, mapping)
	}
	d.sections[faceMappings].Bytes(used)
}

func (d *decoder) readClassicTextures() {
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
	if d.mappingsUsed = max(d.mappingsUsed, mapping+1); face < len(d.Faces) {
		d.Faces[face].Texture, d.Faces[face].Mapping = int32(texture), mapping
	} else if noted := &d.noted[texture%64]; *noted != texture+1 {
		*noted, d.textures = texture+1, append(d.textures, uint32(texture))
	}
}

// How a face's corners follow from those of the one before. All but the first give only a new third corner.
const (
	newCorners = 1 + iota
	sharesAC
	sharesCB
	sharesBA
)

// readCorners checks the corners that are stored, each a step from the one before, and returns them if whole is set.
func (d *decoder) readCorners(whole bool) (stored []uint16) {
	kinds := d.column(cornerFlags)
	if i := slices.IndexFunc(kinds, func(kind byte) bool { return kind < newCorners || kind > sharesBA }); i >= 0 {
		d.sections[cornerFlags].Bytes(i + 1)
		d.sections[cornerFlags].Fail("face %d is of the unknown type %d", i, kinds[i])
		return nil
	}
	count := len(kinds) + 2*bytes.Count(kinds, []byte{newCorners})
	if whole {
		stored = make([]uint16, count)
	}
	data, at, end, vertices := d.data, d.offsets[corners], d.start, uint32(d.vertices)
	var corner int32
	for i := range count {
		step, size := packet.SignedSmartAt(data, at)
		if at, corner = at+size, corner+step; at > end || uint32(corner) >= vertices {
			d.sections[corners].Bytes(at - d.offsets[corners]) // in case it is cut short
			d.sections[corners].Fail("a face has a corner that is not among the %d vertices", vertices)
			return nil
		}
		if whole {
			stored[i] = uint16(corner)
		}
	}
	return stored
}

// joinCorners gives each face its corners.
func (d *decoder) joinCorners(stored []uint16) {
	var a, b, c uint16
	for i, kind := range d.column(cornerFlags) {
		switch kind {
		case newCorners:
			a, b, stored = stored[0], stored[1], stored[2:]
		case sharesAC:
			b = c
		case sharesCB:
			a = c
		case sharesBA:
			a, b = b, a
		}
		c, stored = stored[0], stored[1:]
		d.Faces[i].Corners = [3]uint16{a, b, c}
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
