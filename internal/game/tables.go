package game

import (
	"bytes"
	"embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"cachetool/internal/asset"
)

// The tables in tables/ serve every game and build. A line that ends in a mark such as
//
//	#@ osrs 220-225, rs2 530-
//
// is only for those builds, and so are the lines that are indented beneath it. A mark on the first line is for the whole table.
// The tables in format1/ are those that trees of format 1 were given, and never change.
//
//go:embed tables/*.yaml format1/*.yaml
var embedded embed.FS

const buildMark = "#@"

func readTables(dir string) map[string][]byte {
	tables := map[string][]byte{}
	entries, _ := embedded.ReadDir(dir)
	for _, entry := range entries {
		tables[entry.Name()], _ = embedded.ReadFile(dir + "/" + entry.Name())
	}
	return tables
}

// Format1Tables returns the text of the tables that unpack gives a tree of format 1, by file name.
func Format1Tables() map[string][]byte { return readTables("format1") }

// Tables returns the text of the built-in tables, by file name, with only what the profile's client reads.
// A profile with no build gets those of its game's newest.
func (p Profile) Tables() map[string][]byte {
	tables := readTables("tables")
	for name, text := range tables {
		if tables[name] = p.filter(text); tables[name] == nil {
			delete(tables, name)
		}
	}
	return tables
}

var loaded sync.Map // of Profile to func() *asset.Codecs

// Codecs returns the codecs of [Profile.Tables].
func (p Profile) Codecs() *asset.Codecs {
	load, _ := loaded.LoadOrStore(p, sync.OnceValue(func() *asset.Codecs {
		codecs, err := Load(p.Tables())
		if err != nil {
			panic(fmt.Sprintf("the built-in tables of %v: %v", p, err)) // a test loads those of every build
		}
		return codecs
	}))
	return load.(func() *asset.Codecs)()
}

// filter returns the lines that are for the profile, without their marks.
func (p Profile) filter(table []byte) (out []byte) {
	skipBeneath := math.MaxInt
	for line := range bytes.Lines(table) {
		indent := len(line) - len(bytes.TrimLeft(line, " "))
		if indent > skipBeneath {
			continue
		}
		skipBeneath = math.MaxInt
		text, mark, marked := bytes.Cut(line, []byte(buildMark))
		switch {
		case !marked || p.matches(string(mark)):
			out = append(append(out, bytes.TrimRight(text, " \n")...), '\n')
		case out == nil:
			return nil
		default:
			skipBeneath = indent
		}
	}
	return out
}

// matches reports whether the profile is among builds, such as "osrs -219, rs2".
func (p Profile) matches(builds string) bool {
	build := p.Build
	if build == 0 {
		build = math.MaxInt
	}
	for item := range strings.SplitSeq(builds, ",") {
		game, span, _ := strings.Cut(strings.TrimSpace(item), " ")
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if Game(game) == p.Game && first <= build && (to == "" || build <= last) {
			return true
		}
	}
	return false
}
