package terrain_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/asset"
	"cachetool/internal/asset/terrain"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
	"cachetool/internal/game"
)

var (
	narrow     = game.Profile{Game: game.OSRS, Build: 1}.Codecs().Named("terrain")
	wide       = game.Profile{Game: game.OSRS, Build: 240}.Codecs().Named("terrain")
	rs2        = game.Profile{Game: game.RS2, Build: 667}.Codecs().Named("terrain")
	underwater = game.Profile{Game: game.RS2, Build: 667}.Codecs().Named("underwater_terrain")
)

const (
	heading = "# level x z, then any of: h height, o overlay, s shape, r rotation, f flags, u underlay\n"
	level   = terrain.Size * terrain.Size
)

func part(codec *asset.Codec, text string) []asset.Part {
	return assettest.Text(codec.Family.Extensions[0], text)
}

func empty(bytes int) string { return strings.Repeat("00", bytes) }

// The bytes that these texts give are a promise to every stored tree.
var forms = []struct {
	codec        *asset.Codec
	stored, text string
}{
	{narrow, empty(4 * level), ""},
	{narrow, "00 0806 32 81 011e 0200 00" + empty(4*level-4) + "ff00", "0 0 1 h30 o5 s1 r2 f1 u47\n0 0 2 o-1\n3 63 63 u173\n"},
	{narrow, empty(level+1) + strings.Repeat("0101", level-2) + "0100" + empty(2*level), "1 * * h1\n1 0 0\n1 63 63 h0\n"},
	{underwater, empty(64) + "0107" + empty(level-65), "0 1 0 h7\n"},
	{wide, "0031 012d 0051 017e 0001 ff" + empty(8*level-2), "0 0 0 h255 o300 s11 r3 f32 u300\n"},
	{wide, empty(8*level + 1), "seabed false\n"},
	{wide, empty(8*level) + "01 0001 09" + empty(2*level-2), "seabed true\n4 0 0 h9\n"},
	{
		rs2, empty(4*level) + "00 60 00102030 0190 01 01 09 0001 0002 0003 00 0001 0bbf 3f 0007 02 010203 80 0004 0000 0000 ffff 0005 81 00020202",
		`---
- {environment: {fog_color: 0x102030, fog_depth: 400}}
- lights:
    - {lights_above: true, level: 1, x: 1, z: 2, height: 3, first_span: 0x1, color: 3007, phase: 1, flicker: custom, light: 7}
- {bloom: [1, 2, 3]}
- {skybox: 4, x: 0, y: 0, z: -1, rotation: 5}
- camera:
    - {heights_are: zero}
    - {heights_are: copied}
    - {heights_are: copied}
    - {heights_are: copied}
`,
	},
}

func TestForms(t *testing.T) {
	for _, c := range forms {
		stored, text := assettest.Hex(c.stored), heading+c.text
		_, parts, err := c.codec.Unpack(asset.One(stored), nil)
		if err != nil {
			t.Fatalf("%q: %v", c.text, err)
		}
		if diff := cmp.Diff(text, string(parts[0].Data)); diff != "" {
			t.Error(diff)
		}
		utf16 := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		for _, saved := range []string{c.text + "\n", utf16, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
			if got, err := assettest.Pack(c.codec, part(c.codec, saved)); !bytes.Equal(got, stored) {
				t.Errorf("%q does not encode to its bytes: %v", saved, err)
			}
		}
	}
}

func TestAnyOrder(t *testing.T) {
	want := must.Get(assettest.Pack(narrow, part(narrow, "0 * * u1\n0 0 1 h30 o5 s1\n2 3 4 f1")))
	if got, err := assettest.Pack(narrow, part(narrow, " 2\t3  04 F1 # a wall\n\n0 0 1 s1 r0 o5 f0 h30\n0\t*\t*\tu1")); !bytes.Equal(got, want) {
		t.Errorf("the bytes differ: %v", err)
	}
}

