package model

import (
	"errors"
	"fmt"

	"cachetool/internal/asset/packet"
)

// A section is one column of a stored model, such as the colour of every face.
type section int

const (
	projections section = iota
	vertexFlags
	shadings
	cornerFlags
	priorities
	faceGroups
	vertexGroups // and then the bones
	transparencies
	corners
	textures
	faceMappings
	colors
	xs
	ys
	zs
	planarPoints
	otherPoints
	scales
	rotations
	directions
	speeds
	tail
	sectionCount
)

// The order in which the sections are stored. A footer follows them.
var (
	classicOrder = []section{vertexFlags, cornerFlags, priorities, faceGroups, shadings, vertexGroups, transparencies, corners, colors, planarPoints, xs, ys, zs, tail}
	mappedOrder  = []section{
		projections, vertexFlags, shadings, cornerFlags, priorities, faceGroups, vertexGroups, transparencies, corners, textures, faceMappings,
		colors, xs, ys, zs, planarPoints, otherPoints, scales, rotations, directions, speeds, tail,
	}
)

// The flags of a mapped model.
const (
	flagShadings = 1 << iota
	flagParticles
	flagBillboards
	flagVersion
)

// ownPriorities, in place of the model's priority, gives each face one.
const ownPriorities = 0xff

// A footer says which sections a model has, and how long they are.
type footer struct {
	format                    Format
	version, flags, priority  uint8
	vertices, faces, mappings int
	hasTextures, hasBones     bool
	hasVertexGroups           bool
	start                     int
	offsets, lengths          [sectionCount]int
}

// formats are told by their last two bytes. Anything else is Classic, whose footer has 18 bytes.
var formatsByEnd = map[string]struct {
	format Format
	size   int
}{"\xff\xff": {Mapped, 23}, "\xff\xfe": {ClassicSkeletal, 23}, "\xff\xfd": {MappedSkeletal, 26}}

// read finds the sections. Old School stores some parts of a mapping in two bytes, where RS2 has one.
func (f *footer) read(data []byte, wideMappings bool) error {
	f.start = len(data) - 18
	if known, ok := formatsByEnd[string(data[max(0, len(data)-2):])]; ok {
		f.format, f.start = known.format, len(data)-known.size
	}
	if f.start < 0 {
		return fmt.Errorf("%d bytes are too few for a model", len(data))
	}
	r := packet.NewReader(data[f.start:])
	f.vertices, f.faces, f.mappings = int(r.Uint(2)), int(r.Uint(2)), int(r.Uint(1))
	f.flags, f.priority = uint8(r.Uint(1)), uint8(r.Uint(1))
	if f.format == Mapped && f.flags&flagVersion != 0 && f.start > 0 {
		f.start--
		f.format, f.version = Versioned, data[f.start]
	}
	n := &f.lengths
	optional := func(s section, has bool, length int) {
		if has {
			n[s] = length
		}
	}
	n[vertexFlags], n[cornerFlags], n[colors] = f.vertices, f.faces, 2*f.faces
	optional(shadings, f.flags&flagShadings != 0, f.faces)
	optional(priorities, f.priority == ownPriorities, f.faces)
	optional(transparencies, r.Uint(1) == 1, f.faces)
	optional(faceGroups, r.Uint(1) == 1, f.faces)
	f.hasTextures = f.format.isMapped() && r.Uint(1) == 1
	optional(textures, f.hasTextures, 2*f.faces)
	f.hasVertexGroups = r.Uint(1) == 1
	optional(vertexGroups, f.hasVertexGroups, f.vertices)
	f.hasBones = f.format.isSkeletal() && r.Uint(1) == 1
	n[xs], n[ys], n[zs], n[corners] = int(r.Uint(2)), int(r.Uint(2)), int(r.Uint(2)), int(r.Uint(2))

	order := classicOrder
	n[planarPoints] = 6 * f.mappings
	if f.format.isMapped() {
		order, n[projections], n[faceMappings] = mappedOrder, f.mappings, int(r.Uint(2))
		f.measureMappings(data[:min(f.mappings, f.start)], wideMappings)
	}
	if f.format.isSkeletal() {
		n[vertexGroups] = int(r.Uint(2))
	}
	end := 0
	for _, s := range order {
		f.offsets[s], end = end, end+n[s]
	}
	// Clients never use the length of the Zs of a classic model, and some tools get it wrong.
	if f.offsets[zs] > f.start || end > f.start && f.format != Classic {
		return errors.New("it is shorter than its footer says, so it is cut short or is no model")
	}
	f.offsets[tail] = min(end, f.start)
	return nil
}

func (f *footer) measureMappings(stored []byte, wide bool) {
	n, scale, width := &f.lengths, scaleWidths(f.version), mappingWidth(wide)
	for _, b := range stored {
		if p := Projection(b); p != Planar {
			n[planarPoints] -= 6
			n[otherPoints] += 6
			n[scales] += scale[0] + scale[1] + scale[2]
			n[rotations] += width
			n[directions]++
			n[speeds] += speedCount(p, wide) * width
		}
	}
}

func mappingWidth(wide bool) int {
	if wide {
		return 2
	}
	return 1
}

func speedCount(p Projection, wide bool) int {
	switch {
	case p != Cubic:
		return 1
	case wide:
		return 2
	}
	return 3
}
