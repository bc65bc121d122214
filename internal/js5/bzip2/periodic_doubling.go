package bzip2

// sortByDoubling sorts rotations by their first byte, then by their first 2, 4, 8... bytes.
// It leaves equal rotations as libbzip2's fallback sort does.
func sortByDoubling(block []byte) []int32 {
	n := len(block)
	order := make([]int32, n)
	opensGroup := make([]bool, n+1) // by rank: the rotation is known to differ from the one before
	starts := bucketStarts(n, 256, func(at int) int { return int(block[at]) })
	for _, start := range starts {
		opensGroup[start] = true
	}
	ends := starts[1:]
	for at, b := range block {
		ends[b]--
		order[ends[b]] = int32(at)
	}

	keys := make([]int32, n) // by position: the group of the rotation that starts depth bytes later
	for depth := int32(1); int(depth) <= n; depth *= 2 {
		var group int32
		for rank, at := range order {
			if opensGroup[rank] {
				group = int32(rank)
			}
			if at -= depth; at < 0 {
				at += int32(n)
			}
			keys[at] = group
		}
		for start, end := 0, 1; end <= n; end++ {
			if !opensGroup[end] {
				continue
			}
			sorter := groupSorter{keys: keys}
			sorter.sort(order[start:end])
			for start++; start < end; start++ {
				opensGroup[start] = keys[order[start]] != keys[order[start-1]]
			}
		}
	}
	return order
}

// A groupSorter is a quicksort with pseudo-random pivots.
type groupSorter struct {
	keys   []int32
	random int
}

func (g *groupSorter) sort(items []int32) {
	if len(items) <= 10 {
		g.insert(items, 4)
		g.insert(items, 1)
		return
	}
	g.random = (g.random*7621 + 1) % 32768
	candidates := [3]int{0, (len(items) - 1) / 2, len(items) - 1}
	first, _, second := partition(items, g.keys, g.keys[items[candidates[g.random%3]]])
	if len(first) > len(second) {
		first, second = second, first
	}
	g.sort(first)
	g.sort(second)
}

// insert is one pass of a Shell sort that works from the end.
func (g *groupSorter) insert(items []int32, gap int) {
	for i := len(items) - 1 - gap; i >= 0; i-- {
		for j := i; j+gap < len(items) && g.keys[items[j]] > g.keys[items[j+gap]]; j += gap {
			items[j], items[j+gap] = items[j+gap], items[j]
		}
	}
}
