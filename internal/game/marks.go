package game

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A mark says which builds something is for. It is written "osrs -219, osrs 233-, rs2".
type mark []span

// A span is a run of one game's builds.
type span struct {
	game        Game
	first, last int
}

func parseMark(text string) (m mark, err error) {
	for item := range strings.SplitSeq(text, ",") {
		game, builds, _ := strings.Cut(strings.TrimSpace(item), " ")
		from, to, isRange := strings.Cut(builds, "-")
		if !isRange {
			to = from
		}
		s := span{Game(game), 0, math.MaxInt}
		if from != "" {
			s.first, _ = strconv.Atoi(from)
		}
		if to != "" {
			s.last, _ = strconv.Atoi(to)
		}
		if !slices.Contains(Games, game) || from != "" && s.first == 0 || s.last < max(s.first, 1) {
			return nil, fmt.Errorf("%q is not a game and its builds", item)
		}
		m = append(m, s)
	}
	return m, nil
}

// mustMark is for the marks that are built in, all of which the tests read.
func mustMark(text string) mark {
	m, err := parseMark(text)
	if err != nil {
		panic(err)
	}
	return m
}

// covers takes a profile with no build for its game's newest.
func (m mark) covers(p Profile) bool {
	if p.Build == 0 {
		p.Build = math.MaxInt
	}
	return slices.ContainsFunc(m, func(s span) bool { return s.game == p.Game && s.first <= p.Build && p.Build <= s.last })
}

// A markedTable is the lines of a built-in table, for all builds.
type markedTable []markedLine

type markedLine struct {
	text   []byte
	indent int
	mark   mark // nil if the line is for every build
}

func parseMarked(table []byte) (t markedTable) {
	for line := range bytes.Lines(table) {
		text, builds, marked := bytes.Cut(line, []byte("#@"))
		l := markedLine{text: bytes.TrimRight(text, " \r\n"), indent: len(line) - len(bytes.TrimLeft(line, " "))}
		if marked {
			l.mark = mustMark(string(builds))
		}
		t = append(t, l)
	}
	return t
}

// text returns the lines that are for a profile, or nil if the table is not.
func (t markedTable) text(p Profile) (out []byte) {
	skipBeneath := math.MaxInt
	for i, line := range t {
		switch {
		case line.indent > skipBeneath:
		case line.mark == nil || line.mark.covers(p):
			out, skipBeneath = append(append(out, line.text...), '\n'), math.MaxInt
		case i == 0:
			return nil
		default:
			skipBeneath = line.indent
		}
	}
	return out
}

// versions splits a range of builds where the table changes.
func (t markedTable) versions(g Game, within Builds) (versions []Builds) {
	starts := []int{within.Oldest, within.Newest + 1}
	for _, line := range t {
		for _, s := range line.mark {
			for _, start := range []int{s.first, min(s.last, within.Newest) + 1} {
				if s.game == g && within.Contains(start) {
					starts = append(starts, start)
				}
			}
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	for i, next := range starts[1:] {
		versions = append(versions, Builds{starts[i], next - 1})
	}
	return versions
}
