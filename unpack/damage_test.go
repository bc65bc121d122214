package unpack_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/verify"
	"cachetool/unpack"
)

const blockSize = 520

// firstBlock returns where a file starts in the dat2.
func (b *bench) firstBlock(cache string, address js5.Address) int {
	entry := must.Get(os.ReadFile(filepath.Join(cache, fmt.Sprint("main_file_cache.idx", address.Volume))))[6*address.File:]
	return blockSize * (int(entry[3])<<16 | int(entry[4])<<8 | int(entry[5]))
}

func TestDamageCostsOnlyTheFilesItTouches(t *testing.T) {
	second, third := js5.Address{Volume: 7, File: 2}, js5.Address{Volume: 7, File: 3}
	for _, c := range []struct {
		name, cause string
		at          js5.Address
		lost        []js5.Address
		spoil       func(dat2 []byte, start int) []byte
	}{
		{"a chain that ends early", "chain of blocks ends", second, []js5.Address{second}, func(d []byte, start int) []byte { clear(d[start+4 : start+7]); return d }},
		{"a chain that loops", "where part 1 should be", second, []js5.Address{second}, func(d []byte, start int) []byte { d[start+6]--; return d }},
		{"a chain into another file", "belongs to file", second, []js5.Address{second}, func(d []byte, start int) []byte { d[start+6] = 1; return d }},
		{"a truncated dat2", "past the end", second, []js5.Address{second, third}, func(d []byte, start int) []byte { return d[:start+600] }},
		{"a lost table", "belongs to file", js5.TableAddress(7), []js5.Address{js5.TableAddress(7)}, func(d []byte, start int) []byte { d[start+7] = 9; return d }},
	} {
		t.Run(c.name, func(t *testing.T) {
			b, s := newBench(t), newSubject()
			s.f.Encode = cachetest.Encoder(js5.Jagex(js5.None)) // several blocks
			cache := b.save(s.cacheSpec)
			sound, dat2 := b.load(cache), filepath.Join(cache, "main_file_cache.dat2")
			write(t, dat2, c.spoil(must.Get(os.ReadFile(dat2)), b.firstBlock(cache, c.at)))

			report, result := b.verify(cache), b.unpack(cache, unpack.Options{})
			expect(t, "ok, faults, damaged", []any{report.OK, len(report.Faults), result.Damaged}, []any{false, len(c.lost), len(c.lost)})
			for _, lost := range c.lost {
				expectText(t, report.Faults, fmt.Sprintf("volume %d, file %d: damaged", lost.Volume, lost.File), c.cause)
				expectText(t, result.Warnings, fmt.Sprintf("file %s is damaged", lost), c.cause)
			}
			expect(t, "files lost", differing(sound, b.load(b.pack())), c.lost)
			b.expectSettled(cache, unpack.Options{}, result)
		})
	}
}

func TestVerifyTellsDamagedFromLockedFromAbsent(t *testing.T) {
	b, v := newBench(t), newVolume(5, 0, 1, 2, 3, 4)
	v.Files[0].Key, v.Files[1].Key, v.Files[2].Absent, v.Files[3].Unlisted = knownKey, lostKey, true, true
	v.Files[4].Key, v.Files[4].Misstate = lostKey, func(sums *js5.Sums) { sums.CRC++ }
	expect(t, "report", b.verify(b.save(&cacheSpec{volumes: []*cachetest.Volume{v}})), &verify.Report{
		Files:    5,
		Faults:   []verify.Finding{{Volume: 5, File: 4, Kind: "damaged", Cause: "it does not open, and its CRC is not the table's"}},
		Locked:   []verify.Finding{{Volume: 5, File: 1}},
		Absent:   []verify.Finding{{Volume: 5, File: 2}},
		Unlisted: []verify.Finding{{Volume: 5, File: 3}},
	})
}

