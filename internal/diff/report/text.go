package report

import (
	"slices"
	"strings"

	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

var marks = map[diff.Verdict]string{diff.Added: "+", diff.Removed: "-", diff.Modified: "~", diff.Metadata: "*"}

func addText(r *Report, _ *group, c *diff.Change) {
	for _, line := range Lines(c) {
		r.printf("%s\n", line)
	}
}

func finishText(r *Report, result *diff.Result) {
	if !r.Empty() {
		r.printf("\n")
	}
	r.printf("%s\n", r.total)
	for _, note := range r.notes(result) {
		r.printf("%s\n", note)
	}
}

// Lines words a change for a terminal. Each line starts with a mark or with four spaces.
func Lines(c *diff.Change) []string { return linesOf(c, details(c)) }

func linesOf(c *diff.Change, rows []diff.Field) []string {
	const shortRow = 60
	title, notes := marks[c.Verdict]+" bytes", []string{extent(c)}
	if c.Kind != "" {
		title, notes = marks[c.Verdict]+" "+c.Subject(), []string{c.Address(), extent(c)}
	}
	if c.Name != "" {
		title += " " + c.Name
	}
	lines := make([]string, 1, 1+len(rows))
	for _, row := range rows {
		if text := rowText(c.Verdict, row); len(rows) == 1 && len(text) <= shortRow {
			title += ": " + text
		} else {
			lines = append(lines, "    "+printable(text))
		}
	}
	lines[0] = printable(title + "  [" + strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), ", ") + "]")
	return lines
}

func rowText(verdict diff.Verdict, f diff.Field) string {
	switch {
	case verdict == diff.Added || verdict == diff.Removed:
		return f.Key + " " + f.Old + f.New
	case f.Old == "":
		return f.Key + " (none) → " + f.New
	case f.New == "":
		return f.Key + " " + f.Old + " → (none)"
	}
	return f.Key + " " + f.Old + " → " + f.New
}

// printable is [prose.Printable], without its cost for the plain text that nearly every line is.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return (r < ' ' || r > '~') && r != '→' }) {
		return prose.Printable(text)
	}
	return text
}
