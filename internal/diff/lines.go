package diff

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"cachetool/internal/asset"
)

// A Line is one line of a text, with its number on each side that has it. One that both have is context.
type Line struct {
	Old  int    `json:"old_line,omitempty"`
	New  int    `json:"new_line,omitempty"`
	Text string `json:"text"`
	// Note names the asset that a line of a script refers to.
	Note string `json:"note,omitempty"`
}

const contextLines = 2

func isText(data []byte) bool {
	return utf8.Valid(data) && !bytes.ContainsFunc(data, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' })
}

// compareScripts compares their editable forms, as their fields would all change after a new instruction.
func (d *describer) compareScripts(codec *asset.Codec, old, new asset.Value) []Line {
	var texts [2]string
	refs := [2]map[int]asset.Ref{{}, {}}
	for side, value := range [...]asset.Value{old, new} {
		if value == nil {
			continue
		}
		parts := value.Format()
		if parsed, err := codec.Parse(parts); err == nil { // which gives references their lines
			texts[side] = string(parts[0].Data)
			for _, ref := range parsed.Refs() {
				refs[side][ref.Line] = *ref
			}
		} else {
			return nil
		}
	}
	lines := compareTexts(texts[0], texts[1])
	for i, line := range lines {
		side := min(line.New, 1)
		if ref, found := refs[side][cmp.Or(line.New, line.Old)]; found {
			if name := d.names[side].name(ref.Kind, ref.ID); name != "" {
				lines[i].Note = ref.Kind + " " + name
			}
		}
	}
	return lines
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
			lines = append(lines, Line{Old: shown + 1, New: shown + shift + 1, Text: a[shown]})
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
