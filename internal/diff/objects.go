package diff

import (
	"cmp"
	"maps"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/locations"
)

// A Move is an object on a map square that was moved or turned. It has no Old if it was added, and no New if removed.
type Move struct {
	ID   uint32 `json:"id"`
	Name string `json:"name,omitempty"`
	Old  *Spot  `json:"old,omitempty"`
	New  *Spot  `json:"new,omitempty"`
}

// A Spot is where and how an object stands.
type Spot struct {
	Position
	Shape    uint8 `json:"shape"`
	Rotation uint8 `json:"rotation"`
}

func objectsOf(square asset.Value) []locations.Object {
	if square == nil {
		return nil
	}
	return square.(*locations.Square).Objects
}

// placeObjects gives the objects of a square their names and world coordinates.
func (d *describer) placeObjects(moves []Move, square uint32) {
	for i := range moves {
		m := &moves[i]
		for side, spot := range [...]*Spot{m.Old, m.New} {
			if spot != nil {
				spot.placeOn(square)
				m.Name = cmp.Or(d.names[side].name("loc", m.ID), m.Name)
			}
		}
	}
}

func compareObjects(old, new []locations.Object) (moves []Move) {
	gone, come := surplus(old, new), surplus(new, old)
	for _, id := range union(slices.Sorted(maps.Keys(gone)), slices.Sorted(maps.Keys(come))) {
		moves = appendMoves(moves, id, gone[id], come[id])
	}
	return moves
}

// surplus returns the spots, by id, of the objects in a that b does not match one for one.
func surplus(a, b []locations.Object) map[uint32][]*Spot {
	matches := make(map[locations.Object]int, len(b))
	for _, o := range b {
		matches[o]++
	}
	spots := map[uint32][]*Spot{}
	for _, o := range a {
		if matches[o]--; matches[o] < 0 {
			spots[o.ID] = append(spots[o.ID], &Spot{Position{Level: o.Level, X: o.X, Z: o.Z}, o.Shape, o.Rotation})
		}
	}
	return spots
}

// maxPairs bounds the search for moves. Beyond it the area was redrawn, and objects count as removed and added.
const maxPairs = 1024

// appendMoves pairs the spots that an id left with those that it took, the nearest first.
func appendMoves(moves []Move, id uint32, gone, come []*Spot) []Move {
	var candidates []Move
	if len(gone) > 0 && len(come) <= maxPairs/len(gone) {
		for _, from := range gone {
			for _, to := range come {
				candidates = append(candidates, Move{ID: id, Old: from, New: to})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b Move) int { return cmp.Compare(a.distance(), b.distance()) })
	paired := map[*Spot]bool{}
	for _, m := range candidates {
		if !paired[m.Old] && !paired[m.New] {
			paired[m.Old], paired[m.New], moves = true, true, append(moves, m)
		}
	}
	for _, spot := range gone {
		if !paired[spot] {
			moves = append(moves, Move{ID: id, Old: spot})
		}
	}
	for _, spot := range come {
		if !paired[spot] {
			moves = append(moves, Move{ID: id, New: spot})
		}
	}
	return moves
}

func (m Move) distance() int {
	level, x, z := int(m.Old.Level)-int(m.New.Level), int(m.Old.X)-int(m.New.X), int(m.Old.Z)-int(m.New.Z)
	return level*level + x*x + z*z
}
