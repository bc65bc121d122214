// Package report words a diff for terminals, programs, pull requests and browsers.
//
// Names, values and paths are other people's text. Each format keeps them inert in its own way.
package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"

	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

// A Format is one way to write a report.
type Format struct {
	Name string
	// Pictures and Download are the [diff.Options] that it needs.
	Pictures int
	Download bool

	// folder is where Markdown keeps its pictures, if it has any.
	folder *pictureFolder
	start  func(*Report)
	add    func(*Report, *group, *diff.Change)
	finish func(*Report, *diff.Result)
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{Name: "text", start: func(*Report) {}, add: addText, finish: finishText},
	{Name: "markdown", start: func(*Report) {}, add: addMarkdown, finish: finishMarkdown, Download: true},
	{Name: "json", start: startJSON, add: addJSON, finish: finishJSON},
	{Name: "html", start: startHTML, add: addHTML, finish: finishHTML, Pictures: 400},
}

// A Report is written as its changes come, so that they need not all be held.
type Report struct {
	format   Format
	out      *bufio.Writer
	old, new string
	total    counts
	groups   []*group
	// rows are reused from one change to the next.
	rows []row
	// pictures numbers those in an HTML page so far, by digest, and pictureBytes is their size.
	pictures     map[[sha256.Size]byte]int
	pictureBytes int
	// err is the first in writing a picture.
	err error
}

// A group is the changes to one kind of asset in one volume.
type group struct {
	index  int
	volume uint8
	kind   string
	counts counts
	// blocks are the Markdown of as many changes as could be shown, and size is their bytes.
	blocks []block
	size   int
}

// Start begins a report on the sources with these names.
func (f Format) Start(to io.Writer, old, new string) *Report {
	r := &Report{format: f, out: bufio.NewWriterSize(to, 64<<10), old: old, new: new}
	f.start(r)
	return r
}

// Add takes the changes in the order of [diff.Run].
func (r *Report) Add(c *diff.Change) {
	g := r.groupOf(c)
	r.format.add(r, g, c)
	r.total.add(c)
	g.counts.add(c)
}

// Empty reports whether there were no changes.
func (r *Report) Empty() bool { return r.total.sum() == 0 }

// Finish ends the report, and returns any error in writing it.
func (r *Report) Finish(result *diff.Result) error {
	r.format.finish(r, result)
	return cmp.Or(r.out.Flush(), r.err)
}

func (r *Report) printf(format string, args ...any) { _, _ = fmt.Fprintf(r.out, format, args...) }

// item writes the next change of a JSON list.
func (r *Report) item(indent string, value any) {
	if !r.Empty() {
		r.printf(",")
	}
	r.printf("\n%s%s", indent, inertJSON(value))
}

func (r *Report) groupOf(c *diff.Change) *group {
	for _, g := range slices.Backward(r.groups) {
		if g.volume != c.Volume {
			break
		} else if g.kind == c.Kind {
			return g
		}
	}
	g := &group{index: len(r.groups), volume: c.Volume, kind: c.Kind}
	r.groups = append(r.groups, g)
	return g
}

// notes are sentences, with no full stop, on what was not looked at or drawn.
func (r *Report) notes(result *diff.Result) (notes []string) {
	if n := r.total.Unread; n > 0 {
		notes = append(notes, prose.Count(n, "modified file")+" could not be read: the stored bytes differ, but the content may not")
	}
	if n := result.SameEntry; n > 0 {
		notes = append(notes, prose.Count(n, "modified file")+" with the same table entry as before, which players who have the old one will not download: raise the revision")
	}
	if n := result.TakenOnTrust; n > 0 {
		notes = append(notes, prose.Count(n, "file")+" stored on one side only, and unchanged according to the tables")
	}
	if n := result.Undrawn; n > 0 {
		notes = append(notes, prose.Count(n, "change")+" not drawn, as a report holds only so many pictures of a kind")
	}
	return notes
}

// counts are changes by verdict.
type counts struct {
	Added    int `json:"added"`
	Removed  int `json:"removed"`
	Modified int `json:"modified"`
	Metadata int `json:"metadata"`
	// Unread are those of Modified whose content could not be compared.
	Unread int `json:"modified_unread,omitempty"`
}

func (n *counts) add(c *diff.Change) {
	switch c.Verdict {
	case diff.Added:
		n.Added++
	case diff.Removed:
		n.Removed++
	case diff.Modified:
		if n.Modified++; c.Unread != "" {
			n.Unread++
		}
	case diff.Metadata:
		n.Metadata++
	}
}

func (n counts) list() [4]int { return [...]int{n.Added, n.Removed, n.Modified, n.Metadata} }

func (n counts) sum() int { return n.Added + n.Removed + n.Modified + n.Metadata }

func (n counts) String() string {
	var parts []string
	for i, word := range []string{"added", "removed", "modified", "with other metadata"} {
		if number := n.list()[i]; number > 0 {
			parts = append(parts, prose.Number(number)+" "+word)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "No changes")
}
