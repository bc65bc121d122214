package source

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/game"
	"cachetool/internal/view"
)

// Profile returns the client that the source is for. What a tree does not state is detected, on first use.
func (s *Source) Profile() game.Profile { return s.profile() }

// Labels returns the profile as far as it is known without decoding anything, which is enough for labels.
func (s *Source) Labels() game.Profile {
	p := game.Profile{Game: s.game()}
	for i := 0; p.Game == game.Unknown && i < len(s.sources); i++ {
		p.Game = s.sources[i].game()
	}
	if s.Tree != nil && s.Tree.Game == p.Game {
		p.Build = s.Tree.Build
	}
	return p
}

// statedGame returns the game that the user or the tree gives, if any.
func (s *Source) statedGame() game.Game {
	if s.Tree == nil {
		return s.options.Game
	}
	return cmp.Or(s.options.Game, s.Tree.Game)
}

// tabled returns the volumes that have tables. Whoever needs one that is at fault hears of it then.
func (s *Source) tabled() (ids []uint8) {
	volumes, _ := s.Volumes(s.VolumeIDs())
	for _, v := range volumes {
		if v != nil && v.Volume != nil && v.Table != nil {
			ids = append(ids, v.ID)
		}
	}
	return ids
}

func (s *Source) detectGame() game.Game {
	if g := s.statedGame(); g != game.Unknown {
		return g
	}
	return game.Guess(s.tabled(), sample{s})
}

func (s *Source) detectProfile() game.Profile {
	p := s.Labels()
	if s.statedGame() == game.Unknown && s.game() != game.Unknown {
		p.Game = game.DetectGame(s.tabled(), sample{s})
	}
	if p.Build == 0 {
		p.Build = game.DetectBuilds(p.Game, sample{s}).Oldest
	}
	return p
}

// A sample is a source as [game.DetectBuilds] reads it.
type sample struct{ *Source }

func (s sample) Files(volume uint8) []uint32 {
	if v, err := s.Volume(volume); err == nil {
		return v.Files
	}
	return nil
}

func (s sample) Children(volume uint8, file uint32) (name string, children []asset.Child) {
	v, err := s.Volume(volume)
	if err != nil {
		return "", nil
	}
	f, _ := v.Open(file)
	if f == nil {
		return "", nil
	}
	defer f.Close()
	if f.State == view.Opened {
		if children, err = f.readChildren(f.Children); err != nil {
			children = nil
		}
	}
	return f.Name, children
}

var format1Codecs = sync.OnceValue(func() *asset.Codecs {
	codecs, _ := game.Load(game.Format1Tables())
	return codecs
})

// codecSets is the one policy for choosing codecs: a tree's own tables, and then the built-in ones of the profile.
// Last, where no build is stated, come those of format 1, which read many builds at once and so suit blends of them.
func (s *Source) codecSets(yield func(codecs *asset.Codecs, own bool) bool) {
	for _, member := range s.sources {
		if member.Tree != nil && !yield(member.Tree.Codecs, true) {
			return
		}
	}
	for _, member := range s.sources {
		p := member.Profile()
		if p.Game = cmp.Or(p.Game, game.OSRS); !yield(p.Codecs(), false) {
			return
		}
	}
	if s.Labels().Build == 0 {
		yield(format1Codecs(), false)
	}
}

// Codecs yields the codecs that are worth trying at a place, the likeliest first, with the id that each gives the asset.
func (s *Source) Codecs(p asset.Place) iter.Seq2[*asset.Codec, uint32] {
	return func(yield func(*asset.Codec, uint32) bool) {
		label := s.Labels().FileLabel(p.Volume, p.File)
		for codecs, own := range s.codecSets {
			codec, id := codecs.Identify(p)
			// Format 1 knows only the places of Old School, where other games keep other things.
			if codec == nil || !own && codecs == format1Codecs() && label != "" && label != codec.Name {
				continue
			} else if !yield(codec, id) {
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
	for codecs := range s.codecSets {
		kinds = slices.AppendSeq(kinds, codecs.All())
	}
	slices.SortStableFunc(kinds, func(a, b *asset.Codec) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(kinds, func(a, b *asset.Codec) bool { return a.Name == b.Name })
}

// Kind returns the likeliest codec of a kind, or nil.
func (s *Source) Kind(name string) *asset.Codec {
	for codecs := range s.codecSets {
		if codec := codecs.Named(name); codec != nil {
			return codec
		}
	}
	return nil
}
