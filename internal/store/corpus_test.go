package store

import (
	"bytes"
	"maps"
	"path/filepath"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
)

func fixture(t testing.TB, name string) string { return corpus.Path(t, "openrs2", name) }

func openRS2(times int) []byte { return bytes.Repeat([]byte("OpenRS2"), times) }

func TestRealCacheSurvivesEveryLayout(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a whole cache")
	}
	source := corpus.Path(t, "osrs-1")
	want := contents(source)
	delete(want, "keys.json")
	eachLayout(t, func(t *testing.T, layout Layout) {
		between, back := t.TempDir(), t.TempDir()
		there := write(t, between, layout, open(t, source))
		expectEqual(t, there.Files, 39_799)
		expectEqual(t, write(t, back, Disk, open(t, between)), there)
		if !maps.EqualFunc(contents(back), want, bytes.Equal) {
			t.Error("the files differ")
		}
	})
}

func TestClientCacheKeepsItsFiles(t *testing.T) {
	r := open(t, corpus.Path(t, "osrs-2022-client"))
	want, damage, err := load(r)
	must.Do(err)
	expectEqual(t, len(want), 683+21)
	expectEqual(t, damage, nil)
	for _, layout := range []Layout{Disk, Flat, Flatcache} {
		expectCache(t, written(t, layout, r), want)
	}
}

func TestDiskFixtures(t *testing.T) {
	for name, want := range map[string]Memory{
		"empty":                    {},
		"empty-archive":            {},
		"empty-archives":           {},
		"dat2m-empty":              {},
		"dat2m":                    {at(0, 0): []byte("Open"), at(40, 0): []byte("RS2")},
		"single-block":             {at(255, 1): openRS2(1)},
		"two-blocks":               {at(255, 1): openRS2(100)},
		"multiple-blocks":          {at(255, 1): openRS2(1000)},
		"single-block-extended":    {at(255, 65536): openRS2(1)},
		"two-blocks-extended":      {at(255, 65536): openRS2(100)},
		"multiple-blocks-extended": {at(255, 65536): openRS2(1000)},
	} {
		t.Run(name, func(t *testing.T) {
			dir := fixture(t, "disk-store/"+name)
			expectCache(t, dir, want)
			expectEqual(t, contents(written(t, Disk, open(t, dir))), contents(dir))
		})
	}
	expectCache(t, fixture(t, "disk-store/single-block-removed"), nil)
	expectCache(t, fixture(t, "disk-store/fragmented"), Memory{at(255, 0): openRS2(100), at(255, 1): openRS2(100)})
	expectCache(t, fixture(t, "disk-store/corrupt-eof-late"), Memory{at(255, 1): openRS2(1000)})

	corrupt := must.Get(filepath.Glob(filepath.Join(fixture(t, "disk-store"), "corrupt-[fs]*")))
	expectEqual(t, len(corrupt), 10)
	for _, dir := range corrupt {
		if _, err := open(t, dir).Read(at(255, 1)); !IsMissing(err) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestArchiveFixtures(t *testing.T) {
	want := Memory{at(2, 0): openRS2(1), at(2, 65535): openRS2(100), at(2, 65536): openRS2(100)}
	for _, name := range []string{"disk-store-zip/cache/cache.zip", "flat-file-store-tar/cache.tar"} {
		expectCache(t, fixture(t, name), want)
		expectEqual(t, open(t, fixture(t, name)).Volumes(), []uint8{0, 2})
	}
	_, err := Open(fixture(t, "disk-store-zip/cache-legacy/cache.zip"))
	expectError(t, err, "pre-JS5")
}

func TestMasterIndexFixtures(t *testing.T) {
	master := func(name string, format js5.MasterFormat) []js5.MasterEntry {
		entries := must.Get(MasterEntries(open(t, fixture(t, "master-index/"+name))))
		return must.Get(js5.ParseMaster(format, js5.EncodeMaster(format, entries, nil)))
	}
	crcs := func(entries []js5.MasterEntry) (crcs []int32) {
		for _, e := range entries {
			crcs = append(crcs, e.CRC)
		}
		return crcs
	}
	expectEqual(t, crcs(master("original", js5.MasterOriginal)), []int32{609698396})
	expectEqual(t, crcs(master("versioned", js5.MasterVersioned)), []int32{609698396, 78747481, 0, -456081154, 0, 0, 186613982})
	expectEqual(t, crcs(master("corrupt", js5.MasterVersioned)), []int32{609698396, 0, 609698396}) // a dead entry between two tables
	e := master("lengths", js5.MasterLengths)[0]
	expectEqual(t, []int32{e.CRC, e.Capacity, e.TotalLength}, []int32{-817299640, 13, 123})
}

// held is a whole cache in memory that, unlike a Memory, lists its files at no cost.
type held struct {
	Reader
	files Memory
}

func (h held) Read(address js5.Address) ([]byte, error) { return h.files[address], nil }

func BenchmarkLayouts(b *testing.B) {
	source := open(b, corpus.Path(b, "osrs-1"))
	files, _, err := load(source)
	must.Do(err)
	for _, layout := range layouts {
		dir := written(b, layout, source)
		for name, work := range map[string]func(b *testing.B){
			"open":  func(*testing.B) { must.Do(must.Get(Open(dir)).Close()) },
			"stamp": func(*testing.B) { must.Get(Stamp(dir)) },
			"same":  func(b *testing.B) { write(b, dir, layout, held{source, files}) },
			"copy":  func(b *testing.B) { write(b, dir, layout, source) },
			"fresh": func(b *testing.B) { written(b, layout, source) },
		} {
			b.Run(string(layout)+"/"+name, func(b *testing.B) {
				for b.Loop() {
					work(b)
				}
			})
		}
	}
}
