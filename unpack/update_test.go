package unpack_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cachetool/hashing"
	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/unpack"
)

func shaped(name string) subject {
	s := newSubject()
	shapes[slices.IndexFunc(shapes, func(s shape) bool { return s.name == name })].give(s)
	return s
}

func TestLabelsFollowNamesUnlessTheUserChoseThem(t *testing.T) {
	b, s := newBench(t), newSubject()
	s.makeMap()
	s.v.Files[0].NameHash, s.v.Files[2].NameHash = hashing.Name("m50_50"), hashing.Name("m1_1")
	b.unpack(b.save(s.cacheSpec), unpack.Options{})
	testfile.Check(t, os.Rename(b.path("5-maps/1-m50_50.dat"), b.path("5-maps/1-home.dat")))

	s.v.Files[0].NameHash, s.f.NameHash, s.v.Files[2].NameHash = hashing.Name("m60_60"), hashing.Name("l60_60"), 12345
	cache := b.save(s.cacheSpec)
	b.unpack(cache, unpack.Options{Force: true})
	expect(t, "paths", b.names("5-maps"), []string{"1-home.dat", "2-l60_60.dat", "3.dat", "volume.yaml"})
	b.expectPacksTo(cache)
}

func TestADeletedFileComesBackWithItsKey(t *testing.T) {
	b := newBench(t)
	cache := b.save(shaped("a map with its key").cacheSpec)
	b.unpack(cache, unpack.Options{})
	before := b.paths()
	testfile.Check(t, os.Remove(filepath.Join(cache, "keys.json")))
	testfile.Check(t, os.Remove(b.path("5-maps/2-l50_50.dat")))
	b.unpack(cache, unpack.Options{})
	expect(t, "tree", b.paths(), before)
}

func TestNewCodecsDoNotClaimRawFiles(t *testing.T) {
	b, s := newBench(t), shaped("a PNG")
	s.v.ID = 8
	cache := b.save(s.cacheSpec)
	b.unpack(cache, unpack.Options{})
	expectText(t, b.names("8-sprites"), "2.png")
	write(t, b.path("cache.yaml"), []byte("format: 1\ndecode: true\n"))
	b.unpack(cache, unpack.Options{Force: true})
	b.expectPacksTo(cache)
}

func TestATreeUnpacksOverItself(t *testing.T) {
	b := newBench(t)
	cache := b.save(shaped("items, one of which does not decode").cacheSpec)
	b.unpack(cache, unpack.Options{Game: "osrs"})
	b.buildCache = "off"
	b.unpack(b.tree, unpack.Options{Decode: true, Force: true})
	expect(t, "items", b.names("2-config/10-obj"), []string{"0-lamp.yaml", "1.yaml", "2.dat"})
	b.expectPacksTo(cache)
}

func TestNothingChangesIfWorkWouldBeLost(t *testing.T) {
	b, s := newBench(t), newSubject()
	b.unpack(b.save(s.cacheSpec), unpack.Options{})
	write(t, b.path("7-models/2.dat"), []byte("mine"))
	write(t, b.path("7-models/50.dat"), []byte("mine too"))
	before := b.paths()
	s.v.Files = append(s.v.Files, newFile(4))
	_, err := unpack.Run(t.Context(), b.save(s.cacheSpec), b.tree, unpack.Options{BuildCache: b.buildCache})
	expectText(t, err, "2.dat: is not saved", "50.dat: is not saved", "--force")
	expect(t, "tree", b.paths(), before)
}

func TestAnInterruptedUnpackEndsAsIfItNeverWas(t *testing.T) {
	eachShape(t, func(b *bench, _ shape, s subject, cache string) {
		whole, options := newBench(b.T), unpack.Options{Decode: true, Names: b.nameList()}
		whole.unpack(cache, options)
		expect(b, "was interrupted", b.interrupt(cache, options), len(s.volumes) > 0)
		if len(s.volumes) > 0 {
			expectText(b, b.verify(b.tree).PathFaults, "has not finished")
		}
		b.unpack(cache, options)
		expect(b, "tree", b.paths(), whole.paths())
	})
}

func TestAKeyOutlastsACacheThatLacksItsFile(t *testing.T) {
	b := newBench(t)
	cache := b.save(shaped("a map with its key").cacheSpec)
	b.unpack(cache, unpack.Options{})
	before := b.paths()
	testfile.Check(t, os.Remove(filepath.Join(cache, "keys.json")))
	s := shaped("a map with its key")
	for _, f := range s.v.Files {
		f.Absent, f.Data[0] = true, []byte("newer")
	}
	partial := b.save(s.cacheSpec)
	testfile.Check(t, os.Remove(filepath.Join(partial, "keys.json")))
	options := unpack.Options{Force: true}
	b.expectSettled(partial, options, b.unpack(partial, options))
	expect(t, "maps", b.names("5-maps"), []string{"volume.yaml"})
	b.expectPacksTo(partial)
	b.unpack(cache, options)
	expect(t, "tree", b.paths(), before)
}

func TestWhatASourceListsAndLacksIsKept(t *testing.T) {
	eachShape(t, func(b *bench, shape shape, s subject, cache string) {
		if s.v.NoTable || s.f.Unlisted || s.f.Absent || shape.want != (oddities{}) || shape.large {
			return
		}
		b.unpack(cache, unpack.Options{Decode: true})
		before := b.paths()
		s.f.Absent = true
		expect(b, "kept", b.unpack(b.save(s.cacheSpec), unpack.Options{}).Kept, 1)
		expect(b, "tree", b.paths(), before)
	})
}

func TestRepairGivesTrailersThatTheClientKeeps(t *testing.T) {
	for game, want := range map[string][]int{"osrs": {2, 4, 2}, "rs2": {2, 2, 2}} {
		b, s := newBench(t), newSubject()
		s.v.Files[0].Trailer, s.f.Revision, s.v.Files[2].Trailer = cachetest.Trailer(0), 1_700_000_000, cachetest.Trailer(0)
		cache := b.save(s.cacheSpec)
		b.unpack(cache, unpack.Options{Game: game})
		options := unpack.Options{Repair: true}
		b.expectSettled(cache, options, b.unpack(cache, options))
		packed := b.load(b.pack())
		for i, f := range s.v.Files {
			_, trailer, _ := js5.Cut(packed[js5.Address{Volume: 7, File: f.ID}])
			expect(t, game+" trailer", trailer, js5.AppendTrailer(nil, f.Revision, want[i]))
		}
	}
}

func TestDecodingRefusesACodecsFolderWithNoTables(t *testing.T) {
	b := newBench(t)
	cache := b.save(newSubject().cacheSpec)
	b.unpack(cache, unpack.Options{})
	write(t, b.path("codecs/.DS_Store"), nil)
	_, err := unpack.Run(t.Context(), cache, b.tree, unpack.Options{BuildCache: b.buildCache, Decode: true, Force: true})
	expectText(t, err, "codecs: holds no tables")
}

func TestARefusalSaysWhyGitCouldNotBeAsked(t *testing.T) {
	b := newBench(t)
	cache := b.save(newSubject().cacheSpec)
	b.unpack(cache, unpack.Options{})
	write(t, b.path("7-models/2.dat"), []byte("mine"))
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(b.tree))
	_, err := unpack.Run(t.Context(), cache, b.tree, unpack.Options{BuildCache: b.buildCache})
	expectText(t, err, "in no git repository", "2.dat", "--force")
	t.Setenv("PATH", "")
	_, err = unpack.Run(t.Context(), cache, b.tree, unpack.Options{BuildCache: b.buildCache})
	expectText(t, err, "git is not installed", "2.dat", "--force")
}
