package unpack

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/base/fault"
	"cachetool/internal/game"
)

func TestEveryTableMergesIntoThatOfAnotherBuild(t *testing.T) {
	const note = "# ours\n"
	osrs, rs2 := func(n int) game.Profile { return game.Profile{Game: game.OSRS, Build: n} }, func(n int) game.Profile { return game.Profile{Game: game.RS2, Build: n} }
	for _, move := range [][2]game.Profile{{osrs(1), osrs(200)}, {osrs(200), osrs(240)}, {osrs(240), osrs(1)}, {osrs(1), rs2(414)}, {rs2(414), rs2(530)}, {rs2(530), rs2(742)}} {
		m := merger{base: move[0].Tables(), mine: tables{}, theirs: move[1].Tables(), warn: func(f *fault.Fault) { t.Error(move, f) }}
		for name, text := range m.base {
			m.mine[name] = []byte(string(text) + note)
		}
		for name, theirs := range m.theirs {
			if m.base[name] == nil {
				continue
			}
			got, _, noted := strings.Cut(string(m.mergeTable(name)), note)
			if diff := cmp.Diff(string(theirs), got); diff != "" || !noted {
				t.Errorf("%v, %s: has the user's note: %t\n%s", move, name, noted, diff)
			}
		}
	}
}
