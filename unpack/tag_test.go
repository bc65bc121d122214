package unpack_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/unpack"
)

// A hiddenEdit is a file in which an edit near the end would leave an untagged container's CRC as it was.
type hiddenEdit struct {
	name string
	// path is that of the first child, whose bytes come from noise.
	path  string
	child func(noise []byte) []byte
	give  func(*cachetest.File)
}

func withOwnCRC(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(bytes.Clone(data), uint32(js5.CRC(data)))
}

func gzipFile(data []byte) []byte { return js5.Encode(data, js5.Jagex(js5.Gzip))[js5.HeaderSize+4:] }

func uncompressed(f *cachetest.File) { f.Encode = cachetest.Encoder(js5.Jagex(js5.None)) }

var hiddenEdits = []hiddenEdit{
	{"a lone child", "7-models/0.dat", bytes.Clone, func(*cachetest.File) {}},
	{"an archive", "7-models/0/0.dat", bytes.Clone, func(f *cachetest.File) { f.Children, f.Data = []uint32{0, 1}, append(f.Data, []byte("x")) }},
	{"level 9", "7-models/0.dat", bytes.Clone, func(f *cachetest.File) {
		f.Encode = cachetest.Encoder(js5.Encoding{Compression: js5.Gzip, Level: 9, ExtraFlags: 2})
	}},
	{"uncompressed, ending in its own CRC", "7-models/0.dat", withOwnCRC, uncompressed},
	{"an uncompressed gzip file", "7-models/0.dat", gzipFile, uncompressed},
}

func (h hiddenEdit) cache(noise []byte) store.Memory {
	f := cachetest.NewFile(0, h.child(noise))
	h.give(f)
	return cachetest.Build(&cachetest.Volume{ID: 7, Table: js5.Table{Protocol: 6}, Files: []*cachetest.File{f}})
}

func (b *bench) saveFiles(files store.Memory) string {
	b.Helper()
	dir := b.TempDir()
	must.Get(store.Write(b.Context(), dir, store.Disk, files, nil))
	return dir
}

// crcs returns those of file 7/0 and of its table, which are what a client goes by.
func crcs(files store.Memory) [2]int32 {
	table := files[js5.TableAddress(7)]
	return [2]int32{must.Get(js5.DecodeTable(table)).Entry(0).CRC, js5.CRC(table)}
}

func TestEveryEditChangesTheCRC(t *testing.T) {
	for i, h := range hiddenEdits {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			b, random := newBench(t), rand.New(rand.NewPCG(uint64(i), 0))
			original := cachetest.Noise(uint32(i), 2*16383+3000+random.IntN(9000)) // three blocks
			cache := b.saveFiles(h.cache(original))
			expect(b, ".exact files", b.unpack(cache, unpack.Options{}).Exact, 0)
			b.expectPacksTo(cache)

			first := crcs(b.load(cache))
			seen := map[int32]bool{first[0]: true, first[1]: true}
			for range 8 {
				edited := bytes.Clone(original)
				edited[len(edited)-1-random.IntN(2000)] ^= byte(1 + random.IntN(255))
				expect(b, "the CRCs without a tag", crcs(h.cache(edited)), first)

				write(b, b.path(h.path), h.child(edited))
				out := b.pack()
				for _, crc := range crcs(b.load(out)) {
					expect(b, "a CRC was seen before", seen[crc], false)
					seen[crc] = true
				}
				expect(b, "paths written by unpacking the tree's own build", b.unpack(out, unpack.Options{}).Written, 0)

				fresh := newBench(t)
				expect(b, ".exact files for a tagged container", fresh.unpack(out, unpack.Options{}).Exact, 0)
				expect(b, "a fingerprint for a tagged container", strings.Contains(fresh.paths()["7-models/volume.yaml"], "original"), false)
				expect(b, "the content", fresh.paths()[h.path] == string(h.child(edited)), true)
				fresh.expectPacksTo(out)
			}
			write(b, b.path(h.path), h.child(original))
			b.expectPacksTo(cache)
		})
	}
}

