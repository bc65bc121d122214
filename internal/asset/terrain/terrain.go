// Package terrain reads the ground of a map square, as text with one tile to a line.
//
// Start at [Square], whose tiles can be read and changed in place. docs/assets.md describes the text.
package terrain

import (
	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/yamldoc"
)

// Size is how many tiles a square has along each side.
const Size = 64

// surfaceLevels is how many levels a square has above water.
const surfaceLevels = 4

// A Tile is one square of ground. The zero value is a tile about which nothing is stored.
type Tile struct {
	// Overlay and Underlay are one more than the ids of those configs, or 0 for none.
	Overlay, Underlay uint16
	// Height is that of the south-west corner above the level beneath, in units of 8. Clients take 1 for 0.
	// Without HasHeight they use noise on level 0, and 30 above it.
	Height    uint8
	HasHeight bool
	// Shape, up to 11, and Rotation, up to 3, say which part of the tile the overlay covers.
	Shape, Rotation uint8
	// Flags has 1 for blocked, 2 for a bridge, 4 for under a roof, 8 for drawn with level 0, and 16 for hidden.
	Flags uint8
	// hasOverlay is set for an overlay that is stored though it is none, as map editors write.
	hasOverlay bool
}

// A Level is the tiles of one floor, by x and then z.
type Level [Size][Size]Tile

// rows yields the first x of each run of rows that are the same, and its length. Most levels are one such run.
func (l *Level) rows(yield func(x, times int) bool) {
	for x, end := 0, 1; x < Size; end++ {
		if end == Size || l[end] != l[x] {
			if !yield(x, end-x) {
				return
			}
			x = end
		}
	}
}

// A Square is the ground of one map square.
type Square struct {
	asset.Bare
	// Levels has four levels, or one in an underwater map. A fifth is the sea bed of later Old School builds.
	Levels []Level
	// Extras is what follows the tiles, such as the lights of RS2, or nil.
	Extras *shape.Document

	kind *kind
	// saysSeabed is set if a byte after the fourth level says whether there is a fifth.
	saysSeabed bool
	// firstLines has the line on which each floor is first used, if the square was parsed.
	firstLines map[floor]int
}

// The families read tables of kind terrain and underwater_terrain. Their values are of type [*Square].
// The two share a volume, so only the extension can tell pack how many levels to write.
var (
	Family           = newFamily("terrain", ".terrain", surfaceLevels)
	UnderwaterFamily = newFamily("underwater_terrain", ".uterrain", 1)
)

type kind struct {
	ext    string
	levels int
	width  int  // of opcodes and overlays, in bytes
	seabed bool // whether the client reads a fifth level
	extras *shape.Kind
}

func newFamily(name, ext string, levels int) *asset.Family {
	return &asset.Family{
		Name:         name,
		Extensions:   []string{ext},
		Keys:         []string{"wide", "seabed", shape.TypesKey, "extras"},
		KeepComments: keepComments,
		New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
			k := &kind{ext: ext, levels: levels, width: 1, seabed: table.Flag(r, "seabed") && levels == surfaceLevels}
			if table.Flag(r, "wide") {
				k.width = 2
			}
			if extras := table.Keys["extras"]; extras != nil {
				l := shape.NewLoader(r, table)
				k.extras = l.Kind(l.Type(extras), nil)
			}
			return k
		},
	}
}

// Blank returns a square with no ground, or nil if k is not of these families.
func Blank(k asset.Kind) *Square {
	if k, ok := k.(*kind); ok {
		return k.newSquare()
	}
	return nil
}

var squares asset.Pool[Square]

// newSquare leaves room for a sea bed.
func (k *kind) newSquare() *Square {
	room := k.levels
	if k.seabed {
		room++
	}
	s := squares.Get()
	*s = Square{kind: k, Levels: append(s.Levels[:0], make([]Level, room)...)[:k.levels]}
	return s
}

// Release implements [asset.Releaser].
func (s *Square) Release() {
	if s.Extras != nil {
		s.Extras.Release()
	}
	squares.Put(s)
}
