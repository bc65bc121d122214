package unpack_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/dsnet/compress/bzip2"

	"cachetool/hashing"
	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/verify"
	"cachetool/unpack"
)

// A subject is the file that a shape is about, with what surrounds it.
type subject struct {
	*cacheSpec
	v *cachetest.Volume
	f *cachetest.File
}

// newSubject returns a regular cache. The subject is file 7/2.
func newSubject() subject {
	v := newVolume(7, 1, 2, 3)
	return subject{&cacheSpec{volumes: []*cachetest.Volume{newVolume(0, 0), v}}, v, v.Files[1]}
}

// oddities are the counts of an [unpack.Result] that a regular cache leaves at zero.
type oddities struct{ Exact, Stale, Locked, Absent, Damaged int }

// A shape is one way in which a cache can be odd.
type shape struct {
	name string
	want oddities
	// faults is how many verify finds.
	faults int
	// large shapes stay out of random caches.
	large bool
	give  func(subject)
}

const allFlags = js5.HasNames | js5.HasDigests | js5.HasLengths | js5.HasContentCRCs

var shapes = slices.Concat(volumeShapes, childShapes, tableShapes, entryShapes, containerShapes, masterShapes)

var volumeShapes = []shape{
	{name: "regular, with a gap in the volumes", give: func(subject) {}},
	{name: "no volumes", large: true, give: func(s subject) { s.volumes = nil }},
	{name: "a volume with no table", give: func(s subject) { s.v.NoTable = true }},
	{name: "no idx255", give: func(s subject) {
		for _, v := range s.volumes {
			v.NoTable = true
		}
	}},
	{name: "a table with no idx file", want: oddities{Absent: 3}, give: func(s subject) {
		for _, f := range s.v.Files {
			f.Absent = true
		}
	}},
	{name: "an empty table", give: func(s subject) { s.volumes = append(s.volumes, newVolume(254)) }},
	{name: "one very high id", large: true, give: func(s subject) { s.v.Protocol, s.f.ID = 7, 5_000_000 }},
	{name: "ids above 65,535 in protocol 6", give: func(s subject) {
		s.v.Files, s.f.ID = append(s.v.Files, newFile(60_000)), 100_000
	}},
	{name: "dat2m", give: func(s subject) { s.dat2m, s.v.ID = true, 40 }},
	{name: "files above 255 in volume 255", give: func(s subject) {
		s.last = append(s.last, func(m store.Memory) { _, m[js5.Address{Volume: 255, File: 300}] = newFile(300).Build(0) })
	}},
}

