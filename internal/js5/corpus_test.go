package js5_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cachetool/hashing"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/js5"
	"cachetool/internal/keyring"
	"cachetool/internal/store"
	"cachetool/xtea"
)

func TestOpenRS2Containers(t *testing.T) {
	fixture := func(name string) []byte { return corpus.Read(t, "openrs2", "compression", name+".dat") }
	key := xtea.Key{0x00112233, 0x44556677, 0x8899AABB, 0xCCDDEEFF}
	for _, name := range js5.CompressionNames {
		wantContent(t, name, fixture(name), xtea.Key{}, "OpenRS2")
		if name != "none" {
			wantContent(t, name+"-encrypted", fixture(name+"-encrypted"), key, "OpenRS2")
			if _, err := decode(fixture(name+"-encrypted"), xtea.Key{}); !errors.Is(err, js5.ErrLocked) {
				t.Errorf("%s without its key: %v", name, err)
			}
		}
	}
	wantContent(t, "none-encrypted", fixture("none-encrypted"), key, strings.Repeat("OpenRS2", 3))
	wantContent(t, "gzip-large", fixture("gzip-large"), xtea.Key{}, string(fixture("large")))
	wantContent(t, "empty-loc-none", fixture("empty-loc-none"), xtea.Key{}, "\x00")
	for _, name := range []string{"bzip2", "gzip", "gzip-stored", "lzma"} {
		wantContent(t, "empty-loc-"+name, fixture("empty-loc-"+name), key, "\x00")
	}
	for _, name := range strings.Fields(`none-eof bzip2-eof gzip-eof lzma-eof bzip2-corrupt gzip-corrupt lzma-corrupt
		bzip2-invalid-magic gzip-invalid-magic gzip-invalid-method lzma-invalid-pb lzma-dict-size-negative
		lzma-dict-size-larger-than-preset invalid-type invalid-length invalid-uncompressed-length missing-header
		compressed-underflow uncompressed-underflow uncompressed-overflow shorter-than-two-blocks`) {
		if got, err := decode(fixture(name), xtea.Key{}); err == nil {
			t.Errorf("%s: decoded as %q", name, got)
		}
	}
}

func TestOpenRS2Tables(t *testing.T) {
	one := func(flags js5.Flags, entry js5.Entry) *js5.Table {
		entry.CRC, entry.Revision = 0x01234567, signed(0x89ABCDEF)
		if flags.Has(js5.HasNames) {
			entry.NameHash, entry.Children, entry.ChildNames = hashing.Name("hello"), []uint32{0}, []int32{hashing.Name("world")}
		}
		return &js5.Table{Protocol: 5, Flags: flags, Entries: []js5.Entry{entry}}
	}
	digest, pattern := js5.DigestOf(nil), signed(0xAAAA5555)
	for name, want := range map[string]*js5.Table{
		"empty":                 {Protocol: 5},
		"versioned":             {Protocol: 6, Revision: 0x12345678},
		"named":                 one(js5.HasNames, js5.Entry{}),
		"digest":                one(js5.HasDigests, js5.Entry{Sums: js5.Sums{Digest: digest}}),
		"null-digest":           one(js5.HasDigests, js5.Entry{}),
		"lengths":               one(js5.HasLengths, js5.Entry{Sums: js5.Sums{Length: 1000, ContentLength: 2000}}),
		"uncompressed-checksum": one(js5.HasContentCRCs, js5.Entry{Sums: js5.Sums{ContentCRC: pattern}}),
		"all-flags":             one(15, js5.Entry{Sums: js5.Sums{Digest: digest, Length: 1000, ContentLength: 2000, ContentCRC: pattern}}),
		"no-flags": {Protocol: 5, Entries: []js5.Entry{
			{ID: 0, Sums: js5.Sums{CRC: 0x01234567}, Children: []uint32{0}},
			{ID: 1, Sums: js5.Sums{CRC: signed(0x89ABCDEF)}, Revision: 10},
			{ID: 3, Sums: js5.Sums{CRC: pattern}, Revision: 20, Children: []uint32{1, 3}},
		}},
		"smart": {Protocol: 7, Entries: []js5.Entry{
			{ID: 0, Sums: js5.Sums{CRC: 0x01234567}, Revision: signed(0x89ABCDEF), Children: []uint32{0, 100_000}},
			{ID: 100_000, Sums: js5.Sums{CRC: pattern}, Revision: 0x5555AAAA},
		}},
	} {
		wantTable(t, corpus.Read(t, "openrs2", "index", name+".dat"), want)
	}
}

