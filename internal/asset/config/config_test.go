package config

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"

	"github.com/google/go-cmp/cmp"
)

var configFiles = map[string]uint32{
	"underlay": 1, "idk": 3, "overlay": 4, "inv": 5, "loc": 6, "enum": 8, "npc": 9, "obj": 10,
	"param": 11, "seq": 12, "spotanim": 13, "varbit": 14, "varp": 16, "struct": 34,
}

var format1 = sync.OnceValue(func() *asset.Codecs {
	tables := map[string][]byte{}
	for kind := range configFiles {
		tables[kind+".yaml"] = must.Get(os.ReadFile("../../game/format1/" + kind + ".yaml"))
	}
	return must.Get(asset.Load(tables, Family))
})

func configOf(kind string) *asset.Codec { return format1().Named(kind) }

func yamlPart(document string) []asset.Part { return assettest.Text(".yaml", document) }

// The bytes that these documents give are a promise to every stored tree.
var configForms = []struct{ kind, stored, document string }{
	{"obj", "00", ""},
	{"obj", "02 4d6f7000 0c 0001d4c1 10 07 fffe 00", "name: Mop\ncost: 120001\nmembers: true\noffset_x_2d: -2\n"},
	{"obj", "0c 00000001 0b 0c ffffffff 0c 00000003 00", "cost: 1\nstackable: true\ncost~2: -1\ncost~3: 3\n"},
	{"obj", "02 6e6f00 03 31323300 1e 00 1f 80e91b00 00", "name: \"no\"\ndescription: \"123\"\nop1: \"\"\nop2: \"€é\\x1b\"\n"},
	{"obj", "17 0102 03 28 01 0004 0005 29 00 00", "male_model: {model: 258, offset: 3}\nrecolors:\n  - {from: 4, to: 5}\nretextures: []\n"},
	{"obj", "2b 02 01 4100 05 4200 00 2c 00011170 00", "inventory_subops: {op: 2, subops: {1: A, 5: B}}\nwide_model: 70000\n"},
	{
		"struct", "f9 04 00 000009 fffffffb 01 010000 3700 02 000003 8000000000000000 01 000009 4100 00",
		"params:\n  9: -5\n  65536: \"7\"\n  3: {long: -9223372036854775808}\n  9~2: A\n",
	},
	{"enum", "01 69 02 ab 05 0002 ffffffff 4100 00000000 4200 00", "key_type: i\nvalue_type: \"«\"\ntexts:\n  -1: A\n  0: B\n"},
	{"npc", "6a ffff 0007 01 ffff fffe 00", "multi: {varbit: -1, varp: 7, npcs: [-1, 65534]}\n"},
	{"npc", "66 0003 00", "head_icon: 3\n"},
	{
		"npc", "66 85 7fff 00 01b8 7f 80007fff 8080 00",
		"head_icons:\n  0: {sprite: -1, frame: -1}\n  2: {sprite: 440, frame: 126}\n  7: {sprite: 32767, frame: 127}\n",
	},
	{"loc", "4e 0100 05 3e 00", "sound_v1: {sound: 256, range: 5}\nmirror: true\n"},
	{"loc", "4e 0100 05 00 3e 00", "sound: {sound: 256, range: 5, full_range: 0}\nmirror: true\n"},
	// The old shape fits too, with a name that starts with a control character.
	{"loc", "4e 0100 05 02 1e 4100 00", "sound: {sound: 256, range: 5, full_range: 2}\nop1: A\n"},
	{"seq", "01 0002 0001 0002 0003 0004 0005 0006 00", "frames:\n  - {delay: 1, frame: 3, set: 5}\n  - {delay: 2, frame: 4, set: 6}\n"},
	{"seq", "0e 0c800000 10 0000 003c 00", "keyframe_set_v1: 209715200\nkeyframe_range_v1: {start: 0, end: 60}\n"},
	{"seq", "0d 0c800000 0f 0000 003c 10 ff 00", "keyframe_set: 209715200\nkeyframe_range: {start: 0, end: 60}\nheight_offset: -1\n"},
	{"loc", "4e 0100 05 00 00", "sound: {sound: 256, range: 5, full_range: 0}\n"},
	{"overlay", "01 00ff0a 00", "color: 0x00ff0a\n"},
}

