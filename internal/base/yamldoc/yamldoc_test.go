package yamldoc

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"cachetool/internal/base/fault"
)

func parse(t *testing.T, text string) *Node {
	t.Helper()
	root, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return root
}

func describe(err error) string {
	var lines []string
	for _, f := range fault.Split(err) {
		lines = append(lines, fmt.Sprintf("%d: %s", f.Line, f))
	}
	return strings.Join(lines, "\n")
}

type settings struct {
	name  string
	level int64
	hash  int32
	named bool
	kind  int
	list  int
}

func read(text string) (s settings, err error) {
	root, err := Parse([]byte(text))
	if err != nil {
		return s, err
	}
	var r Reader
	for key, value := range r.Fields(root, "the file", "name", "level", "hash", "named", "compression", "list") {
		switch key {
		case "name":
			s.name = r.Text(value, key)
		case "level":
			s.level = r.Int(value, key, 4, 10)
		case "hash":
			s.hash = r.Word(value, key)
		case "named":
			s.named = r.Bool(value, key)
		case "compression":
			s.kind = r.Choice(value, key, "none", "gzip")
		case "list":
			s.list = len(r.Items(value, key))
		}
	}
	return s, r.Err()
}

const sample = "name: no\nlevel: 10\nhash: -1\nnamed: true\ncompression: gzip\nlist: [1, 2]\n"

