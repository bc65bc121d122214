package asset

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/base/fault"
)

var locations = Builtin().Encoder(Place{Volume: 5}, ".txt")

func textPart(lines string) []Part { return []Part{{".txt", []byte(lines)}} }

const (
	squareBytes = "0b 43 2b 01 00 bfbe 58 00 ffff 00 01 01 00 00"
	squareText  = "# id level x z shape rotation\n10 0 1 2 10 3\n10 0 1 2 0 0\n10 3 63 63 22 0\n32777 0 0 0 0 1\n"
)

func TestLocationsForm(t *testing.T) {
	if decoded, ok := locations.Decode(unhex(squareBytes)); !ok || string(decoded.Parts[0].Data) != squareText {
		t.Errorf("decodes to %q", decoded.Parts)
	}
	shuffled := "\ufeff32777 0 0 0 0 1\r\n\r\n10 3 63 63 22 0 # a rug\r\n  10\t0  1 2 10 3\r\n10 0 01 2 0 0"
	for lines, want := range map[string]string{squareText: squareBytes, shuffled: squareBytes, "": "00"} {
		if got, err := locations.Encode(textPart(lines)); !bytes.Equal(got, unhex(want)) {
			t.Errorf("%q encodes to %x, %v", lines, got, err)
		}
	}
	description, _ := locations.Describe(unhex(squareBytes))
	if want := (Object{ID: 10, X: 1, Z: 2, Shape: 10, Rotation: 3}); len(description.Objects) != 4 || description.Objects[0] != want {
		t.Errorf("described as %+v", description.Objects)
	}
}

func TestLocationsFaults(t *testing.T) {
	for line, words := range map[string]string{
		"1 4 0 0 0 0": "level is out of range", "1 0 64 0 0 0": "0 to 63", "1 0 0 0 0 4": "rotation",
		"99999999999999999999 0 0 0 0 0": "id is out of range", "1 0 -1 0 0 0": "-1", "1 0 0 0 0": "six numbers",
		"1 0 0 0 0 0 0": "six numbers", "<<<<<<< ours\n=======\n>>>>>>> theirs": "conflict",
		"# old\r1 0 0 0 0 0": "CR", "\xff\xfe1\x00": "UTF-8",
	} {
		_, err := locations.Encode(textPart("1 0 0 0 0 0\n" + line + "\n"))
		wantFault(t, err, ".txt:2", words)
	}
	_, err := locations.Encode(textPart(strings.Repeat("prose\n", 1000)))
	if got := len(fault.Split(err)); got != maxLineFaults {
		t.Errorf("%d faults", got)
	}
}

func FuzzLocations(f *testing.F) {
	f.Add(unhex(squareBytes))
	f.Add([]byte(squareText))
	f.Fuzz(func(t *testing.T, input []byte) {
		if decoded, ok := locations.Decode(input); ok && !bytes.Equal(must(locations.Encode(decoded.Parts)), input) {
			t.Fatalf("%q does not encode back", decoded.Parts)
		}
		data, err := locations.Encode(textPart(string(input)))
		if err != nil {
			return
		}
		written := must(parseObjects(input))
		stored, ok := readObjects(data)
		if !ok || len(stored) != len(written) || slices.ContainsFunc(written, func(o Object) bool { return !slices.Contains(stored, o) }) {
			t.Fatalf("%v is stored as %v", written, stored)
		}
	})
}