func TestConfigForms(t *testing.T) {
	for _, c := range configForms {
		decoded, ok := assettest.Unpack(configOf(c.kind), assettest.Hex(c.stored))
		if !ok || string(decoded[0].Data) != c.document {
			t.Errorf("%s %s decodes to %q, want %q", c.kind, c.stored, decoded, c.document)
		}
		// The comment takes the document past the plain parser, to the library.
		for _, document := range []string{c.document, "# edited\n" + c.document} {
			if got, err := assettest.Pack(configOf(c.kind), yamlPart(document)); !bytes.Equal(got, assettest.Hex(c.stored)) {
				t.Errorf("%q encodes to %x, %v; want %s", document, got, err, c.stored)
			}
		}
	}
}

func TestConfigSpellings(t *testing.T) {
	want := assettest.Hex("02 6e6f00 0c 0000000a 28 01 0001 0002 00")
	for _, document := range []string{
		"name: no\ncost: 10\nrecolors:\n  - {from: 1, to: 2}\n",
		"\ufeffname: 'no' # why\r\ncost: 010\r\n\r\nrecolors:\r\n- to: 2\r\n  from: 1\r\n",
		"---\n{Name: \"no\", cost: 0xA, members: false, recolors: [{from: 1, to: 2}]}",
	} {
		if got, err := assettest.Pack(configOf("obj"), yamlPart(document)); !bytes.Equal(got, want) {
			t.Errorf("%q encodes to %x, %v", document, got, err)
		}
	}
	for _, empty := range []string{"\n", "{}", "# nothing", "\ufeff"} {
		if got, err := assettest.Pack(configOf("obj"), yamlPart(empty)); !bytes.Equal(got, []byte{0}) {
			t.Errorf("%q encodes to %x, %v", empty, got, err)
		}
	}
}

func TestConfigFaults(t *testing.T) {
	for _, c := range []struct{ kind, document, place, words string }{
		{"obj", "name: A\ncost: 2147483648\n", ".yaml:2", "to 2147483647"},
		{"obj", "model: -1\n", ".yaml:1", "from 0 to 65535"},
		{"obj", "cost: 1.5\n", ".yaml:1", "whole number"},
		{"obj", "cost:\n", ".yaml:1", "empty"},
		{"obj", "name: A\ncots: 5\n", ".yaml:2", "did you mean cost?"},
		{"obj", "cost: 1\nname: A\ncost: 2\n", ".yaml:3", "given twice"},
		{"obj", "cost: 1\nname: Łuk\n", ".yaml:2", "U+0141"},
		{"obj", "name: \"a\\0b\"\n", ".yaml:1", "U+0000"},
		{"obj", "name: [a]\n", ".yaml:1", "a list"},
		{"obj", "members: maybe\n", ".yaml:1", "true"},
		{"obj", "male_model: 5\n", ".yaml:1", "{model: ..., offset: ...}"},
		{"obj", "recolors:\n  - {from: 1, to: 2}\n  - {from: 1}\n", ".yaml:3", "has no to"},
		{"obj", "male_model: {model: 1, ofset: 2}\n", ".yaml:1", "did you mean offset?"},
		{"obj", "inventory_subops: {op: 1, subops: {0: A}}\n", ".yaml:1", "count from 1"},
		{"obj", "params:\n  1: 5O\n", ".yaml:2", "whole number"},
		{"obj", "params:\n  1: 2\n  0x1: 3\n", ".yaml:3", "given twice"},
		{"obj", "params:\n  16777216: 2\n", ".yaml:2", "to 16777215"},
		{"obj", "params: [1, 2]\n", ".yaml:1", "a list"},
		{"obj", "name: A\n<<<<<<< ours\ncost: 1\n=======\ncost: 2\n>>>>>>> theirs\n", ".yaml:2", "conflict"},
		{"obj", "recolors: &a [1, 1]\nretextures: [*a, *a]\n", ".yaml:2", "aliases"},
		{"obj", "- cost\n", ".yaml:1", "a list"},
		{"npc", "models: [" + strings.Repeat("1, ", 255) + "1]\n", ".yaml:1", "256 items"},
		{"npc", "multi: {varbit: 1, varp: 1, npcs: []}\n", ".yaml:1", "1 to 256"},
		{"npc", "head_icons: {8: {sprite: 1, frame: 1}}\n", ".yaml:1", `"8"`},
		{"enum", "key_type: int\n", ".yaml:1", "one character"},
		{"enum", "key_type: Ł\n", ".yaml:1", "U+0141"},
	} {
		_, err := assettest.Pack(configOf(c.kind), yamlPart(c.document))
		assettest.WantFault(t, err, c.place, c.words)
	}
}

