package diff

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/hashing"
	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/render"
	"cachetool/internal/store"
	"cachetool/unpack"
	"cachetool/xtea"
)

// A spec is a file of a test cache.
type spec struct {
	children    map[uint32]string
	compression js5.Compression
	level       uint8
	revision    int32
	name        string
	key         xtea.Key

	absent, unlisted, staleCRC, garbage bool
}

type world map[js5.Address]spec

func (s spec) file() *cachetest.File {
	f := &cachetest.File{Entry: js5.Entry{NameHash: hashing.Name(s.name), Revision: s.revision}, Key: s.key, Absent: s.absent, Unlisted: s.unlisted}
	for _, id := range slices.Sorted(maps.Keys(s.children)) {
		f.Children, f.Data = append(f.Children, id), append(f.Data, []byte(s.children[id]))
	}
	encoding := js5.Jagex(s.compression)
	if s.level != 0 {
		encoding.Level = s.level
	}
	if f.Encode = cachetest.Encoder(encoding); s.garbage {
		f.Data, f.Key, f.Encode = [][]byte{nil}, xtea.Key{}, func([]byte) []byte { return []byte("no container") }
	}
	if s.staleCRC {
		f.Misstate = func(sums *js5.Sums) { sums.CRC++ }
	}
	return f
}

// write makes a cache whose tables have these flags, and names.
func (w world) write(t testing.TB, dir string, flags js5.Flags) string {
	files := map[js5.Address]*cachetest.File{}
	for address, s := range w {
		files[address] = s.file()
	}
	like := cachetest.Volume{Table: js5.Table{Protocol: 6, Flags: flags | js5.HasNames}, Encode: cachetest.Encoder(js5.Jagex(js5.None))}
	cache := store.Memory(cachetest.Build(cachetest.Volumes(like, files)...))
	_, err := store.Write(t.Context(), dir, store.Disk, cache, nil)
	testfile.Check(t, err)
	return dir
}

// forms writes a world as a cache, a tree, a tree of whole archives and a tree in git, in the current folder.
func (w world) forms(t *testing.T, name string, flags js5.Flags) []string {
	w.write(t, name, flags)
	for tree, whole := range map[string][]uint8{name + "-tree": nil, name + "-whole": {3}} {
		_, err := unpack.Run(t.Context(), name, tree, unpack.Options{Whole: whole, BuildCache: "off"})
		testfile.Check(t, err)
	}
	return []string{name, name + "-tree", name + "-whole", inGit(t, name+"-tree")}
}

// inGit stores a tree in a repository in the current folder, and returns its REV:PATH.
func inGit(t *testing.T, tree string) string {
	git := func(args ...string) string {
		out, err := exec.Command("git", args...).Output()
		testfile.Check(t, err)
		return strings.TrimSpace(string(out))
	}
	git("init", "-q")
	git("add", tree)
	return git("write-tree") + ":" + tree
}

// found is all that a diff gives.
type found struct {
	*Result
	Changes []*Change
}

func run(t testing.TB, old, new string, options Options) (f found) {
	t.Helper()
	options.BuildCache = "off"
	var err error
	f.Result, err = Run(t.Context(), old, new, options, func(c *Change) { f.Changes = append(f.Changes, c) })
	testfile.Check(t, err)
	return f
}

func outline(r found) (lines []string) {
	for _, c := range r.Changes {
		words := []string{c.Address(), string(c.Verdict)}
		if c.Unread != "" {
			words = append(words, "("+c.Unread+")")
		}
		for _, f := range c.Metadata {
			words = append(words, f.Key)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

// expectInAllForms compares every form of old with every form of new, and with every other form of itself.
func expectInAllForms(t *testing.T, old, new world, flags js5.Flags, want []string) {
	t.Chdir(t.TempDir())
	olds, news := old.forms(t, "old", flags), new.forms(t, "new", flags)
	for i, a := range olds {
		for _, b := range news {
			if d := cmp.Diff(want, outline(run(t, a, b, Options{}))); d != "" {
				t.Fatalf("%s against %s (-want +got):\n%s", a, b, d)
			}
			if got := outline(run(t, news[i], b, Options{})); got != nil {
				t.Fatalf("%s against %s: %v", news[i], b, got)
			}
		}
	}
}

func TestRandomEditsAreFoundInEveryForm(t *testing.T) {
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		old, new := world{}, world{}
		var want []string
		for i := range uint32(60) {
			address := js5.Address{Volume: uint8(3 + i/30), File: i}
			var sides [2]spec
			for side, w := range []world{old, new} {
				sides[side] = spec{children: map[uint32]string{}, compression: js5.Gzip}
				for id := range 1 + i%4 {
					if random.IntN(4) > 0 {
						sides[side].children[id] = []string{"", "same", "same", "same", "other"}[random.IntN(5)]
					}
				}
				if len(sides[side].children) > 0 {
					w[address] = sides[side]
				}
			}
			a, b := sides[0].children, sides[1].children
			ids := union(slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b)))
			for _, id := range ids {
				place := fmt.Sprintf("%s/%d", address, id)
				if slices.Equal(ids, []uint32{0}) {
					place = address.String()
				}
				if before, had := a[id]; !had {
					want = append(want, place+" added")
				} else if after, has := b[id]; !has {
					want = append(want, place+" removed")
				} else if before != after {
					want = append(want, place+" modified")
				}
			}
		}
		expectInAllForms(t, old, new, js5.Flags(random.IntN(16)), want)
	}
}

