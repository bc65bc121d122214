package names

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cachetool/hashing"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

func wantName(t *testing.T, b *Book, volume uint8, hash int32, want string) {
	t.Helper()
	if got, ok := b.Lookup(volume, hash); got != want || ok != (want != "") {
		t.Fatalf("Lookup(%d, %d) = %q, %v; want %q", volume, hash, got, ok, want)
	}
}

func TestEveryMapNameIsRecovered(t *testing.T) {
	var b Book
	for _, kind := range mapKinds {
		for square := range 1 << 16 {
			name := fmt.Sprintf("%s%d_%d", kind, square>>8, square&0xFF)
			wantName(t, &b, mapVolume, hashing.Name(name), name)
		}
	}
	wantName(t, &b, mapVolume, hashing.Name("wa17"), "wa17")
	for _, stranger := range []string{"m50_256", "m050_50", "m50_050", "q50_50", "m50_"} {
		wantName(t, &b, mapVolume, hashing.Name(stranger), "")
	}
	wantName(t, &b, 8, hashing.Name("m50_50"), "")
}

func TestLookup(t *testing.T) {
	var b Book
	wantName(t, &b, 10, 1258058669, "huffman")
	const hashesToMinusOne = "ÿ"
	for _, name := range []string{"", hashesToMinusOne, "Scape Main", "an", "c0", "M50_50", "A0"} {
		b.Add(name)
	}
	wantName(t, &b, 6, 0, "")
	wantName(t, &b, 6, -1, "")
	wantName(t, &b, 6, 1120933843, "Scape Main")
	wantName(t, &b, 6, hashing.NameWithCase("Scape Main"), "Scape Main")
	wantName(t, &b, 6, hashing.Name("c0"), "an")
	wantName(t, &b, mapVolume, hashing.Name("m50_50"), "m50_50")

	wantName(t, &b, 6, hashing.NameWithCase("A0"), "A0")
	b.Add("?n") // has that hash by the client's own rule, so it wins although it came later
	wantName(t, &b, 6, hashing.NameWithCase("A0"), "?n")
}

const sampleList = "scape main\n\n  padded  \n6\t1\t-1\t12345\tin a table\n6\t2\t-1\t678\t\n" +
	"944208821=life's a beach\\!\n1 = caf\\u00e9\n[proc,min]\nx=1\n1\ttabbed\t\nnai\u0308ve\n8,4,-1,77,\"sheet,12\"\n8;4;-1;77;sheet,13\nit’s\u00A0curly\nlast"

func load(t *testing.T, list string) (*Book, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list")
	if err := os.WriteFile(path, []byte(list), 0o666); err != nil {
		t.Fatal(err)
	}
	var b Book
	return &b, b.Load(path)
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	crlf := strings.ReplaceAll(sampleList, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, list := range []string{sampleList, "\uFEFF" + crlf, wide, strings.ReplaceAll(sampleList, "\n", "\r")} {
		b, err := load(t, list)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{
			"scape main", "padded", "  padded  ", "in a table", "life's a beach!", "café", "[proc,min]", "x=1",
			"tabbed", "naïve", "sheet,12", "sheet,13", "it's curly", "last",
		} {
			wantName(t, b, 6, hashing.Name(name), name)
		}
		wantName(t, b, 6, 12345, "") // the list's own hash is not believed
	}
}

func TestListsThatAreNotText(t *testing.T) {
	for list, want := range map[string]string{
		"a\ncaf\xE9\n":                     "list:2: not UTF-8 text",
		"a\x00b\x00":                       "list:1: not UTF-8 text",
		"a\n" + strings.Repeat("b", 1<<17): "list:2: this line is too long",
	} {
		if _, err := load(t, list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", list, err, want)
		}
	}
	if err := new(Book).Load("no such list"); err == nil || !strings.HasPrefix(err.Error(), "no such list: cannot read names") {
		t.Errorf("got %v", err)
	}
}

// RuneStar's list holds the hashes that real caches have.
func TestRealLists(t *testing.T) {
	var runeStar, runeJS Book
	if err := runeStar.Load(corpus.Path(t, "names", "runestar-names.tsv")); err != nil {
		t.Fatal(err)
	}
	if err := runeJS.Load(corpus.Path(t, "names", "runejs-file-names.properties")); err != nil {
		t.Fatal(err)
	}
	wantName(t, &runeJS, 6, 944208821, "life's a beach!")
	published := map[int32]bool{}
	for line := range strings.Lines(string(corpus.Read(t, "names", "runestar-names.tsv"))) {
		columns := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		hash, _ := strconv.Atoi(columns[3])
		published[int32(hash)] = true
		if _, ok := runeStar.Lookup(0, int32(hash)); !ok && columns[4] != "" {
			t.Errorf("no name for %q", line)
		}
		if columns[0] == "5" {
			wantName(t, &Book{}, mapVolume, int32(hash), columns[4])
		}
	}
	for _, name := range []string{"osrs-1", "rs2-530"} {
		cache := must.Get(store.Open(corpus.Path(t, name)))
		for _, sprite := range must.Get(js5.DecodeTable(must.Get(cache.Read(js5.TableAddress(8))))).Entries {
			published[sprite.NameHash] = true
		}
		must.Do(cache.Close())
	}
	newerThanTheCorpus := []string{"logo_speedrunning", "logo_ugc_world"} // Old School 235 asks for them
	for hash, name := range wellKnown().byHash {
		if !published[hash] && !slices.Contains(newerThanTheCorpus, name) {
			t.Errorf("no cache has %q", name)
		}
	}
}

func FuzzList(f *testing.F) {
	f.Add(sampleList, int32(-1123920270))
	f.Fuzz(func(t *testing.T, list string, hash int32) {
		var b Book
		_ = b.read("", strings.NewReader(list))
		hashes := []int32{hash, hashing.NameWithCase(list)}
		for hash := range b.byHash {
			hashes = append(hashes, hash)
		}
		for _, hash := range hashes {
			if name, ok := b.Lookup(mapVolume, hash); ok && hashing.Name(name) != hash && hashing.NameWithCase(name) != hash {
				t.Fatalf("%q does not hash to %d", name, hash)
			}
		}
	})
}
