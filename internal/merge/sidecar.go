package merge

import (
	"regexp"
	"strings"
)

// fileLine matches a line of a sidecar that says all there is of one file.
var fileLine = regexp.MustCompile(`^ +\d+: \{.*\}\n$`)

// mergeSidecar sets aside the runs of files that nobody has touched, which are nearly all of a large sidecar.
// The first and last line of each run stay, so that the merge can place what is next to it.
func mergeSidecar(t texts) (pieces, bool) {
	rows, places := each(t, splitLines), map[string][3]int{}
	for side := range rows {
		for i, row := range rows[side] {
			at := places[row]
			if at[side] == 0 {
				at[side] = i + 1
			} else {
				at[side] = -1 // it is there twice
			}
			places[row] = at
		}
	}
	// joined reports whether a file's line and the next are neighbours in every version.
	joined := func(i int) bool {
		if i+1 == len(rows[base]) {
			return false
		}
		at := places[rows[base][i]]
		return min(at[base], at[ours], at[theirs]) > 0 && places[rows[base][i+1]] == each(at, func(n int) int { return n + 1 }) &&
			fileLine.MatchString(rows[base][i]) && fileLine.MatchString(rows[base][i+1])
	}
	aside, restored := map[string]string{}, map[string]string{}
	for first, last := 0, 0; first < len(rows[base]); first = last + 1 {
		for last = first; joined(last); last++ {
			if last > first {
				aside[rows[base][last]] = ""
			}
		}
		if last > first {
			restored[rows[base][first]] = join(rows[base][first:last])
		}
	}
	merged, ok := yamlMerger{sidecar: true}.mapping(each(t, func(text string) string { return replaceLines(text, aside) }))
	for i, p := range merged {
		merged[i] = piece{replaceLines(p.ours, restored), replaceLines(p.theirs, restored)}
	}
	return merged, ok
}

func replaceLines(text string, with map[string]string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if other, found := with[line]; found {
			line = other
		}
		out.WriteString(line)
	}
	return out.String()
}