func TestSpellingsThatChangeNothing(t *testing.T) {
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{
		sample, "\uFEFF" + crlf, wide, "# note\n---\n" + sample + "...\n", sample + "---\n", "---\n---\n" + sample,
		"\uFEFF# note\n" + sample, strings.ReplaceAll(sample, "\n", " # note\n\n"),
		`{LIST: [a, b], Compression: GZIP, named: Yes, hash: 0xFFFFFFFF, level: 010, "name": 'no'}`,
		"list:\n- 1\n- 2\nhash: 4294967295\nlevel: '+10'\nnamed: TRUE\ncompression: gzip\nname: !!str no",
	} {
		if got, err := read(text); err != nil || got != (settings{"no", 10, -1, true, 1, 2}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "\uFEFF", "# note\n", "---\n", "{}", "list:", "name:"} {
		if got, err := read(text); err != nil || got != (settings{}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestFaultsHaveALineAndAMend(t *testing.T) {
	for text, want := range map[string]string{
		"name: a\nlevl: 5":                     `2: unknown key "levl" (did you mean level?)`,
		"colour: 5":                            `1: unknown key "colour" (the keys here are name, level,`,
		"{level:5}":                            `1: unknown key "level:5" (put a space after the colon)`,
		"level:5":                              `1: the file is "level:5" (write key: value pairs`,
		"level: 5\n\nLEVEL: 5":                 "3: level is given twice (keep one)",
		"level: 11":                            `1: level is "11" (write a whole number from 4 to 10)`,
		"level: 5.0":                           `1: level is "5.0"`,
		"name: a\nlevel:\nhash: 1":             "2: level is empty",
		"hash: 4294967296":                     `1: hash is "4294967296"`,
		"hash: {a: 1}":                         "1: hash is a mapping",
		"name: [proc,min]":                     "1: name is a list (write text, in quotes",
		"name: !important":                     "1: YAML anchors (&) and tags",
		"name: &more text":                     "1: YAML anchors",
		"level: 5\nname: Teleport: Home\n":     `2: not valid YAML: the text holds a colon, which starts another key (put it in quotes: name: "Teleport: Home")`,
		"name: Choose:\r\nlevel: 5":            `1: not valid YAML: the text holds a colon`,
		"name: @red@Whip\n":                    `1: not valid YAML: text cannot start with @ unless it is in quotes (put it in quotes: name: "@red@Whip")`,
		"list: [a, %1]":                        `1: not valid YAML: text cannot start with % unless it is in quotes (put the text in quotes)`,
		"list: 1":                              `1: list is "1" (write a list`,
		"named: 2":                             `1: named is "2" (write one of false, true`,
		"compression: zip\nlevel: 3":           "1: compression is \"zip\" (write one of none, gzip)\n2: level is",
		"name: a\n<<<<<<< HEAD\nlevel: 5":      "2: merge conflict marker",
		"name: a\n---\nlevel: 5":               "2: a second YAML document",
		"name: a\nlist: [&b 1]\nhash: *b":      "3: YAML aliases",
		"name: a\nlevel: 5\nhash: *b":          "3: not valid YAML",
		"name: a\nlevel: 5\n\thash: 1":         "3: not valid YAML",
		"name: a\nlevel: 5\nlist: [1\nhash: 1": "3: not valid YAML",
		"level: 5\nhash: 1\nname: caf\xE9\n":   "3: not valid YAML: incomplete UTF-8 octet sequence (save the file as UTF-8 text)",
		"level: 5\nhash: 1\nname: a\x01\n":     "3: not valid YAML: control characters",
		strings.Repeat("[", 1<<20):             "1: not valid YAML: exceeded max depth",
	} {
		if _, err := read(text); !strings.HasPrefix(describe(err), want) {
			t.Errorf("%.60q: got %s\nwant %s", text, describe(err), want)
		}
	}
}

func TestASlipDeepInALongMappingIsPlaced(t *testing.T) {
	rows := strings.Repeat("  1: {name: a}\n", 500)
	for _, slip := range []string{
		" 2: {name: b}", "   2: {name: b}", "  2: {name: b", "  2: {name: b}}", `  2: {name: "b}`, "  - 2", "\t2: b", "  2: caf\xE9 noir",
	} {
		if _, err := Parse([]byte("level: 5\nfiles:\n" + rows + slip + "\n" + rows)); !strings.HasPrefix(describe(err), "503: ") {
			t.Errorf("%q: got %s", slip, describe(err))
		}
	}
}

func TestAliasBombIsRefused(t *testing.T) {
	bomb := "a0: &a0 [x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	var err error
	if n := testing.AllocsPerRun(1, func() { _, err = Parse([]byte(bomb)) }); err == nil || n > 10_000 {
		t.Errorf("%v allocations, %v", n, err)
	}
}

func TestParseInt(t *testing.T) {
	for text, want := range map[string]int64{
		"0": 0, "010": 10, "-010": -10, "+7": 7, "0x1f": 31, "0X1F": 31, "-0x80000000": math.MinInt32, "9223372036854775807": math.MaxInt64,
	} {
		if got, ok := ParseInt(text); !ok || got != want {
			t.Errorf("%q: got %d, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "-", "0x", "--1", "0x-1", "0x1_0", "0x+1", "1_0", "1e3", "0b1", " 1", "0xȺȺȺȺ", "0x\xFF", "9223372036854775808"} {
		if got, ok := ParseInt(text); ok {
			t.Errorf("%q: got %d", text, got)
		}
	}
}

// Unpacked files must not change between releases.
func TestQuoteIsPinned(t *testing.T) {
	for text, want := range map[string]string{
		"l50_50": "l50_50", "life's a beach!": "life's a beach!", "": `""`, "No": `"No"`, "123": `"123"`, "a ": `"a "`,
		"[proc,min]": `"[proc,min]"`, "a: b": `"a: b"`, "é€": `"é€"`, "a\n\x1B\u00A0\u0081": `"a\n\x1b\u00a0\u0081"`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func wantQuotedBack(t *testing.T, text string) {
	t.Helper()
	document := fmt.Sprintf("- %[1]s\n- {a: %[1]s, b: [%[1]s]}\n", Quote(text))
	var r Reader
	items := r.Items(parse(t, document), "the list")
	got := []string{r.Text(items[0], "block"), r.Text(items[1].Content[1], "flow"), r.Text(items[1].Content[3].Content[0], "item")}
	var typed []any
	if err := yaml.Unmarshal([]byte(document), &typed); err != nil || typed[0] != text || !slices.Equal(got, []string{text, text, text}) {
		t.Fatalf("%q came back as %q and %#v, %v", text, got, typed, err)
	}
}

func TestEveryCharacterCanBeQuoted(t *testing.T) {
	var all strings.Builder
	for r := range rune(0x11000) {
		if all.WriteRune(r); r < 0x100 {
			wantQuotedBack(t, "a"+string(r))
			wantQuotedBack(t, string(r)+"a")
			wantQuotedBack(t, "a "+string(r)+" b")
		}
	}
	wantQuotedBack(t, all.String())
}

func FuzzQuote(f *testing.F) {
	for _, text := range []string{"null", "a - b", "1e3", "\n<<<<<<< a", "2001-01-01", "~", "e.", "\u2028\uFEFF"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) { // YAML has no way to write other bytes
			wantQuotedBack(t, text)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("? [a]\n: &b {c: *b}\n--- !!x |\n d")
	f.Add("hash: 0x1F")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := read(text)
		for _, f := range fault.Split(err) {
			if f.Line < 1 || f.Hint == "" {
				t.Fatalf("no line or no hint: %v", f)
			}
		}
		if again, _ := read(fmt.Sprintf("name: %s\nhash: %d", Quote(s.name), s.hash)); again.name != s.name || again.hash != s.hash {
			t.Fatalf("%v came back as %v", s, again)
		}
	})
}
