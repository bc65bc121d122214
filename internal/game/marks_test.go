package game

import (
	"regexp"
	"strings"
	"testing"

	"cachetool/internal/dev/assettest"
)

func TestMarks(t *testing.T) {
	table := parseMarked([]byte("all #@ osrs, rs2 -530\nold: #@ osrs -219\n  beneath\nnew #@ osrs 220-\none # why #@ osrs 1, rs2\n"))
	for p, want := range map[Profile]string{
		{OSRS, 1}: "all\nold:\n  beneath\none # why\n", {OSRS, 219}: "all\nold:\n  beneath\n", {OSRS, 220}: "all\nnew\n", {OSRS, 0}: "all\nnew\n",
		{RS2, 530}: "all\none # why\n", {RS2, 531}: "", {RS3, 0}: "", {}: "",
	} {
		if got := string(table.text(p)); got != want {
			t.Errorf("%v: got %q, want %q", p, got, want)
		}
	}
	for _, bad := range []string{"", "oldschool", "osrs 2x", "osrs x-", "osrs 9-3", "osrs 1-2-3", "osrs 1 rs2", "osrs,"} {
		if _, err := parseMark(bad); err == nil {
			t.Errorf("%q passes for a mark", bad)
		}
	}
}

func TestKeysOfOtherBuilds(t *testing.T) {
	for _, c := range []struct {
		build             int
		kind, text, words string
	}{
		{1, "obj", "weight: 5", "builds from 209"},
		{230, "npc", "head_icon: 1", "builds up to 209"},
		{1, "npc", "follower: true", "builds from 2"},
		{1, "npc", "bas: 1", "unknown key"},
	} {
		_, err := Profile{OSRS, c.build}.Codecs().Named(c.kind).Pack(assettest.Text(".yaml", c.text))
		assettest.WantFault(t, err, ".yaml:1", c.words)
	}
}

// Every version of every table loads, and so does the whole set wherever a table comes, goes or moves.
func TestEveryBuildLoads(t *testing.T) {
	opcode := regexp.MustCompile(`(?m)^  \d+:$|_v\d\b|#@`)
	for _, g := range []Game{OSRS, RS2} {
		starts := map[int]bool{}
		for name, table := range markedTables() {
			for _, v := range table.versions(g, g.Builds()) {
				starts[v.Oldest] = true
				if text := string(table.text(Profile{g, v.Oldest})); strings.Contains(text, "kind: config") && opcode.MatchString(text) {
					t.Errorf("%s of %s %d has a mark, or two shapes for an opcode: %q", name, g, v.Oldest, opcode.FindString(text))
				}
			}
		}
		for build := range starts {
			if _, err := Load(Profile{g, build}.Tables()); err != nil {
				t.Errorf("%s %d: %v", g, build, err)
			}
		}
	}
	for _, p := range []Profile{{}, {OSRS, 0}, {RS2, 0}, {RS3, 0}} {
		if _, err := Load(p.Tables()); err != nil {
			t.Errorf("%v: %v", p, err)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		mustLoad(Profile{}, Profile{OSRS, 1}.Tables())
	}
}