var childShapes = []shape{
	{name: "a lone child that is not 0", give: func(s subject) { setChildren(s.f, 5) }},
	{name: "gaps in child ids", give: func(s subject) { setChildren(s.f, 1, 2, 900) }},
	{name: "child ids above 65,535 in protocol 6", give: func(s subject) { setChildren(s.f, 60_000, 120_000) }},
	{name: "empty children", give: func(s subject) { setChildren(s.f, 0, 1, 2); s.f.Data[0], s.f.Data[2] = nil, nil }},
	{name: "an empty file", give: func(s subject) { setChildren(s.f, 0); s.f.Data[0] = nil }},
	{name: "no children", give: func(s subject) { setChildren(s.f) }},
	{name: "0 stripes", give: func(s subject) { setChildren(s.f, 0, 1); clear(s.f.Data); s.f.Join = cachetest.Joiner(js5.NoStripes) }},
	{name: "frame stripes", give: func(s subject) { setChildren(s.f, 0, 1); s.f.Join = cachetest.Joiner(js5.FrameStripes) }},
	{name: "uneven stripes", want: oddities{Exact: 1}, give: func(s subject) { setChildren(s.f, 0, 1, 2); s.f.Join = joinUnevenly }},
	{name: "repeated child ids", give: func(s subject) { setChildren(s.f, 0, 4, 4) }},
	{name: "repeated child ids with different names", want: oddities{Exact: 1}, give: func(s subject) {
		setChildren(s.f, 4, 4)
		s.v.Flags, s.f.ChildNames = s.v.Flags|js5.HasNames, []int32{11, 22}
	}},
	{name: "child names", give: func(s subject) {
		setChildren(s.f, 0, 1, 2, 3)
		s.v.Flags, s.f.ChildNames = s.v.Flags|js5.HasNames, []int32{hashing.Name("huffman"), -1, 0, 77}
	}},
	{name: "content that is no archive", want: oddities{Damaged: 1}, faults: 1, give: func(s subject) {
		setChildren(s.f, 0, 1)
		s.f.Join = func([][]byte) []byte { return []byte{9} }
	}},
	{name: "a child that looks like a merge conflict", want: oddities{Exact: 1}, give: func(s subject) {
		setChildren(s.f, 0, 1)
		s.f.Data[0] = []byte("<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n")
	}},
	{name: "a PNG", give: func(s subject) { setChildren(s.f, 0); s.f.Data[0] = []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR") }},
	{name: "items, one of which does not decode", give: func(s subject) {
		s.v.ID, s.f.ID = 2, 10
		setChildren(s.f, 0, 1, 2)
		s.f.Data[0], s.f.Data[1] = []byte("\x02Lamp\x00\x00"), []byte("\x0b\x00")
	}},
}

var tableShapes = []shape{
	{name: "protocol 5", give: func(s subject) { s.v.Protocol = 5 }},
	{name: "the lengths flag", give: func(s subject) { s.v.Flags |= js5.HasLengths }},
	{name: "every flag", give: func(s subject) { s.v.Protocol, s.v.Flags = 7, allFlags }},
	{name: "a table over 1 MB", large: true, want: oddities{Absent: 1}, give: func(s subject) {
		big := &cachetest.File{Entry: js5.Entry{ID: 9, Children: make([]uint32, 600_000)}, Absent: true}
		for i := range big.Children {
			big.Children[i] = uint32(i)
		}
		s.v.Protocol, s.v.Files, s.v.Encode = 7, append(s.v.Files, big), cachetest.Encoder(js5.Jagex(js5.None))
	}},
	{name: "a table with trailing bytes", want: oddities{Exact: 1}, give: func(s subject) {
		s.v.Garble = func(content []byte) []byte { return append(content, 1, 2, 3) }
	}},
	{name: "a table with a repeated id", want: oddities{Exact: 1}, give: func(s subject) {
		twin := newFile(s.f.ID)
		twin.Revision = 1
		s.v.Files = slices.Insert(s.v.Files, 0, twin)
	}},
	{name: "a table with a trailer", want: oddities{Exact: 1}, give: func(s subject) {
		s.v.Encode = func(content []byte) []byte { return append(js5.Encode(content, js5.Jagex(js5.Bzip2)), 0, 9) }
	}},
	{name: "a table from another encoder", want: oddities{Exact: 1}, give: func(s subject) { s.v.Encode = otherGzip }},
	{name: "an encrypted table", give: func(s subject) { s.v.Key = knownKey }},
	{name: "a table whose key nobody has", want: oddities{Damaged: 1}, faults: 1, give: func(s subject) { s.v.Key = lostKey }},
	{name: "a table that does not parse", want: oddities{Damaged: 1}, faults: 1, give: func(s subject) {
		s.v.Garble = func(content []byte) []byte { return content[:3] }
	}},
}

var entryShapes = []shape{
	{name: "two names with one hash", give: func(s subject) {
		s.v.Flags, s.v.Files[0].NameHash, s.f.NameHash = s.v.Flags|js5.HasNames, hashing.Name("an"), hashing.Name("c0")
	}},
	{name: "name hashes 0 and -1", give: func(s subject) { s.v.Flags, s.v.Files[0].NameHash, s.f.NameHash = s.v.Flags|js5.HasNames, 0, -1 }},
	{name: "a name hashed without lower-casing", give: func(s subject) {
		s.v.Flags, s.f.NameHash = s.v.Flags|js5.HasNames, hashing.NameWithCase("Title Screen")
	}},
	{name: "mixed trailer widths", give: func(s subject) { s.v.Files[0].Trailer, s.f.Trailer = cachetest.Trailer(0), cachetest.Trailer(4) }},
	{name: "a revision beyond its trailer", give: func(s subject) { s.f.Revision = -70_000 }},
	{name: "a trailer that disagrees", want: oddities{Stale: 1}, faults: 1, give: func(s subject) {
		s.f.Trailer = func(int32) []byte { return []byte{0, 99} }
	}},
	{name: "a trailer of 3 bytes", want: oddities{Stale: 1}, faults: 1, give: func(s subject) { s.f.Trailer = cachetest.Trailer(3) }},
	{name: "a stale CRC", want: oddities{Stale: 1}, faults: 1, give: func(s subject) { s.f.Misstate = func(sums *js5.Sums) { sums.CRC++ } }},
	{name: "a stale length", want: oddities{Stale: 1}, faults: 1, give: func(s subject) {
		s.v.Flags, s.f.Misstate = s.v.Flags|js5.HasLengths, func(sums *js5.Sums) { sums.Length += 2 }
	}},
	{name: "stale content sums and digest", want: oddities{Stale: 1}, faults: 1, give: func(s subject) {
		s.v.Flags, s.f.Misstate = allFlags, func(sums *js5.Sums) { *sums = js5.Sums{CRC: sums.CRC, Length: sums.Length} }
	}},
	{name: "a file that is not listed", want: oddities{Stale: 1}, give: func(s subject) { s.f.Unlisted = true }},
	{name: "a file that is not stored", want: oddities{Absent: 1}, give: func(s subject) { s.v.Flags, s.f.Absent = allFlags, true }},
}

var containerShapes = []shape{
	{name: "no compression", give: func(s subject) { s.f.Encode = cachetest.Encoder(js5.Jagex(js5.None)) }},
	{name: "bzip2", give: func(s subject) { s.f.Encode = cachetest.Encoder(js5.Jagex(js5.Bzip2)) }},
	{name: "LZMA", give: func(s subject) { s.f.Encode = cachetest.Encoder(js5.Jagex(js5.LZMA)) }},
	{name: "gzip from Java 16", give: func(s subject) {
		s.f.Encode = cachetest.Encoder(js5.Encoding{Compression: js5.Gzip, Level: 6, OS: 255})
	}},
	{name: "gzip at level 9", give: func(s subject) {
		s.f.Encode = cachetest.Encoder(js5.Encoding{Compression: js5.Gzip, Level: 9, ExtraFlags: 2})
	}},
	{name: "gzip from another encoder", want: oddities{Exact: 1}, give: func(s subject) { s.f.Encode = otherGzip }},
	{name: "bzip2 from another encoder", want: oddities{Exact: 1}, give: func(s subject) { s.f.Encode = otherBzip2 }},
	{name: "LZMA from another encoder", want: oddities{Exact: 1}, give: func(s subject) {
		s.f.Encode = spoiled(js5.LZMA, func(c []byte) { c[12] = 0x80 }) // an 8 MiB dictionary
	}},
	{name: "a wrong gzip footer", want: oddities{Exact: 1}, give: func(s subject) { s.f.Encode = spoiled(js5.Gzip, func(c []byte) { c[len(c)-6]++ }) }},
	{name: "a broken gzip stream", want: oddities{Damaged: 1}, faults: 1, give: func(s subject) { s.f.Encode = spoiled(js5.Gzip, func(c []byte) { c[19] = 7 }) }},
	{name: "a flipped bit that still inflates", want: oddities{Damaged: 1, Stale: 1}, faults: 1, give: func(s subject) {
		s.f.Encode = func(content []byte) []byte {
			container := otherGzip(content)
			container[len(container)/2] ^= 1
			return container
		}
		s.f.Misstate = func(sums *js5.Sums) { sums.CRC++ }
	}},
	{name: "a garbled gzip header", want: oddities{Damaged: 1, Stale: 1}, faults: 1, give: func(s subject) {
		s.f.Encode, s.f.Misstate = spoiled(js5.Gzip, func(c []byte) { c[9] = 0 }), func(sums *js5.Sums) { sums.CRC++ }
	}},
	{name: "bytes that are no container", want: oddities{Damaged: 1, Stale: 1}, faults: 1, give: func(s subject) {
		s.f.Encode = func([]byte) []byte { return []byte("no container") }
	}},
	{name: "no bytes at all", want: oddities{Damaged: 1}, faults: 1, give: func(s subject) {
		s.f.Encode, s.f.Trailer = func([]byte) []byte { return []byte{} }, cachetest.Trailer(0)
	}},
	{name: "a map with its key", give: func(s subject) { s.makeMap(); s.f.Key = knownKey }},
	{name: "a map whose key nobody has", want: oddities{Locked: 1}, give: func(s subject) { s.makeMap(); s.v.Flags, s.f.Key = allFlags, lostKey }},
	{name: "maps with neither names nor keys", give: func(s subject) { s.v.ID, s.v.Protocol, s.f.ID = 5, 7, 12850; setChildren(s.f, 0, 1, 2, 3, 4) }},
}

var masterShapes = []shape{
	{name: "a plain master index", give: func(s subject) { s.addMaster(js5.MasterOriginal, 0, nil) }},
	{name: "a master index with digests", give: func(s subject) { s.addMaster(js5.MasterLengths, 0, nil) }},
	{name: "a signed master index", give: func(s subject) { s.addMaster(js5.MasterDigests, 0, sign) }},
	{name: "a master index that is no container", want: oddities{Damaged: 1}, faults: 1, give: func(s subject) {
		s.addMaster(js5.MasterVersioned, 0, func(master []byte) { master[0] = 9 })
	}},
	{name: "a stale master index", faults: 1, give: func(s subject) { s.addMaster(js5.MasterOriginal, 1, nil) }},
	{name: "a stale, signed master index", faults: 1, give: func(s subject) { s.addMaster(js5.MasterDigests, 1, sign) }},
}

func (s subject) makeMap() {
	s.v.ID, s.v.Flags, s.f.NameHash = 5, s.v.Flags|js5.HasNames, hashing.Name("l50_50")
}

func (s subject) addMaster(format js5.MasterFormat, crcError int32, change func([]byte)) {
	s.masterFormat = format
	s.last = append(s.last, func(m store.Memory) {
		entries, _ := store.MasterEntries(m) // memory cannot fail
		if len(entries) > 0 {
			entries[len(entries)-1].CRC += crcError
		}
		if m[js5.MasterAddress] = js5.EncodeMaster(format, entries, nil); change != nil {
			change(m[js5.MasterAddress])
		}
	})
}

// sign stands in for RSA, whose result is as good as noise to anyone without the key.
func sign(master []byte) { copy(master[len(master)-65:], sample(1)) }

func spoiled(compression js5.Compression, spoil func(container []byte)) func([]byte) []byte {
	return func(content []byte) []byte {
		container := js5.Encode(content, js5.Jagex(compression))
		spoil(container)
		return container
	}
}

func wrapPayload(compression js5.Compression, size int, payload []byte) []byte {
	container := binary.BigEndian.AppendUint32([]byte{byte(compression)}, uint32(len(payload)))
	return append(binary.BigEndian.AppendUint32(container, uint32(size)), payload...)
}

func otherGzip(content []byte) []byte {
	var payload bytes.Buffer
	w, _ := gzip.NewWriterLevel(&payload, gzip.NoCompression)
	_, _ = w.Write(content)
	_ = w.Close()
	return wrapPayload(js5.Gzip, len(content), payload.Bytes())
}

func otherBzip2(content []byte) []byte {
	var payload bytes.Buffer
	w, _ := bzip2.NewWriter(&payload, &bzip2.WriterConfig{Level: 1})
	_, _ = w.Write(content)
	_ = w.Close()
	return wrapPayload(js5.Bzip2, len(content), payload.Bytes()[len("BZh1"):])
}

// joinUnevenly makes two stripes, cutting each child at a place of its own.
func joinUnevenly(children [][]byte) []byte {
	var stripes [2][]byte
	var footers [2][]byte
	var previous [2]int
	for i, child := range children {
		cut := min(i+1, len(child))
		for stripe, piece := range [][]byte{child[:cut], child[cut:]} {
			stripes[stripe] = append(stripes[stripe], piece...)
			footers[stripe] = binary.BigEndian.AppendUint32(footers[stripe], uint32(len(piece)-previous[stripe]))
			previous[stripe] = len(piece)
		}
	}
	return slices.Concat(stripes[0], stripes[1], footers[0], footers[1], []byte{2})
}

// eachShape runs test on a cache of each shape. With -short it takes every fourth, as the race detector makes them slow.
func eachShape(t *testing.T, test func(b *bench, s shape, subject subject, cache string)) {
	for i, s := range shapes {
		if testing.Short() && i%4 != 0 {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			b, subject := newBench(t), newSubject()
			s.give(subject)
			test(b, s, subject, b.save(subject.cacheSpec))
		})
	}
}

func (b *bench) nameList() []string {
	path := filepath.Join(b.TempDir(), "names.txt")
	write(b, path, []byte("an\nc0\nTitle Screen\n"))
	return []string{path}
}

func TestShapesRoundTrip(t *testing.T) {
	eachShape(t, func(b *bench, s shape, subject subject, cache string) {
		expect(b, "faults", len(b.verify(cache).Faults), s.faults)
		r := b.unpack(cache, unpack.Options{Names: b.nameList()})
		expect(b, "oddities", oddities{r.Exact, r.Stale, r.Locked, r.Absent, r.Damaged}, s.want)
		b.expectPacksTo(cache)
		_, err := os.Stat(filepath.Join(b.pack(), "main_file_cache.dat2m"))
		expect(b, "has a dat2m", err == nil, subject.dat2m)

		testfile.Check(b, os.Remove(filepath.Join(cache, "keys.json"))) // the tree remembers keys and names
		b.expectSettled(cache, unpack.Options{}, r)
	})
}

func TestShapesAreConsistentOnceEdited(t *testing.T) {
	eachShape(t, func(b *bench, _ shape, s subject, cache string) {
		b.unpack(cache, unpack.Options{})
		address, edited := js5.Address{Volume: s.v.ID, File: s.f.ID}, []byte("edited")
		if len(s.volumes) == 0 {
			write(b, b.path("7/volume.yaml"), []byte("protocol: 6\n"))
		}
		b.edit(address, s.f, edited)
		if locked := must.Get(filepath.Glob(b.path("*/table.locked"))); locked != nil {
			expectText(b, b.verify(b.tree).PathFaults, "cannot follow the edits")
			testfile.Replace(b, filepath.Join(filepath.Dir(locked[0]), "volume.yaml"), "table: none", "")
		}
		out := b.pack()

		src := must.Get(source.Open(b.Context(), out, source.Options{}))
		defer src.Close()
		v := must.Get(src.Volume(address.Volume))
		f := must.Get(v.Stored(address.File))
		if f.State != source.Opened || !bytes.Contains(f.Content, edited[3:]) || len(f.Children) > 0 && !bytes.Equal(f.Children[0], edited) {
			b.Errorf("the edit did not win: state %d, children %q", f.State, f.Children)
		}
		expect(b, "is listed", f.Entry != nil, v.Table != nil)
		expect(b, "faults", b.verify(out).Faults, []verify.Finding{})
		for _, changed := range differing(b.load(cache), b.load(out)) {
			if !slices.Contains([]js5.Address{address, js5.TableAddress(address.Volume), js5.MasterAddress}, changed) {
				b.Errorf("file %s changed too", changed)
			}
		}
		b.expectMasterFormat(out, s.masterFormat)

		r := b.unpack(out, unpack.Options{Force: true})
		expect(b, "stale files once the result is unpacked", r.Stale, 0)
		expect(b, "unused .exact files once the result is unpacked", must.Get(filepath.Glob(b.path("*/[0-9]*.exact"))), nil)
		b.expectPacksTo(out)
	})
}

// edit does as a user would to give the first child of a file new bytes.
func (b *bench) edit(address js5.Address, f *cachetest.File, data []byte) {
	volume := must.Get(filepath.Glob(b.path(fmt.Sprint(address.Volume, "*"))))[0]
	stem := filepath.Join(volume, fmt.Sprint(address.File))
	for _, path := range must.Get(filepath.Glob(stem + "*")) {
		if filepath.Ext(path) == "" {
			write(b, must.Get(filepath.Glob(filepath.Join(path, fmt.Sprint(f.Children[0], "*"))))[0], data)
			return
		} else if filepath.Ext(path) != ".exact" {
			testfile.Check(b, os.Remove(path))
		}
	}
	children := [][]byte{data}
	if len(f.Data) > 1 {
		children = append(children, f.Data[1:]...)
	}
	write(b, stem+".dat", js5.Join(children, js5.OneStripe))
}

// expectMasterFormat checks that a stored master index is current, and in the format that the client reads.
func (b *bench) expectMasterFormat(cache string, want js5.MasterFormat) {
	b.Helper()
	if files := b.load(cache); files[js5.MasterAddress] != nil {
		format, current := js5.MasterFormatOf(files[js5.MasterAddress], must.Get(store.MasterEntries(files)))
		expect(b, "the master index", []any{format, current}, []any{want, true})
	}
}

func TestRepairMendsAllButDamage(t *testing.T) {
	eachShape(t, func(b *bench, s shape, subject subject, cache string) {
		r := b.unpack(cache, unpack.Options{Repair: true})
		out := b.pack()
		report := b.verify(out)
		damaged := s.want.Damaged
		if b.load(cache)[js5.MasterAddress] != nil {
			damaged = 0 // it is computed afresh
		}
		expect(b, "faults", len(report.Faults), damaged)
		b.expectMasterFormat(out, subject.masterFormat)
		b.expectSettled(cache, unpack.Options{Repair: true}, r)
		if s.faults == 0 && s.want == (oddities{}) && len(subject.v.Files[0].Trailer(0)) > 0 {
			expect(b, "files that a needless repair changed", differing(b.load(cache), b.load(out)), nil)
		}
	})
}