func TestOneByteIndexFiles(t *testing.T) {
	b := newBench(t)
	cache := b.save(newSubject().cacheSpec)
	for _, name := range []string{"main_file_cache.idx7", "main_file_cache.idx16"} {
		write(t, filepath.Join(cache, name), []byte{0})
	}
	r := b.unpack(cache, unpack.Options{})
	expect(t, "volumes, absent, damaged", []int{r.Volumes, r.Absent, r.Damaged}, []int{3, 3, 0})
	b.expectPacksTo(cache)
	b.expectSettled(cache, unpack.Options{}, r)

	write(t, b.path("7-models/2.dat"), []byte("edited"))
	report := b.verify(b.pack())
	expect(t, "ok, absent", []any{report.OK, len(report.Absent)}, []any{true, 2})
}

// cheaply bounds all that work allocates, which bounds its time too. Its callers must not run in parallel.
func cheaply(t *testing.T, work func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 50<<20 {
		t.Errorf("it took %d bytes", spent)
	}
}

func TestClaimsAndBombsCostOneFile(t *testing.T) {
	stores := func(container []byte) func(subject) {
		return func(s subject) { s.f.Encode = func([]byte) []byte { return container } }
	}
	bomb := js5.Encode(make([]byte, 64<<20), js5.Jagex(js5.Gzip))[9:]
	for name, c := range map[string]struct {
		cause string
		give  func(subject)
	}{
		"a container that claims 2 GB": {"the limit is", stores([]byte{0, 0x7F, 0xFF, 0xFF, 0xFF, 0})},
		"a bomb that claims 2 GB":      {"the limit is", stores(wrapPayload(js5.Gzip, 1<<31-1, bomb))},
		"a bomb that claims little":    {"more than the 1000 bytes", stores(wrapPayload(js5.Gzip, 1000, bomb))},
		"a table that claims 2 billion files": {"claims 2147483647 files", func(s subject) {
			s.v.Garble = func([]byte) []byte { return []byte{7, 0, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF} }
		}},
	} {
		t.Run(name, func(t *testing.T) {
			b, s := newBench(t), newSubject()
			c.give(s)
			cache := b.save(s.cacheSpec)
			cheaply(t, func() {
				result := b.unpack(cache, unpack.Options{})
				expect(t, "damaged", result.Damaged, 1)
				expectText(t, result.Warnings, c.cause)
				expectText(t, b.verify(cache).Faults, c.cause)
				b.expectPacksTo(cache)
			})
		})
	}
}

func TestYAMLAliasBomb(t *testing.T) {
	b := newBench(t)
	cache := b.save(newSubject().cacheSpec)
	b.unpack(cache, unpack.Options{})
	bomb := []byte("files:\n  0: &a0 {children: [0, 0, 0, 0, 0, 0, 0, 0, 0]}\n")
	for i := range 30 {
		bomb = fmt.Appendf(bomb, "  %d: &a%[1]d {children: [%s]}\n", i+1, bytes.Repeat(fmt.Appendf(nil, "*a%d, ", i), 9))
	}
	write(t, b.path("7-models/volume.yaml"), bomb)
	cheaply(t, func() {
		expectText(t, b.verify(b.tree).PathFaults, "volume.yaml:", "alias")
		_, err := unpack.Run(t.Context(), cache, b.tree, unpack.Options{BuildCache: "off"})
		expectText(t, err, "volume.yaml:", "alias")
	})
}

func TestArchiveEntryThatClimbsOut(t *testing.T) {
	b, dir := newBench(t), t.TempDir()
	cache := b.save(newSubject().cacheSpec)
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	testfile.Check(t, w.AddFS(os.DirFS(cache)))
	must.Get(must.Get(w.Create("../x")).Write([]byte("escaped")))
	testfile.Check(t, w.Close())
	path := filepath.Join(dir, "downloads", "disk.zip")
	write(t, path, archive.Bytes())

	b.tree = filepath.Join(dir, "downloads", "tree")
	cheaply(t, func() {
		_, err := unpack.Run(t.Context(), path, b.tree, unpack.Options{BuildCache: "off"})
		expectText(t, err, "../x")
	})
	for _, pattern := range []string{"x", "*/x"} {
		expect(t, "files that got out", must.Get(filepath.Glob(filepath.Join(dir, pattern))), nil)
	}
}
