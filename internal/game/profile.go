// Package game knows the games and their builds: which kinds of asset exist, where each lives, and what clients accept.
//
// Start at [Profile]. Most of that knowledge is data, in the tables that are embedded here.
package game

import (
	"bytes"
	"math"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
)

// A Game is a line of clients that share a numbering of builds.
type Game string

// The games.
const (
	Unknown Game = ""
	OSRS    Game = "osrs"
	RS2     Game = "rs2"
	RS3     Game = "rs3"
)

// Games lists the games that users can name.
var Games = []string{string(OSRS), string(RS2), string(RS3)}

// Parse returns the game with this name. "" is [Unknown].
func Parse(name string) (Game, error) {
	if name != "" && !slices.Contains(Games, name) {
		return Unknown, fault.New("unknown game %q", name).WithHint("use osrs, rs2 or rs3")
	}
	return Game(name), nil
}

// A Profile is the client that a cache is for.
type Profile struct {
	Game Game
	// Build is 0 if it is not known.
	Build int
}

// TrailerWidth returns how many bytes of a file's revision the client wants after its container, in a disk cache.
// Old School compares the whole revision, and the other games its low 16 bits.
func (p Profile) TrailerWidth(revision int32) int {
	if uint32(revision) > math.MaxUint16 && p.Game != RS2 && p.Game != RS3 {
		return 4
	}
	return 2
}

// firstWideTrailer is the first build of Old School that reads a trailer of 4 bytes.
const firstWideTrailer = 233

// AcceptsTrailer reports whether the client would keep a file of this revision that it finds on disk with this trailer.
// Where no trailer would do, as the revision is too high for the build, it accepts that of [Profile.TrailerWidth].
func (p Profile) AcceptsTrailer(trailer []byte, revision int32) bool {
	readsWide := p.Game == Unknown || p.Game == OSRS && (p.Build == 0 || p.Build >= firstWideTrailer)
	wide := len(trailer) == 4 && (readsWide || p.TrailerWidth(revision) == 4)
	narrow := len(trailer) == 2 && (p.Game != OSRS || p.TrailerWidth(revision) == 2)
	return (wide || narrow) && bytes.Equal(trailer, js5.AppendTrailer(nil, revision, len(trailer)))
}
