package locations

import (
	"cmp"
	"slices"
	"strconv"

	"cachetool/internal/base/fault"
)

// Check implements [asset.Checker].
func (s *Square) Check() (faults fault.List) {
	k := cmp.Or(s.kind, anyClient)
	for i, o := range s.Objects {
		if k.maxShape != 0 && int64(o.Shape) > k.maxShape {
			faults = append(faults, fault.At(k.ext, s.Line(i), "loc %d has shape %d, which the client does not have", o.ID, o.Shape).
				WithHint("use 0 to %d; most scenery has shape 10", k.maxShape).
				WithCode("out-of-range", "shape", strconv.Itoa(int(o.Shape))))
		}
	}
	if k.maxID == 0 && k.maxStep == 0 {
		return faults
	}
	firsts := make([]int, 0, 256)
	for start := range s.runs {
		firsts = append(firsts, start)
	}
	slices.SortStableFunc(firsts, func(a, b int) int { return cmp.Compare(s.Objects[a].ID, s.Objects[b].ID) })
	previous := int64(-1)
	for _, first := range firsts {
		id := int64(s.Objects[first].ID)
		if k.maxStep != 0 && id-previous > k.maxStep {
			faults = append(faults, fault.At(k.ext, s.Line(first), "loc %d is too far above the square's other ids: the client would lose it and all above it", id).
				WithHint("give it an id up to %d with cachetool mv, or name a later client with cachetool upgrade --build", previous+k.maxStep).
				WithCode("loc-step-too-large", "id", strconv.FormatInt(id, 10)))
		}
		if k.maxID != 0 && id > k.maxID && id != previous {
			faults = append(faults, fault.At(k.ext, s.Line(first), "the client would cut the id of loc %d short, and take it for another", id).
				WithHint("give it an id up to %d with cachetool mv, or name a later client with cachetool upgrade --build", k.maxID).
				WithCode("loc-id-too-large", "id", strconv.FormatInt(id, 10)))
		}
		previous = id
	}
	return faults
}
