package record

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

const types = `
types:
  model: [id16, ref: model]
  arg: [tagged, u8, {0: i32, 1: text}]
  point: {x: u8, y: u8}
`

func codecOf(typ string) *asset.Codec { return assettest.Codec(Family, types+"type: "+typ) }

func document(text string) []asset.Part { return assettest.Text(".yaml", text) }

const (
	component = `{_v: [u8, default: 255], named: [bit, default: false], shape: [u7, words: [box, line, picture]], if named = true: {name: text},
  if shape = box line: {color: rgb32}, else: {sprite: [i32, ref: sprite]}, if more: {scale: u8}}`
	table = `{columns: [list, until255, {_defaults: bit, column: u7, types: [list, u8, smart], if _defaults = 1: {rows: 
  [list, smart, [each, types, {36: text, 35 49: i64, 33: [i32, ref: obj], else: i32}]]}}]}`
	sized  = `{a: [list, [size, u8, 2], u16], b: u8}`
	sparse = `[sparse, u8, point]`
	glyphs = `{n: [chars, [u8, default: 0]], rows: [chars, [list, n, u8, default: []]]}`
	hook   = `{hook: [optional, {_n: u8, script: arg, args: [list, _n-1, arg, default: []]}]}`
	sound  = `{sound: [u16, ref: synth, none: 0], loops: u4, range: [u4, max: 9, why: it is too loud]}`
)

// The bytes that these documents give are a promise to every stored tree.
var forms = []struct{ typ, stored, text string }{
	{`{a: signed_smart, b: signed_smart, c: varint, d: text0}`, "00 bfbf ac02 004100", "a: -64\nb: -65\nc: 300\nd: A\n"},
	{`{a: bool, b: bool, c: [u16, hex: true], d: hsl}`, "01 02 00ff 0bbf", "a: true\nb: 2\nc: 0xff\nd: 3007\n"},
	{`{a: model, b: model}`, "0005 ffff", "a: 5-model5\nb: -1\n"},
	{`{a: [list, 3, [u16, ref: obj, offset: 512, none: 0]]}`, "0000 0203 0001", "a: [none, 3-obj3, -511]\n"},
	{sound, "0007 25", "sound: 7-synth7\nloops: 2\nrange: 5\n"},
	{`{a: i4, b: u12}`, "f123", "a: -1\nb: 291\n"},
	{`{p: params}`, "02 00 000009 00000001 00 000009 00000002", "p:\n  9-param9: 1\n  9-param9~2: 2 # unused: the game takes 9\n"},
	{component, "ff 01 00ff4400", "shape: line\ncolor: 0xff4400\n"},
	{component, "ff 82 4100 00000003 09", "named: true\nshape: picture\nname: A\nsprite: 3-sprite3\nscale: 9\n"},
	{`{_n: u8, a: [list, _n, u8], b: [list, _n-1, u8], c: [list, rest, u16]}`, "02 0102 03 0004", "a: [1, 2]\nb: [3]\nc: [4]\n"},
	{`{a: [list, 4, [optional, {x: u8}]]}`, "00 05 00 00", "a:\n  - none\n  - {x: 5}\n"},
	{hook, "00", ""},
	{hook, "01 00 00000007", "hook: {script: 7}\n"},
	{hook, "03 00 00000007 01 3100 00 ffffffff", "hook: {script: 7, args: [\"1\", -1]}\n"},
	{
		table, "01 01 00 82 02 24 21 01 4100 00000004 ff",
		"columns:\n  - {column: 1, types: [0]}\n  - column: 2\n    types: [36, 33]\n    rows:\n      - [A, 4-obj4]\n",
	},
	{`{type: char, v: [switch, type, {o: [u8, ref: obj], else: u16}]}`, "6f 01", "type: o\nv: 1-obj1\n"},
	{`{a: u8, b: u8, _set: u8, c: [masked, _set, u8], if _set != 0 or a != b: {d: u8}}`, "01 01 12 07 08 09", "a: 1\nb: 1\nc:\n  1: 7\n  4: 8\nd: 9\n"},
	{`{_flags: u8, if _flags & 1: {a: u8}, if _flags & 4: {b: u8}}`, "04 07", "b: 7\n"},
	{`{a: u8, if more than 1: {b: u16}, else: {c: u8}}`, "01 02", "a: 1\nc: 2\n"},
	{`{a: u8, if more than 1: {b: u16}, else: {c: u8}}`, "01 0002", "a: 1\nb: 2\n"},
	{`{a: u8, if a = 1: point, pad: zeros}`, "01 02 03 0000", "a: 1\nx: 2\ny: 3\npad: 2\n"},
	{sized, "02 0001 0002 09", "a: [1, 2]\nb: 9\n"},
	{sparse, "04 00010100 0507 0608", "1: {x: 5, y: 6}\n2: {x: 7, y: 8}\n3: none\n"},
	{glyphs, "01" + strings.Repeat("00", 48) + "02" + strings.Repeat("00", 206) + "07 0809", "n:\n  0x00: 1\n  \"1\": 2\nrows:\n  0x00: [7]\n  \"1\": [8, 9]\n"},
	{`[list, u8, {a: u8}]`, "01 02", "- {a: 2}\n"},
}

