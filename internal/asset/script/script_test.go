package script_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/asset"
	"cachetool/internal/asset/script"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
	"cachetool/internal/game"
)

func codecOf(g game.Game, build int) *asset.Codec {
	return game.Profile{Game: g, Build: build}.Codecs().Named("script")
}

var oldest, newest = codecOf(game.OSRS, 1), codecOf(game.OSRS, 240)

func part(text string) []asset.Part { return assettest.Text(".rs2asm", text) }

func label(kind string, _ uint32) string { return "a_" + kind }

// The bytes that these texts give are a promise to every stored tree.
var forms = []struct {
	codec        *asset.Codec
	stored, text string
}{
	{
		oldest, "6100 0021 00000001 0002 00000007 0003 223be980015c00 0458 01 1e61 00 0006 fffffffa 00000006 0002 0003 0001 0000", `.name                     "a"
.int_arg_count            1
.obj_arg_count            0
.obj_local_count          3
LABEL1:
   iload                  1
   set_varp               7-a_varp
   sconst                 "\";é€\x01\\"
   cc_settext             1
   7777
   jump                   LABEL1
`,
	},
	{
		newest, "00 003d 8000000000000000 0043 00000000 003c 00000000 0000 ffffffff 0015 00 00000005 0000 0000 0001 0000 0000 0000" +
			"01 0002 00000005 00000001 ffffffff 00000000 0013", `.int_arg_count            0
.obj_arg_count            0
.long_arg_count           0
   lconst                 -9223372036854775808
   lstore                 0
   switch
      5: LABEL2
      -1: LABEL1
LABEL1:
   iconst                 -1
LABEL2:
   return
`,
	},
	{
		codecOf(game.RS2, 435), "0000 00001037 0000 00000001 0000 000c0003 0898 00 00000004 0000 0000 0000 0000", `.int_arg_count            0
.obj_arg_count            0
   iconst                 4151-a_obj
   iconst                 1
   iconst                 12-a_interface:3
   if_setobject
`,
	},
	{
		codecOf(game.RS2, 742), "00 025e 00000009 0002 00 00000002 0000 0000 0000 0000 0000 0000 00 0001", `.int_arg_count            0
.obj_arg_count            0
.long_arg_count           0
   iconst                 9
   return
`,
	},
}

