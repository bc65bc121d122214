package unpack_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cachetool/hashing"
	"cachetool/internal/dev/testfile"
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
	s.v.files[0].NameHash, s.v.files[2].NameHash = hashing.Name("m50_50"), hashing.Name("m1_1")
	b.unpack(b.save(s.cacheSpec), unpack.Options{})
	testfile.Check(t, os.Rename(b.path("5-maps/1-m50_50.dat"), b.path("5-maps/1-home.dat")))

	s.v.files[0].NameHash, s.f.NameHash, s.v.files[2].NameHash = hashing.Name("m60_60"), hashing.Name("l60_60"), 12345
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
	s.v.id = 8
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
	s.v.files = append(s.v.files, newFile(4))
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
	partial := testfile.Copy(t, cache)
	testfile.Check(t, os.Truncate(filepath.Join(partial, "main_file_cache.idx5"), 0))
	options := unpack.Options{Force: true}
	b.expectSettled(partial, options, b.unpack(partial, options))
	expect(t, "maps", b.names("5-maps"), []string{"volume.yaml"})
	b.expectPacksTo(partial)
	b.unpack(cache, options)
	expect(t, "tree", b.paths(), before)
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
