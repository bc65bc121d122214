package diff

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A Line is one line of a text, with its number on each side that has it. One that both have is context.
type Line struct {
	Old  int    `json:"old_line,omitempty"`
	New  int    `json:"new_line,omitempty"`
	Text string `json:"text"`
}

const contextLines = 2

func isText(data []byte) bool {
	return utf8.Valid(data) && !bytes.ContainsFunc(data, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' })
}

func compareTexts(old, new string) []Line {
	// A line ending is left out only if both sides have it, so that a change of endings shows.
	both := func(has func(text, part string) bool, part string) bool {
		return (old == "" || has(old, part)) && (new == "" || has(new, part))
	}
	ending := "\n"
	if both(strings.Contains, "\r\n") {
		ending = "\r\n"
	}
	var sides [2][]string
	for i, text := range [...]string{old, new} {
		if sides[i] = strings.Split(text, ending); text == "" || both(strings.HasSuffix, ending) {
			sides[i] = sides[i][:len(sides[i])-1]
		}
	}
	return compareLines(sides[0], sides[1])
}

// compareLines returns the lines that differ, with some context.
func compareLines(a, b []string) (lines []Line) {
	edits := appendEdits(nil, a, b, lcs.Diff{End: len(a), ReplEnd: len(b)}, maxRefinements)
	shown := 0 // of a
	context := func(from, to, shift int) {
		for shown = max(shown, from); shown < to; shown++ {
			lines = append(lines, Line{shown + 1, shown + shift + 1, a[shown]})
		}
	}
	for i, e := range edits {
		context(e.Start-contextLines, e.Start, e.ReplStart-e.Start)
		for ; shown < e.End; shown++ {
			lines = append(lines, Line{Old: shown + 1, Text: a[shown]})
		}
		for n := e.ReplStart; n < e.ReplEnd; n++ {
			lines = append(lines, Line{New: n + 1, Text: b[n]})
		}
		next := len(a)
		if i+1 < len(edits) {
			next = edits[i+1].Start
		}
		context(e.End, min(e.End+contextLines, next), e.ReplEnd-e.End)
	}
	return lines
}

// The library gives up after about 100 edits, and calls what lies between them replaced. That part is compared again, so often.
const maxRefinements = 50

// appendEdits appends the edits within a part of a and b.
func appendEdits(edits []lcs.Diff, a, b []string, part lcs.Diff, depth int) []lcs.Diff {
	for _, e := range lcs.DiffLines(a[part.Start:part.End], b[part.ReplStart:part.ReplEnd]) {
		e = lcs.Diff{Start: e.Start + part.Start, End: e.End + part.Start, ReplStart: e.ReplStart + part.ReplStart, ReplEnd: e.ReplEnd + part.ReplStart}
		if depth > 0 && e != part && e.End-e.Start > 1 && e.ReplEnd-e.ReplStart > 1 {
			edits = appendEdits(edits, a, b, e, depth-1)
		} else {
			edits = append(edits, e)
		}
	}
	return edits
}