func TestFaults(t *testing.T) {
	for line, words := range map[string]string{
		"4 0 0": "0 to 3", "0 64 0": "x is out", "0 0 -1": "z is out", "0 0": "three numbers", "0 0 0 h1": "twice, first on line 1", "0 1 1 h1 h2": "height is given twice",
		"0 1 1 h256": "h255", "0 1 1 o255": "o254", "0 1 1 u174": "u173", "0 1 1 o1 s12": "s11", "0 1 1 o1 r4": "r3", "0 1 1 f33": "f32",
		"0 1 1 h99999999999999999999": "out of range", "0 1 1 r1": "needs an overlay", "0 1 1 x5": `"x5"`, "0 1 1 h 5": `"h"`, "0 1 1 h1.5": "h1.5",
		"0 1 1: o6;1;2": "one higher", "0 * 1": "both", "seabed true": "no sea bed", "---\n- {}": "nothing after",
		"<<<<<<< ours\n=======\n>>>>>>> theirs": "conflict", "# old\r0 1 1": "CR", "\xff\xfe1\x00": "UTF-8",
	} {
		_, err := narrow.Parse(part(narrow, "0 0 0\n"+line+"\n"))
		assettest.WantFault(t, err, ".terrain:2", words)
	}
	_, err := rs2.Parse(part(rs2, "0 0 0\n\n--- # lights\n- {bloom: [1, 2, 256]}\n"))
	assettest.WantFault(t, err, ".terrain:4", "255")
	_, err = rs2.Parse(part(rs2, "---\n- {bloom: [1, 2, 3]}\n0 22 18 h30\n"))
	assettest.WantFault(t, err, ".terrain:3", "a tile is below")
	_, err = narrow.Parse(part(narrow, ""))
	assettest.WantFault(t, err, ".terrain", "empty")
	_, err = wide.Parse(part(wide, "4 0 0"))
	assettest.WantFault(t, err, ".terrain:1", "seabed true")
	_, err = narrow.Parse(part(narrow, strings.Repeat("#", 8<<20+1)))
	assettest.WantFault(t, err, ".terrain", "8 MiB")
	if _, err = narrow.Parse(part(narrow, strings.Repeat("prose\n", 1000))); len(fault.Split(err)) != lines.MaxFaults {
		t.Errorf("%d faults", len(fault.Split(err)))
	}
	for size, words := range map[int]string{4*level - 1: "cut short", 4*level + 1: "1 bytes follow", 1<<20 + 1: "1 MiB"} {
		if _, err := narrow.Decode(asset.One(make([]byte, size))); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

func TestRefsAndFields(t *testing.T) {
	square := must.Get(rs2.Parse(part(rs2, "0 0 0 o1 u1\n0 0 1 o2\n0 0 2 o1\n---\n- {skybox: 4, x: 0, y: 0, z: 0, rotation: 0}")))
	var refs []string
	for _, ref := range square.Refs() {
		refs = append(refs, fmt.Sprint(ref.Kind, ref.ID, ":", ref.Line))
		if ref.Kind == "overlay" {
			ref.ID = 3 - ref.ID
		}
	}
	if want := []string{"overlay1:1", "underlay1:1", "overlay2:2", "skybox4:5"}; !slices.Equal(refs, want) {
		t.Errorf("got %v", refs)
	}
	want := []asset.Field{
		{Key: "tile 0 0 0", Value: "o2 u1"}, {Key: "tile 0 0 1", Value: "o1"}, {Key: "tile 0 0 2", Value: "o2"},
		{Key: "extras[0]", Value: "{skybox: 4, x: 0, y: 0, z: 0, rotation: 0}"},
	}
	if diff := cmp.Diff(want, square.Fields()[:4]); diff != "" {
		t.Error(diff)
	}
	for _, ref := range square.Refs() {
		ref.ID += 1 << 16
	}
	_, err := square.Encode()
	assettest.WantFault(t, err, ".terrain", "cannot store")
}

func TestRenumberingReachesTheBytesOfExtras(t *testing.T) {
	stored := func(skybox string) []asset.Child {
		return must.Get(rs2.Pack(part(rs2, "---\n- {skybox: "+skybox+", x: 0, y: 0, z: 0, rotation: 0}")))
	}
	square := must.Get(rs2.Decode(stored("4")))
	for _, ref := range square.Refs() {
		ref.ID = 9
	}
	if !slices.Equal(must.Get(square.Encode())[0].Data, stored("9")[0].Data) {
		t.Error("the bytes do not have the new skybox")
	}
}

func TestCommentsSurvive(t *testing.T) {
	const (
		old   = heading + "# the gate\r\n0 1 2  h3 # was 4\r\n0 1 3 h1 # gone\r\n---\r\n# dusk\r\n- {bloom: [1, 2, 3]}\r\n"
		fresh = heading + "0 1 2 h9\n0 2 0 h1\n---\n- {bloom: [1, 2, 3]}\n"
		want  = heading + "# the gate\n0 1 2 h9 # was 4\n0 2 0 h1\n# gone\n---\n# dusk\n- {bloom: [1, 2, 3]}\n"
	)
	for _, from := range []string{old, want} {
		if diff := cmp.Diff(want, string(rs2.KeepComments(".terrain", []byte(from), []byte(fresh)))); diff != "" {
			t.Error(diff)
		}
	}
	if got := rs2.KeepComments(".terrain", []byte(old), []byte(heading)); !bytes.Contains(got, []byte("# dusk")) {
		t.Errorf("got %q", got)
	}
}

func FuzzTerrain(f *testing.F) {
	for _, c := range forms {
		f.Add([]byte(c.text))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, codec := range []*asset.Codec{wide, rs2} {
			assettest.CheckParts(t, codec, part(codec, string(input)))
			assettest.CheckBytes(t, codec, asset.One(slices.Concat(input, make([]byte, 4*level), input)))
		}
	})
}