func TestConfigsThatStayBytes(t *testing.T) {
	for why, stored := range map[string]string{
		"empty": "", "no end": "0b", "bytes after the end": "0b 00 00", "unknown opcode": "fe 00", "cut short": "0c 0000 00",
		"too large":                   strings.Repeat("0b", 4<<20) + "00",
		"a byte that is no character": "02 81 00 00", "unknown param tag": "f9 01 03 000001 00000000 00",
	} {
		if decoded, ok := assettest.Unpack(configOf("obj"), assettest.Hex(stored)); ok {
			t.Errorf("%s: decodes to %.99q", why, decoded)
		}
	}
}

func TestSearchIsBounded(t *testing.T) {
	// Each opcode 78 can be read in two ways that both land on another.
	if _, ok := assettest.Unpack(configOf("loc"), bytes.Repeat([]byte{78}, 100_000)); ok {
		t.Error("a config with no end decodes")
	}
}

func TestDescribeConfig(t *testing.T) {
	document := "name: Old\nname~2: \"A: b\"\nmale_model: {model: 1, offset: 2}\nrecolors:\n  - {from: 3, to: 4}\nparams:\n  7: 8\n"
	data := must.Get(assettest.Pack(configOf("obj"), yamlPart(document)))
	got := must.Get(configOf("obj").Decode(asset.One(data)))
	want := []asset.Field{
		{Key: "name", Value: "Old"}, {Key: "name~2", Value: `"A: b"`}, {Key: "male_model.model", Value: "1"}, {Key: "male_model.offset", Value: "2"},
		{Key: "recolors[0]", Value: "{from: 3, to: 4}"}, {Key: "params.7", Value: "8"},
	}
	if diff := cmp.Diff(want, got.Fields()); got.Name() != "A: b" || diff != "" {
		t.Error(got.Name(), diff)
	}
}

var format2 = assettest.Codec(Family, `
other_builds: {wide_model: osrs 237-, wear_slot: osrs 209-}
opcodes:
  1: {color: rgb}
  2: {name: text}
  3: {description: text}
  11: {stackable: flag}
  12: {cost: i32}
  13: {subop: [u8, repeats: true]}
  249: {params: params}
`)

func TestFormat2Forms(t *testing.T) {
	for stored, document := range map[string]string{
		"0b 00 0000":                             "stackable: true\nzero_padding: 2\n",
		"0c 00000001 0d 01 0c 00000002 0d 02 00": "cost: 1 # unused: the game takes cost~2\nsubop: 1\ncost~2: 2\nsubop~2: 2\n",
		"02 41202333 00 01 001234 f9 02 01 000001 7472756500 01 000002 963500 00": "name: \"A #3\"\ncolor: 0x001234\nparams:\n  1: \"true\"\n  2: \"–5\"\n",
		"02 4100 02 4200 00": "name: A # unused: the game takes name~2\nname~2: B\n",
	} {
		parts, _ := assettest.Unpack(format2, assettest.Hex(stored))
		if parts == nil || string(parts[0].Data) != document {
			t.Fatalf("%s decodes to %q", stored, parts)
		}
		if faults := must.Get(format2.Parse(parts)).(asset.Checker).Check(); faults != nil {
			t.Errorf("what unpack writes has faults: %v", faults)
		}
		if kept := format2.KeepComments(".yaml", parts[0].Data, parts[0].Data); string(kept) != document {
			t.Errorf("a second unpack gives %q", kept)
		}
	}
}