func TestOpenRS2MasterEntries(t *testing.T) {
	entry := func(folder string, volume int) js5.MasterEntry {
		stored := corpus.Read(t, "openrs2", "master-index", folder, "255", fmt.Sprint(volume, ".dat"))
		table, err := js5.DecodeTable(stored)
		if err != nil {
			t.Fatal(err)
		}
		got := table.MasterEntry(stored)
		if got.Digest != js5.DigestOf(stored) {
			t.Errorf("%s: the digest is not the container's", folder)
		}
		return got
	}
	lengths := entry("lengths", 0)
	got := []int32{
		entry("original", 0).CRC, entry("versioned", 1).CRC, entry("versioned", 3).CRC, entry("versioned", 6).CRC,
		entry("versioned", 1).Revision, lengths.CRC, lengths.Capacity, lengths.TotalLength,
	}
	if want := []int32{609698396, 78747481, -456081154, 186613982, 0x12345678, -817299640, 13, 123}; !slices.Equal(got, want) {
		t.Errorf("got %d, want %d", got, want)
	}
}

type realFile struct {
	container js5.Container
	entry     *js5.Entry
	key       xtea.Key
}

// realFiles reads every file of a complete cache, and checks its tables on the way.
func realFiles(t testing.TB) (files []realFile) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	var ring keyring.Ring
	must(ring.LoadBeside(corpus.Path(t, "osrs-1")))
	cache, err := store.Open(corpus.Path(t, "osrs-1"))
	must(err)
	read := func(address js5.Address) js5.Container {
		stored, err := cache.Read(address)
		must(err)
		container, _, err := js5.Cut(stored)
		must(err)
		return container
	}
	for _, volume := range cache.Files(js5.TableVolume) {
		content, err := read(js5.TableAddress(uint8(volume))).Decode(xtea.Key{})
		must(err)
		table, err := js5.ParseTable(content)
		must(err)
		if again, _ := table.Encode(); !bytes.Equal(again, content) {
			t.Errorf("table %d encodes to other bytes", volume)
		}
		for i, entry := range table.Entries {
			file := realFile{container: read(js5.Address{Volume: uint8(volume), File: entry.ID}), entry: &table.Entries[i]}
			if !file.container.Fits(xtea.Cipher{}) {
				_, file.key, err = ring.Unlock(file.container, entry.NameHash)
				must(err)
			}
			files = append(files, file)
		}
	}
	must(cache.Close())
	return files
}

func TestEveryFileOfARealCache(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a whole cache")
	}
	var encrypted, children int
	for _, file := range realFiles(t) {
		content, err := file.container.Decode(file.key)
		parts, splitErr := js5.Split(content, len(file.entry.Children))
		if err != nil || splitErr != nil || js5.CRC(file.container) != file.entry.CRC ||
			!bytes.Equal(js5.Join(parts, js5.StripingOf(content)), content) {
			t.Fatalf("file %d: %v, %v", file.entry.ID, err, splitErr)
		}
		if children += len(parts); !file.key.IsZero() {
			encrypted++
		}
	}
	if encrypted != 781 || children != 211_965 {
		t.Errorf("%d encrypted files and %d children", encrypted, children)
	}
}

func BenchmarkDecodeARealCache(b *testing.B) {
	files := realFiles(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, file := range files {
			content, err := file.container.Decode(file.key)
			if _, splitErr := js5.Split(content, len(file.entry.Children)); err != nil || splitErr != nil {
				b.Fatal(err, splitErr)
			}
		}
	}
}
