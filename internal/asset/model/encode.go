package model

import (
	"math"
	"slices"

	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
)

// An encoder fills the sections of a mapped model, which every supported client reads.
type encoder struct {
	*Model
	format   Format
	version  uint8
	wide     bool
	sections [sectionCount][]byte
	tooFar   bool
}

// Encode writes a model in a format that the client reads, and names what that format cannot hold.
func (c *Client) Encode(m *Model) (data []byte, dropped []string, err error) {
	e := &encoder{Model: m, format: Mapped, wide: c.WideMappings}
	hasBiases := e.anyFace(func(f Face) bool { return f.DepthBias != 0 })
	switch {
	case (m.Bones != nil || hasBiases) && c.Reads(MappedSkeletal):
		e.format = MappedSkeletal
	case m.Version != 0 && c.Reads(Versioned):
		e.format, e.version = Versioned, m.Version
	}
	drop := func(what string, lost bool) {
		if lost {
			dropped = append(dropped, what)
		}
	}
	drop("bone weights", m.Bones != nil && e.format != MappedSkeletal)
	drop("depth biases", hasBiases && e.format != MappedSkeletal)
	drop("particles and billboards", m.HasEffects)
	drop("positions finer than 1/128 of a tile", m.TileSize() > 128 && e.format != Versioned)
	if limit := c.limit(); len(m.Vertices) > limit || len(m.Faces) > limit {
		return nil, nil, c.tooLarge(len(m.Vertices), len(m.Faces))
	} else if len(m.Mappings) > math.MaxUint8 {
		return nil, nil, fault.New("the model lays its textures in %d ways, and the format holds %d", len(m.Mappings), math.MaxUint8).WithHint("texture fewer faces")
	}
	e.writeVertices()
	e.writeFaces()
	e.writeCorners()
	e.writeMappings()
	data = e.finish(hasBiases)
	if e.tooFar {
		return nil, nil, fault.New("the model is too large or too detailed for the format").WithHint("keep it within 16,383 units on each axis, and use fewer faces")
	}
	return data, dropped, nil
}

func (e *encoder) anyFace(test func(Face) bool) bool { return slices.ContainsFunc(e.Faces, test) }

func (e *encoder) put(s section, n int64, width int) {
	e.sections[s] = packet.AppendInt(e.sections[s], n, width)
}

func (e *encoder) step(s section, n int64) {
	e.tooFar = e.tooFar || n < packet.MinSignedSmart || n > packet.MaxSignedSmart
	e.sections[s] = packet.AppendSignedSmart(e.sections[s], n)
}

func (e *encoder) writeVertices() {
	var last [3]int32
	for _, v := range e.Vertices {
		at, flags := v.position(), int64(0)
		for axis := range at {
			if e.format != Versioned && e.TileSize() > 128 {
				at[axis] = (at[axis] + 2) >> 2
			}
			if at[axis] != last[axis] {
				flags |= 1 << axis
				e.step(xs+section(axis), int64(at[axis])-int64(last[axis]))
			}
		}
		last = at
		if e.put(vertexFlags, flags, 1); e.HasVertexGroups {
			e.put(vertexGroups, int64(v.Group), 1)
		}
	}
	for i := 0; i < len(e.Bones) && e.format == MappedSkeletal; i++ {
		e.put(vertexGroups, int64(len(e.Bones[i])), 1)
		for _, w := range e.Bones[i] {
			e.sections[vertexGroups] = append(e.sections[vertexGroups], w.Bone, w.Weight)
		}
	}
}

