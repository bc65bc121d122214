package report

import (
	"cmp"
	"slices"
	"strings"

	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

var marks = map[diff.Verdict]string{diff.Added: "+", diff.Removed: "-", diff.Modified: "~", diff.Metadata: "*"}

func addText(r *Report, _ *group, c *diff.Change) {
	r.rows = details(c, r.rows)
	_, _ = r.out.Write(appendText(r.out.AvailableBuffer(), c, r.rows))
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

// Text words a change for a terminal. Each line starts with a mark or with four spaces.
func Text(c *diff.Change) string { return string(appendText(nil, c, details(c, nil))) }

func appendText(text []byte, c *diff.Change, rows []row) []byte {
	const shortRow = 60
	subject, notes := "bytes", []string{"", extent(c), tally(c)}
	if c.Kind != "" {
		subject, notes[0] = c.Subject(), c.Address()
	}
	text = appendWords(text, marks[c.Verdict], " ", named(subject, c.Name))
	if len(rows) == 1 && rows[0].sign == "" {
		if longer := rows[0].appendText(append(text, ": "...), c.Verdict); len(longer)-len(text) <= len(": ")+shortRow {
			text, rows = longer, nil
		}
	}
	text = appendWords(text, "  [", strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), ", "), "]")
	for _, row := range rows {
		text = row.appendText(append(text, "\n    "...), c.Verdict)
	}
	return append(text, '\n')
}

func (r row) appendText(text []byte, verdict diff.Verdict) []byte {
	switch {
	case r.sign != "":
		return appendWords(text, r.key, " ", r.sign, " ", r.new)
	case verdict == diff.Added || verdict == diff.Removed:
		return appendWords(text, r.key, " ", r.old, r.new)
	}
	return appendWords(append(appendWords(text, r.key, " ", cmp.Or(r.old, "(none)")), " → "...), cmp.Or(r.new, "(none)"))
}

func appendWords(text []byte, words ...string) []byte {
	for _, word := range words {
		text = append(text, prose.Printable(word)...)
	}
	return text
}
