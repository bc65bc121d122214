package merge

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/dev/must"
)

// In cases, | ends a line, and <a=b> is a conflict. Each must also hold with the sides swapped.
var cases = []struct{ name, file, base, ours, theirs, want string }{
	{"adjacent keys", "1.yaml", "a: 1|b: 2|", "a: 3|b: 2|", "a: 1|b: 4|", "a: 3|b: 4|"},
	{"both add", "1.yaml", "m: 1|", "m: 1|z: 2|", "m: 1|c: 3|", "m: 1|c: 3|z: 2|"},
	{"both add one key", "1.yaml", "a: 1|b: 2|", "x: 1|a: 1|b: 2|", "a: 1|b: 2|x: 1|", "x: 1|a: 1|b: 2|"},
	{"one key, two values", "1.yaml", "a: 1|b: 2|", "op: 1|a: 1|b: 2|", "a: 1|b: 2|Op: 2|", "<op: 1|=Op: 2|>a: 1|b: 2|"},
	{"a conflict alone", "1.yaml", "a: 1|b: 2|c: 3|", "a: 9|b: 5|c: 3|", "a: 1|b: 6|c: 8|", "a: 9|<b: 5|=b: 6|>c: 8|"},
	{"deleted and edited", "1.yaml", "a: 1|b: 2|", "a: 1|", "a: 1|b: 3|", "a: 1|<=b: 3|>"},
	{"deleted and commented", "1.yaml", "a: 1|b: 2|", "a: 1|", "a: 1|b: 2 # keep|", "a: 1|<=b: 2 # keep|>"},
	{"deleted beside an edit", "1.yaml", "a: 1|b: 2|", "a: 1|", "a: 5|b: 2|", "a: 5|"},
	{"comments", "1.yaml", "# top|a: 1|b:   2|", "# top|a: 1 # why|# note|b:   2|", "# top|a: 7|b:   2|# end|", "# top|a: 7 # why|# note|b:   2|# end|"},
	{"a repeat hides an edit", "1.yaml", "cost: 1|a: 1|", "cost: 2|a: 1|", "cost: 1|a: 1|cost~2: 3|", "<cost: 2|=cost: 1|>a: 1|<=cost~2: 3|>"},
	{"a wide opcode hides an edit", "1.yaml", "model: 1|", "model: 2|", "model: 1|wide_model: 3|", "<model: 2|=model: 1|wide_model: 3|>"},
	{"a move passes a repeat", "1.yaml", "c: 1|a: 1|", "c: 1|a: 1|c~2: 2|", "a: 1|c: 1|", "<c: 1|a: 1|c~2: 2|=a: 1|c: 1|>"},
	{"moved and edited", "1.yaml", "a: 1|b: 2|c: 3|", "c: 3|a: 1|b: 2|", "a: 1|b: 2|c: 4|", "c: 4|a: 1|b: 2|"},
	{"moved two ways", "1.yaml", "a: 1|b: 2|c: 3|", "b: 2|a: 1|c: 3|", "a: 1|c: 3|b: 2|", "<b: 2|a: 1|c: 3|=a: 1|c: 3|b: 2|>"},
	{"params", "1.yaml", "params:|  1: a|", "params:|  1: a|  10: b|", "params:|  1: c|  9: d|", "params:|  1: c|  9: d|  10: b|"},
	{"both start params", "1.yaml", "a: 1|", "a: 1|params:|  2: x|", "a: 1|params: {1: y}|", "a: 1|params:|  1: y|  2: x|"},
	{"a param with a label", "1.yaml", "p:|  1: a|", "p:|  1: a|  2-speed: 4|", "p:|  2: 5|  1: a|", "p:|<  2-speed: 4|=  2: 5|>  1: a|"},
	{"text or number", "1.yaml", "p: 1|", "p: 5|", `p: "5"|`, `<p: 5|=p: "5"|>`},
	{"indented again", "1.yaml", "p:|  1: a|", "p:|    1: a|", "p:|  1: a|  2: b|", "p:|    1: a|    2: b|"},
	{"a list by line", "1.yaml", "l:|  - 1|  - 2|  - 3|", "l:|  - 7|  - 2|  - 3|", "l:|  - 1|  - 2|  - 8|", "l:|  - 7|  - 2|  - 8|"},
	{"both add to a list", "1.yaml", "l:|  - 1|", "l:|  - 5|  - 1|", "l:|  - 1|  - 5|", "<l:|  - 5|  - 1|=l:|  - 1|  - 5|>"},
	{"a hook is whole", "1.yaml", "h: {script: 1, args: [1]}|", "h: {script: 2, args: [1]}|", "h: {script: 1, args: [2]}|", "<h: {script: 2, args: [1]}|=h: {script: 1, args: [2]}|>"},
	{"a font", "1.yaml", "w:|  a: 1|", "w:|  a: 2|", "w:|  a: 1|  A: 3|", "w:|  a: 2|  A: 3|"},
	{"a component", "1.yaml", "0:|  x: 1|  y: 1|", "0:|  x: 2|  y: 1|1:|  x: 1|", "0:|  x: 1|  y: 2|2:|  x: 1|", "0:|  x: 2|  y: 2|1:|  x: 1|2:|  x: 1|"},
	{"one component id", "1.yaml", "0:|  x: 1|", "0:|  x: 1|1:|  x: 1|", "0:|  x: 1|1:|  y: 1|", "0:|  x: 1|<1:|  x: 1|=1:|  y: 1|>"},
	{"both make the file", "1.yaml", "", "a: 1|", "b: 1|", "<a: 1|=b: 1|>"},
	{"not YAML", "1.yaml", "a: [|b|c|", "x: [|b|c|", "a: [|b|y|", "x: [|b|y|"},
	{"a type is whole", "codecs/obj.yaml", "o:|  1: {a: u8}|", "o:|  1: {a: u8, b: u8}|", "o:|  1: {a: u8, c: u8}|", "o:|<  1: {a: u8, b: u8}|=  1: {a: u8, c: u8}|>"},

	{"within a line", "volume.yaml", "files:|  1: {name: é, key: [1, 2]} # c|", "files:|  1: {name: b, key: [1, 2]} # c|", "files:|  1: {name: é, key: [3, 4]} # c|", "files:|  1: {name: b, key: [3, 4]} # c|"},
	{
		"around untouched files", "volume.yaml", "files:|  1: {a: 1}|  2: {a: 1}|  3: {a: 1}|  5: {a: 1}|  7: {a: 1}|  8: {a: 1}|  9: {a: 1}|",
		"files:|  0: {a: 2}|  1: {a: 1}|  2: {a: 1}|  3: {a: 1}|  5: {a: 2}|  7: {a: 1}|  8: {a: 1}|  9: {a: 1}|",
		"files:|  1: {a: 1}|  2: {a: 1}|  3: {a: 1}|  4: {a: 3}|  5: {a: 3}|  7: {a: 1}|  8: {a: 1}|  9: {a: 1}|",
		"files:|  0: {a: 2}|  1: {a: 1}|  2: {a: 1}|  3: {a: 1}|  4: {a: 3}|<  5: {a: 2}|=  5: {a: 3}|>  7: {a: 1}|  8: {a: 1}|  9: {a: 1}|",
	},
	{"both start a line", "volume.yaml", "a: 1|", "a: 1|files:|  1: {revision: 2}|", "a: 1|files:|  1: {trailer: 0}|", "a: 1|files:|  1: {revision: 2, trailer: 0}|"},
	{"one id, two names", "volume.yaml", "a: 1|", "a: 1|files:|  1: {name: a} # c|", "a: 1|files:|  1: {name_hash: 5}|", "a: 1|files:|<  1: {name: a} # c|=  1: {name_hash: 5}|>"},
	{"one id, two squares", "volume.yaml", "a: 1|", "a: 1|files:|  1: {name: a, key: [1, 2]}|", "a: 1|files:|  1: {name: b}|", "a: 1|files:|<  1: {name: a, key: [1, 2]}|=  1: {name: b}|>"},
	{"known faults", "known-faults.txt", "b 1|d 1|", "a 1|b 1|c 1 # why|", "b 1|c 1|c 2|d 1|", "a 1|b 1|c 1 # why|c 2|"},
	{"both start known faults", "known-faults.txt", "", "b 1|", "a 1|", "a 1|b 1|"},

	{"two locs", "1.txt", "# h|1 0 1 1 10 0|", "# h|1 0 1 1 10 0|10 0 2 2 10 0|", "# h|1 0 1 1 10 0|9 0 3 3 10 0|", "# h|1 0 1 1 10 0|9 0 3 3 10 0|10 0 2 2 10 0|"},
	{"one loc twice", "1.txt", "1 0 1 1 10 0|", "2 0 2 2 10 0|1 0 1 1 10 0|", "1 0 1 1 10 0|2 0 2 2 10 0|", "2 0 2 2 10 0|1 0 1 1 10 0|"},
	{"one spot", "1.txt", "# h|", "# h|2 0 2 2 10 0|", "# h|3 0 2 2 11 0|", "# h|<2 0 2 2 10 0|=3 0 2 2 11 0|>"},
	{"one tile, two layers", "1.txt", "# h|", "# h|2 0 2 2 10 0|", "# h|3 0 2 2 22 0|", "# h|2 0 2 2 10 0|3 0 2 2 22 0|"},
	{"a loc moved two ways", "1.txt", "1 0 1 1 10 0|", "1 0 2 1 10 0|", "1 0 1 2 10 0|", "<1 0 2 1 10 0|=1 0 1 2 10 0|>"},
	{"moved and removed", "1.txt", "1 0 1 1 10 0|5 0 5 5 0 0|", "1 0 2 1 10 0|5 0 5 5 0 0|", "5 0 5 5 0 0|", "<1 0 2 1 10 0|=>5 0 5 5 0 0|"},
	{"replaced and removed", "1.txt", "1 0 1 1 10 0|5 0 5 5 0 0|", "2 0 1 1 10 0|5 0 5 5 0 0|", "5 0 5 5 0 0|", "<2 0 1 1 10 0|=>5 0 5 5 0 0|"},
	{"two trees moved", "1.txt", "1 0 1 1 10 0|1 0 5 5 10 0|", "1 0 1 2 10 0|1 0 5 5 10 0|", "1 0 1 1 10 0|1 0 5 6 10 0|", "1 0 1 2 10 0|1 0 5 6 10 0|"},
	{"moved and commented", "1.txt", "1 0 1 1 10 0|", "1 0 1 1 10 0 # oak|", "1 0 1 2 10 0|", "1 0 1 2 10 0 # oak|"},
	{"removed and commented", "1.txt", "1 0 1 1 10 0|5 0 5 5 0 0|", "1 0 1 1 10 0 # oak|5 0 5 5 0 0|", "5 0 5 5 0 0|", "# oak|5 0 5 5 0 0|"},
	{"other columns", "1.txt", "1 0 1 2 10 0|", "id,level,z,x,shape,rotation|1,0,2,1,10,0|", "1 0 1 2 10 0|2 0 3 4 10 0|", "<id,level,z,x,shape,rotation|1,0,2,1,10,0|=1 0 1 2 10 0|2 0 3 4 10 0|>"},

	{"two tiles", "1.terrain", "0 1 1 h1|0 1 2 h1|", "0 1 1 h2|0 1 2 h1|", "0 1 1 h1|0 1 2 h3|0 1 10 u1|", "0 1 1 h2|0 1 2 h3|0 1 10 u1|"},
	{"one tile", "1.terrain", "0 * * u1|", "0 * * u1|0 1 1 h5 u1|", "0 * * u1|0 1 1 u2 # c|", "0 * * u1|0 1 1 h5 u2 # c|"},
	{"one overlay", "1.terrain", "0 1 1 o1|", "0 1 1 o2|", "0 1 1 o1 s3|", "<0 1 1 o2|=0 1 1 o1 s3|>"},
	{"another usual tile", "1.terrain", "0 * * u1|0 1 1 u2|", "0 * * u2|0 2 2 u1|", "0 * * u1|0 1 1 u1|0 3 3 h4 u1|", "0 * * u2|0 1 1 u1|0 2 2 u1|0 3 3 h4 u2|"},
	{"a cleared tile", "1.terrain", "0 1 1 h1 u1|0 2 2 h1|", "0 1 1 h1|0 2 2 h1|", "0 2 2 h2|", "0 2 2 h2|"},
	{"extras", "1.terrain", "0 1 1 h1|---|a: 1|b: 1|", "0 1 1 h1|---|a: 2|b: 1|", "0 1 1 h2|---|a: 1|b: 2|", "0 1 1 h2|---|a: 2|b: 2|"},

	{"a script", "1.rs2asm", "a|b|c|d|e|", "x|b|c|d|y|", "a|b|z|d|w|", "x|b|z|d|<y|=w|>"},
}

