package label

import (
	"bytes"

	"cachetool/internal/asset"
)

// NamesVolume is where Old School keeps its own names for assets: a file for each kind, and a child for each id.
const NamesVolume = 24

var kindOfFile = map[uint32]string{
	0: "obj", 1: "npc", 2: "inv", 3: "varp", 4: "varbit", 6: "loc", 7: "seq", 8: "spotanim",
	9: "dbrow", 10: "dbtable", 11: "jingle", 12: "sprite", 13: "interface", 14: "interface", 15: "varc",
}

// AddNames learns the names in one file of [NamesVolume].
func (s *Set) AddNames(file uint32, children []asset.Child) {
	kind, known := kindOfFile[file]
	if !known {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, child := range children {
		data := child.Data
		if kind == "dbtable" && len(data) > 0 {
			data = data[1:]
		}
		name, _, _ := bytes.Cut(data, []byte{0}) // the names of columns or components may follow
		s.entry(kind, child.ID).offer(string(name), fromCache)
	}
}
