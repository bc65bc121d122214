package store

import (
	"bytes"
	"maps"
	"strings"
	"testing"

	"cachetool/internal/js5"
)

// The file holds "cachetool", uncompressed.
const huffmanText = `protocol=6
revision=7
compression=0
crc=-1829423915
named=true
id=3
namehash=1258058669
revision=1
crc=1520274934
contents=AAAAAAljYWNoZXRvb2wAAQ==
compression=0
file=0=0
`

var huffman = Memory{
	at(255, 10): []byte("\x00\x00\x00\x00\x1E\x06\x00\x00\x00\x07\x01\x00\x01\x00\x03\x4A\xFC\x73\xAD\x5A\x9D\x8D\xF6\x00\x00\x00\x01\x00\x01\x00\x00\x00\x00\x00\x00"),
	at(10, 3):   []byte("\x00\x00\x00\x00\x09cachetool\x00\x01"),
}

func TestBundleBytes(t *testing.T) {
	expectEqual(t, string(contents(written(t, Flatcache, huffman))["10.flatcache"]), huffmanText)
	expectEqual(t, string(contents(written(t, JS5, huffman))["10.js5"]), string(huffman[at(255, 10)])+"\x00\x00\x00\x00\x09cachetool")
}

func TestFlatcacheAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		"\uFEFF" + strings.ReplaceAll(huffmanText, "\n", "\r\n"),
		strings.TrimSpace(huffmanText),
		strings.ReplaceAll(huffmanText, "\n", "\n\n"),
		strings.ReplaceAll(huffmanText, "compression=0", "compression=2"),
		strings.ReplaceAll(huffmanText, "-1829423915", "2465543381"),
	} {
		path := put(t.TempDir(), "10.flatcache", []byte(text))
		expectCache(t, path, huffman)
		expectEqual(t, open(t, path).Traits().Warnings, nil)
	}
}

func TestFlatcacheFaultsNameTheirLine(t *testing.T) {
	for _, c := range [][3]string{
		{"protocol=6", "protocol=9", `:1: "9" is not a number from 5 to 7`},
		{"protocol=6\n", "", "no protocol line"},
		{"protocol", "\xFF\xFEp\x00", "UTF-16"},
		{"named=true", "named=maybe", ":5: "},
		{"id=3", "contents=AA==", ":6: contents come before"},
		{"id=3", "id=70000", "too large for a table of protocol 6"},
		{"namehash", "<<<<<<< HEAD\nnamehash", `:7: unknown key "<<<<<<< HEAD"`},
		{"file=0=0", "contents=AA==", ":12: file 3 has contents twice"},
		{"file=0=0", "id=3", ":12: file 3 follows file 3"},
		{"file=0=0", "file=2=0\nfile=1=0", ":13: child 1 follows child 2"},
		{"file=0=0", strings.Repeat("x", 1<<20), ":12: the line is too long"},
	} {
		_, err := Open(put(t.TempDir(), "10.flatcache", []byte(strings.Replace(huffmanText, c[0], c[1], 1))))
		expectError(t, err, c[2])
	}
}

func TestFlatcacheWithBadContentsLosesThatFile(t *testing.T) {
	path := put(t.TempDir(), "10.flatcache", []byte(strings.Replace(huffmanText, "AAAA", "A!AA", 1)))
	expectCache(t, path, Memory{at(255, 10): huffman[at(255, 10)]}, at(10, 3))
}

func TestFlatcacheWarnsOfATableThatItCannotMatch(t *testing.T) {
	path := put(t.TempDir(), "10.flatcache", []byte(strings.Replace(huffmanText, "-1829423915", "5", 1)))
	expectCache(t, path, huffman)
	expectError(t, open(t, path).Traits().Warnings, "CRC -1829423915, not the recorded 5")
}

func TestPacksGiveALowRevisionTwoBytesOfTrailer(t *testing.T) {
	want := write(t, t.TempDir(), Disk, huffman).Digest
	for _, trailer := range []string{"", "\x00\x00\x00\x01"} {
		cache, dir := maps.Clone(huffman), t.TempDir()
		cache[at(10, 3)] = []byte("\x00\x00\x00\x00\x09cachetool" + trailer)
		expectEqual(t, write(t, dir, JS5, cache).Digest, want)
		expectCache(t, dir, huffman)
	}
}

func TestBrokenPacks(t *testing.T) {
	cache := Memory{}.addVolume(3, 1, 0, gzipped, 0, 1, 2)
	pack := contents(written(t, JS5, cache))["3.js5"]
	save := func(data []byte) string { return put(t.TempDir(), "3.js5", data) }

	expectError(t, open(t, save(append(bytes.Clone(pack), 1, 2))).Traits().Warnings, "2 bytes after the last file")
	expectError(t, open(t, save(js5.Encode([]byte("x"), gzipped))).Traits().Warnings, "its table cannot be read")
	expectCache(t, save([]byte("\x02\x7F\xFF\xFF\xFF")), nil, at(255, 3))
	delete(cache, at(3, 2))
	expectCache(t, save(pack[:len(pack)-1]), cache, at(3, 2))
	pack[len(cache[at(255, 3)])+len(cache[at(3, 0)])-4] = 9
	delete(cache, at(3, 1))
	expectCache(t, save(pack), cache, at(3, 1), at(3, 2))
}
