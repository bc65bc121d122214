package game

import (
	"cmp"
	"embed"
	"fmt"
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

var markedTables = sync.OnceValue(func() map[string]markedTable {
	tables := map[string]markedTable{}
	for name, text := range readTables("tables") {
		tables[name] = parseMarked(text)
	}
	return tables
})

// Tables returns the text of the built-in tables, by file name, with only what the profile's client reads.
// A profile with no build gets those of its game's newest, and one with no game those of Old School.
func (p Profile) Tables() map[string][]byte {
	p.Game = cmp.Or(p.Game, OSRS)
	tables := map[string][]byte{}
	for name, table := range markedTables() {
		if text := table.text(p); text != nil {
			tables[name] = table.appendOtherBuilds(text, p)
		}
	}
	return tables
}

var loaded sync.Map // of Profile to func() *asset.Codecs

// Codecs returns the codecs of [Profile.Tables].
func (p Profile) Codecs() *asset.Codecs {
	load, found := loaded.Load(p)
	if !found {
		load, _ = loaded.LoadOrStore(p, sync.OnceValue(func() *asset.Codecs { return mustLoad(p, p.Tables()) }))
	}
	return load.(func() *asset.Codecs)()
}

func mustLoad(p Profile, tables map[string][]byte) *asset.Codecs {
	codecs, err := Load(tables)
	if err != nil {
		panic(fmt.Sprintf("the built-in tables of %v: %v", p, err)) // a test loads those of every build
	}
	return codecs
}