func TestForms(t *testing.T) {
	for _, c := range forms {
		stored := assettest.Hex(c.stored)
		_, parts, err := c.codec.Unpack(asset.One(stored), label)
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		if diff := cmp.Diff(c.text, string(parts[0].Data)); diff != "" {
			t.Error(diff)
		}
		utf16 := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(c.text))
		for _, saved := range []string{
			utf16, "\ufeff" + strings.ReplaceAll(c.text, "\n", " ; why\r\n"), strings.ReplaceAll(c.text, "\n", "\r"), strings.ReplaceAll(c.text, "  ", "\t"),
		} {
			if got, err := assettest.Pack(c.codec, part(saved)); !bytes.Equal(got, stored) {
				t.Errorf("%q encodes to %x, %v", saved, got, err)
			}
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	want := must.Get(assettest.Pack(newest, part(".obj_arg_count 1\noload 0\niconst -1\niconst 786435\ndivide\nget_array_int 0\nreturn")))
	got, err := assettest.Pack(newest, part(".id 9\n.string_stack_count 1\nsload 0\nICONST 0xffffffff\n0 12:3\ndiv\nget_array_int\n21 0"))
	if !bytes.Equal(got, want) {
		t.Errorf("got %x, %v", got, err)
	}
}

func TestFaults(t *testing.T) {
	for line, words := range map[string]string{
		"cc_setext": "did you mean cc_settext", "65536": "no command", "iconst": "takes a number", "iconst 4294967296": "4294967295", "iconst 1 2": `"1 2"`,
		"iconst 4 // hi": "comment with ;", "# hi": "comment with ;",
		"iconst 1-": "takes a number", "iconst 1:65536": "takes a number", "return 256": "0 to 255", "iload -1": "0 to 65534", "iload 1-x": "no asset",
		"invoke bank": "with no id", "jump 3": "takes a label", "jump nowhere": "no label nowhere", "top:": "twice", "end: return": "alone",
		"3: top": "follows no switch", "3: 4": "neither", "switch 0": "no operand", "sconst hi": "quotes", `sconst "a" b`: "quotes", `sconst "a`: "quotes",
		`sconst "\n"`: "escape", `sconst "\x00"`: "escape", `sconst "☃"`: "Windows-1252", "sconst \"\xe9\"": "UTF-8",
		".args 1": "unknown directive", ".int_arg_count 65536": "65535", "<<<<<<< ours\n=======\n>>>>>>> theirs": "conflict",
	} {
		_, err := assettest.Pack(newest, part("top:\n"+line+"\n"))
		assettest.WantFault(t, err, ".rs2asm:2", words)
	}
	for text, words := range map[string]string{"switch": "no command", ".long_arg_count 1": "no room"} {
		_, err := assettest.Pack(oldest, part(text))
		assettest.WantFault(t, err, ".rs2asm:1", words)
	}
	for _, c := range [][3]string{
		{strings.Repeat("switch\n", 256), ".rs2asm:256", "255 switches"},
		{"a:\nswitch\n" + strings.Repeat("1: a\n", 8192), ".rs2asm:2", "64 KiB"},
		{`sconst "` + strings.Repeat("a", 2<<20) + `"`, ".rs2asm", "2 MiB"},
		{strings.Repeat(";", 32<<20+1), ".rs2asm", "32 MiB"},
	} {
		_, err := assettest.Pack(newest, part(c[0]))
		assettest.WantFault(t, err, c[1], c[2])
	}
}

func TestBadBytes(t *testing.T) {
	for stored, words := range map[string]string{
		"00": "cut short", "00 7fffffff 0000000000000000": "no room", "00 0006 00000001 00000001 0000000000000000": "leads out",
		"00 001500 001500 00000001 0000000000000000": "3 bytes follow",
	} {
		if _, err := oldest.Decode(asset.One(assettest.Hex(stored))); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: %v", stored, err)
		}
	}
}

func TestTableFaults(t *testing.T) {
	for line, words := range map[string]string{"x y": "not a command", "2 b (obj": "not a command", "2 a": "two commands", "1 b int": "already a"} {
		table := "format: 2\nkind: script\nplaces: []\ncommands: |\n  1 a\n  " + line
		_, err := asset.Load(map[string][]byte{"t.yaml": []byte(table)}, script.Family)
		assettest.WantFault(t, err, "t.yaml:6", words)
	}
}

