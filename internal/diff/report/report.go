// Package report words a diff for terminals, programs, pull requests and browsers.
//
// Names, values and paths are other people's text. Each format keeps them inert in its own way.
package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"cachetool/internal/diff"
	"cachetool/internal/prose"
)

// A Format is one way to write a result.
type Format struct {
	Name  string
	Write func(io.Writer, *diff.Result) error
	// Pictures and Download are the [diff.Options] that it needs.
	Pictures, Download bool
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{Name: "text", Write: writeText},
	{Name: "markdown", Write: writeMarkdown, Download: true},
	{Name: "json", Write: writeJSON},
	{Name: "html", Write: writeHTML, Pictures: true},
}

// counts are changes by verdict.
type counts struct {
	Added    int `json:"added"`
	Removed  int `json:"removed"`
	Modified int `json:"modified"`
	Metadata int `json:"metadata"`
}

func count(changes []*diff.Change) (n counts) {
	for _, c := range changes {
		switch c.Verdict {
		case diff.Added:
			n.Added++
		case diff.Removed:
			n.Removed++
		case diff.Modified:
			n.Modified++
		case diff.Metadata:
			n.Metadata++
		}
	}
	return n
}

func (n counts) list() []int { return []int{n.Added, n.Removed, n.Modified, n.Metadata} }

func (n counts) String() string {
	var parts []string
	for i, word := range []string{"added", "removed", "modified", "with other metadata"} {
		if number := n.list()[i]; number > 0 {
			parts = append(parts, prose.Number(number)+" "+word)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "No changes")
}

// trustNote says what was not looked at, or is "".
func trustNote(r *diff.Result) string {
	if r.TakenOnTrust == 0 {
		return ""
	}
	return prose.Count(r.TakenOnTrust, "file") + " stored on one side only, and unchanged according to the tables"
}

// A group is the changes to one kind of asset in one volume.
type group struct {
	volume  uint8
	kind    string
	changes []*diff.Change
}

func groupsOf(changes []*diff.Change) (groups []*group) {
	start := 0 // of the groups of the current volume
	for _, c := range changes {
		if start < len(groups) && groups[start].volume != c.Volume {
			start = len(groups)
		}
		i := slices.IndexFunc(groups[start:], func(g *group) bool { return g.kind == c.Kind })
		if i < 0 {
			i, groups = len(groups)-start, append(groups, &group{volume: c.Volume, kind: c.Kind})
		}
		groups[start+i].changes = append(groups[start+i].changes, c)
	}
	return groups
}

// details returns all that a change says, a value to a row.
func details(c *diff.Change) []diff.Field {
	rows := slices.Clip(c.Fields)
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
	case c.Unread != "":
		return "not read: " + c.Unread
	case size == nil:
		return ""
	case c.OldSize != nil && *c.OldSize != *size:
		return prose.Number(*c.OldSize) + " → " + prose.Count(*size, "byte")
	default:
		return prose.Count(*size, "byte")
	}
}
