package cli

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"cachetool/internal/base/prose"
)

// columns lay out rows under headings. Unlike with text/tabwriter, numbers can align right beside text that aligns left.
type columns struct {
	rows  [][]string
	right []bool
	// widths are those of the cells below the headings. A column that has none is left out.
	widths []int
}

// newColumns takes the headings. One that starts with ">" aligns right.
func newColumns(headings ...string) *columns {
	c := &columns{rows: [][]string{headings}, right: make([]bool, len(headings)), widths: make([]int, len(headings))}
	for i := range headings {
		headings[i], c.right[i] = strings.CutPrefix(headings[i], ">")
	}
	return c
}

func (c *columns) add(cells ...string) {
	const widest = 128 // one long name must not pad every row
	for i := range cells {
		cells[i] = prose.Printable(cells[i])
		c.widths[i] = max(c.widths[i], min(utf8.RuneCountInString(cells[i]), widest))
	}
	c.rows = append(c.rows, cells)
}

func (c *columns) render() (out []byte) {
	if len(c.rows) == 1 {
		return nil
	}
	for _, row := range c.rows {
		for i, cell := range row {
			width := max(c.widths[i], len(c.rows[0][i]))
			if !c.right[i] {
				width = -width
			}
			if c.widths[i] > 0 {
				out = fmt.Appendf(out, "%*s  ", width, cell)
			}
		}
		out = append(bytes.TrimRight(out, " "), '\n')
	}
	return out
}

// rowLimit returns how many rows of a list to show, or 0 for all: a pipe gets everything.
func rowLimit() int {
	if isTerminal(os.Stdout) {
		return 20
	}
	return 0
}

// renderFirst shows no more rows than limit, unless that is 0, and counts the rest.
func (c *columns) renderFirst(limit int) []byte {
	rest := len(c.rows) - 1 - limit
	if limit == 0 || rest <= 1 {
		return c.render()
	}
	first := &columns{rows: c.rows[:1:1], right: c.right, widths: make([]int, len(c.widths))}
	for _, row := range c.rows[1 : 1+limit] {
		first.add(row...)
	}
	return append(first.render(), "and "+prose.Number(rest)+" more, which a pipe or --json gets\n"...)
}
