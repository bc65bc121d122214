// Package locations reads the scenery that is placed on a map square, as text with one object to a line.
package locations

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// An Object is a loc placed on a map square.
type Object struct {
	ID              uint32
	Level, X, Z     uint8
	Shape, Rotation uint8
}

const maxPosition = 1<<14 - 1

func (o *Object) position() int64 {
	return int64(o.Level)<<12 | int64(o.X)<<6 | int64(o.Z)
}

// rank orders objects as they are stored.
func (o *Object) rank() int64 { return int64(o.ID)<<14 | o.position() }

// The families read tables of kind locations and underwater_locations. Their values are of type [*Square].
// The two share a volume, so only the extension tells them apart in a tree.
var (
	Family           = newFamily("locations", extText)
	UnderwaterFamily = newFamily("underwater_locations", ".ulocations")
)

const extText = ".txt"

type kind struct {
	ext string
	// maxText is 0 in format 1, whose files have no limit.
	maxText int
	// maxID, maxStep and maxShape, unless 0, are what the client can bear.
	maxID, maxStep, maxShape int64
}

func newFamily(name, ext string) *asset.Family {
	return &asset.Family{
		Name:         name,
		Extensions:   []string{ext},
		Keys:         []string{"max_id", "max_step", "max_shape"},
		KeepComments: keepComments,
		New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
			limit := func(key string) int64 { return table.Limit(r, key, math.MaxInt32) }
			return &kind{ext, min(table.Format-1, 1) * maxText, limit("max_id"), limit("max_step"), limit("max_shape")}
		},
	}
}

// A Square is the objects of one map square.
type Square struct {
	asset.Bare
	Objects []Object
	lines   []int32 // of each object, if they were parsed
	kind    *kind   // nil in a square that was made by hand
}

var squares asset.Pool[Square]

// newSquare has room for so many objects.
func (k *kind) newSquare(room int) *Square {
	s := squares.Get()
	*s = Square{Objects: slices.Grow(s.Objects[:0], room), lines: s.lines[:0], kind: k}
	return s
}

// Release implements [asset.Releaser].
func (s *Square) Release() { squares.Put(s) }

// add fills in an object where it lies, which is several times quicker than to make one and copy it.
func (s *Square) add(id uint32, level, x, z, shape, rotation uint8) {
	s.Objects = append(s.Objects, Object{})
	o := &s.Objects[len(s.Objects)-1]
	o.ID, o.Level, o.X, o.Z, o.Shape, o.Rotation = id, level, x, z, shape, rotation
}

// runs yields the start and the end of each run of objects that have one id.
func (s *Square) runs(yield func(start, end int) bool) {
	for start, end := 0, 1; start < len(s.Objects); end++ {
		if end == len(s.Objects) || s.Objects[end].ID != s.Objects[start].ID {
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// Line returns where an object was parsed from, or 0.
func (s *Square) Line(object int) int {
	if len(s.lines) != len(s.Objects) {
		return 0
	}
	return int(s.lines[object])
}

// maxBytes is many times what a square with every tile full takes.
const maxBytes = 1 << 20

func (k *kind) Decode(children []asset.Child) (asset.Value, error) {
	r := packet.NewReader(children[0].Data)
	if len(r.Rest()) > maxBytes {
		r.Fail("it is larger than %d MiB", maxBytes>>20)
	}
	s := k.newSquare(len(r.Rest()) / 2)
	s.read(&r)
	if err := r.End(); err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// Fields implements [asset.Value].
func (s *Square) Fields() []asset.Field {
	return []asset.Field{{Key: "objects", Value: strconv.Itoa(len(s.Objects))}}
}

// Refs implements [asset.Value]. A run of objects with one id is one reference. The text has no room for labels.
func (s *Square) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		var ref asset.Ref
		for start, end := range s.runs {
			ref = asset.Ref{Kind: "loc", ID: s.Objects[start].ID, Line: s.Line(start)}
			more := yield("id", &ref)
			for i := start; i < end && s.Objects[i].ID != ref.ID; i++ {
				s.Objects[i].ID = ref.ID
			}
			if !more {
				return
			}
		}
	}
}

// Encode implements [asset.Value].
func (s *Square) Encode() ([]asset.Child, error) { return asset.One(writeObjects(s.Objects)), nil }

func (s *Square) read(r *packet.Reader) {
	for id := int64(-1); ; {
		step := r.Smart(1)
		if step == 0 {
			break
		}
		for id += step; step == packet.MaxSmart; id += step {
			step = r.Smart(1)
		}
		position := int64(0)
		for step := r.Smart(1); step != 0; step = r.Smart(1) {
			if position += step - 1; position > maxPosition || id > math.MaxInt32 {
				r.Fail("an object lies outside the square")
			}
			form := uint8(r.Uint(1))
			s.add(uint32(id), uint8(position>>12), uint8(position>>6&63), uint8(position&63), form>>2, form&3)
		}
	}
}

// writeObjects sorts the objects, as the format can only step forwards.
func writeObjects(objects []Object) []byte {
	for i := 1; i < len(objects); i++ {
		if objects[i-1].rank() > objects[i].rank() {
			objects = slices.SortedStableFunc(slices.Values(objects), func(a, b Object) int { return cmp.Compare(a.rank(), b.rank()) })
			break
		}
	}
	out := make([]byte, 0, 3*len(objects)+1)
	for i, id := 0, int64(-1); i < len(objects); {
		step := int64(objects[i].ID) - id
		for id += step; step >= packet.MaxSmart; step -= packet.MaxSmart {
			out = packet.AppendSmart(out, packet.MaxSmart)
		}
		out = packet.AppendSmart(out, step)
		for position := int64(0); i < len(objects) && int64(objects[i].ID) == id; i++ {
			o := &objects[i]
			out = append(packet.AppendSmart(out, o.position()-position+1), o.Shape<<2|o.Rotation)
			position = o.position()
		}
		out = append(out, 0)
	}
	return append(out, 0)
}
