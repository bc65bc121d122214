package asset

import (
	"bytes"
	"strings"
	"testing"
)

func kindOf(codec Codec) string {
	if codec == nil {
		return ""
	}
	return codec.Kind()
}

func TestBuiltinPlaces(t *testing.T) {
	for kind := range configFiles {
		if got := kindOf(configOf(kind)); got != kind {
			t.Errorf("the file of %s has codec %q", kind, got)
		}
	}
	for _, c := range []struct {
		place            Place
		ext              string
		decoder, encoder string
	}{
		{Place{Volume: 2, File: 10, Child: 4151, Children: 9}, ".yaml", "obj", "obj"},
		{Place{Volume: 2, File: 10}, ".png", "obj", ""},
		{Place{Volume: 2, File: 99}, ".yaml", "", ""},
		{Place{Volume: 8, File: 7, Children: 1}, ".png", "sprite", "sprite"},
		{Place{Volume: 8, File: 7, Children: 1}, ".yaml", "sprite", "sprite"},
		{Place{Volume: 10, Children: 1}, ".png", "", ""},
		{Place{Volume: 5, Children: 1, Name: "l50_50"}, ".txt", "locations", "locations"},
		{Place{Volume: 5, Children: 1, Name: "m50_50"}, ".txt", "", "locations"},
		{Place{Volume: 5, Children: 2, Name: "l50_50"}, ".txt", "", "locations"},
		{Place{Volume: 5, File: 12850, Child: 1, Children: 5}, ".txt", "locations", "locations"},
		{Place{Volume: 5, File: 12850, Child: 2, Children: 5}, ".txt", "", ""},
	} {
		decoder, encoder := kindOf(Builtin().Decoder(c.place)), kindOf(Builtin().Encoder(c.place, c.ext))
		if decoder != c.decoder || encoder != c.encoder {
			t.Errorf("%+v %s: decoder %q, encoder %q", c.place, c.ext, decoder, encoder)
		}
	}
	var none *Codecs
	if none.Decoder(Place{Volume: 8}) != nil || none.Encoder(Place{Volume: 8}, ".png") != nil {
		t.Error("nil has codecs")
	}
}

const tableHead = "format: 1\nkind: config\nplaces: [{volume: 19}]\nopcodes:\n"

func TestOwnTable(t *testing.T) {
	codecs, err := Load(map[string][]byte{"item.yaml": []byte(tableHead + "  7: {drops: [list, smart, [list, until0, u32]]}\n  8: {tint: u24}\n")})
	if err != nil {
		t.Fatal(err)
	}
	codec := codecs.Decoder(Place{Volume: 19, File: 3})
	decoded, ok := codec.Decode(unhex("07 02 ffffffff 00 00 08 010000 00"))
	if want := "drops:\n  - [4294967295]\n  - []\ntint: 65536\n"; !ok || codec.Kind() != "item" || string(decoded.Parts[0].Data) != want {
		t.Errorf("%s decodes to %q", codec.Kind(), decoded.Parts)
	}
}

func TestTableFaults(t *testing.T) {
	for _, c := range []struct{ table, place, words string }{
		{"", "t.yaml", "format is missing"},
		{"format: 2\nnovelty: 1\n", "t.yaml:1", "upgrade"},
		{"format: 1\nkind: model\nplaces: []\n", "t.yaml:2", "config, sprite, locations"},
		{"format: 1\nkind: sprite\nplaces: []\nlabel: name\n", "t.yaml:4", "only a config"},
		{"format: 1\nkind: sprite\nplaces: [{file: 1}]\n", "t.yaml:3", "volume is missing"},
		{"format: 1\nkind: sprite\nplaces: [{volume: 255}]\n", "t.yaml:3", "0 to 254"},
		{"format: 1\nkind: sprite\nplaces: [{volume: 9, name: \"[\"}]\n", "t.yaml:3", "pattern"},
		{"format: 1\nkind: sprite\nplaces:\n  - {volume: 2, child: 5}\n", "t.yaml:4", "obj.yaml applies"},
		{tableHead + "  0: {a: u8}\n", "t.yaml:5", "1 to 255"},
		{tableHead + "  1: {a: u8}\n  1: {b: u8}\n", "t.yaml:6", "given twice"},
		{tableHead + "  1: {a: u8}\n  2: {a: u8}\n", "t.yaml:6", "given twice"},
		{tableHead + "  1: {a~2: u8}\n", "t.yaml:5", "lower-case"},
		{tableHead + "  1: {a: short}\n", "t.yaml:5", "u16"},
		{tableHead + "  1: {a: {}}\n", "t.yaml:5", "one member"},
		{tableHead + "  1: {a: [list, u8, flag]}\n", "t.yaml:5", "whole opcode"},
		{tableHead + "  1: {a: [list, text, u8]}\n", "t.yaml:5", "the count"},
		{tableHead + "  1: {a: [columns, u8, u8]}\n", "t.yaml:5", "record"},
		{tableHead + "  1: {a: [list, u8]}\n", "t.yaml:5", "[list, COUNT, TYPE]"},
		{tableHead + "  1: {a: {b: u8}}\nlabel: a\n", "t.yaml:6", "type text"},
	} {
		_, err := Load(map[string][]byte{"t.yaml": []byte(c.table), "obj.yaml": BuiltinTables()["obj.yaml"]})
		wantFault(t, err, c.place, c.words)
	}
}

func TestParts(t *testing.T) {
	_, err := sprites.Encode(yamlPart("width: 1\n"))
	wantFault(t, err, ".yaml", ".png file of this asset is missing")
	_, err = configOf("obj").Encode(append(yamlPart(""), Part{Ext: ".txt"}))
	wantFault(t, err, ".txt", "one too many")
}

func TestNaturalExtension(t *testing.T) {
	for data, want := range map[string]string{
		"\xff\xd8\xff\xe0": ".jpg", "\x89PNG\r\n\x1a\n": ".png", "GIF89a": ".gif", "GIF87a": ".gif",
		"OggS\x00": ".ogg", "MThd\x00\x00\x00\x06": ".mid", "": "", "GIFT": "", "\xff\xd8": "",
	} {
		if got := NaturalExtension([]byte(data)); got != want || IsNatural(got) != (want != "") {
			t.Errorf("%q has extension %q, want %q", data, got, want)
		}
	}
	if !IsNatural(".jpeg") || !IsNatural(".midi") || IsNatural(".yaml") {
		t.Error("wrong about the long spellings")
	}
}

func FuzzTable(f *testing.F) {
	f.Add(tableHead+"  1: {a: [map, until0, i8, [mask, {b: char}]], c: [columns, smart-1, {d: params, e: i64}]}\n", unhex("01 05 02 41 00 00"))
	f.Add(strings.Replace(string(BuiltinTables()["seq.yaml"]), "volume: 2, file: 12", "volume: 19", 1), unhex("05 01 00"))
	f.Fuzz(func(t *testing.T, table string, data []byte) {
		codecs, _ := Load(map[string][]byte{"t.yaml": []byte(table)})
		if codec := codecs.Decoder(Place{Volume: 19}); codec != nil {
			if decoded, ok := codec.Decode(data); ok && !bytes.Equal(must(codec.Encode(decoded.Parts)), data) {
				t.Fatalf("%q does not encode back", decoded.Parts)
			}
		}
	})
}
