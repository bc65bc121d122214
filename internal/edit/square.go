package edit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/render"
	"cachetool/internal/source"
	"cachetool/internal/tree/folder"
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

// squareTwins returns the assets of map squares whose files have one id, if path is that of one of them.
// Their labels say which they are, as the sidecar can have kept only one name.
func (t *Tree) squareTwins(path string) (twins []*slot) {
	id, _, _, ok := parseElement(filepath.Base(path))
	if !ok || t.Kind("terrain") == nil {
		return nil
	}
	v := t.slot(Key{Kind: "terrain"}).volume
	file := v.File(id)
	if file == nil || len(file.Entries) < 2 || path != v.PathOf(filepath.Base(path)) {
		return nil
	}
	for _, e := range file.Entries {
		codec, square := t.Tree.AllCodecs.Identify(asset.Place{Volume: v.ID, File: id, Name: labelOf(e)})
		if !isSquare(codec) {
			return nil
		}
		s := t.slot(Key{codec.Name, square})
		s.fileID, s.file, s.entries = id, file, []folder.Entry{e}
		twins = append(twins, s)
	}
	return twins
}

// strays returns the files that are named after a square and are of no kind, such as the npcs of a login screen.
func strays(in *source.Source, square *source.Asset) (names []string, err error) {
	v, err := in.Volume(square.Place.Volume)
	if err != nil {
		return nil, err
	}
	for _, file := range v.Files {
		name := v.Identify(file).Name
		if _, id, ok := asset.CutSquare(name); ok && id == square.ID {
			if codec, _ := in.Codec(asset.Place{Volume: v.ID, File: file, Name: name}); codec == nil {
				names = append(names, fmt.Sprintf("%d/%s", v.ID, name))
			}
		}
	}
	return names, nil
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
