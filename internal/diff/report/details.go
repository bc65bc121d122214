package report

import (
	"cmp"
	"fmt"
	"strings"

	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

// details returns all that a change says, a value to a row.
func details(c *diff.Change) []diff.Field {
	rows := make([]diff.Field, len(c.Fields))
	for i, f := range c.Fields {
		rows[i] = diff.Field{Key: f.Key, Old: noted(f.Old, f.OldNote), New: noted(f.New, f.NewNote)}
	}
	for _, m := range c.Objects {
		rows = append(rows, diff.Field{Key: fmt.Sprint("loc ", m.ID), Old: spot(m.Old, nil), New: spot(m.New, m.Old)})
	}
	if c.Hex != nil {
		for i, row := range c.Hex.Rows {
			if c.Hex.More && i == len(c.Hex.Rows)-1 {
				row.Old, row.New = continued(row.Old), continued(row.New)
			}
			rows = append(rows, diff.Field{Key: fmt.Sprintf("at 0x%04x", row.Offset), Old: row.Old, New: row.New})
		}
	}
	return append(rows, c.Metadata...)
}

func noted(value, note string) string {
	if note == "" {
		return value
	}
	return value + " (" + note + ")"
}

func continued(hex string) string {
	if hex == "" {
		return ""
	}
	return hex + " …"
}

// spot words where an object is. Given where it was, only what differs is worded.
func spot(s, was *diff.Spot) string {
	if s == nil {
		return ""
	}
	var parts []string
	if was == nil || was.X != s.X || was.Z != s.Z {
		parts = append(parts, fmt.Sprintf("(%d, %d)", s.X, s.Z))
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
