package edit

import (
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/render"
)

// mapKind is what users call the assets of a map square together. In new_ids it stands for the ids of their files.
const mapKind = "map"

func isMap(name string) bool { return strings.HasPrefix(strings.ToLower(name), mapKind+"/") }

func isSquare(codec *asset.Codec) bool {
	return codec != nil && slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.Name != "" })
}

// nameOf returns what users call an asset.
func (t *Tree) nameOf(key Key) string {
	if isSquare(t.Kind(key.Kind)) {
		return mapKind + "/" + asset.SquareName(key.ID)
	}
	return key.String()
}

// square returns the assets that the tree has of a square.
func (t *Tree) square(id uint32) (slots []*slot) {
	for _, codec := range t.Kinds() {
		if !isSquare(codec) {
			continue
		} else if s := t.single(Key{codec.Name, id}); s.exists() {
			slots = append(slots, s)
		}
	}
	return slots
}

// keepHeights stores the heights that clients would otherwise compute from a square's place in the world.
func keepHeights(value asset.Value, from, to uint32) {
	square, ok := value.(*terrain.Square)
	if !ok || from == to || len(square.Levels) == 1 {
		return
	}
	for x := range int32(terrain.Size) {
		for z := range int32(terrain.Size) {
			if tile := &square.Levels[0][x][z]; !tile.HasHeight {
				tile.Height, tile.HasHeight = uint8(render.NaturalHeight(int32(from>>8)*terrain.Size+x, int32(from&0xff)*terrain.Size+z)), true
			}
		}
	}
}