func label(kind string, id uint32) string { return fmt.Sprint(kind, id) }

func TestForms(t *testing.T) {
	for _, c := range forms {
		codec, stored := codecOf(c.typ), assettest.Hex(c.stored)
		value, err := codec.Decode(asset.One(stored))
		if err != nil {
			t.Errorf("%s: %v", c.typ, err)
			continue
		}
		for _, ref := range value.Refs() {
			ref.Label = label(ref.Kind, ref.ID)
		}
		if diff := cmp.Diff(c.text, string(value.Format()[0].Data)); diff != "" {
			t.Errorf("%s: %s", c.typ, diff)
		}
		for _, text := range []string{c.text, "---\n" + c.text} {
			if got, err := assettest.Pack(codec, document(text)); !bytes.Equal(got, stored) {
				t.Errorf("%q encodes to %x, %v; want %s", text, got, err, c.stored)
			}
		}
	}
}

func TestColorSpellings(t *testing.T) {
	codec := codecOf(`{a: hsl, b: {c: hsl, d: [list, u8, hsl]}, e: rgb}`)
	got, err := assettest.Pack(codec, document("a: rgb(255, 68, 0)\nb: {c: RGB(255,68,0), d: [rgb(0, 0, 255), -1, rgb(9, 9, 9)]}\ne: rgb(1, 2, 3)\n"))
	if want := assettest.Hex("0bbf 0bbf 03 abbf ffff 0004 010203"); !bytes.Equal(got, want) {
		t.Fatalf("got %x, %v", got, err)
	}
	if field := must.Get(codec.Decode(asset.One(got))).Fields()[0]; field != (asset.Field{Key: "a", Value: "3007", Note: "rgb(244, 63, 7)"}) {
		t.Error(field)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ typ, text, place, words string }{
		{`{a: model}`, "a: lava_whip", ".yaml:1", "with no id"},
		{`{a: model}`, "a: 65535-x", ".yaml:1", "up to 65534"},
		{`{a: hsl}`, "a: rgb(256, 0, 0)", ".yaml:1", "rgb(255, 68, 0)"},
		{`{a: rgb}`, "a: #ff00ff", ".yaml:1", "0xff00ff"},
		{component, "shape: lime\ncolor: 0", ".yaml:1", "box, line, picture"},
		{component, "shape: line\ncolor: 0\nsprite: 1", ".yaml:3", "unless shape = box line"},
		{component, "shape: line", ".yaml:1", "has no color"},
		{component, "shape: line\ncolor: 0\nColor: 1", ".yaml:3", "twice"},
		{`{_n: u8, a: [list, _n, u8], b: [list, _n, u8]}`, "a: [1]\nb: []", ".yaml:2", "give 1"},
		{`{_n: u4, m: u4, a: [list, _n, u8]}`, "m: 0\na: [" + strings.Repeat("1, ", 16) + "]", ".yaml:2", "0 to 15"},
		{`{a: [optional, {x: u8}]}`, "a: {x: 0}", ".yaml:1", "absent"},
		{table, "columns:\n- {column: 1, types: [0], rows: [[1, 2]]}", ".yaml:2", "one for each of types"},
		{table, "columns:\n- {column: 127, types: [], rows: []}", ".yaml:2", "255"},
		{`{a: [list, [size, u8, 2], u8]}`, "a: [1]", ".yaml:1", "a multiple of 2"},
		{sparse, "255: none", ".yaml:1", "0 to 254"},
		{sparse, "1: none\n0x1: none", ".yaml:2", "twice"},
		{glyphs, "n: {ab: 1}\nrows:", ".yaml:1", "one character"},
		{glyphs, "n: {A: 0, 65: 0}\nrows:", ".yaml:1", "A is given twice"},
		{glyphs, "n: {A: 1}\nrows: {}", ".yaml:2", "rows.A has 0 items"},
		{`[list, u8, zeros]`, "[4000000, 4000000]", ".yaml", "4 MiB"},
		{`{a: u8}`, strings.Repeat("#", 4<<20+1), ".yaml", "4 MiB"},
	} {
		_, err := assettest.Pack(codecOf(c.typ), document(c.text))
		assettest.WantFault(t, err, c.place, c.words)
	}
}

