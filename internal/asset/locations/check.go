package locations

import (
	"maps"
	"slices"
	"strconv"

	"cachetool/internal/base/fault"
)

// Check implements [asset.Checker].
func (s *Square) Check() (faults fault.List) {
	k := s.kind
	if k == nil || k.maxID == 0 && k.maxStep == 0 {
		return nil
	}
	first := map[int64]int{}
	for i, o := range slices.Backward(s.Objects) {
		if i == 0 || o.ID != s.Objects[i-1].ID {
			first[int64(o.ID)] = i
		}
	}
	previous := int64(-1)
	for _, id := range slices.Sorted(maps.Keys(first)) {
		if k.maxStep != 0 && id-previous > k.maxStep {
			faults = append(faults, fault.At(k.ext, s.Line(first[id]), "loc %d is too far above the square's other ids: the client would lose it and all above it", id).
				WithHint("give it an id up to %d with cachetool mv, or name a later client with cachetool upgrade --build", previous+k.maxStep).
				WithCode("loc-step-too-large", "id", strconv.FormatInt(id, 10)))
		}
		if k.maxID != 0 && id > k.maxID {
			faults = append(faults, fault.At(k.ext, s.Line(first[id]), "the client would cut the id of loc %d short, and take it for another", id).
				WithHint("give it an id up to %d with cachetool mv, or name a later client with cachetool upgrade --build", k.maxID).
				WithCode("loc-id-too-large", "id", strconv.FormatInt(id, 10)))
		}
		previous = id
	}
	return faults
}
