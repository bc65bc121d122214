package asset

import (
	"cmp"
	"slices"
)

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
