package layout

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
)

const everything = `protocol: 7
revision: -5
named: true
digests: true
lengths: true
content_crcs: true
wide_ids: true
table: {compression: bzip2, key: [1, 2, 3, 4], original: "01ab"}
whole: true
defaults: {compression: gzip, gzip_os: 255, revision: 1, trailer: 4, stripes: frames, unnamed_child_hash: -1}
files:
  0: {name: "no", gzip_level: 9, gzip_xfl: 2, trailer: 0, stripes: 0, key: [-1, 0, 0, 1]}
  1: {name: Ab, name_hash: 2113, children: [0-2, 2, 7], child_names: {0: "[proc,min]"}, child_name_hashes: {7: 5}}
  2: {name_hash: -1, children: [], absent: {crc: 1, length: 2}}
  3: {hidden: {content_crc: 3, content_length: 4}, stale: {for: "00ff", crc: 9, trailer: "", unlisted: true}}
  4: {original: "02cd"}
  5: {revision: 2, last_key: [5, -6, 7, 8]}
`

func reread(t *testing.T, text []byte) ([]byte, error) {
	t.Helper()
	s, err := parseSidecar(text, sidecarContext{format: Format, budget: new(js5.Budget)})
	if err != nil {
		return nil, err
	}
	return s.Render(func(yield func(*Line) bool) {
		for _, line := range s.Lines {
			line.Traits = ^Traits(0)
			yield(&line)
		}
	}), nil
}

func TestALongSidecarIsReadInBatchesAsAWholeOneIs(t *testing.T) {
	text := "protocol: 5\ndefaults: {compression: gzip, revision: 0}\nfiles:\n"
	for id := range 3 * batchLines {
		text += fmt.Sprintf("  %d: {revision: %d}\n", id, id+1)
	}
	const line = "  2500: {revision: 2501}\n"
	for name, variant := range map[string]string{
		"as written":    text,
		"CRLF":          strings.ReplaceAll(text, "\n", "\r\n"),
		"comments":      strings.Replace(text, line, "\n# one\n"+line+"    # two\n", 1) + strings.Repeat("# three\n", 2*batchLines),
		"block style":   strings.Replace(text, line, "  2500:\n    revision: 2501\n", 1),
		"a split line":  strings.Replace(text, line, "  2500: {\n    revision: 2501}\n", 1),
		"protocol last": strings.TrimPrefix(text, "protocol: 5\n") + "protocol: 5",
	} {
		if got, err := reread(t, []byte(variant)); err != nil || string(got) != text {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, wrong := range []string{"  2500: {revison: 1}\n", "  2500: {revision: [1}\n", "  2500: {revision: &a 1}\n", "  2: {}\n"} {
		_, err := reread(t, []byte(strings.Replace(text, line, wrong, 1)))
		if faults := fault.Split(err); len(faults) != 1 || faults[0].Line != 2504 {
			t.Errorf("%s: %v", wrong, err)
		}
	}
}

func TestEverySidecarKeyIsWrittenAsItIsRead(t *testing.T) {
	got, err := reread(t, []byte(everything))
	if diff := cmp.Diff(everything, string(got)); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func FuzzSidecar(f *testing.F) {
	f.Add([]byte(everything))
	f.Add([]byte("table: none\nfiles:\n  7:\n    revision: 0x10\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		once, err := reread(t, text)
		if err != nil {
			return
		}
		if twice, err := reread(t, once); err != nil || !bytes.Equal(once, twice) {
			t.Errorf("%v\n%s\nbecame\n%s", err, once, twice)
		}
	})
}

func FuzzConfig(f *testing.F) {
	f.Add([]byte("format: 1\ngame: rs2\ndecode: true\ndat2m: true\nmaster_index: digests\nmaster_exact_for: 00ff\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		config, err := parseConfig(text)
		if err != nil {
			return
		}
		if again, err := parseConfig(config.Render()); err != nil || !reflect.DeepEqual(again, config) {
			t.Errorf("%v: %+v became %+v", err, config, again)
		}
	})
}

func TestLabel(t *testing.T) {
	for name, want := range map[string]string{
		"Abyssal whip": "abyssal_whip", "[proc,min]": "proc_min", "../../x": "x", "Black d'hide (g)": "black_dhide_g", "猫": "",
		strings.Repeat("abc ", 20): strings.Repeat("abc_", 11) + "abc",
	} {
		if got := Label(name); got != want {
			t.Errorf("Label(%q) = %q, want %q", name, got, want)
		}
	}
}
