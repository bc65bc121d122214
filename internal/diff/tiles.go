package diff

import (
	"strconv"
	"strings"

	"cachetool/internal/source"
)

// A Position is where a tile is. X and Z are within its map square.
type Position struct {
	Level  uint8  `json:"level"`
	X      uint8  `json:"x"`
	Z      uint8  `json:"z"`
	WorldX uint32 `json:"world_x"`
	WorldZ uint32 `json:"world_z"`
}

func (p *Position) placeOn(square uint32) { p.WorldX, p.WorldZ = source.WorldTile(square, p.X, p.Z) }

// A Tile is ground that differs, in the words of the terrain's text. It is "" on a side where nothing is stored.
type Tile struct {
	Position
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

// splitTiles takes the fields such as "tile 0 12 40" out of those of a square's terrain.
func splitTiles(fields []Field, square uint32) (rest []Field, tiles []Tile) {
	for _, f := range fields {
		numbers, isTile := strings.CutPrefix(f.Key, "tile ")
		if !isTile {
			rest = append(rest, f)
			continue
		}
		t := Tile{Old: f.Old, New: f.New}
		for _, to := range [...]*uint8{&t.Level, &t.X, &t.Z} {
			var word string
			word, numbers, _ = strings.Cut(numbers, " ")
			n, _ := strconv.Atoi(word)
			*to = uint8(n)
		}
		t.placeOn(square)
		tiles = append(tiles, t)
	}
	return rest, tiles
}
