package edit

import (
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/render"
)

// clearSquare removes what a square has of the kinds that its replacement does not.
func (t *Tree) clearSquare(id uint32, coming []Key) error {
	for _, codec := range t.Kinds() {
		if !isSquareCodec(codec) || slices.ContainsFunc(coming, func(key Key) bool { return key.Kind == codec.Name }) {
			continue
		} else if s, err := t.slot(Key{codec.Name, id}); err == nil && s.exists() {
			if err := t.Remove(s.Key); err != nil {
				return err
			}
		}
	}
	return nil
}

// squareAt returns one of the assets of a square, or nil if it has none.
func (t *Tree) squareAt(id uint32) *slot {
	for _, codec := range t.Kinds() {
		if !isSquareCodec(codec) {
			continue
		} else if s, err := t.slot(Key{codec.Name, id}); err == nil && s.exists() {
			return s
		}
	}
	return nil
}

func isMap(name string) bool { return strings.HasPrefix(strings.ToLower(name), mapKind+"/") }

func isSquareCodec(codec *asset.Codec) bool {
	return codec != nil && slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.Name != "" })
}

func (t *Tree) isSquare(kind string) bool { return isSquareCodec(t.Kind(kind)) }

// nameOf returns what users call an asset.
func (t *Tree) nameOf(key Key) string {
	if t.isSquare(key.Kind) {
		return mapKind + "/" + squareName(key.ID)
	}
	return key.String()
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
