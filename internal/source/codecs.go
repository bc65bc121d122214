package source

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/game"
)

var format1Codecs = sync.OnceValue(func() *asset.Codecs {
	codecs, _ := game.Load(game.Format1Tables())
	return codecs
})

// codecSets is the one policy for choosing codecs: a tree's own tables, and then the built-in ones of the profile.
// Last, where no build is stated, come those of format 1, which read many builds at once and so suit blends of them.
//
// Detecting a build reads every config, so the one that suits the wanted kind is tried first, and none if no kind is wanted.
func (s *Source) codecSets(wanted func() string) iter.Seq[*asset.Codecs] {
	return func(yield func(*asset.Codecs) bool) {
		for _, member := range s.sources {
			if member.Tree != nil && !yield(member.Tree.Codecs) {
				return
			}
		}
		kind := wanted()
		for _, basis := range [...]string{kind, allKinds} {
			for _, member := range s.sources {
				if (kind != "" || member.KnownProfile().Build != 0) && !yield(member.profileFor(basis).Codecs()) {
					return
				}
			}
		}
		if s.KnownProfile().Build == 0 {
			yield(format1Codecs())
		}
	}
}

// Codecs yields the codecs that are worth trying at a place, the likeliest first, with the id that each gives the asset.
func (s *Source) Codecs(p asset.Place) iter.Seq2[*asset.Codec, uint32] {
	return func(yield func(*asset.Codec, uint32) bool) {
		label := s.KnownProfile().FileLabel(p.Volume, p.File)
		kind := func() string {
			if label == "" {
				return cmp.Or(s.KnownProfile().Codecs().Decoder(p), &asset.Codec{}).Name
			}
			return label
		}
		var last *asset.Codec
		for codecs := range s.codecSets(kind) {
			codec, id := codecs.Identify(p)
			// Format 1 knows only the places of Old School, where other games keep other things.
			if codec == nil || codec == last || label != "" && label != codec.Name && codecs == format1Codecs() {
				continue
			} else if last = codec; !yield(codec, id) {
				return
			}
		}
	}
}

// Codec returns the first of [Source.Codecs], or nil.
func (s *Source) Codec(p asset.Place) (*asset.Codec, uint32) {
	for codec, id := range s.Codecs(p) {
		return codec, id
	}
	return nil, 0
}

// Decode reads the asset at a place with the first codec that can. The error is that of the likeliest.
func (s *Source) Decode(p asset.Place, children []asset.Child) (value asset.Value, first error) {
	for codec := range s.Codecs(p) {
		value, err := codec.Decode(children)
		if err == nil {
			return value, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, cmp.Or(first, asset.ErrNoForm)
}

// Kinds returns the likeliest codec of each kind, in order of name.
func (s *Source) Kinds() (kinds []*asset.Codec) {
	for codecs := range s.codecSets(func() string { return allKinds }) {
		kinds = slices.AppendSeq(kinds, codecs.All())
	}
	kinds = slices.DeleteFunc(kinds, func(c *asset.Codec) bool { return len(c.Bindings) == 0 || s.misplaced(c) })
	slices.SortStableFunc(kinds, func(a, b *asset.Codec) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(kinds, func(a, b *asset.Codec) bool { return a.Name == b.Name })
}

// Kind returns the likeliest codec of a kind, or nil.
func (s *Source) Kind(name string) *asset.Codec {
	for codecs := range s.codecSets(func() string { return name }) {
		if codec := codecs.Named(name); codec != nil && !s.misplaced(codec) {
			return codec
		}
	}
	return nil
}

// misplaced reports whether codec is a table that format 1 gave an RS2 tree, for a file that only Old School has.
func (s *Source) misplaced(codec *asset.Codec) bool {
	if s.Tree == nil || s.Tree.Format != 1 || s.Tree.Game != game.RS2 || codec == nil || codec != s.Tree.Codecs.Named(codec.Name) {
		return false
	}
	return !slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool {
		return b.File == asset.Any || slices.Contains(s.Sample().Files(b.Volume), uint32(b.File))
	})
}