func TestOwnCommentsOutlastOurs(t *testing.T) {
	const fresh = "cost: 1 # unused: the game takes cost~2\ncost~2: 2\n"
	const want = "cost: 1 # unused: the game takes cost~2 # mine\ncost~2: 2\n"
	for _, old := range []string{"cost: 1 # mine\n", want} {
		if got := format2.KeepComments(".yaml", []byte(old), []byte(fresh)); string(got) != want {
			t.Errorf("got %q", got)
		}
	}
}

func TestALabelOnAWordIsAFault(t *testing.T) {
	codec := assettest.Codec(Family, "opcodes:\n  1: {sound: [u16, ref: synth, none: 0]}\n")
	for document, want := range map[string]int{"sound: 0-chime": 1, "sound: 0": 0, "sound: 1-chime": 0} {
		faults := must.Get(codec.Parse(yamlPart(document))).(asset.Checker).Check()
		if len(faults) != want || want > 0 && (faults[0].Code != "wrong-label" || !strings.HasSuffix(faults[0].Problem, "means none")) {
			t.Errorf("%q: got %v, want %d", document, faults, want)
		}
	}
}

func TestMisreads(t *testing.T) {
	for document, want := range map[string]string{
		"name: Clue scroll #3": "text-cut-by-comment", "name: #1 fan\r\n": "text-cut-by-comment", "params:\n  1: Page\t#2": "text-cut-by-comment",
		"name: “Whip”": "text-characters", "name: Lamp\u00a0oil": "text-characters", `name: "Bob’s"`: "",
		"color: 003300": "color-without-0x", "color: 336699": "color-without-0x",
		"params: {1: true}": "number-stored-as-text", "params: {1: –5}": "number-stored-as-text", "params: {1: No}": "number-stored-as-text",
		"name: Whip # why": "", "name: C#3": "", "name: 'A #3' #why": "", "cost: 5 #why": "", "color: 16711935": "", "color: 0": "",
		"params: {1: 'true', 2: – a dash}": "",
	} {
		var got string
		for _, f := range must.Get(format2.Parse(yamlPart(document))).(asset.Checker).Check() {
			if got += f.Code; f.Line == 0 || f.Hint == "" || f.Path != ".yaml" {
				t.Errorf("%q: %v", document, f)
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", document, got, want)
		}
	}
	paint := assettest.Codec(Family, "opcodes: {1: {paint: hsl}}")
	for document, want := range map[string]int{"paint: 0x0000ff": 1, "paint: 0x00ff": 0, "paint: 255": 0} {
		if got := must.Get(paint.Parse(yamlPart(document))).(asset.Checker).Check(); len(got) != want {
			t.Errorf("%q: got %v", document, got)
		}
	}
	value := must.Get(configOf("obj").Parse(yamlPart("name: A #3")))
	if data := must.Get(value.Encode())[0].Data; string(data) != "\x02A\x00\x00" || len(value.(asset.Checker).Check()) != 1 {
		t.Errorf("format 1 gives %q", data)
	}
}

func TestUnknownKeys(t *testing.T) {
	for document, words := range map[string]string{"examine: A": "did you mean description?", "wide_model: 1": "osrs 237-", "wearpos: 1": "does not read wearpos (here called wear_slot)", "Price: 1": "did you mean cost?"} {
		_, err := assettest.Pack(format2, yamlPart(document))
		assettest.WantFault(t, err, ".yaml:1", words)
	}
}

func TestDecodeSaysWhy(t *testing.T) {
	for stored, want := range map[string]string{
		"0b fe 00":                           "at offset 1: opcode 254 is not in the table",
		"0b 0c 0000":                         "at offset 1: opcode 12 (cost): the data is cut short",
		"0b":                                 "at offset 1: the opcode 0 that ends a config is missing",
		"0b 00 00 01":                        "at offset 2: 2 bytes follow the end",
		"02 1e41 00 00":                      "at offset 0: opcode 2 (name): its text has control characters",
		strings.Repeat("0b", 4<<20-1) + "00": "at offset 2049: there are more than 2048 opcodes",
	} {
		if _, err := format2.Decode(asset.One(assettest.Hex(stored))); err == nil || err.Error() != want {
			t.Errorf("%.20s: got %v, want %s", stored, err, want)
		}
	}
}

func TestFormat1TablesLackLaterTypes(t *testing.T) {
	for _, typ := range []string{"hsl", "u4", "[u16, ref: obj]", "[list, 3, u8]", "[list, u8, u8, max: 1]", "[optional, u8]", "{_a: u8}"} {
		if _, err := asset.Load(map[string][]byte{"t.yaml": []byte("format: 1\nkind: config\nplaces: []\nopcodes: {1: {a: " + typ + "}}")}, Family); err == nil {
			t.Errorf("%s loads", typ)
		}
	}
}

func FuzzConfigBytes(f *testing.F) {
	for _, c := range configForms {
		f.Add(configFiles[c.kind], assettest.Hex(c.stored))
	}
	f.Fuzz(func(t *testing.T, file uint32, data []byte) {
		codec := format1().Decoder(asset.Place{Volume: 2, File: file})
		if codec == nil {
			return
		}
		value, err := codec.Decode(asset.One(data))
		if err != nil {
			return
		}
		decoded, ok := assettest.Unpack(codec, data)
		if !ok {
			// All that may be read but not written: unassigned characters, a zero char, and smarts wider than they need be.
			if fields := fmt.Sprint(value.Fields()); !strings.Contains(fields, "\ufffd") &&
				!strings.Contains(fields, `\x00`) && !strings.Contains(fields, "head_icons") {
				t.Fatalf("%s is read, but does not encode back", fields)
			}
			return
		}
		again, err := assettest.Pack(codec, yamlPart("# edited\n"+string(decoded[0].Data)))
		if !bytes.Equal(again, data) {
			t.Fatalf("%q encodes to %x, %v", decoded, again, err)
		}
	})
}

func FuzzConfigText(f *testing.F) {
	for _, c := range configForms {
		f.Add(configFiles[c.kind], c.document)
	}
	f.Fuzz(func(t *testing.T, file uint32, document string) {
		if codec := format1().Decoder(asset.Place{Volume: 2, File: file}); codec != nil {
			assettest.CheckParts(t, codec, yamlPart(document))
		}
	})
}

// Clients search a hash table or a list from the start, overwrite a slot of an array, and make an enum's entries afresh.
func TestWhichRepeatIsUsed(t *testing.T) {
	codec := assettest.Codec(Family, "opcodes: {6: {values: [map, u8, i32, u8]}, 8: {array: [map, u8, u16, u8]}, 249: {params: params}}")
	for stored, want := range map[string]string{
		"06 02 00000001 05 00000001 06 00":                     "values:\n  1: 5\n  1~2: 6 # unused: the game takes 1\n",
		"08 02 0001 05 0001 06 00":                             "array:\n  1: 5 # unused: the game takes 1~2\n  1~2: 6\n",
		"06 01 00000001 05 06 01 00000002 06 00":               "values: # unused: the game takes values~2\n  1: 5\nvalues~2:\n  2: 6\n",
		"f9 01 00 000001 00000005 f9 01 00 000002 00000006 00": "params:\n  1: 5\nparams~2:\n  2: 6\n",
	} {
		if parts, _ := assettest.Unpack(codec, assettest.Hex(stored)); parts == nil || string(parts[0].Data) != want {
			t.Errorf("%s decodes to %q", stored, parts)
		}
	}
}
