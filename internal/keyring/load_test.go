package keyring

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cachetool/hashing"
	"cachetool/internal/base/fault"
	"cachetool/internal/dev/corpus"
	"cachetool/xtea"
)

// Every sample gives sampleKey, and those that know squares give it to 12850.
var sampleKey = xtea.Key{1, 0xFFFFFFFE, 3, 4}

const sampleBytes = "\x00\x00\x00\x01\xFF\xFF\xFF\xFE\x00\x00\x00\x03\x00\x00\x00\x04"

var textSamples = []struct {
	name, text string
	hasSquare  bool
}{
	{"openrs2.json", `[{"archive":5,"group":383,"name_hash":-1152549421,"name":"l50_50","mapsquare":12850,"key":[1,-2,3,4]}]`, true},
	{"hash.json", `[{"name_hash":-1152549421,"name":null,"mapsquare":null,"key":[1,-2,3,4]}]`, true},
	{"nulls.json", `[{"name_hash":null,"mapsquare":null,"key":[1,-2,3,4]}, {"mapsquare":1,"key":null}]`, false},
	{"runelite.json", "[\n {\"keys\": [1, 4294967294, 3, 4],\n  \"region\": 12850},\n {\"region\": 1, \"keys\": [0,0,0,0]}\n]\n", true},
	{"squares.json", `{"12850":[1,-2,3,4], "12851":[]}`, true},
	{"wrapped.json", `{"xteas":[{"regionId":"12850","keys":"1,-2,3,4"}]}`, true},
	{"keyed.json", `{"keys":{"12850":{"key":["1","0xFFFFFFFE","3","4"]}}}`, false},
	{"bare.json", `[[0,0,0,0],[1,-2,3,4]]`, false},
	{"bare-hex.json", `["00000001fffffffe0000000300000004"]`, false},
	{"lines.json", "{\"region\":1,\"keys\":[0,0,0,0]}\n{\"region\":12850,\"keys\":[1,-2,3,4]}\n", true},
	{"12850.txt", "1\n-2\n3\n4\n", true},
	{"12850.TXT", "\n 1, -2, 3, 4 # Lumbridge", true},
	{"hex.txt", "# two keys\n00000000000000000000000000000000\n00000001FFFFFFFE0000000300000004\n", false},
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantSample(t *testing.T, path string, hasSquare bool) {
	t.Helper()
	var ring Ring
	if err := ring.Load(path); err != nil || ring.Len() != 1 || ring.keys[0].key != sampleKey {
		t.Errorf("%s: got %v, %v", path, ring.indexes, err)
	}
	if guessed := len(ring.guesses[hashing.Name("l50_50")]) > 0; guessed != hasSquare {
		t.Errorf("%s: guessed the square: %v", path, guessed)
	}
}

func TestTextFormsAsPeopleSaveThem(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, sample := range textSamples {
		crlf := strings.ReplaceAll(sample.text, "\n", "\r\n")
		wide, _ := utf16.String(crlf)
		for _, text := range []string{sample.text, "\uFEFF" + crlf, wide, strings.ReplaceAll(sample.text, "\n", "\r")} {
			wantSample(t, write(t, t.TempDir(), sample.name, text), sample.hasSquare)
		}
	}
}

func TestBinaryForms(t *testing.T) {
	dir := t.TempDir()
	short, wide := "\x32\x32"+sampleBytes, "\x00\x00\x32\x32"+sampleBytes
	wantSample(t, write(t, dir, "short", short), true)
	wantSample(t, write(t, dir, "wide", wide), true)
	// 180 bytes suit both sizes.
	wantSample(t, write(t, dir, "ten short", strings.Repeat(short, 10)), true)
	wantSample(t, write(t, dir, "nine wide", strings.Repeat(wide, 9)), true)
	for _, start := range []string{"[{", "# ", "\xFF\xFE"} {
		wantSample(t, write(t, dir, "starts like text", start+sampleBytes+short), true)
	}
	wantSample(t, write(t, dir, "grid", strings.Repeat("\x00", gridSize-keySize)+sampleBytes), false)
}

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	for name, content := range files {
		file, err := w.Create(name)
		if err == nil {
			_, err = file.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestFoldersAndZipsIgnoreLitter(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{}
	for name, content := range map[string]string{"12850.txt": "1\n-2\n3\n4", "1.txt": "", "README.txt": "hello", "._12850.txt": "\x00"} {
		write(t, dir, name, content)
		files["keys/"+name] = content
	}
	wantSample(t, dir, true)
	wantSample(t, write(t, dir, "keys.zip", zipOf(t, files)), true)
}

func TestKeysBesideACache(t *testing.T) {
	dir := t.TempDir()
	var ring Ring
	if err := ring.LoadBeside(dir); err != nil || ring.Len() != 0 {
		t.Fatalf("with no key file: %d, %v", ring.Len(), err)
	}
	write(t, dir, "keys.json", `{"1":[1,1,1,1]}`)
	write(t, dir, "xteas.json", `{"2":[2,2,2,2]}`)
	write(t, dir, "3.txt", "3 3 3 3")
	if err := ring.LoadBeside(dir); err != nil || ring.Len() != 2 {
		t.Fatalf("with both: %d, %v", ring.Len(), err)
	}
}

func TestFaultsHaveAPlaceAndAHintAndNoKey(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{"[\n{\"key\": [777,777,777]}]", "k:2: this is not a key"},
		{"{\n\n\"5\": [777,777,777,7777777777]}", "k:3: this is not a key"},
		{"[{\"key\": [777,777,777,7.77]}]", "k:1: this is not a key"},
		{"[\n{\"key\": [777,777,777,777]},\n{\"key\": [777", "k:3: not valid JSON"},
		{"[{\"key\": [777,777,777,777]}", "k:1: not valid JSON"},
		{"", "k: this key file is empty"},
		{"[]]", "k:1: not valid JSON"},
		{strings.Repeat("[", 1<<20), "k:1: not valid JSON"},
		{"[\n<<<<<<< HEAD\n", "k:2: merge conflict marker"},
		{`[{"secret": [777,777,777,777]}]`, "k: no keys found"},
		{"777\n777\n777\n", "k:3: the key ends after 3 of its 4 numbers"},
		{"777\n777\n777\n777\n777\n", "k:5: this line is not a key"},
		{"\n7777777777777777777777777777777\n", "k:2: this line is not a key"},
		{"<html>Not Found 404</html>", "k:1: this line is not a key"},
		{"\x32\x32" + sampleBytes + "\x32", "k: not a key file"},
		{"PK\x03\x04 and no more", "k: cannot read this zip file"},
		{zipOf(t, map[string]string{"cache/0.dat": ""}), "k: this zip file has no key files"},
		{zipOf(t, map[string]string{"../1.txt": strings.Repeat(" ", 1<<20)}), "1.txt: too large"},
	} {
		faults := fault.Split(new(Ring).Load(write(t, t.TempDir(), "k", c.content)))
		if len(faults) != 1 || !strings.Contains(faults[0].Summary(), c.want) || faults[0].Hint == "" ||
			strings.Contains(faults[0].Problem+faults[0].Hint, "77") {
			t.Errorf("%.60q: got %v, want %s", c.content, faults, c.want)
		}
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		if faults := fault.Split(new(Ring).Load(path)); len(faults) != 1 || faults[0].Path != path {
			t.Errorf("%s: got %v", path, faults)
		}
	}
}

func TestRealKeyFiles(t *testing.T) {
	for path, want := range map[string]int{
		"osrs-1/keys.json": 781, "keys/runejs-435.json": 339, "keys/openosrs-xteas-188.json": 1267,
		"keys/530-xteas.json": 1136, "keys/633-txt": 18, "keys/633-packed.mcx": 1520,
	} {
		var ring Ring
		if err := ring.Load(corpus.Path(t, path)); err != nil || ring.Len() != want {
			t.Errorf("%s: %d keys, %v; want %d", path, ring.Len(), err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range textSamples {
		f.Add([]byte(sample.text))
	}
	f.Add([]byte("\x32\x32" + sampleBytes))
	f.Fuzz(func(t *testing.T, data []byte) {
		listings, err := parse(data, 0)
		if err != nil && fault.Split(err)[0].Hint == "" {
			t.Fatalf("no hint: %v", err)
		}
		var text []byte
		for _, l := range listings {
			text = fmt.Appendf(text, "%08x%08x%08x%08x\n", l.key[0], l.key[1], l.key[2], l.key[3])
		}
		again, err := parse(text, 0)
		if err != nil || !slices.EqualFunc(listings, again, func(a, b listing) bool { return a.key == b.key }) {
			t.Fatalf("%v came back as %v, %v", listings, again, err)
		}
	})
}