func TestAnEditChangesTheCRCOfExactAndEncryptedFiles(t *testing.T) {
	for name, give := range map[string]func(*cachetest.File){
		"exact":     func(f *cachetest.File) { f.Encode = otherGzip },
		"encrypted": func(f *cachetest.File) { f.Key = knownKey },
	} {
		t.Run(name, func(t *testing.T) {
			b, h := newBench(t), hiddenEdit{child: bytes.Clone, give: give}
			cache := b.saveFiles(h.cache(cachetest.Noise(0, 4000)))
			write(b, cache+"/keys.json", []byte(keyFile))
			b.unpack(cache, unpack.Options{})
			expect(b, "has a fingerprint", strings.Contains(b.paths()["7-models/volume.yaml"], "original"), false)
			seen := map[int32]bool{crcs(b.load(cache))[0]: true}
			for seed := range uint32(4) {
				write(b, b.path("7-models/0.dat"), cachetest.Noise(1+seed, 4000))
				seen[crcs(b.load(b.pack()))[0]] = true
			}
			expect(b, "different CRCs", len(seen), 5)
		})
	}
}

// noisyTable is a cache whose table does not compress, as it is mostly one digest.
func noisyTable(revision int32) store.Memory {
	f := cachetest.NewFile(0, []byte("content"))
	f.Revision, f.Children = revision, nil
	v := &cachetest.Volume{ID: 7, Table: js5.Table{Protocol: 7, Revision: 0x51a7c3e9, Flags: js5.HasDigests}, Files: []*cachetest.File{f}}
	return cachetest.Build(v)
}

func TestAnEditChangesTheCRCOfATableThatDoesNotCompress(t *testing.T) {
	b, address := newBench(t), js5.TableAddress(7)
	const before, after = 0x6b8d2f47, 0x6b8d2f48
	expect(b, "the CRC without a tag", js5.CRC(noisyTable(after)[address]), js5.CRC(noisyTable(before)[address]))
	cache := b.saveFiles(noisyTable(before))
	expect(b, ".exact files", b.unpack(cache, unpack.Options{}).Exact, 0)
	b.expectPacksTo(cache)

	testfile.Replace(b, b.path("7-models/volume.yaml"), fmt.Sprint(before), fmt.Sprint(after))
	out := b.pack()
	expect(b, "the CRC is the same", js5.CRC(b.load(out)[address]) == js5.CRC(b.load(cache)[address]), false)
	expect(b, "paths written by unpacking the tree's own build", b.unpack(out, unpack.Options{}).Written, 0)

	// A flatcache records only the table's CRC, so its reader must try the tag.
	flatcache := b.TempDir()
	must.Get(store.Write(b.Context(), flatcache, store.Flatcache, b.load(out), nil))
	expect(b, "the table of a flatcache", b.load(flatcache)[address], b.load(out)[address])
}

func TestFormat1HasNoTags(t *testing.T) {
	b, h := newBench(t), hiddenEdits[0]
	write(b, b.path("cache.yaml"), []byte("format: 1\n"))
	cache := b.saveFiles(h.cache(cachetest.Noise(0, 4000)))
	b.unpack(cache, unpack.Options{Force: true})
	expect(b, "has a fingerprint", strings.Contains(b.paths()["7-models/volume.yaml"], "original"), false)

	edited := cachetest.Noise(1, 4000)
	write(b, b.path(h.path), edited)
	b.expectPacksTo(b.saveFiles(h.cache(edited)))

	newer := newBench(t)
	newer.unpack(cache, unpack.Options{})
	write(b, newer.path(h.path), edited)
	tagged := newer.pack()
	expect(b, ".exact files for a tagged container", b.unpack(tagged, unpack.Options{Force: true}).Exact, 1)
	b.expectPacksTo(tagged)
}

func TestUpgradeKeepsUntaggedBytesUntilAnEdit(t *testing.T) {
	for _, h := range hiddenEdits {
		t.Run(h.name, func(t *testing.T) {
			b, original := newBench(t), h.cache(cachetest.Noise(0, 4000))
			b.format1(b.saveFiles(original), unpack.Options{})
			expect(b, ".exact files", b.upgrade(b.digest(), unpack.Options{}).Exact, 0)
			write(b, b.path(h.path), h.child(cachetest.Noise(1, 4000)))
			expect(b, "the CRC is the same", crcs(b.load(b.pack()))[0] == crcs(original)[0], false)
		})
	}
	t.Run("a table", func(t *testing.T) {
		b := newBench(t)
		b.format1(b.saveFiles(noisyTable(0x6b8d2f47)), unpack.Options{})
		expect(b, ".exact files", b.upgrade(b.digest(), unpack.Options{}).Exact, 0)
		expectText(b, b.paths()["7-models/volume.yaml"], "table: {original:")
	})
}
