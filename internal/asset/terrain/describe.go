package terrain

import (
	"iter"
	"math"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
)

// extrasKey starts the fields of [Square.Extras].
const extrasKey = "extras"

// Fields implements [asset.Value]. Each tile that is not empty is a field, such as "tile 0 12 40".
func (s *Square) Fields() (fields []asset.Field) {
	if s.saysSeabed {
		fields = append(fields, asset.Field{Key: seabedWord, Value: strconv.FormatBool(len(s.Levels) > surfaceLevels)})
	}
	var text []byte
	for at, t := range s.Tiles {
		text = at.appendText(append(text[:0], "tile "...))
		split := len(text)
		both := string(t.appendText(text))
		fields = append(fields, asset.Field{Key: both[:split], Value: both[split+1:]})
	}
	if s.Extras != nil {
		fields = s.Extras.Root.AppendFields(fields, extrasKey)
	}
	return fields
}

// A Position is where a tile is in a square.
type Position struct{ Level, X, Z int }

// Tiles yields those that are not empty, in stored order.
func (s *Square) Tiles(yield func(Position, *Tile) bool) {
	for level := range s.Levels {
		for i := range Size * Size {
			if t := &s.Levels[level][i/Size][i%Size]; *t != (Tile{}) && !yield(Position{level, i / Size, i % Size}, t) {
				return
			}
		}
	}
}

// A floor is an overlay or an underlay, with the number that a [Tile] has for it.
type floor struct{ layer, number uint16 }

const (
	overlay = iota
	underlay
)

var layerKinds = [...]string{overlay: "overlay", underlay: "underlay"}

func (t *Tile) floors() [2]*uint16 { return [...]*uint16{overlay: &t.Overlay, underlay: &t.Underlay} }

type floorSet [len(layerKinds)][1 << 16 / 64]uint64

// add reports whether a floor is new.
func (s *floorSet) add(f floor) bool {
	word, bit := &s[f.layer][f.number/64], uint64(1)<<(f.number%64)
	if *word&bit != 0 {
		return false
	}
	*word |= bit
	return true
}

// usedFloors lists each floor once, as thousands of tiles share a few.
func (s *Square) usedFloors() (used []floor) {
	var seen floorSet
	note := func(layer, n uint16) {
		if seen.add(floor{layer, n}) && n != 0 {
			used = append(used, floor{layer, n})
		}
	}
	for level := range s.Levels {
		for x := range s.Levels[level].rows {
			row := &s.Levels[level][x]
			for z := range row {
				note(overlay, row[z].Overlay)
				note(underlay, row[z].Underlay)
			}
		}
	}
	return used
}

// Refs implements [asset.Value]. It yields each floor once, and a change to it changes all its tiles.
// The text has no room for their labels.
func (s *Square) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		moves, more := map[floor]uint32{}, true
		for _, f := range s.usedFloors() {
			ref := asset.Ref{Kind: layerKinds[f.layer], ID: uint32(f.number) - 1, Line: s.firstLines[f]}
			if more = yield(ref.Kind, &ref); ref.ID != uint32(f.number)-1 {
				moves[f] = ref.ID
			}
			if !more {
				break
			}
		}
		if len(moves) > 0 {
			s.renumber(moves)
		}
		if more && s.Extras != nil {
			s.Extras.RefsUnder(extrasKey, yield)
		}
	}
}

func (s *Square) renumber(moves map[floor]uint32) {
	for _, t := range s.Tiles {
		for layer, n := range t.floors() {
			if id, moved := moves[floor{uint16(layer), *n}]; moved {
				*n = uint16(min(id, math.MaxUint16-1) + 1) // which Encode refuses
			}
		}
	}
}

// Check implements [asset.Checker].
func (s *Square) Check() fault.List {
	if s.Extras == nil {
		return nil
	}
	faults := s.Extras.Check()
	for _, f := range faults {
		f.Path = s.kind.ext
	}
	return faults
}