func expand(text string) []byte {
	return []byte(strings.NewReplacer("|", "\n", "<", "<<<<<<< ours\n", "=", "=======\n", ">", ">>>>>>> theirs\n").Replace(text))
}

func TestMerge(t *testing.T) {
	crlf := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")) }
	for _, c := range cases {
		v, want := Versions{expand(c.base), expand(c.ours), expand(c.theirs)}, expand(c.want)
		got := Merge(c.file, v, 0)
		if !bytes.Equal(got.Text, want) || got.Conflicts != strings.Count(c.want, "<") {
			t.Errorf("%s: %d conflicts in\n%swant\n%s", c.name, got.Conflicts, got.Text, want)
			continue
		}
		if swapped := Merge(c.file, Versions{v.Base, v.Theirs, v.Ours}, 0); swapped.Clean() != got.Clean() || got.Clean() && !bytes.Equal(swapped.Text, want) {
			t.Errorf("%s, swapped:\n%s", c.name, swapped.Text)
		}
		wide := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.TrimSuffix(v.Theirs, []byte("\n"))))
		if saved := Merge(c.file, Versions{v.Base, crlf(v.Ours), wide}, 0); !bytes.Equal(saved.Text, crlf(want)) {
			t.Errorf("%s, with CRLF and UTF-16: %q", c.name, saved.Text)
		}
	}
}

