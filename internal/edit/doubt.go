package edit

import (
	"fmt"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/iface"
	"cachetool/internal/asset/sprite"
	"cachetool/internal/render"
	"cachetool/internal/source"
)

// isSure reports whether a number in an asset is a reference. One that might not be is taken for one if it is exactly
// that of a component of the same interface, which is what its hooks mostly act on.
func isSure(key Key, value asset.Value, ref *asset.Ref) bool {
	v, ok := value.(*iface.Interface)
	return !ref.Unsure || ok && key == Key{ref.Kind, ref.ID} && v.Component(ref.Child) != nil
}

// doubtsIn returns the numbers of an asset of the source that a copy keeps, and that may mean something else in the tree.
func (p *porter) doubtsIn(of Key, value asset.Value) (doubts []Doubt) {
	for field, ref := range p.from.Refs(value) {
		switch key := (Key{ref.Kind, ref.ID}); {
		case p.from == p.Source || p.follows(of, value, ref):
		case ref.Unsure:
			doubts = append(doubts, Doubt{Field: field, Problem: mayMean(key)})
		case !p.meansSame(key):
			doubts = append(doubts, Doubt{Field: field, Problem: fmt.Sprintf("stays %s, which cannot be copied and is not the same in this tree", key)})
		}
	}
	return doubts
}

// doubtsOfReuse questions an asset with little content, unless its label says that it is the one.
func (p *porter) doubtsOfReuse(it *item) []Doubt {
	if it.state != reused || !slices.Contains(stateKinds, it.Kind) {
		return nil
	} else if label := p.label(it.Kind, it.to); label != "" && (label == it.label || label == it.asset.Label) {
		return nil
	}
	return []Doubt{{Problem: "was reused for having the same id, and may be for something else in this tree"}}
}

// meansSame reports whether both sides have the same procedural texture, or frame of a sprite, under one number.
func (p *porter) meansSame(key Key) bool {
	same, known := p.sameAsKept[key]
	switch {
	case known:
	case key.Kind == "texture":
		theirs, _ := p.renderer.Texture(key.ID)
		ours, _ := render.New(p.Source).Texture(key.ID)
		same = ours != nil && theirs != nil && ours.Average == theirs.Average && ours.Detail == theirs.Detail
	case strings.HasPrefix(key.Kind, asset.FrameOf):
		same = slices.Equal(frameColors(p.from, key), frameColors(p.Source, key))
	}
	p.sameAsKept[key] = same
	return same
}

// frameColors returns the pixels of a frame of a sprite, with 0 for none, or nil if the source lacks it.
func frameColors(s *source.Source, frame Key) (colors []uint32) {
	assets, err := s.Resolve(frame.Kind)
	if err != nil {
		return nil
	}
	value, _ := assets[0].Value()
	if sheet, ok := value.(sprite.Sprite); ok && int(frame.ID) < len(sheet.Frames) {
		var palette [256]uint32
		copy(palette[1:], sheet.Palette)
		for _, index := range sheet.Frames[frame.ID].Indexes {
			colors = append(colors, palette[index])
		}
	}
	return colors
}
