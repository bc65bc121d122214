package iface_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/asset/iface"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
	"cachetool/internal/game"
)

func codecFor(p game.Profile) *asset.Codec { return p.Codecs().Named("interface") }

func document(text string) []asset.Part { return assettest.Text(".yaml", text) }

func zeros(n int) string { return strings.Repeat("00", n) }

// The bytes that these documents give are a promise to every stored tree.
var forms = []struct {
	client             game.Profile
	kind, text, stored string
}{
	{
		build1, "interface",
		"0:\n  type: text\n  x: -1\n  width: 40\n  font: 495\n  text: Go\n  align_x: center\n  color: 0xff981f\n  events: 0x2\n  ops: [Open]\n" +
			"  on_op: {script: 9, args: [event_op, \"5\", 786437]}\n  varps: [7]\n",
		"ff 04 0000 ffff 0000 0028 0000 ffff 00 01ef 476f00 00 01 00 00 00ff981f 000002 00 01 4f70656e00 000000 00" + zeros(9) +
			"04 0000000009 0080000004 013500 00000c0005" + zeros(8) + "01 00000007 00 00",
	},
	{
		build1, "interface",
		"0:\n  old_type: graphic\n  button: toggle\n  active_if:\n    - {is: equal, value: 1}\n  values:\n    - [{op: varp, varp: 173}, {op: return}]\n" +
			"  sprite: 3\n  button_text: Run\n",
		"05 04 0000 0000 0000 0000 0000 00 ffff ffff 01 010001 01 0003 0005 00ad 0000 00000003 ffffffff 52756e00",
	},
	{
		build240, "interface", "0:\n  type: model\n  width_mode: minus\n  model: 70000\n  model_width: 9\n  zero_padding: 2\n",
		"ff 06" + zeros(10) + "01000000 ffff 00 00011170" + zeros(10) + "0064 ffff 00 0000 0009" + zeros(9+21+2),
	},
	{
		game.Profile{Game: game.RS2, Build: 742}, "interface",
		"0:\n  version: 0\n  type: layer\n  name: a\n  blocks_clicks: true\n  ops: [A]\n  op_cursors:\n    - {op: 1, cursor: 4}\n  params:\n    5: 6\n",
		"00 80 6100" + zeros(14) + "ffff 02 00000000 000000 00 00 11 4100 000004 00 000000 00 ffff 01 000005 00000006 00" + zeros(26),
	},
	{build1, "font", "widths:\n  \" \": 3\n  A: 8\n  \"€\": 7\nascent: 12\n", zeros(32) + "03" + zeros(32) + "08" + zeros(62) + "07" + zeros(127) + "0c"},
	{build1, "font", kerned, kernedBytes},
	{game.Profile{Game: game.RS2, Build: 667}, "font", kerned + "max_ascent: 9\nmax_descent: 2\n", "00 01" + kernedBytes + "0000 0902"},
	{build1, "texture", "average_color: 9\nsprites: [4, 5]\nblend_modes: [0]\nblend_values: [0]\ntints: [0x0, 0x1]\n", "0009 00 02 00040005 00 00 00000000 00000001 0000"},
	{build240, "texture", "sprite: 4\naverage_color: 9\nopaque: true\ndirection: down\nspeed: 2\n", "0004 0009 01 01 02"},
}

const kerned = "widths:\n  0x00: 5\nheights:\n  0x00: 2\ntops: {}\nleft_edges:\n  0x00: [1, -1]\nright_edges:\n  0x00: [0, 2]\n"

var kernedBytes = "05" + zeros(255) + "02" + zeros(255+256) + "01ff 0002"

func TestForms(t *testing.T) {
	for _, c := range forms {
		codec, stored := c.client.Codecs().Named(c.kind), assettest.Hex(c.stored)
		if got, err := assettest.Pack(codec, document(c.text)); !bytes.Equal(got, stored) {
			t.Errorf("%q encodes to\n%x, %v; want\n%x", c.text, got, err, stored)
		}
		if parts, ok := assettest.Unpack(codec, stored); !ok || string(parts[0].Data) != c.text {
			t.Errorf("got %q\nwant %q", parts, c.text)
		}
	}
}

func TestEveryBuildHasEachType(t *testing.T) {
	const text = "0: {type: layer}\n1: {type: rectangle}\n2: {type: text}\n3: {type: graphic}\n4: {type: model}\n5: {type: line}\n"
	for _, g := range []game.Game{game.OSRS, game.RS2} {
		for build := g.Builds().Oldest; build <= g.Builds().Newest; build += 19 {
			codec := codecFor(game.Profile{Game: g, Build: build})
			_, parts, err := codec.Unpack(must.Get(codec.Pack(document(text))), nil)
			if err != nil || bytes.Count(parts[0].Data, []byte("\n")) != 12 {
				t.Errorf("%s %d: %q, %v", g, build, parts, err)
			}
		}
	}
}

const panel = `7: {type: text, layer: 2, text: Hello, font: 495-p12, on_op: {script: 9, args: [786437, 0xff981f, 5]}}
2: {old_type: layer}
`