func (e *encoder) writeFaces() {
	column := func(s section, wanted bool, of func(Face) uint8) {
		if wanted || e.anyFace(func(f Face) bool { return of(f) != 0 }) {
			for _, f := range e.Faces {
				e.put(s, int64(of(f)), 1)
			}
		}
	}
	column(shadings, false, func(f Face) uint8 { return f.Shading })
	column(transparencies, false, func(f Face) uint8 { return f.Transparency })
	column(faceGroups, e.HasFaceGroups, func(f Face) uint8 { return f.Group })
	if e.HasPriorities || e.anyFace(func(f Face) bool { return f.Priority != e.Faces[0].Priority }) {
		column(priorities, true, func(f Face) uint8 { return f.Priority })
	}
	textured := e.anyFace(func(f Face) bool { return f.Texture != None })
	for _, f := range e.Faces {
		if e.put(colors, int64(f.Color), 2); textured {
			e.put(textures, int64(f.Texture)+1, 2)
		}
		if f.Texture != None && len(e.Mappings) > 0 {
			e.put(faceMappings, int64(f.Mapping)+1, 1)
		}
	}
}

func (e *encoder) writeCorners() {
	var a, b, c uint16
	for i, f := range e.Faces {
		kind, last, fresh := int64(newCorners), c, f.Corners[:]
		if shared := slices.Index([][2]uint16{{a, c}, {c, b}, {b, a}}, [2]uint16(f.Corners[:2])); i > 0 && shared >= 0 {
			kind, fresh = sharesAC+int64(shared), fresh[2:]
		}
		e.put(cornerFlags, kind, 1)
		for _, corner := range fresh {
			e.step(corners, int64(corner)-int64(last))
			last = corner
		}
		a, b, c = f.Corners[0], f.Corners[1], f.Corners[2]
	}
}

func (e *encoder) writeMappings() {
	width := mappingWidth(e.wide)
	for _, m := range e.Mappings {
		points := planarPoints
		if e.put(projections, int64(m.Projection), 1); m.Projection != Planar {
			points = otherPoints
			for axis, width := range scaleWidths(e.version) {
				e.put(scales, min(int64(m.Scale[axis]), 1<<(8*width)-1), width)
			}
			e.put(rotations, int64(m.Rotation), width)
			e.put(directions, int64(m.Direction), 1)
			for _, speed := range m.Speed[:speedCount(m.Projection, e.wide)] {
				e.put(speeds, int64(speed), width)
			}
		}
		for _, point := range m.Points {
			e.put(points, int64(point), 2)
		}
	}
}

// finish joins the sections, and adds the footer.
func (e *encoder) finish(hasBiases bool) (out []byte) {
	has := func(s section) byte { return oneIf(len(e.sections[s]) > 0) }
	if e.wide {
		e.put(tail, 0, 1) // Old School reads this, and more if it is not 0
	}
	if e.format == MappedSkeletal {
		e.put(tail, int64(oneIf(hasBiases)), 1)
		for i := 0; i < len(e.Faces) && hasBiases; i++ {
			e.put(tail, int64(e.Faces[i].DepthBias), 1)
		}
	}
	for _, s := range mappedOrder {
		out = append(out, e.sections[s]...)
	}
	flags, priority := has(shadings), byte(ownPriorities)
	if e.format == Versioned {
		out, flags = append(out, e.version), flags|flagVersion
	}
	if len(e.Faces) == 0 {
		priority = 0
	} else if has(priorities) == 0 {
		priority = e.Faces[0].Priority
	}
	out = packet.AppendInt(packet.AppendInt(out, int64(len(e.Vertices)), 2), int64(len(e.Faces)), 2)
	out = append(out, byte(len(e.Mappings)), flags, priority, has(transparencies), has(faceGroups), has(textures), oneIf(e.HasVertexGroups))
	measured, end := []section{xs, ys, zs, corners, faceMappings}, "\xff\xff"
	if e.format == MappedSkeletal {
		out, measured, end = append(out, oneIf(e.Bones != nil)), append(measured, vertexGroups), "\xff\xfd"
	}
	for _, s := range measured {
		e.tooFar = e.tooFar || len(e.sections[s]) > math.MaxUint16
		out = packet.AppendInt(out, int64(len(e.sections[s])), 2)
	}
	return append(out, end...)
}

func oneIf(b bool) byte {
	if b {
		return 1
	}
	return 0
}
