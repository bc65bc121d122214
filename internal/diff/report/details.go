package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

// A row is a value before and after or, if it has a sign, a line of text or hex.
type row struct {
	key, old, new string
	// sign is "-", "+", or " " for context. The line is then in new.
	sign string
}

// sampleRows is how many rows are shown when one of these kinds is added or removed. The thousands after them would bury other changes.
var sampleRows = map[string]int{"anim": 1, "base": 1, "terrain": 20, "locations": 20}

// details returns what a change says. It reuses buffer, which may be nil.
func details(c *diff.Change, buffer []row) []row {
	rows := appendFields(buffer[:0], c.Fields)
	for _, t := range c.Tiles {
		rows = append(rows, row{key: fmt.Sprintf("tile (%d, %d) level %d", t.WorldX, t.WorldZ, t.Level), old: t.Old, new: t.New})
	}
	for _, m := range c.Objects {
		rows = append(rows, row{key: named(fmt.Sprint("loc ", m.ID), m.Name), old: spot(m.Old, nil), new: spot(m.New, m.Old)})
	}
	if most, sampled := sampleRows[strings.TrimPrefix(c.Kind, "underwater_")]; sampled && len(rows) > most+1 && (c.Verdict == diff.Added || c.Verdict == diff.Removed) {
		rows = append(rows[:most], row{sign: " ", new: "… and " + prose.Number(len(rows)-most) + " more, which --json has"})
	}
	if c.Lines != nil {
		rows = appendLines(rows, c.Lines)
	} else if c.Hex != nil {
		rows = appendHex(rows, c.Hex)
	}
	return appendFields(rows, c.Metadata)
}

func appendFields(rows []row, fields []diff.Field) []row {
	for _, f := range fields {
		rows = append(rows, row{key: f.Key, old: noted(f.Old, f.OldNote), new: noted(f.New, f.NewNote)})
	}
	return rows
}

func noted(value, note string) string {
	if note == "" {
		return value
	}
	return value + " (" + note + ")"
}

func named(subject, name string) string {
	if name == "" {
		return subject
	}
	return subject + " " + name
}

func appendLines(rows []row, lines []diff.Line) []row {
	width := 0
	for _, line := range lines {
		width = max(width, len(strconv.Itoa(max(line.Old, line.New))))
	}
	for i, line := range lines {
		sign := " "
		switch {
		case line.Old == 0:
			sign = "+"
		case line.New == 0:
			sign = "-"
		case i > 0 && lines[i-1].New > 0 && line.New > lines[i-1].New+1:
			rows = append(rows, row{key: strings.Repeat(" ", width), sign: " ", new: "…"})
		}
		rows = append(rows, row{key: fmt.Sprintf("%*d", width, cmp.Or(line.New, line.Old)), sign: sign, new: noted(strings.ReplaceAll(line.Text, "\t", "    "), line.Note)})
	}
	return rows
}

func appendHex(rows []row, hex *diff.Hex) []row {
	width := 0
	for _, r := range hex.Rows {
		width = max(width, len(r.Old), len(r.New))
	}
	add := func(sign string, offset int, digits, text string) {
		if digits != "" {
			rows = append(rows, row{key: fmt.Sprintf("0x%04x", offset), sign: sign, new: fmt.Sprintf("%-*s  |%s|", width, digits, text)})
		}
	}
	for _, r := range hex.Rows {
		add("-", r.Offset, r.Old, r.OldText)
		add("+", r.NewOffset, r.New, r.NewText)
	}
	if hex.More {
		rows = append(rows, row{key: "      ", sign: " ", new: "… and more bytes"})
	}
	return rows
}

// spot words where an object is. Given where it was, only what differs is worded.
func spot(s, was *diff.Spot) string {
	if s == nil {
		return ""
	}
	var parts []string
	if was == nil || was.X != s.X || was.Z != s.Z {
		parts = append(parts, fmt.Sprintf("(%d, %d)", s.WorldX, s.WorldZ))
	}
	if was == nil || was.Level != s.Level {
		parts = append(parts, fmt.Sprint("level ", s.Level))
	}
	if was == nil || was.Shape != s.Shape {
		parts = append(parts, fmt.Sprint("shape ", s.Shape))
	}
	if was == nil || was.Rotation != s.Rotation {
		parts = append(parts, fmt.Sprint("rotation ", s.Rotation))
	}
	return strings.Join(parts, " ")
}

// extent words how much content there is, or why that is not known.
func extent(c *diff.Change) string {
	switch size := cmp.Or(c.NewSize, c.OldSize); {
	case c.Unread != "" && c.Verdict == diff.Modified:
		return "stored bytes differ, content not read: " + c.Unread
	case c.Unread != "":
		return "not read: " + c.Unread
	case size == nil:
		return ""
	case c.SameEntry:
		return prose.Count(*size, "byte") + ", same table entry"
	case c.OldSize != nil && *c.OldSize != *size:
		return prose.Number(*c.OldSize) + " → " + prose.Count(*size, "byte")
	default:
		return prose.Count(*size, "byte")
	}
}

// tally counts the parts that a change touches, as in "3 tiles changed", or is "".
func tally(c *diff.Change) string {
	for i, n := range [...]int{len(c.Components), len(c.Tiles), len(c.Objects)} {
		if n > 0 && c.Verdict == diff.Modified {
			return prose.Count(n, [...]string{"component", "tile", "object"}[i]) + " changed"
		}
	}
	return ""
}

// caption says how two pictures differ, and what they leave out.
func caption(p *diff.Picture) string {
	var parts []string
	if len(p.Levels) == 1 {
		parts = append(parts, fmt.Sprintf("Level %d.", p.Levels[0]))
	} else if p.Levels != nil {
		parts = append(parts, "Levels "+strings.ReplaceAll(strings.Trim(fmt.Sprint(p.Levels), "[]"), " ", ", ")+".")
	}
	if p.Same {
		parts = append(parts, "The picture is the same.")
	} else if p.Pixels > 0 {
		parts = append(parts, prose.Count(p.Pixels, "pixel")+" changed.")
	}
	if p.Omitted != nil {
		parts = append(parts, "Left out: "+strings.Join(p.Omitted, "; ")+".")
	}
	return prose.Printable(strings.Join(parts, " "))
}

// sortUsers returns those that were seen to look different, and sentences that name the rest.
func sortUsers(users *diff.Users) (different []diff.User, sentences []string) {
	var same, undrawn []string
	for _, user := range users.List {
		switch name, p := named(user.Subject(), user.Name), user.Picture; {
		case p == nil || !p.Same && p.Old == nil && p.New == nil:
			undrawn = append(undrawn, name)
		case p.Same:
			same = append(same, name)
		default:
			different = append(different, user)
		}
	}
	if more := users.Count - len(users.List); more > 0 {
		undrawn = append(undrawn, "and "+prose.Number(more)+" more")
	}
	if same != nil {
		sentences = append(sentences, prose.Printable("The same picture as before: "+strings.Join(same, ", ")))
	}
	if undrawn != nil {
		sentences = append(sentences, prose.Printable("Not drawn: "+strings.Join(undrawn, ", ")))
	}
	return different, sentences
}
