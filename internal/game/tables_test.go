package game

import (
	"bytes"
	"strings"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

func kindOf(codec *asset.Codec) string {
	if codec == nil {
		return ""
	}
	return codec.Name
}

var builtin = Profile{Game: OSRS}.Codecs()

func TestBuiltinPlaces(t *testing.T) {
	for _, c := range []struct {
		place            asset.Place
		ext              string
		decoder, encoder string
	}{
		{asset.Place{Volume: 2, File: 10, Child: 4151, Children: 9}, ".yaml", "obj", "obj"},
		{asset.Place{Volume: 2, File: 10}, ".png", "obj", ""},
		{asset.Place{Volume: 2, File: 99}, ".yaml", "", ""},
		{asset.Place{Volume: 8, File: 7, Children: 1}, ".png", "sprite", "sprite"},
		{asset.Place{Volume: 8, File: 7, Children: 1}, ".yaml", "sprite", "sprite"},
		{asset.Place{Volume: 10, Children: 1}, ".png", "", ""},
		{asset.Place{Volume: 5, Children: 1, Name: "l50_50"}, ".txt", "locations", "locations"},
		{asset.Place{Volume: 5, Children: 1, Name: "m50_50"}, ".terrain", "terrain", "terrain"},
		{asset.Place{Volume: 5, File: 12850, Children: 5}, ".terrain", "terrain", "terrain"},
		{asset.Place{Volume: 5, File: 12850, Child: 1, Children: 5}, ".txt", "locations", "locations"},
		{asset.Place{Volume: 5, File: 12850, Child: 2, Children: 5}, ".txt", "", ""},
	} {
		decoder, encoder := kindOf(builtin.Decoder(c.place)), kindOf(builtin.Encoder(c.place, c.ext))
		if decoder != c.decoder || encoder != c.encoder {
			t.Errorf("%+v %s: decoder %q, encoder %q", c.place, c.ext, decoder, encoder)
		}
	}
	var none *asset.Codecs
	if none.Decoder(asset.Place{Volume: 8}) != nil || none.Encoder(asset.Place{Volume: 8}, ".png") != nil {
		t.Error("nil has codecs")
	}
}

const tableHead = "format: 1\nkind: config\nplaces: [{volume: 19}]\nopcodes:\n"

func TestOwnTable(t *testing.T) {
	codecs, err := Load(map[string][]byte{"item.yaml": []byte(tableHead + "  7: {drops: [list, smart, [list, until0, u32]]}\n  8: {tint: u24}\n")})
	if err != nil {
		t.Fatal(err)
	}
	codec := codecs.Decoder(asset.Place{Volume: 19, File: 3})
	decoded, ok := assettest.Unpack(codec, assettest.Hex("07 02 ffffffff 00 00 08 010000 00"))
	if want := "drops:\n  - [4294967295]\n  - []\ntint: 65536\n"; !ok || codec.Name != "item" || string(decoded[0].Data) != want {
		t.Errorf("%s decodes to %q", codec.Name, decoded)
	}
}

func TestTableFaults(t *testing.T) {
	for _, c := range []struct{ table, place, words string }{
		{"", "t.yaml", "format is missing"},
		{"format: 3\nnovelty: 1\n", "t.yaml:1", "upgrade"},
		{"format: 1\nkind: nonesuch\nplaces: []\n", "t.yaml:2", "one of config, "},
		{"format: 1\nkind: sprite\nplaces: []\nlabel: name\n", "t.yaml:4", "unknown key"},
		{"format: 1\nkind: sprite\nplaces: [{file: 1}]\n", "t.yaml:3", "volume is missing"},
		{"format: 1\nkind: sprite\nplaces: [{volume: 255}]\n", "t.yaml:3", "0 to 254"},
		{"format: 1\nkind: sprite\nplaces: [{volume: 9, name: \"[\"}]\n", "t.yaml:3", "pattern"},
		{"format: 1\nkind: sprite\nplaces:\n  - {volume: 2, child: 5}\n", "t.yaml:4", "obj.yaml and t.yaml both apply"},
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
		_, err := Load(map[string][]byte{"t.yaml": []byte(c.table), "obj.yaml": Format1Tables()["obj.yaml"]})
		assettest.WantFault(t, err, c.place, c.words)
	}
}

func TestParts(t *testing.T) {
	_, err := builtin.Named("sprite").Pack(assettest.Text(".yaml", "width: 1\n"))
	assettest.WantFault(t, err, ".yaml", ".png file of this asset is missing")
	_, err = builtin.Named("obj").Pack(append(assettest.Text(".yaml", ""), asset.Part{Ext: ".txt"}))
	assettest.WantFault(t, err, ".txt", "one too many")
}

func TestNaturalExtension(t *testing.T) {
	for data, want := range map[string]string{
		"\xff\xd8\xff\xe0": ".jpg", "\x89PNG\r\n\x1a\n": ".png", "GIF89a": ".gif", "GIF87a": ".gif",
		"OggS\x00": ".ogg", "MThd\x00\x00\x00\x06": ".mid", "": "", "GIFT": "", "\xff\xd8": "",
	} {
		if got := asset.NaturalExtension([]byte(data)); got != want || asset.IsNatural(got) != (want != "") {
			t.Errorf("%q has extension %q, want %q", data, got, want)
		}
	}
	if !asset.IsNatural(".jpeg") || !asset.IsNatural(".midi") || asset.IsNatural(".yaml") {
		t.Error("wrong about the long spellings")
	}
}

func FuzzTable(f *testing.F) {
	f.Add(tableHead+"  1: {a: [map, until0, i8, [mask, {b: char}]], c: [columns, smart-1, {d: params, e: i64}]}\n", assettest.Hex("01 05 02 41 00 00"))
	f.Add(strings.Replace(string(Format1Tables()["seq.yaml"]), "volume: 2, file: 12", "volume: 19", 1), assettest.Hex("05 01 00"))
	f.Fuzz(func(t *testing.T, table string, data []byte) {
		codecs, _ := Load(map[string][]byte{"t.yaml": []byte(table)})
		if codec := codecs.Decoder(asset.Place{Volume: 19}); codec != nil {
			if decoded, ok := assettest.Unpack(codec, data); ok && !bytes.Equal(must.Get(assettest.Pack(codec, decoded)), data) {
				t.Fatalf("%q does not encode back", decoded)
			}
		}
	})
}
