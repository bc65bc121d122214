package locations

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

var locations = assettest.Codec(Family, "")

func textPart(text string) []asset.Part { return assettest.Text(".txt", text) }

const (
	squareBytes = "0b 43 2b 01 00 bfbe 58 00 ffff 00 01 01 00 00"
	squareText  = "# id level x z shape rotation\n10 0 1 2 10 3\n10 0 1 2 0 0\n10 3 63 63 22 0\n32777 0 0 0 0 1\n"
)

func TestLocationsForm(t *testing.T) {
	if decoded, ok := assettest.Unpack(locations, assettest.Hex(squareBytes)); !ok || string(decoded[0].Data) != squareText {
		t.Errorf("decodes to %q", decoded)
	}
	shuffled := "\ufeff32777 0 0 0 0 1\r\n\r\n10 3 63 63 22 0 # a rug\r\n  10\t0  1 2 10 3\r\n10 0 01 2 0 0"
	commas := strings.ReplaceAll(squareText[2:], " ", ",")
	wide := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(squareText))
	reordered := "Rotation;ID;level;x;z;shape\n3;10;0;1;2;10\n;;;;;\n0; 10; 0; 1; 2; 0;\n0;10;3;63;63;22\n\"1\";32777;0;0;0;0\n"
	for _, text := range []string{squareText, shuffled, commas, wide, reordered, strings.ReplaceAll(squareText, "\n", "\r")} {
		if got, err := assettest.Pack(locations, textPart(text)); !bytes.Equal(got, assettest.Hex(squareBytes)) {
			t.Errorf("%q encodes to %x, %v", text, got, err)
		}
	}
	if got, err := assettest.Pack(locations, textPart("")); !bytes.Equal(got, []byte{0}) {
		t.Errorf("nothing encodes to %x, %v", got, err)
	}
	var at []int
	for _, ref := range must.Get(locations.Parse(textPart(shuffled))).Refs() {
		at = append(at, ref.Line)
	}
	if !slices.Equal(at, []int{1, 3}) {
		t.Errorf("references are on lines %v", at)
	}
	description := must.Get(locations.Decode(asset.One(assettest.Hex(squareBytes)))).(*Square)
	if want := (Object{ID: 10, X: 1, Z: 2, Shape: 10, Rotation: 3}); len(description.Objects) != 4 || description.Objects[0] != want {
		t.Errorf("described as %+v", description.Objects)
	}
}

func TestLocationsFaults(t *testing.T) {
	for line, words := range map[string]string{
		"1 4 0 0 0 0": "level is out of range", "1 0 64 0 0 0": "within the square", "1-tree 0 0 0 0 0": "id alone", "1 0 0 0 0 4": "rotation",
		"99999999999999999999 0 0 0 0 0": "id is out of range", "1 0 -1 0 0 0": "-1", "1 0 0 0 0": "six numbers",
		"1 0 0 0 0 0 0": "six numbers", "<<<<<<< ours\n=======\n>>>>>>> theirs": "conflict",
		"# old\r1 0 0 0 0 0": "CR", "\xff\xfe1\x00": "UTF-8",
		"1,002 0 0 0 0": "1,276", "1,,0,0,0,0,0": "commas", "id x y z type orientation": "header row",
	} {
		_, err := assettest.Pack(locations, textPart("1 0 0 0 0 0\n"+line+"\n"))
		assettest.WantFault(t, err, ".txt:2", words)
	}
	_, err := assettest.Pack(locations, textPart(strings.Repeat("#", maxText+1)))
	assettest.WantFault(t, err, ".txt", "16 MiB")
	_, err = assettest.Pack(locations, textPart(strings.Repeat("prose\n", 1000)))
	if got := len(fault.Split(err)); got != lines.MaxFaults {
		t.Errorf("%d faults", got)
	}
}

func TestClientLimits(t *testing.T) {
	old := assettest.Codec(Family, "max_id: 32767\nmax_step: 32766\nmax_shape: 22")
	for text, want := range map[string]string{
		"32765 0 0 0 0 0\n32767 0 0 0 0 0":                  "",
		"1 0 0 0 22 0\n1 0 0 1 23 0":                        "out-of-range 23 .txt:2;",
		"32766 0 0 0 0 0":                                   "loc-step-too-large 32766 .txt:1;",
		"40000 0 0 0 0 0\n40000 0 0 1 0 0\n30000 0 0 0 0 0": "loc-id-too-large 40000 .txt:1;",
		"5 0 0 0 0 0\n40000 0 0 0 0 0":                      "loc-step-too-large 40000 .txt:2;loc-id-too-large 40000 .txt:2;",
	} {
		got := ""
		for _, f := range must.Get(old.Parse(textPart(text))).(asset.Checker).Check() {
			got += fmt.Sprintf("%s %s %s:%d;", f.Code, f.Value, f.Path, f.Line)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
		if faults := must.Get(locations.Parse(textPart(text))).(asset.Checker).Check(); faults != nil {
			t.Errorf("a later client: %v", faults)
		}
	}
}

func TestCommentsSurvive(t *testing.T) {
	const old = "# id level x z shape rotation\r\n# far\r\n32777,0,0,0,0,1\r\n5 0 0 0 0 0 # gone\r\n10 3 63 63 22 0 # a rug\r\n# the end\r\n"
	const want = "# id level x z shape rotation\n10 0 1 2 10 3\n10 0 1 2 0 0\n# gone\n10 3 63 63 22 0 # a rug\n# far\n32777 0 0 0 0 1\n# the end\n"
	for _, from := range []string{old, want} {
		if got := string(locations.KeepComments(".txt", []byte(from), []byte(squareText))); got != want {
			t.Errorf("got %q", got)
		}
	}
}

func FuzzLocations(f *testing.F) {
	f.Add(assettest.Hex(squareBytes))
	f.Add([]byte(squareText))
	f.Fuzz(func(t *testing.T, input []byte) {
		if decoded, ok := assettest.Unpack(locations, input); ok && !bytes.Equal(must.Get(assettest.Pack(locations, decoded)), input) {
			t.Fatalf("%q does not encode back", decoded)
		}
		data, err := assettest.Pack(locations, textPart(string(input)))
		if err != nil {
			return
		}
		written := must.Get(Parse(input)).Objects
		stored := must.Get(locations.Decode(asset.One(data))).(*Square).Objects
		if len(stored) != len(written) || slices.ContainsFunc(written, func(o Object) bool { return !slices.Contains(stored, o) }) {
			t.Fatalf("%v is stored as %v", written, stored)
		}
	})
}
