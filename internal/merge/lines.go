package merge

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A piece is whole lines of a result. It is a conflict if the sides differ.
type piece struct{ ours, theirs string }

type pieces []piece

func (p *pieces) add(text string) {
	if text != "" {
		*p = append(*p, piece{text, text})
	}
}

func (p piece) conflicts() bool { return p.ours != p.theirs }

func (p pieces) clean() bool { return !slices.ContainsFunc(p, piece.conflicts) }

// String returns the text, with our side of each conflict.
func (p pieces) String() string {
	var out strings.Builder
	for _, piece := range p {
		out.WriteString(piece.ours)
	}
	return out.String()
}

// render puts one pair of markers around conflicts that touch.
func (p pieces) render(markerSize int) (text string, conflicts int) {
	var out, others strings.Builder
	for i, piece := range p {
		if piece.conflicts() && (i == 0 || !p[i-1].conflicts()) {
			out.WriteString(strings.Repeat("<", markerSize) + " ours\n")
			others.Reset()
			conflicts++
		}
		out.WriteString(piece.ours)
		others.WriteString(piece.theirs)
		if piece.conflicts() && (i == len(p)-1 || !p[i+1].conflicts()) {
			out.WriteString(strings.Repeat("=", markerSize) + "\n" + others.String() + strings.Repeat(">", markerSize) + " theirs\n")
		}
	}
	return out.String(), conflicts
}

func splitLines(text string) []string { return slices.Collect(strings.Lines(text)) }

func join(lines []string) string { return strings.Join(lines, "") }

// conflict leaves the lines that both sides start and end with outside the markers.
func conflict(t texts) (p pieces) {
	a, b := splitLines(t[ours]), splitLines(t[theirs])
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	p.add(join(a[:start]))
	p = append(p, piece{join(a[start : len(a)-end]), join(b[start : len(b)-end])})
	p.add(join(a[len(a)-end:]))
	return p
}

// byLine merges as git does: changes to the same lines, or to lines that touch, conflict.
func byLine(t texts) (p pieces) {
	rows := each(t, splitLines)
	changes := [3][]lcs.Diff{ours: lcs.DiffLines(rows[base], rows[ours]), theirs: lcs.DiffLines(rows[base], rows[theirs])}
	var growth [3]int // how many lines each side has gained so far
	done := 0
	for len(changes[ours])+len(changes[theirs]) > 0 {
		start := len(rows[base])
		for _, side := range changes {
			if len(side) > 0 {
				start = min(start, side[0].Start)
			}
		}
		end, before := start, growth
		for grew := true; grew; {
			grew = false
			for side, list := range changes {
				if len(list) > 0 && list[0].Start <= end {
					end, growth[side] = max(end, list[0].End), list[0].ReplEnd-list[0].End
					changes[side], grew = list[1:], true
				}
			}
		}
		var part texts
		for side := range part {
			part[side] = join(rows[side][start+before[side] : end+growth[side]])
		}
		p.add(join(rows[base][done:start]))
		if text, ok := pick(part); ok {
			p.add(text)
		} else {
			p = append(p, conflict(part)...)
		}
		done = end
	}
	p.add(join(rows[base][done:]))
	return p
}

// mergeComments keeps the lines that either side added, and drops those that either removed.
func mergeComments(t texts) string {
	if text, ok := pick(t); ok {
		return text
	}
	rows, counts := each(t, splitLines), map[string][3]int{}
	for side := range rows {
		for _, line := range rows[side] {
			n := counts[line]
			n[side]++
			counts[line] = n
		}
	}
	var out []string
	written := map[string]int{}
	for _, line := range slices.Concat(rows[ours], rows[theirs]) {
		if wanted, _ := pick(counts[line]); written[line] < wanted {
			out = append(out, line)
			written[line]++
		}
	}
	return join(out)
}
