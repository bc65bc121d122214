package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/diff"
)

const (
	// markdownLimit is in bytes, which leaves a comment within GitHub's 65,536 characters however those are counted,
	// with room for a line or two of the user's own.
	markdownLimit = 65000
	maxGroups     = 60
	maxLines      = 24  // of one change
	maxLineLength = 200 // in characters
	maxCodeLength = 60
)

// addMarkdown keeps assets' text for fenced blocks, where nothing is markup and nobody is mentioned.
// No line of [Text] can close a fence.
func addMarkdown(r *Report, g *group, c *diff.Change) {
	if g.index < maxGroups && g.size < markdownLimit {
		b := block{lines: shortLines(c)}
		if folder := r.format.folder; folder != nil {
			folder.illustrate(&b, c)
		}
		g.blocks, g.size = append(g.blocks, b), g.size+b.size()
	}
}

// A block is one change: its lines for a fenced block, and any Markdown that shows its pictures.
type block struct {
	lines, gallery string
	files          map[string][]byte
}

const openFence, closeFence = "\n```diff\n", "```\n"

func (b block) size() int {
	if b.gallery == "" {
		return len(b.lines)
	}
	return len(b.lines) + len(b.gallery) + len(openFence+closeFence)
}

func finishMarkdown(r *Report, result *diff.Result) {
	shown := r.groups[:min(len(r.groups), maxGroups)]
	var out strings.Builder
	summarize(&out, r, result)
	listFaults(&out, result.Faults)

	// The small groups choose first, and each leaves what it does not need to the rest.
	const footerSize = 200
	sections, room, written := make(map[*group]string), markdownLimit-out.Len()-footerSize, 0
	bySize := slices.SortedStableFunc(slices.Values(shown), func(a, b *group) int { return cmp.Compare(a.size, b.size) })
	for i, g := range bySize {
		text, n := section(g, room/(len(bySize)-i))
		sections[g], room, written = text, room-len(text), written+n
		for _, b := range g.blocks[:n] {
			r.err = cmp.Or(r.err, r.format.folder.write(b.files))
		}
	}
	for _, g := range shown {
		out.WriteString(sections[g])
	}
	if left := r.total.sum() - written; left > 0 {
		fmt.Fprintf(&out, "\n%s not shown. `--format html` has them all.\n", prose.Count(left, "more change"))
	}
	r.printf("%s", &out)
}

func listFaults(out *strings.Builder, faults fault.List) {
	const most = 20
	if len(faults) > 0 {
		out.WriteString("\n#### New faults\n\n")
	}
	for _, f := range faults[:min(len(faults), most)] {
		fmt.Fprintf(out, "- %s in %s: %s\n", code(f.Code), code(cmp.Or(f.Asset, f.Path)), longCode(f.Problem, 3*maxCodeLength))
	}
	if len(faults) > most {
		fmt.Fprintf(out, "- and %s more\n", prose.Number(len(faults)-most))
	}
}

func summarize(out *strings.Builder, r *Report, result *diff.Result) {
	fmt.Fprintf(out, "### Cache changes\n\n**%s** from %s to %s.", r.total, code(r.old), code(r.new))
	if d := result.Download; d != nil && d.Unsized > 0 {
		fmt.Fprintf(out, " Players must download at least **%s** in %s, of which %s absent with no known size.",
			downloadSize(d), prose.Count(d.Files, "file"), prose.Number(d.Unsized))
	} else if d != nil && !r.Empty() && (d.Files > 0 || result.SameEntry == 0) {
		fmt.Fprintf(out, " Players must download **%s** in %s.", downloadSize(d), prose.Count(d.Files, "file"))
	}
	for _, note := range r.notes(result) {
		fmt.Fprintf(out, " %s.", note)
	}
	out.WriteString("\n")
	if r.Empty() {
		return
	}
	out.WriteString("\n| Volume | Kind | Added | Removed | Modified | Metadata |\n|--:|---|--:|--:|--:|--:|\n")
	row := func(volume, kind string, numbers [4]int) {
		fmt.Fprintf(out, "| %s | %s |", volume, kind)
		for _, n := range numbers {
			if n > 0 {
				out.WriteString(" " + prose.Number(n))
			}
			out.WriteString(" |")
		}
		out.WriteString("\n")
	}
	var others [4]int
	for _, g := range r.groups {
		if g.index < maxGroups {
			row(fmt.Sprint(g.volume), code(g.kind), g.counts.list())
			continue
		}
		for i, n := range g.counts.list() {
			others[i] += n
		}
	}
	if len(r.groups) > maxGroups {
		row("", "others", others)
	}
}

func downloadSize(d *diff.Download) string {
	if d.Bytes < 1000 {
		return prose.Count(d.Bytes, "byte")
	}
	return fmt.Sprintf("%s (%s)", prose.Size(d.Bytes), prose.Count(d.Bytes, "byte"))
}

// section folds as many of a group's changes as fit in room bytes, and says how many that is.
func section(g *group, room int) (text string, written int) {
	const tailSize = 80
	var out strings.Builder
	fmt.Fprintf(&out, "\n<details><summary>%s in volume %d: %s</summary>\n", code(g.kind), g.volume, g.counts)
	fenced := false
	fence := func(wanted bool) {
		if wanted && !fenced {
			out.WriteString(openFence)
		} else if fenced && !wanted {
			out.WriteString(closeFence)
		}
		fenced = wanted
	}
	for _, b := range g.blocks {
		if out.Len()+b.size()+tailSize > room {
			break
		}
		fence(true)
		out.WriteString(b.lines)
		fence(b.gallery == "")
		out.WriteString(b.gallery)
		written++
	}
	if written == 0 {
		return "", 0
	} else if left := g.counts.sum() - written; left > 0 {
		fence(true)
		fmt.Fprintf(&out, "… and %s more\n", prose.Number(left))
	}
	fence(false)
	return out.String() + "\n</details>\n", written
}

func shortLines(c *diff.Change) string {
	rows, more := details(c, nil), ""
	if shown := maxLines - 2; len(rows) > shown+1 {
		rows, more = rows[:shown], "    … and "+prose.Number(len(rows)-shown)+" more\n"
	}
	for i := range rows {
		if r := &rows[i]; r.sign == "" {
			r.old, r.new = abridge(r.old, r.new)
		}
	}
	var out strings.Builder
	for line := range strings.Lines(string(appendText(nil, c, rows))) {
		out.WriteString(shorten(strings.TrimSuffix(line, "\n"), maxLineLength) + "\n")
	}
	return out.String() + more
}

// abridge cuts long values down to the part where they begin to differ.
func abridge(old, new string) (string, string) {
	const context, room = 16, 80
	a, b := []rune(old), []rune(new)
	if len(a)+len(b) <= 2*room {
		return old, new
	}
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if skip := same - context; skip > 0 {
		old, new = "…"+string(a[skip:]), "…"+string(b[skip:])
	}
	return shorten(old, room), shorten(new, room)
}

func shorten(text string, limit int) string {
	if short := fmt.Sprintf("%.*s", limit, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// code sets text as code that is safe in a table, a summary and a paragraph alike.
func code(text string) string { return longCode(text, maxCodeLength) }

func longCode(text string, length int) string {
	var out strings.Builder
	for _, r := range shorten(prose.Printable(text), length) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -/", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "&#%d;", r)
		}
	}
	return "<code>" + out.String() + "</code>"
}
