package layout

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
)

// An IDRange is the ids from First to Last, with both.
type IDRange struct{ First, Last uint32 }

func (r IDRange) String() string { return fmt.Sprintf("%d-%d", r.First, r.Last) }

// Holds reports whether id is in the range.
func (r IDRange) Holds(id uint32) bool { return r.First <= id && id <= r.Last }

// Next returns the id after the highest that is used within the range, since a server may still know the ids in
// gaps. Only when the range has run out does it go back to those. It never returns an id that free turns down.
func (r IDRange) Next(used []uint32, free func(id uint32) bool) (uint32, bool) {
	start := r.First
	for _, id := range used {
		if r.Holds(id) {
			start = max(start, id+1)
		}
	}
	for id := start; id <= r.Last; id++ {
		if free(id) {
			return id, true
		}
	}
	used = slices.Sorted(slices.Values(used))
	for id := r.First; id < start && id <= r.Last; id++ {
		if _, isUsed := slices.BinarySearch(used, id); !isUsed && free(id) {
			return id, true
		}
	}
	return 0, false
}

var idRange = regexp.MustCompile(`^(\d+) *- *(\d+)$`)

func readNewIDs(r *yamldoc.Reader, n *yamldoc.Node) map[string]IDRange {
	ranges := map[string]IDRange{}
	for kind, value := range r.Pairs(n, "new_ids") {
		var ends []string
		if len(value.Content) == 2 && value.Kind == yamldoc.List {
			ends = []string{value.Content[0].Value, value.Content[1].Value}
		} else if found := idRange.FindStringSubmatch(value.Value); found != nil {
			ends = found[1:]
		}
		ends = append(ends, "", "")
		first, errFirst := strconv.ParseUint(ends[0], 10, 31)
		last, errLast := strconv.ParseUint(ends[1], 10, 31)
		if _, twice := ranges[kind.Value]; twice {
			r.Fail(kind, "%.60s is given twice", kind.Value).WithHint("keep one")
		} else if errFirst != nil || errLast != nil || first > last {
			r.Fail(value, "not a range of ids").WithHint("write the first and the last, up to %d, as in obj: 20000-29999", js5.MaxID)
		}
		ranges[kind.Value] = IDRange{uint32(first), uint32(last)}
	}
	return ranges
}

func appendNewIDs(out []byte, ranges map[string]IDRange) []byte {
	if len(ranges) > 0 {
		out = append(out, "new_ids:\n"...)
	}
	for _, kind := range slices.Sorted(maps.Keys(ranges)) {
		out = fmt.Appendf(out, "  %s: %s\n", yamldoc.Quote(kind), ranges[kind])
	}
	return out
}