// noisyText returns a text that gzip levels 4 and 6 compress to different bytes.
func noisyText() string {
	random, text := rand.New(rand.NewPCG(1, 2)), make([]byte, 10_000)
	for i := range text {
		text[i] = "ab "[random.IntN(3)]
	}
	return string(text)
}

func TestOnlyWhatIsProvedIsSaid(t *testing.T) {
	one, other, two := map[uint32]string{0: "one"}, map[uint32]string{0: "other"}, map[uint32]string{0: "one", 1: "two"}
	big, key, gzip := map[uint32]string{0: noisyText()}, xtea.Key{1, 2, 3, 4}, js5.Gzip
	cases := []struct {
		old, new spec
		want     []string
	}{
		{spec{children: one}, spec{children: one, revision: 2, name: "x", compression: gzip}, []string{" metadata name revision compression"}},
		{spec{children: one}, spec{children: other, revision: 2}, []string{" modified revision"}},
		{spec{children: one}, spec{children: two, revision: 2}, []string{" metadata revision", "/1 added"}},
		{spec{children: one}, spec{children: one, absent: true}, []string{" metadata stored"}},
		{spec{children: one}, spec{children: one, absent: true, revision: 2}, []string{" metadata revision"}},
		{spec{children: one}, spec{children: other, absent: true}, []string{" modified (absent in new) crc"}},
		{spec{children: two, absent: true}, spec{children: one, absent: true}, []string{" modified (absent) crc", "/1 removed (absent)"}},
		{spec{}, spec{children: two, absent: true}, []string{" added (absent)"}},
		{spec{children: one, compression: gzip, key: key}, spec{children: one, compression: gzip, key: key}, nil},
		{spec{children: one, compression: gzip, key: key}, spec{children: one, compression: gzip}, []string{" modified (locked in old) crc"}},
		{spec{children: one}, spec{children: one, unlisted: true}, []string{" metadata listed"}},
		{spec{children: one}, spec{children: one, staleCRC: true}, []string{" metadata crc"}},
		{spec{children: one}, spec{children: one, garbage: true}, []string{" modified (damaged in new) crc"}},
		{spec{children: big, compression: gzip, level: 4, absent: true}, spec{children: big, compression: gzip, level: 4}, []string{" metadata stored"}},
	}
	old, new := world{}, world{}
	var want []string
	for i, c := range cases {
		address := js5.Address{Volume: 3, File: uint32(i)}
		if new[address] = c.new; c.old.children != nil {
			old[address] = c.old
		}
		for _, line := range c.want {
			want = append(want, address.String()+line)
		}
	}
	expectInAllForms(t, old, new, 0, want)
	if r := run(t, "old", "new-tree", Options{}); r.TakenOnTrust != 3 || len(r.Warnings) != 1 {
		t.Errorf("%d taken on trust, and warnings %v", r.TakenOnTrust, r.Warnings)
	}
}

func TestContentCRCsProveThatAnAbsentFileWasOnlyRecompressed(t *testing.T) {
	at, children := js5.Address{Volume: 3}, map[uint32]string{0: "one"}
	expectInAllForms(t, world{at: {children: children}}, world{at: {children: children, compression: js5.Gzip, absent: true}},
		js5.HasContentCRCs, []string{"3/0 metadata crc"})
}

func TestAFileEditedBehindItsTableIsFound(t *testing.T) {
	w := world{{Volume: 3}: {children: map[uint32]string{0: "before"}}}
	old, new := w.write(t, t.TempDir(), 0), w.write(t, t.TempDir(), 0)
	path := filepath.Join(new, "main_file_cache.dat2")
	data, err := os.ReadFile(path)
	testfile.Check(t, err)
	testfile.Check(t, os.WriteFile(path, bytes.Replace(data, []byte("before"), []byte("behind"), 1), 0o666))
	if got := outline(run(t, old, new, Options{})); !slices.Equal(got, []string{"3/0 modified"}) {
		t.Error(got)
	}
}

func TestChangesKeepTheirOrderAcrossBatches(t *testing.T) {
	old, new := world{}, world{}
	var want []string
	for i := range uint32(2*batchSize + 1) {
		at := js5.Address{Volume: 3, File: i}
		old[at], new[at] = spec{children: map[uint32]string{0: "old"}}, spec{children: map[uint32]string{0: "new"}}
		want = append(want, at.String()+" modified")
	}
	if d := cmp.Diff(want, outline(run(t, old.write(t, t.TempDir(), 0), new.write(t, t.TempDir(), 0), Options{}))); d != "" {
		t.Error(d)
	}
}