func TestTableFaults(t *testing.T) {
	for typ, words := range map[string]string{
		`{a: u4}`: "4 bits", `{a: u4, b: text, c: u4}`: "4 bits", `[list, u8, u4]`: "stands alone", `{a: [list, n, u8]}`: "no member is called n",
		`{a: u8, if a = lime: {b: u8}}`: "lime", `{a: u8, if a: {b: u8}}`: "condition", `{else: {a: u8}}`: "follow an if",
		`{a: u8, if a = 1: {a: u8}}`: "twice", `{_a: text}`: "hidden", `[text, ref: obj]`: "only for numbers", `[u8, default: 256]`: "255",
		`[chars, u8]`: "default", `[sparse, rest, {a: u8}]`: "one of", `[columns, [size, u8, 1], {a: u8}]`: "known before", `{if more than x: {a: u8}}`: "number of bytes",
		`[u8, mx: 1]`: "max", `[tagged, u8, {else: u8}]`: "one tag", `[tagged, u8, {0: [optional, u8]}]`: "choice", `[list, u8]`: "unknown type",
	} {
		_, err := asset.Load(map[string][]byte{"t.yaml": []byte("format: 2\nkind: record\nplaces: []\ntype: " + typ)}, Family)
		assettest.WantFault(t, err, "t.yaml:4", words)
	}
}

func TestRefsCanBeChanged(t *testing.T) {
	codec := codecOf(`{hand: [u16, ref: obj, offset: 512], frames: [columns, u8, {frame: u8, set: [u8, ref: anim, child: frame]}], p: params}`)
	value := must.Get(codec.Parse(document("hand: 1-a\nframes:\n  - {frame: 2, set: 3}\np:\n  4-b: 5\n")))
	got := map[string]asset.Ref{}
	for field, ref := range value.Refs() {
		got[field] = *ref
		ref.ID, ref.Child = ref.ID+16, ref.Child+32
	}
	want := map[string]asset.Ref{
		"hand":          {Kind: "obj", ID: 1, Label: "a", Line: 1},
		"frames[0].set": {Kind: "anim", ID: 3, Child: 2, HasChild: true, Line: 3},
		"p.4":           {Kind: "param", ID: 4, Label: "b", Line: 5},
		"p.20":          {Kind: asset.ParamValue, ID: 5, Child: 4, Line: 5}, // its key has been changed by then
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if data := must.Get(value.Encode())[0].Data; !bytes.Equal(data, assettest.Hex("0211 01 22 13 01 00 000014 00000015")) {
		t.Errorf("encodes to %x", data)
	}
	if field := value.Fields()[0]; field.Value != "17" {
		t.Errorf("a field has a label: %v", field)
	}
	for field, ref := range value.Refs() {
		if field == "hand" {
			ref.ID = 65024
		}
	}
	_, err := value.Encode()
	assettest.WantFault(t, err, ".yaml:1", "up to 65023")
}

func TestLimitsAreCodedFaults(t *testing.T) {
	value := must.Get(codecOf(`{sounds: [list, u8, ` + sound + `, min: 2]}`).Parse(document("sounds:\n  - {sound: -1, loops: 0, range: 10}\n")))
	var got []string
	for _, f := range value.(asset.Checker).Check() {
		got = append(got, fmt.Sprint(f.Code, " ", f.Field, "=", f.Value, " ", f))
	}
	want := []string{
		"bad-length sounds=1 .yaml:2: sounds has 1 items (the client takes at least 2)",
		"out-of-range sounds[0].range=10 .yaml:2: sounds[0].range is 10: it is too loud (the client takes at most 9)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestValuesThatTakeNoBytesAreBounded(t *testing.T) {
	for _, typ := range []string{`[list, rest, {if a = 1: {a: u8}}]`, `[list, 65535, [list, 65535, [list, rest, u8]]]`} {
		if _, err := codecOf(typ).Decode(asset.One([]byte{1})); err == nil || !strings.Contains(err.Error(), "262144 values") {
			t.Errorf("%s: %v", typ, err)
		}
	}
}

// FuzzRecord tries each input as bytes and as a document, under any type that loads.
func FuzzRecord(f *testing.F) {
	for _, c := range forms {
		f.Add(c.typ, assettest.Hex(c.stored))
		f.Add(c.typ, []byte(c.text))
	}
	f.Fuzz(func(t *testing.T, typ string, input []byte) {
		codecs, err := asset.Load(map[string][]byte{"t.yaml": []byte("format: 2\nkind: record\nplaces: []" + types + "type: " + typ)}, Family)
		if err != nil {
			return
		}
		_, _, _ = codecs.Named("t").Unpack(asset.One(input), label)
		if value, err := codecs.Named("t").Parse(document(string(input))); err == nil {
			value.Fields()
			value.Format()
			_ = value.(asset.Checker).Check()
		}
		for _, c := range forms {
			if c.typ == typ {
				assettest.CheckBytes(t, codecs.Named("t"), asset.One(input))
				assettest.CheckParts(t, codecs.Named("t"), document(string(input)))
			}
		}
	})
}
