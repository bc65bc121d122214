package source

import (
	"cmp"

	"cachetool/internal/asset"
	"cachetool/internal/game"
	"cachetool/internal/view"
)

// Profile returns the client that the source is for. What a tree does not state is detected, on first use.
func (s *Source) Profile() game.Profile { return s.profileFor(allKinds) }

// NewestProfile is [Source.Profile] with the newest build that the source may be for, and not the oldest.
func (s *Source) NewestProfile() game.Profile {
	if p := s.Labels(); p.Build != 0 {
		return p
	}
	return game.Profile{Game: s.Game(), Build: game.DetectBuilds(s.Game(), sample{s}).Newest}
}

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

// Game returns that of [Source.Profile], without detecting a build.
func (s *Source) Game() game.Game { return s.sureGame() }

func (s *Source) confirmGame() game.Game {
	if s.statedGame() == game.Unknown && s.game() != game.Unknown {
		return game.DetectGame(s.tabled(), sample{s})
	}
	return s.Labels().Game
}

const allKinds = "*"

// profileFor returns the oldest build that reads the most of a kind, unless the tree states one.
func (s *Source) profileFor(kind string) game.Profile {
	if p := s.Labels(); p.Build != 0 {
		return p
	}
	p, _ := s.profiles.get(kind, func() (game.Profile, error) {
		var kinds []string
		if kind != allKinds {
			kinds = []string{kind}
		}
		return game.Profile{Game: s.Game(), Build: game.DetectBuilds(s.Game(), sample{s}, kinds...).Oldest}, nil
	})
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