func TestComponents(t *testing.T) {
	v := must.Get(codecFor(build1).Parse(document(panel))).(*iface.Interface)
	if c := v.Component(7); c.Type() != "text" || c.Get("x").Int(-1) != 0 || v.Component(2).Type() != "layer" || v.Component(3) != nil {
		t.Errorf("got %+v", v.Components)
	}
	if children := must.Get(v.Encode()); len(children) != 2 || children[0].ID != 2 || children[1].ID != 7 {
		t.Errorf("encodes to %v", children)
	}
	refs := map[string]asset.Ref{}
	for field, ref := range v.Refs() {
		refs[field] = *ref
		ref.ID++
	}
	want := map[string]asset.Ref{
		"7.font":          {Kind: "font", ID: 495, Label: "p12", Line: 1},
		"7.on_op.script":  {Kind: "script", ID: 9, Line: 1},
		"7.on_op.args[0]": {Kind: "interface", ID: 12, Child: 5, HasChild: true, Unsure: true, Line: 1},
	}
	if diff := cmp.Diff(want, refs); diff != "" {
		t.Error(diff)
	}
	var fields []string
	for _, f := range must.Get(codecFor(build1).Decode(must.Get(v.Encode()))).Fields() {
		fields = append(fields, f.Key+"="+f.Value)
	}
	if got := strings.Join(fields, " "); got != "2.old_type=layer 7.type=text 7.layer=2 7.font=496 7.text=Hello 7.on_op.script=10 7.on_op.args=[851973, 16750623, 5]" {
		t.Error(got)
	}
}

func TestOneOddComponentKeepsTheFileBinary(t *testing.T) {
	codec := codecFor(build1)
	for _, odd := range []func([]byte) []byte{
		func([]byte) []byte { return nil },
		func(data []byte) []byte { return data[:len(data)-1] },
		func(data []byte) []byte { return append(data, 1) },
		func(data []byte) []byte { return bytes.Replace(data, []byte("Hello"), []byte("\x81"), 1) },
	} {
		children := must.Get(codec.Pack(document(panel)))
		children[1].Data = odd(children[1].Data)
		if _, parts, err := codec.Unpack(children, nil); err == nil {
			t.Errorf("%x unpacks to %q", children[1].Data, parts)
		}
	}
}

func TestFaults(t *testing.T) {
	var many strings.Builder
	for id := range 30000 {
		fmt.Fprintf(&many, "%d: {type: layer}\n", id)
	}
	for _, c := range []struct{ text, place, words string }{
		{"# nothing\n", ".yaml", "no components"},
		{"type: text\n", ".yaml:1", "indent its keys"},
		{"65536: {type: text}\n", ".yaml:1", "up to 65535"},
		{"4: {type: text}\n4: {type: text}\n8: {type: text}", ".yaml:2", "such as 9"},
		{"4:\n  text: A\n", ".yaml:2", "component 4 has no type"},
		{"4:\n  type: text\n  colour: 0x1\n", ".yaml:3", "did you mean color"},
		{"4:\n  type: text\n  sprite: 1\n", ".yaml:3", "only if type = graphic)"},
		{"4:\n  type: text\n  button: ok\n", ".yaml:3", "old_type != none"},
		{"4:\n  type: text\n  align_x: middle\n", ".yaml:3", "center, left, right"},
		{"4:\n  type: text\n  font: bold\n", ".yaml:3", "with no id"},
		{"4:\n  type: text\n  on_op: {args: [1]}\n", ".yaml:3", "no script"},
		{"4:\n  type: txet\n  text: Hello\n", ".yaml:2", "graphic, layer"},
		{"4: {type: text, zero_padding: 3000000}\n5: {type: text, zero_padding: 3000000}", ".yaml", "4 MiB"},
		{strings.Repeat("#", 4<<20+1), ".yaml", "4 MiB"},
	} {
		_, err := codecFor(build1).Pack(document(c.text))
		assettest.WantFault(t, err, c.place, c.words)
	}
	if _, err := codecFor(build1).Pack(document(many.String())); err == nil || !strings.Contains(err.Error(), "more than 1048576 values") {
		t.Errorf("30,000 components: %.200v", err)
	}
	layer := must.Get(codecFor(build1).Pack(document("0: {type: layer}")))
	if _, err := codecFor(build1).Decode(slices.Repeat(layer, 30000)); err == nil {
		t.Error("30,000 components decode")
	}
}

func TestCheck(t *testing.T) {
	value := must.Get(codecFor(build1).Parse(document("0:\n  type: model\n  layer: 3\n  angle_x: 2048\n1:\n  type: text\n  text: Clue #3\n")))
	var got []string
	for _, f := range value.(asset.Checker).Check() {
		got = append(got, fmt.Sprintf("%s %s=%s %s:%d", f.Code, f.Field, f.Value, f.Path, f.Line))
	}
	want := []string{"text-cut-by-comment 1.text=Clue .yaml:7", "out-of-range 0.angle_x=2048 .yaml:4", "missing-component 0.layer=3 .yaml:3"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCommentsStay(t *testing.T) {
	for kind, text := range map[string]string{
		"interface": "0:\n  type: text\n  x: 1\n# the button\n1:\n  type: text\n  x: 2 # by the edge\n",
		"font":      "widths:\n  A: 8\n  a: 6 # narrow\nascent: 12\n",
	} {
		codec := build1.Codecs().Named(kind)
		fresh := must.Get(codec.Decode(must.Get(codec.Pack(document(text))))).Format()[0].Data
		if got := codec.KeepComments(".yaml", []byte(text), fresh); string(got) != text {
			t.Errorf("got %q", got)
		}
	}
}

// FuzzInterface tries each input as a component and as a document.
func FuzzInterface(f *testing.F) {
	for i, c := range forms {
		f.Add(uint8(i), assettest.Hex(c.stored))
		f.Add(uint8(i), []byte(c.text))
	}
	f.Fuzz(func(t *testing.T, form uint8, input []byte) {
		c := forms[int(form)%len(forms)]
		codec := c.client.Codecs().Named(c.kind)
		assettest.CheckBytes(t, codec, asset.One(input))
		assettest.CheckParts(t, codec, document(string(input)))
	})
}
