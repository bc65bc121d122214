package layout

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
)

// EditSidecar returns the text of the sidecar with other lines for some files. A nil line removes one.
// A line that is a copy of one in the sidecar, even under another id, keeps that one's comments. No other line changes.
// A volume that has no folder yet gets a new sidecar.
func (v *Volume) EditSidecar(edits map[uint32]*Line) (text []byte, err error) {
	var wanted []*Line
	for i := range v.Lines {
		if _, edited := edits[v.Lines[i].ID]; !edited {
			wanted = append(wanted, &v.Lines[i])
		}
	}
	for _, line := range edits {
		if line != nil {
			wanted = append(wanted, line)
		}
	}
	slices.SortFunc(wanted, func(a, b *Line) int { return cmp.Compare(a.ID, b.ID) })
	if v.Folder == nil {
		return v.renderWhole(wanted), nil
	}
	if text, err = v.ReadFile(SidecarName); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(text, []byte("\ufeff")) {
		text = lines.UTF8(text)
	}
	spliced := v.splice(string(text), edits)
	again, err := parseSidecar(spliced, sidecarContext{v.Tree.Format, v.ID, new(js5.Budget)})
	if err == nil && v.sameLines(again.Lines, wanted) {
		return spliced, nil
	}
	return yamldoc.KeepComments(text, v.renderWhole(wanted)), nil // it does not have a line for each file
}

// LineIn returns the line of a file in another version of the sidecar.
func (v *Volume) LineIn(text []byte, id uint32) (Line, bool) {
	other, err := parseSidecar(text, sidecarContext{v.Tree.Format, v.ID, new(js5.Budget)})
	if i := slices.IndexFunc(other.Lines, func(line Line) bool { return line.ID == id }); err == nil && i >= 0 {
		return other.Lines[i], true
	}
	return Line{}, false
}

// stated returns all that sets a line apart from the defaults, whether or not it matters to the file.
func (v *Volume) stated(line *Line) string {
	all := *line
	all.Traits = ^Traits(0)
	return flow(all.pairs(&v.Defaults))
}

func (v *Volume) renderWhole(wanted []*Line) []byte {
	return v.Render(func(yield func(*Line) bool) {
		for _, line := range wanted {
			all := *line
			if all.Traits = ^Traits(0); !yield(&all) {
				return
			}
		}
	})
}

func (v *Volume) sameLines(got []Line, wanted []*Line) bool {
	for _, line := range wanted {
		if len(got) > 0 && got[0].ID == line.ID && v.stated(&got[0]) == v.stated(line) {
			got = got[1:]
		} else if v.stated(line) != flow(nil) {
			return false
		}
	}
	return len(got) == 0
}

var (
	lineStart    = regexp.MustCompile(`^(\s*)[^:]*:`)
	filesHeading = regexp.MustCompile(`^files:\s*$`)
)

func indentOf(row string) string { return row[:len(row)-len(strings.TrimLeft(row, " "))] }

// span returns the rows that hold a line: the comments above it start at top, and it runs from start to end.
func span(rows []string, line *Line) (top, start, end int) {
	start = min(line.number, len(rows)) - 1
	indent := indentOf(rows[start])
	for top = start; top > 0 && strings.HasPrefix(rows[top-1], indent+"#"); top-- {
	}
	for end = start + 1; end < len(rows) && strings.HasPrefix(rows[end], indent+" "); end++ {
	}
	return top, start, end
}

func (v *Volume) splice(text string, edits map[uint32]*Line) []byte {
	newline, indent := "\n", "  "
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if !strings.HasSuffix(text, "\n") {
		text += newline
	}
	rows := slices.Collect(strings.Lines(text))
	out := append(slices.Clone(rows), "") // what becomes of each row
	heading := slices.IndexFunc(rows, filesHeading.MatchString)
	if len(v.Lines) > 0 {
		_, start, _ := span(rows, &v.Lines[0])
		indent = indentOf(rows[start])
	}
	left := len(v.Lines)
	for i := range v.Lines {
		if _, edited := edits[v.Lines[i].ID]; edited {
			top, _, end := span(rows, &v.Lines[i])
			clear(out[top:end])
			left--
		}
	}
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(edits))) {
		if line := edits[id]; line != nil && (line.InSidecar() || v.stated(line) != flow(nil)) {
			at := v.rowFor(rows, id, heading)
			out[at] = v.spell(rows, line, indent, newline) + out[at]
			left++
		}
	}
	if heading >= 0 && left == 0 {
		out[heading] = ""
	} else if heading < 0 && len(v.Lines) == 0 && left > 0 {
		out[len(rows)] = "files:" + newline + out[len(rows)]
	}
	return []byte(strings.Join(out, ""))
}

// rowFor returns the row before which a file's line belongs.
func (v *Volume) rowFor(rows []string, id uint32, heading int) int {
	i, _ := slices.BinarySearchFunc(v.Lines, id, func(l Line, id uint32) int { return cmp.Compare(l.ID, id) })
	switch {
	case i < len(v.Lines):
		top, _, _ := span(rows, &v.Lines[i])
		return top
	case i > 0:
		_, _, end := span(rows, &v.Lines[i-1])
		return end
	case heading >= 0:
		return heading + 1
	}
	return len(rows)
}

// spell returns the rows for a line, as near as may be to those that it was read from.
func (v *Volume) spell(rows []string, line *Line, indent, newline string) string {
	key := indent + strconv.Itoa(int(line.ID)) + ":"
	i := slices.IndexFunc(v.Lines, func(l Line) bool { return l.number == line.number })
	if i < 0 {
		return key + " " + v.stated(line) + newline
	}
	top, start, end := span(rows, line)
	above, own := strings.Join(rows[top:start], ""), strings.Join(rows[start:end], "")
	if v.stated(&v.Lines[i]) == v.stated(line) {
		return above + lineStart.ReplaceAllLiteralString(own, key)
	}
	fresh := key + " " + v.stated(line)
	for row := range lines.Hash.All([]byte(own)) {
		if row.Comment != "" {
			fresh += " " + row.Comment
		}
	}
	return above + fresh + newline
}
