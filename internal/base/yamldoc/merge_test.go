package yamldoc

import (
	"strings"
	"testing"
)

func TestMerge(t *testing.T) {
	const base = "# Old.\nformat: 1\nops:\n  1: {a: u8}\n  2: {b: u8}\n  3: {c: u8}\n  4: {d: u8}\n"
	const theirs = "# New.\nformat: 2\nops:\n  1: {a: ref}\n  2: {b: ref}\n  4: {d: u8}\n  5: {e: u8}\n"
	edit := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	for name, c := range map[string]struct{ mine, keep, want string }{
		"untouched":     {base, "", theirs},
		"CRLF":          {"\uFEFF" + edit(base, "\n", "\r\n"), "", theirs},
		"changed":       {edit(base, "b: u8", "mine: u8"), "", edit(theirs, "b: ref", "mine: u8")},
		"deleted":       {edit(base, "  1: {a: u8}\n", ""), "", edit(theirs, "  1: {a: ref}\n", "")},
		"kept":          {base, "ops/3", edit(theirs, "  4:", "  3: {c: u8}\n  4:")},
		"a comment":     {edit(base, "{a: u8}", "{a: u8} # why") + "# end\n", "", edit(theirs, "{a: ref}", "{a: ref} # why") + "# end\n"},
		"added, deeper": {edit(base+"  # ours\n  9: {z: u8}", "  ", "    "), "", edit(theirs, "  5:", "  # ours\n  9: {z: u8}\n  5:")},
		"on one line":   {"{format: 1}", "", "{format: 1}"},
		"merged before": {theirs, "", theirs},
	} {
		if got := Merge([]byte(base), []byte(c.mine), []byte(theirs), func(path string) bool { return path == c.keep }); string(got) != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}
