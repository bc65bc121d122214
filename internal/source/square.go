package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"cachetool/internal/asset"
)

// SquareSize is how many tiles a map square has along each side.
const SquareSize = 64

// squareKinds make up a map square. Their ids are x*256 + z, and can be written x_z.
var squareKinds = []string{"terrain", "locations"}

// IsSquare reports whether a kind is one of those that "map" stands for.
func IsSquare(kind string) bool { return slices.Contains(squareKinds, kind) }

// KindNames returns the kinds that a word would stand for, in any source.
func KindNames(word string) []string {
	if word = strings.ToLower(word); word != "map" {
		return []string{word}
	}
	return squareKinds
}

// AssetName returns KIND/ID, or map/X_Z for a part of a square.
func AssetName(kind string, id uint32) string {
	if IsSquare(kind) {
		return "map/" + asset.SquareName(id)
	}
	return fmt.Sprint(kind, "/", id)
}

// ParseSquare returns the id of the square that is written x_z, with or without an extension.
func ParseSquare(name string) (id uint32, ok bool) {
	prefix, id, ok := asset.CutSquare(strings.TrimSuffix(name, path.Ext(name)))
	return id, ok && prefix == ""
}

// WorldTile returns the coordinates in the world of a tile of a square.
func WorldTile(square uint32, x, z uint8) (worldX, worldZ uint32) {
	return square>>8*SquareSize + uint32(x), square&0xff*SquareSize + uint32(z)
}