func TestDownloadIsTheChangedContainersAndTheirTables(t *testing.T) {
	t.Chdir(t.TempDir())
	file := func(text string, revision int32) spec {
		return spec{children: map[uint32]string{0: text}, revision: revision}
	}
	old := world{{Volume: 3}: file("same", 1), {Volume: 3, File: 1}: file("old", 1), {Volume: 3, File: 2}: file("bumped", 1), {Volume: 4}: file("same", 1)}
	new := maps.Clone(old)
	new[js5.Address{Volume: 3, File: 1}], new[js5.Address{Volume: 3, File: 2}] = file("newer", 1), file("bumped", 2)
	new[js5.Address{Volume: 3, File: 3}] = spec{children: map[uint32]string{0: "absent"}, absent: true}
	olds, news := old.forms(t, "old", 0), new.forms(t, "new", 0)
	table, err := os.ReadFile("new/main_file_cache.idx255")
	testfile.Check(t, err)
	want := Download{Files: 4, Bytes: int64(table[3*6+2]) + 2*js5.HeaderSize + int64(len("newer"+"bumped")), Unsized: 1}
	for i := range olds {
		if got := *run(t, olds[i], news[i], Options{Download: true}).Download; got != want {
			t.Errorf("%s: got %+v, want %+v", news[i], got, want)
		}
	}
}

func TestTwoOldSchoolBuilds(t *testing.T) {
	if testing.Short() {
		t.Skip("reads two whole caches")
	}
	got := map[Verdict]int{}
	for _, c := range run(t, corpus.Path(t, "osrs-1"), corpus.Path(t, "osrs-2022-client"), Options{}).Changes {
		if c.Volume == 2 && c.File == 10 && c.Child != nil {
			got[c.Verdict]++
		}
	}
	if d := cmp.Diff(map[Verdict]int{Added: 15756, Modified: 8050}, got); d != "" {
		t.Error(d)
	}
}

func TestTheWhipsCostIsOneField(t *testing.T) {
	if testing.Short() {
		t.Skip("unpacks a whole cache")
	}
	cache, tree := corpus.Path(t, "osrs-1"), filepath.Join(t.TempDir(), "tree")
	_, err := unpack.Run(t.Context(), cache, tree, unpack.Options{Decode: true, Whole: []uint8{0, 3}, BuildCache: "off"})
	testfile.Check(t, err)
	path := filepath.Join(tree, "2-config", "10-obj", "4151-abyssal_whip.yaml")
	text, err := os.ReadFile(path)
	testfile.Check(t, err)
	testfile.Check(t, os.WriteFile(path, bytes.Replace(text, []byte("cost: 120001"), []byte("cost: 150000"), 1), 0o666))
	want := []*Change{{
		Volume: 2, File: 10, Child: new(uint32(4151)), Verdict: Modified, Kind: "obj", ID: new(uint32(4151)), OfKind: true, Name: "Abyssal whip",
		Asset: render.Key{Kind: "obj", ID: 4151}, OldSize: new(51), NewSize: new(51), Fields: []Field{{Key: "cost", Old: "120001", New: "150000"}},
	}}
	if d := cmp.Diff(want, run(t, cache, tree, Options{}).Changes); d != "" {
		t.Error(d)
	}
}

func TestAnEditThatFormat1HidesFromTheTableIsSaidToBe(t *testing.T) {
	for format, want := range map[int]int{1: 1, 2: 0} {
		trees, noise := [2]string{t.TempDir(), t.TempDir()}, make([]byte, 4000)
		for i, tree := range trees {
			_, _ = rand.NewChaCha8([32]byte{byte(i)}).Read(noise)
			testfile.Write(t, filepath.Join(tree, "cache.yaml"), fmt.Sprintln("format:", format))
			testfile.Write(t, filepath.Join(tree, "7", "volume.yaml"), "protocol: 6\n")
			testfile.Write(t, filepath.Join(tree, "7", "0.dat"), string(noise))
		}
		r := run(t, trees[0], trees[1], Options{Download: true})
		if r.SameEntry != want || r.Changes[0].SameEntry != (want == 1) || r.Download.Files != 2-2*want {
			t.Errorf("format %d: %d with the same entry, and a download of %+v", format, r.SameEntry, r.Download)
		}
	}
}

func TestStoredBytesAreComparedBesideOtherChangesBetweenATreeAndACache(t *testing.T) {
	t.Chdir(t.TempDir())
	text := map[uint32]string{0: noisyText()}
	world{{Volume: 3}: {children: text, compression: js5.Gzip}, {Volume: 4}: {children: map[uint32]string{0: "old"}}}.forms(t, "old", 0)
	world{{Volume: 3}: {children: text, compression: js5.Gzip, level: 4}, {Volume: 4}: {children: map[uint32]string{0: "new"}}}.write(t, "new", 0)
	if d := cmp.Diff([]string{"3/0 metadata crc", "4/0 modified"}, outline(run(t, "old-tree", "new", Options{}))); d != "" {
		t.Error(d)
	}
}
