package source

import (
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/game"
	"cachetool/internal/js5"
)

// Profile returns the client that the source is for. What a tree does not state is detected, on first use.
func (s *Source) Profile() game.Profile { return s.profileFor(allKinds) }

// NewestProfile is [Source.Profile] with the newest build that the source may be for, and not the oldest.
func (s *Source) NewestProfile() game.Profile {
	if p := s.KnownProfile(); p.Build != 0 {
		return p
	}
	return game.Profile{Game: s.Game(), Build: game.DetectBuilds(s.Game(), s.Sample()).Newest}
}

// KnownProfile returns the profile as far as it is known without detecting a build, which is enough for labels.
func (s *Source) KnownProfile() game.Profile {
	p := game.Profile{Game: s.Game()}
	if s.Tree != nil && s.Tree.Game == p.Game {
		p.Build = s.Tree.Build
	}
	return p
}

// Game returns the source's game, or else that of another source that was opened with it.
func (s *Source) Game() game.Game {
	g := s.game()
	for i := 0; g == game.Unknown && i < len(s.sources); i++ {
		g = s.sources[i].game()
	}
	return g
}

func (s *Source) detectGame() game.Game {
	if s.options.Game != game.Unknown {
		return s.options.Game
	} else if s.Tree != nil && s.Tree.Game != game.Unknown {
		return s.Tree.Game
	}
	return game.Detect(slices.DeleteFunc(s.VolumeIDs(), s.lacksTable), s.Sample())
}

// lacksTable parses none of a cache's, as most commands need only one or two. Whoever needs one that is at fault hears of it then.
func (s *Source) lacksTable(volume uint8) bool {
	if s.Tree == nil {
		table, _ := readStored(s.store, js5.TableAddress(volume), nil)
		return table.State != Closed
	}
	v, err := s.Volume(volume)
	return err != nil || v.Table == nil
}

const allKinds = "*"

// profileFor returns the oldest build that reads the most of a kind, unless the tree states one.
func (s *Source) profileFor(kind string) game.Profile {
	if p := s.KnownProfile(); p.Build != 0 {
		return p
	}
	p, _ := s.profiles.get(kind, func() (game.Profile, error) {
		var kinds []string
		if kind != allKinds {
			kinds = []string{kind}
		}
		return game.Profile{Game: s.Game(), Build: game.DetectBuilds(s.Game(), s.Sample(), kinds...).Oldest}, nil
	})
	return p
}

// Sample returns the source as package game reads it: what is unlisted or at fault is left out.
func (s *Source) Sample() game.Cache { return sample{s} }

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
	f, _ := v.open(file)
	if f == nil {
		return "", nil
	}
	defer f.Close()
	if f.State == Opened && f.Listed {
		if children, err = f.readChildren(f.Children); err != nil {
			children = nil
		}
	}
	return s.identify(volume, file, v.name(file), "", "").Name, children
}
