package merge

import (
	"fmt"
	"strconv"
	"strings"

	"cachetool/internal/base/lines"
)

// A tile is a line of terrain.
type tile struct {
	level, x, z int
	// fields are its words, by what they describe. An overlay includes its shape and rotation.
	fields [4]string
}

// anywhere, as x and z, is written *, and stands for the tiles of a level that have no line.
const anywhere = -1

var tileFields = map[byte]int{'h': 0, 'o': 1, 's': 1, 'r': 1, 'f': 2, 'u': 3}

func (t tile) String() string {
	return strings.ReplaceAll(fmt.Sprint(t.level, t.x, t.z), "-1", "*") + strings.Join(t.fields[:], "")
}

func (t tile) key() string { return fmt.Sprintf("%02d %02d %02d", t.level, t.x, t.z) }

func parseTile(text string) (t tile, ok bool) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) < 3 {
		return t, false
	}
	for i, n := range []*int{&t.level, &t.x, &t.z} {
		number, err := strconv.ParseUint(words[i], 10, 6)
		if *n = int(number); words[i] == "*" {
			*n = anywhere
		} else if err != nil {
			return t, false
		}
	}
	for _, word := range words[3:] {
		field, known := tileFields[word[0]]
		if !known {
			return t, false
		}
		t.fields[field] += " " + word
	}
	return t, true
}

func readTerrain(text string) *list {
	return readRecords(text, false, func(line lines.Line, i *item) bool {
		if t, ok := parseTile(line.Text); ok {
			i.key, i.value = t.key(), t.String()
		} else if strings.HasPrefix(strings.ToLower(line.Text), "seabed") {
			i.key, i.value = " seabed", line.Text
		}
		return i.exists()
	})
}

// usual returns a tile as a list has it where it has no line.
func usual(l *list, at tile) tile {
	line, _ := parseTile(l.get(tile{level: at.level, x: anywhere, z: anywhere}.key()).value)
	if at.fields = line.fields; at.x == anywhere {
		at.fields = [4]string{}
	}
	return at
}

func mergeTile(v [3]tile) (merged tile, ok bool) {
	merged = v[ours]
	for i := range merged.fields {
		if merged.fields[i], ok = pick(each(v, func(t tile) string { return t.fields[i] })); !ok {
			break
		}
	}
	return merged, ok
}

// mergeTerrain merges the tiles by what each is, whether or not it has a line, and the YAML after them by key.
func mergeTerrain(t texts) (pieces, bool) {
	const separator = "---\n"
	var extras texts
	for side := range t {
		if tiles, rest, found := strings.Cut(t[side], "\n"+separator); found {
			t[side], extras[side] = tiles+"\n", separator+rest
		}
	}
	var lists [3]*list
	merged, ok := form{
		read:    readTerrain,
		prepare: func(all [3]*list) { lists = all },
		imply: func(l *list, other item) item {
			at, isTile := parseTile(other.value)
			if !isTile {
				return item{}
			}
			line := usual(l, at).String()
			return item{key: other.key, value: line, code: line, implied: true}
		},
		needless: func(i item) bool {
			at, _ := parseTile(i.value)
			left, _ := mergeTile(each(lists, func(l *list) tile { return usual(l, at) }))
			return left == at
		},
		within: func(v [3]item) (p pieces, ok bool) {
			merged, ok := mergeTile(each(v, func(i item) tile {
				t, _ := parseTile(i.value)
				return t
			}))
			p.add(merged.String() + "\n")
			return p, ok && v[ours].key == merged.key()
		},
	}.merge(t)
	if text, agreed := pick(extras); agreed {
		merged.add(text)
	} else if keys, read := (yamlMerger{}).mapping(each(extras, func(text string) string { return strings.TrimPrefix(text, separator) })); read {
		merged.add(separator)
		merged = append(merged, keys...)
	} else {
		merged = append(merged, byLine(extras)...)
	}
	return merged, ok
}
