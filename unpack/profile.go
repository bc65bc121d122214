package unpack

import (
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/layout"
)

// Builds is a range of builds of a game.
type Builds struct {
	Oldest int `json:"oldest"`
	Newest int `json:"newest"`
}

// chooseProfile sets the game and the build. A tree's build changes only by an upgrade, which changes its tables too.
func (u *unpacker) chooseProfile() error {
	if other := u.otherGame(); other != game.Unknown {
		return fault.At(u.path, 0, "is a tree of %s, and the source looks like a cache of %s", u.config.Game, other).
			WithHint("unpack it into a folder of its own; or if it is of %s, add --game %[1]s", u.config.Game)
	}
	c := &u.config
	was := game.Profile{Game: cmp.Or(c.Game, game.OSRS), Build: c.Build} // the tables of a game that is not known
	if c.Game = cmp.Or(game.Game(u.Game), c.Game, u.stated.Game); c.Game == game.Unknown {
		c.Game = u.detectGame()
	}
	g := cmp.Or(c.Game, game.OSRS)
	if g != was.Game {
		c.Build = 0
	}
	// An interrupted unpack can have written the tables, and not yet the build.
	fixed := !u.upgrading && u.old != nil && (c.Format == 1 || u.old.Has(layout.CodecsName) && (was.Build != 0 || !u.old.Unfinished))
	switch oldest := max(1, g.Builds().Oldest); {
	case fixed && c.Build != was.Build && u.Game == "":
		c.Profile = u.old.Profile
	case fixed && c.Build != was.Build:
		return fault.At(u.path, 0, "has the tables of another game").WithHint("run cachetool upgrade --game %s first", g)
	case u.Build == 0:
	case c.Game == game.Unknown:
		return fault.New("the cache does not show which game build %d is of", u.Build).WithHint("add --game osrs, rs2 or rs3")
	case u.Build < oldest:
		return fault.New("%s has no JS5 build %d", g, u.Build).WithHint("give %d or later", oldest)
	case u.Game == "" && g == game.OSRS && game.RS2.Builds().Contains(u.Build):
		return fault.New("build %d is of rs2, and this is a cache of osrs", u.Build).WithHint("give a build of osrs, or add --game rs2")
	case fixed && u.Build != c.Build:
		return fault.At(u.path, 0, "is not a tree for build %d", u.Build).WithHint("run cachetool upgrade --build %d first", u.Build)
	default:
		c.Build = u.Build
	}
	if c.Build == 0 && !fixed && !u.needsNoBuild() && (c.Game != game.Unknown || c.Decode) {
		if u.stated.Game == c.Game && u.stated.Build != 0 {
			c.Build = u.stated.Build
		} else if builds := game.DetectBuilds(g, u.from.Sample()); builds.Oldest > 0 {
			c.Build, u.builds = builds.Oldest, &Builds{builds.Oldest, builds.Newest}
		}
	}
	return nil
}

// otherGame returns the game of a source that was likely given the wrong tree. Some builds of two games cannot be told
// apart, so only one with other volumes than the tree's is doubted.
func (u *unpacker) otherGame() game.Game {
	if u.upgrading || u.Force || u.Game != "" || u.config.Format == 1 || u.config.Game == game.Unknown {
		return game.Unknown
	}
	hasNewVolume := slices.ContainsFunc(u.from.VolumeIDs(), func(id uint8) bool { return id != js5.TableVolume && u.oldVolumes[id] == nil })
	if hasNewVolume && u.from.Game() != u.config.Game {
		return u.from.Game()
	}
	return game.Unknown
}

// detectGame falls back on the game that has the build which was asked for, as no two share a number.
func (u *unpacker) detectGame() game.Game {
	detected := u.from.Game()
	for _, g := range []game.Game{game.OSRS, game.RS2} {
		if detected == game.Unknown && g.Builds().Contains(u.Build) {
			return g
		}
	}
	return detected
}

// needsNoBuild reports whether the tree has done without a build so far, and still can.
func (u *unpacker) needsNoBuild() bool {
	return u.old != nil && u.old.Has(layout.ConfigName) && !u.upgrading && !u.firstDecode
}

// warnOfNewerCache must be called after the files are done, as it reads the source again.
func (u *unpacker) warnOfNewerCache() {
	if u.config.Build == 0 || u.builds != nil || u.Build != 0 || u.upgrading {
		return
	}
	if builds := game.DetectBuilds(u.config.Game, u.from.Sample()); builds.Oldest > u.config.Build {
		u.warnings.Add(fault.At(u.path, 0, "is for build %d, and the cache is for build %d or later", u.config.Build, builds.Oldest).
			WithHint("if your client has moved on too, run cachetool upgrade --build %d --decode", builds.Oldest))
	}
}

// childBits returns how a volume is to lie flat, or 0 if it is to have a folder for each file.
func (u *unpacker) childBits(v *source.Volume, old *layout.Volume) uint8 {
	if old != nil && old.SidecarErr == nil && (old.ChildBits > 0 || old.Whole || !u.upgrading) {
		return old.ChildBits
	}
	if u.config.Format == 1 || v.Table == nil || slices.Contains(u.Whole, v.ID) {
		return 0
	}
	for _, entry := range v.Table.Entries {
		if !distinct(entry.Children) { // it would have to be locked
			return 0
		}
	}
	codecs := u.codecs
	if codecs == nil && u.config.Game == game.RS2 {
		codecs = u.config.Codecs()
	}
	for codec := range codecs.All() {
		for _, b := range codec.Bindings {
			if b.Volume == v.ID && b.ChildBits > 0 {
				return b.ChildBits
			}
		}
	}
	return 0
}

// staysWhole reports whether a volume's assets are whole files that have no editable form, as sets of frames are.
func (u *unpacker) staysWhole(volume uint8) bool {
	codec := u.codecs.Decoder(asset.Place{Volume: volume})
	return u.config.Decode && codec != nil && codec.Family.SpansFile && len(codec.Family.Extensions) == 0
}
