package merge

import (
	"fmt"
	"strings"

	"cachetool/internal/asset/locations"
	"cachetool/internal/base/lines"
)

// readRecords reads a form that has an item on each line. describe fills in one, whose code it has, or reports false.
// A key that comes again is numbered, if it may repeat.
func readRecords(text string, mayRepeat bool, describe func(line lines.Line, i *item) bool) *list {
	l, rows, repeats := &list{}, splitLines(text), map[string]int{}
	var comments strings.Builder
	for line := range lines.Hash.All([]byte(text)) {
		row := rows[line.Number-1]
		if line.Text == "" {
			comments.WriteString(row)
			continue
		}
		var i item
		i.code, i.comment = cutComment(strings.TrimSuffix(row, "\n"), line.Comment)
		if strings.ContainsAny(line.Text[:1], "<=>") || !describe(line, &i) {
			return nil
		}
		if repeats[i.key]++; repeats[i.key] > 1 && mayRepeat {
			i.key = fmt.Sprint(i.key, "\x00", repeats[i.key])
		}
		if l.foot = comments.String(); !l.add(i) {
			return nil
		}
		comments.Reset()
	}
	l.foot = comments.String()
	return l
}

var knownFaults = form{read: func(text string) *list {
	return readRecords(text, true, func(line lines.Line, i *item) bool {
		if strings.HasPrefix(i.comment, "#") { // within a word, it starts no comment
			i.code, i.comment = i.code+i.comment, ""
		}
		i.key = strings.TrimSpace(i.code)
		i.value = i.key
		return true
	})
}}

// squares merges the objects of a map square. An object has no identity but its numbers, so to move one is to remove
// it and add another. Its groups are its spot, which holds one object, and its id if both sides removed it.
var squares = form{read: readSquare, prepare: func(lists [3]*list) {
	carryComments(lists[base], lists[ours], lists[theirs])
	carryComments(lists[base], lists[theirs], lists[ours])
	groupMoves(lists)
}}

func readSquare(text string) *list {
	square, err := locations.Parse([]byte(text))
	if err != nil {
		return nil
	}
	byLine := map[int]locations.Object{}
	for i, o := range square.Objects {
		byLine[square.Line(i)] = o
	}
	return readRecords(text, true, func(line lines.Line, i *item) bool {
		o, isObject := byLine[line.Number]
		if i.key = " " + line.Text; isObject { // and otherwise a spreadsheet's header
			i.key = fmt.Sprintf("%08d %d %02d %02d %02d %d", o.ID, o.Level, o.X, o.Z, o.Shape, o.Rotation)
			i.groups = []string{fmt.Sprint(o.Level, o.X, o.Z, layerOf(o.Shape))}
		}
		i.value = i.key
		return true
	})
}

// layerOf tells apart what a tile can hold together: a wall, its decoration, scenery and a floor decoration.
func layerOf(shape uint8) int {
	switch {
	case shape < 4:
		return 0
	case shape < 9:
		return 1
	case shape < 22:
		return 2
	}
	return 3
}

func idOf(object item) string {
	id, _, _ := strings.Cut(object.key, " ")
	return id
}

// carryComments frees the comments that one side has put beside objects which the other has moved or removed.
// Each follows its object if that is the only new one with its id, and otherwise gets a line of its own.
func carryComments(was, commented, other *list) {
	added := map[string][]int{}
	for at, i := range other.items {
		if !was.get(i.key).exists() {
			added[idOf(i)] = append(added[idOf(i)], at)
		}
	}
	for at := range commented.items {
		i := &commented.items[at]
		old := was.get(i.key)
		if !old.exists() || other.get(i.key).exists() || i.comment == old.comment || i.comment == "" {
			continue
		} else if moved := added[idOf(*i)]; len(moved) == 1 && other.items[moved[0]].comment == old.comment {
			other.items[moved[0]].comment = i.comment
		} else {
			i.above += strings.TrimSpace(i.comment) + "\n"
		}
		i.code, i.comment = old.code, old.comment
	}
}

// groupMoves makes a conflict of an object that each side has moved its own way, or that one moved and one removed.
func groupMoves(lists [3]*list) {
	moved := map[string]bool{}
	for at, i := range lists[base].items {
		if !lists[ours].get(i.key).exists() && !lists[theirs].get(i.key).exists() {
			moved[idOf(i)], lists[base].items[at].groups = true, append(i.groups, idOf(i))
		}
	}
	for _, l := range lists[ours:] {
		for at, i := range l.items {
			if moved[idOf(i)] && !lists[base].get(i.key).exists() {
				l.items[at].groups = append(i.groups, idOf(i))
			}
		}
	}
}
