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

// describe names the builds of a game that the mark covers, or is "".
func (m mark) describe(g Game) string {
	var joined mark
	for _, s := range m {
		if last := len(joined) - 1; s.game == g && last >= 0 && joined[last].last == s.first-1 {
			joined[last].last = s.last
		} else if s.game == g {
			joined = append(joined, s)
		}
	}
	var runs []string
	for _, s := range joined {
		switch {
		case s.last == math.MaxInt:
			runs = append(runs, fmt.Sprintf("builds from %d", s.first))
		case s.first == 0:
			runs = append(runs, fmt.Sprintf("builds up to %d", s.last))
		default:
			runs = append(runs, fmt.Sprintf("builds %d to %d", s.first, s.last))
		}
	}
	return strings.Join(runs, " and ")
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

// key returns the key of an opcode's line, such as 2: {name: text}, or "".
func (l markedLine) key() string {
	code, rest, _ := bytes.Cut(l.text[l.indent:], []byte(": {"))
	if len(bytes.Trim(code, "0123456789")) > 0 || l.indent != 2 {
		return ""
	}
	key, _, _ := bytes.Cut(rest, []byte(":"))
	return string(key)
}

// appendOtherBuilds lists the keys that only other builds of the game read, so that using one gets a helpful error.
func (t markedTable) appendOtherBuilds(out []byte, p Profile) []byte {
	var keys []string
	others, read := map[string]mark{}, map[string]bool{}
	for _, line := range t {
		switch key := line.key(); {
		case key == "":
		case line.mark == nil || line.mark.covers(p):
			read[key] = true
		case others[key] == nil:
			keys = append(keys, key)
			fallthrough
		default:
			others[key] = append(others[key], line.mark...)
		}
	}
	heading := "other_builds:\n"
	for _, key := range keys {
		if builds := others[key].describe(p.Game); builds != "" && !read[key] {
			out, heading = fmt.Appendf(out, "%s  %s: %s\n", heading, key, builds), ""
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
