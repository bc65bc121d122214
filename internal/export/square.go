package export

import (
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/locations"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/source"
)

// A position is in the coordinates of the world.
type position struct {
	X     uint32 `json:"x"`
	Z     uint32 `json:"z"`
	Level uint8  `json:"level"`
}

func positionOf(square uint32, level, x, z uint8) position {
	worldX, worldZ := source.WorldTile(square, x, z)
	return position{worldX, worldZ, level}
}

func objectsOf(s *locations.Square, id uint32) asset.Object {
	type object struct {
		Loc uint32 `json:"loc"`
		position
		Shape    uint8 `json:"shape"`
		Rotation uint8 `json:"rotation"`
	}
	objects := make([]object, len(s.Objects))
	for i, o := range s.Objects {
		objects[i] = object{o.ID, positionOf(id, o.Level, o.X, o.Z), o.Shape, o.Rotation}
	}
	slices.SortStableFunc(objects, func(a, b object) int { // as they are stored, whatever the order of a tree's lines
		return cmp.Or(cmp.Compare(a.Loc, b.Loc), cmp.Compare(a.Level, b.Level), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
	})
	return asset.Object{{Key: "objects", Value: objects}}
}

// tilesOf leaves out the tiles that are empty.
func tilesOf(s *terrain.Square, id uint32) asset.Object {
	type tile struct {
		position
		Height   *uint8  `json:"height,omitempty"`
		Underlay *uint16 `json:"underlay,omitempty"`
		Overlay  *uint16 `json:"overlay,omitempty"`
		Shape    uint8   `json:"shape,omitempty"`
		Rotation uint8   `json:"rotation,omitempty"`
		Flags    uint8   `json:"flags,omitempty"`
	}
	floor := func(stored uint16) *uint16 {
		if stored == 0 {
			return nil
		}
		return new(stored - 1)
	}
	tiles := []tile{}
	for at, t := range s.Tiles {
		tiles = append(tiles, tile{positionOf(id, uint8(at.Level), uint8(at.X), uint8(at.Z)), nil, floor(t.Underlay), floor(t.Overlay), t.Shape, t.Rotation, t.Flags})
		if t.HasHeight {
			tiles[len(tiles)-1].Height = &t.Height
		}
	}
	object := asset.Object{{Key: "tiles", Value: tiles}}
	if s.Extras != nil {
		object = append(object, asset.Member{Key: "extras", Value: s.Extras.Export()})
	}
	return object
}