func TestBinaryKeepsOurs(t *testing.T) {
	if got := Merge("1.txt", Versions{[]byte("\x00a"), []byte("\x00b"), []byte("\x00c")}, 0); got.Clean() || string(got.Text) != "\x00b" {
		t.Errorf("got %+v", got)
	}
}

func TestTable(t *testing.T) {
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
		"added, deeper": {edit(base+"  # ours\n  9: {z: u8}", "  ", "    "), "", edit(theirs+"  # ours\n  9: {z: u8}\n", "  ", "    ")},
		"on one line":   {"{format: 1}", "", "{format: 1}"},
		"merged before": {theirs, "", theirs},
	} {
		if got := Table(Versions{[]byte(base), []byte(c.mine), []byte(theirs)}, func(path string) bool { return path == c.keep }); string(got) != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func FuzzMerge(f *testing.F) {
	for _, c := range cases {
		f.Add(c.file, expand(c.base), expand(c.ours), expand(c.theirs))
	}
	f.Fuzz(func(t *testing.T, file string, was, a, b []byte) { checkMerge(t, file, Versions{was, a, b}) })
}

// Random bytes seldom parse, so this edits the cases by whole lines.
func TestShuffledLines(t *testing.T) {
	random, pools := rand.New(rand.NewPCG(1, 2)), map[string][]string{}
	for _, c := range cases {
		pools[c.file] = append(pools[c.file], splitLines(string(expand("# c||"+c.base+c.ours+c.theirs)))...)
	}
	for range *rounds {
		c := cases[random.IntN(len(cases))]
		edit := func(text string) []byte {
			rows := splitLines(string(expand(text)))
			for range random.IntN(3) {
				at := random.IntN(len(rows) + 1)
				added := random.IntN(len(pools[c.file]))
				rows = slices.Replace(rows, at, min(len(rows), at+random.IntN(2)), pools[c.file][added:added+random.IntN(2)]...)
			}
			return []byte(join(rows))
		}
		checkMerge(t, c.file, Versions{edit(c.base), edit(c.ours), edit(c.theirs)})
	}
}

var rounds = flag.Int("rounds", 2000, "how many random merges to try")

// checkMerge demands that a clean merge of files that can be read has each item which one side alone changed.
func checkMerge(t *testing.T, file string, v Versions) {
	got := Merge(file, v, 0)
	Table(v, func(string) bool { return false })
	if got.Conflicts > 0 && !bytes.Contains(got.Text, []byte(">>>>>>> theirs")) {
		t.Fatalf("no markers in %q", got.Text)
	}
	read := map[string]func(string) *list{"1.yaml": readMapping, "volume.yaml": readMapping, "1.txt": readSquare}[file]
	if read == nil || !got.Clean() || v.texts()[base] == "" {
		return
	}
	lists := each(v.texts(), read)
	if slices.Contains(lists[:], nil) {
		return
	}
	merged := read(Versions{Ours: got.Text}.texts()[ours])
	if merged == nil {
		t.Fatalf("%q merges to %q, which cannot be read", v, got.Text)
	}
	for _, i := range slices.Concat(lists[base].items, lists[ours].items, lists[theirs].items) {
		if want, agreed := pick(each(lists, func(l *list) string { return l.get(i.key).value })); agreed && merged.get(i.key).value != want {
			t.Fatalf("%q merges to %q, in which %q is wrong", v, got.Text, i.key)
		}
	}
}
