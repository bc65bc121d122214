package asset

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"cachetool/internal/base/fault"
)

// Codecs is a set of codecs, and where each applies. Nil is the empty set.
type Codecs struct {
	all      []*Codec
	byVolume [256][]bound
}

type bound struct {
	*Binding
	codec *Codec
}

// Load reads tables, given by file name. The error is a [fault.List] with those names for paths.
func Load(tables map[string][]byte, families ...*Family) (*Codecs, error) {
	var codecs Codecs
	owners := map[claim]*Codec{}
	var faults fault.Collector
	for _, file := range slices.Sorted(maps.Keys(tables)) {
		codec, err := readTable(file, tables[file], families)
		if err == nil {
			err = codecs.add(codec, owners)
		}
		faults.Add(fault.In(file, err))
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	return &codecs, nil
}

// A claim is a set of paths in a tree. Its file and child may be [Any], or some.
type claim struct {
	ext         string
	volume      uint8
	file, child int64
}

// some marks a claim that is made for a binding whatever its file, or its child, so that one with Any can find it.
const some = -2

// claimsOf returns the claims for each pair of what ids gives for a binding's file and child.
func claimsOf(codec *Codec, b *Binding, ids func(int64) [2]int64) (claims []claim) {
	for _, ext := range codec.Family.Extensions {
		for _, file := range ids(b.File) {
			for _, child := range ids(b.Child) {
				claims = append(claims, claim{ext, b.Volume, file, child})
			}
		}
	}
	return claims
}

// add refuses a codec if a path in a tree could belong to it and to another.
func (c *Codecs) add(codec *Codec, owners map[claim]*Codec) error {
	var faults fault.Collector
	meeting := func(id int64) [2]int64 {
		if id == Any {
			id = some
		}
		return [2]int64{id, Any}
	}
	for _, b := range codec.Bindings {
		for _, rival := range claimsOf(codec, &b, meeting) {
			if other := owners[rival]; other != nil {
				faults.Add(fault.At("", b.line, "%s.yaml and %s.yaml both apply to this place", other.Name, codec.Name).
					WithHint("give the two tables different volumes, files or children, or delete one"))
				break
			}
		}
	}
	for i := range codec.Bindings {
		b := &codec.Bindings[i]
		c.byVolume[b.Volume] = append(c.byVolume[b.Volume], bound{b, codec})
		for _, own := range claimsOf(codec, b, func(id int64) [2]int64 { return [2]int64{id, some} }) {
			owners[own] = codec
		}
	}
	c.all = append(c.all, codec)
	return faults.Err()
}

// All yields the codecs in order of name.
func (c *Codecs) All() iter.Seq[*Codec] {
	if c == nil {
		return slices.Values([]*Codec{})
	}
	return slices.Values(c.all)
}

// Named returns the codec whose table has this name, or nil.
func (c *Codecs) Named(name string) *Codec {
	for codec := range c.All() {
		if codec.Name == name {
			return codec
		}
	}
	return nil
}

// Decoder returns the codec that is worth trying on the child at p, or nil.
func (c *Codecs) Decoder(p Place) *Codec {
	return c.find(p, func(b bound) bool { return b.Holds(p) }).codec
}

// Identify is [Codecs.Decoder], with the id that the game gives the asset.
func (c *Codecs) Identify(p Place) (*Codec, uint32) {
	b := c.find(p, func(b bound) bool { return b.Holds(p) })
	if b.codec == nil {
		return nil, 0
	}
	return b.codec, b.ID(p)
}

// NumbersChildren reports whether the file at p holds every asset of a kind, with its children's ids for theirs.
func (c *Codecs) NumbersChildren(p Place) bool {
	return c.find(p, func(b bound) bool { return b.covers(p) && b.File != Any && b.Child == Any }).codec != nil
}

// Encoder returns the codec that reads files with this extension at p, or nil. It ignores p.Name and p.Children.
func (c *Codecs) Encoder(p Place, ext string) *Codec {
	return c.find(p, func(b bound) bool { return b.covers(p) && slices.Contains(b.codec.Family.Extensions, ext) }).codec
}

func (c *Codecs) find(p Place, suits func(bound) bool) bound {
	if c != nil {
		if i := slices.IndexFunc(c.byVolume[p.Volume], suits); i >= 0 {
			return c.byVolume[p.Volume][i]
		}
	}
	return bound{}
}

// Or returns c with those codecs of other whose names it lacks. Where two claim one place, that of c counts.
func (c *Codecs) Or(other *Codecs) *Codecs {
	var both Codecs
	for _, codecs := range [...]*Codecs{c, other} {
		for codec := range codecs.All() {
			if both.Named(codec.Name) == nil {
				_ = both.add(codec, map[claim]*Codec{})
			}
		}
	}
	slices.SortFunc(both.all, func(a, b *Codec) int { return cmp.Compare(a.Name, b.Name) })
	return &both
}