func TestRefs(t *testing.T) {
	for code, want := range map[string]string{
		"get_varbit 3|invoke 4-bank":                                                      "varbit/3:1 script/4:2",
		"iconst 5|iconst 6|iload 0|iconst 1|add|enum":                                     "enum/6?:2",
		"iconst -1|cc_setgraphic|iconst 7|iconst 786435|if_setgraphic":                    "sprite/7?:3 interface/12.3?:4",
		"iconst 7|join:|cc_setgraphic|jump join":                                          "",
		"iconst 7|invoke 1|cc_setgraphic":                                                 "script/1:2",
		`iconst 9|iconst 1|sconst "a"|iconst 2|iconst 1|sconst "isY"|cc_setonvartransmit`: "script/9?:1",
		`iconst 9|sconst ""|oload 0|cc_setonclick`:                                        "",
	} {
		var got []string
		for _, ref := range must.Get(newest.Parse(part(strings.ReplaceAll(code, "|", "\n")))).Refs() {
			text := fmt.Sprint(ref.Kind, "/", ref.ID)
			if ref.HasChild {
				text += fmt.Sprint(".", ref.Child)
			}
			if ref.Unsure {
				text += "?"
			}
			got = append(got, fmt.Sprint(text, ":", ref.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", code, got, want)
		}
	}
}

func TestRenumbering(t *testing.T) {
	value := must.Get(oldest.Parse(part("invoke 4-old\niconst 12:3\nif_gethide")))
	for _, ref := range value.Refs() {
		ref.ID++
	}
	want := []asset.Field{
		{Key: "int_arg_count", Value: "0"}, {Key: "obj_arg_count", Value: "0"},
		{Key: "code[0]", Value: "invoke 5"}, {Key: "code[1]", Value: `"iconst 13:3"`}, {Key: "code[2]", Value: "if_gethide"},
	}
	if diff := cmp.Diff(want, value.Fields()); diff != "" {
		t.Error(diff)
	}
}

func TestOpcodesThatTheClientLacks(t *testing.T) {
	for keys, want := range map[string]int{"": 0, "unnamed: [9000]": 1, "unnamed: []": 2} {
		codec := assettest.Codec(script.Family, keys+"\ncommands: 21 return () ends")
		faults := must.Get(codec.Parse(part("9000\n9001\n9001\n21"))).(asset.Checker).Check()
		if len(faults) != want || want == 1 && (faults[0].Code != "script-opcode" || faults[0].Line != 2) {
			t.Errorf("%q: got %v", keys, faults)
		}
	}
}

func TestCheck(t *testing.T) {
	for text, want := range map[string]string{
		"iload 4\nreturn": "", "top:\njump top": "", "": "script-no-return", "iconst 1": "script-no-return", "jump end\nreturn\nend:": "script-no-return",
		".int_local_count 4\niload 4\nreturn": "script-too-few-locals",
	} {
		got := ""
		for _, f := range must.Get(oldest.Parse(part(text))).(asset.Checker).Check() {
			got += f.Code
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestCommentsSurvive(t *testing.T) {
	const (
		old   = "; opens the bank\r\ninvoke 4 ; slow\r\njump done ; always\r\nsconst \"a;b\" ; gone\r\ndone: ; last\r\nreturn\r\n"
		fresh = "   invoke 4-bank\n   jump LABEL1\nLABEL1:\n   return\n"
		want  = "   ; opens the bank\n   invoke 4-bank ; slow\n   jump LABEL1 ; always\n; gone\nLABEL1: ; last\n   return\n"
	)
	for _, from := range []string{old, want} {
		if diff := cmp.Diff(want, string(oldest.KeepComments(".rs2asm", []byte(from), []byte(fresh)))); diff != "" {
			t.Error(diff)
		}
	}
}

func checkInput(t *testing.T, input []byte) {
	for _, codec := range []*asset.Codec{oldest, newest} {
		assettest.CheckParts(t, codec, part(string(input)))
		assettest.CheckBytes(t, codec, asset.One(input))
		if data, err := assettest.Pack(codec, part(string(input))); err == nil {
			if _, _, err := codec.Unpack(asset.One(data), label); err != nil {
				t.Fatalf("%q packs to %x: %v", input, data, err)
			}
		}
	}
}

func TestEveryCutAndSlip(t *testing.T) {
	for _, c := range forms[:3] {
		for _, input := range [][]byte{[]byte(strings.ReplaceAll(c.text, "  ", " ")), assettest.Hex(c.stored)} {
			for i := range input {
				checkInput(t, input[:i])
				slipped := bytes.Clone(input)
				slipped[i] = "\x00\xff\"\\:-\n"[i%7]
				checkInput(t, slipped)
			}
		}
	}
}

func FuzzScript(f *testing.F) {
	for _, c := range forms {
		f.Add([]byte(c.text))
		f.Add(assettest.Hex(c.stored))
	}
	f.Fuzz(checkInput)
}

func BenchmarkLoadTable(b *testing.B) {
	table := map[string][]byte{"script.yaml": game.Profile{Game: game.OSRS}.Tables()["script.yaml"]}
	for b.Loop() {
		must.Get(game.Load(table))
	}
}
