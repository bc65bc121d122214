package pack_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"cachetool/internal/dev/testfile"
	"cachetool/pack"
)

func randomText(r *rand.Rand, size int) string {
	text := make([]byte, size)
	for i := range text {
		text[i] = "abcd"[r.IntN(4)]
	}
	return string(text)
}

// settle waits until the build cache trusts the metadata of files written so far.
func settle() { time.Sleep(2100 * time.Millisecond) }

// editAtRandom makes one valid edit. Several are meant to fool a cache that goes by size and modified time.
func editAtRandom(s tree, r *rand.Rand) {
	asset := []string{"7-models/0.dat", "7-models/1.dat", "0-anims/0/1.dat", "10-binary/0-motd.dat", "5-maps/0-m50_50.dat"}[r.IntN(5)]
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	keepingTime := func(name, content string) {
		before, err := os.Stat(s.path(name))
		testfile.Check(s.t, err)
		s.write(name, content)
		testfile.Check(s.t, os.Chtimes(s.path(name), before.ModTime(), before.ModTime()))
	}
	switch r.IntN(10) {
	case 0:
		s.write(asset, randomText(r, 1+r.IntN(2000)))
	case 1, 2:
		keepingTime(asset, randomText(r, len(s.read(asset))))
	case 3:
		keepingTime("2-config/10-obj/0-practice_sword.yaml", fmt.Sprintf("model: 0\nname: Practice sword\ninventory_op2: Wield\ncost: %d\n", 10+r.IntN(90)))
	case 4:
		s.move("0-anims/0/0.dat", "0-anims/0/swap")
		s.move("0-anims/0/2.dat", "0-anims/0/0.dat")
		s.move("0-anims/0/swap", "0-anims/0/2.dat")
	case 5:
		s.write(fmt.Sprintf("%s/%d.dat", pick("0-anims/0", "7-models"), 3+r.IntN(3)), randomText(r, r.IntN(9)))
	case 6:
		s.remove(fmt.Sprintf("%s/%d.dat", pick("0-anims/0", "7-models"), 3+r.IntN(3)))
	case 7:
		s.write(pick("0-anims", "7-models")+"/volume.yaml", fmt.Sprintf(
			"protocol: 7\ndigests: %s\nlengths: %s\ndefaults: {compression: %s, gzip_level: %s, gzip_os: %s, stripes: %s, revision: %s, key: [%s, 0, 0, 0]}\n",
			pick("true", "false"), pick("true", "false"), pick("gzip", "gzip", "bzip2"), pick("4", "9"), pick("0", "255"), pick("1", "frames"), pick("1", "2"), pick("0", "7")))
	case 8:
		keepingTime("codecs/obj.yaml", fmt.Sprintf("format: 1\nkind: config\nplaces: [{volume: 2, file: 10}]\nopcodes: {1: {model: u16}, 2: {name: text}, 11: {stackable: flag},"+
			" 12: {cost: %s}, 16: {members: flag}, 35: {inventory_op1: text}, 36: {inventory_op2: text}, 40: {recolors: [list, u8, {from: u16, to: u16}]}, 249: {params: params}}", pick("i32", "u16")))
	case 9:
		s.write("2-config/10-obj/1-brass_lantern.yaml", s.read("2-config/10-obj/0-practice_sword.yaml"))
	}
}

func TestIncrementalPackEqualsAFullOne(t *testing.T) {
	t.Parallel()
	buildCache := t.TempDir()
	var trees []tree
	for range 8 {
		trees = append(trees, newTree(t))
	}
	r := rand.New(rand.NewPCG(1, 2))
	compare := func(s tree) {
		t.Helper()
		if got, want := s.pack(buildCache).Digest, s.pack("off").Digest; got != want {
			t.Fatalf("incremental %s, full %s", got, want)
		}
	}
	for range 3 {
		settle()
		for _, s := range trees {
			compare(s) // sees the last round's unpacked edits once they have settled, and learns the metadata
			for range 4 {
				editAtRandom(s, r)
				compare(s)
			}
			for range 3 {
				editAtRandom(s, r)
			}
		}
	}
	if segments, _ := os.ReadDir(buildCache); len(segments) > 8 {
		t.Errorf("the build cache has grown to %d files", len(segments))
	}
}

func TestBuildCacheSavesCompressionAtAnotherPath(t *testing.T) {
	buildCache := t.TempDir()
	if first := newTree(t).pack(buildCache); first.Compressed == 0 {
		t.Fatal("an empty build cache saved work")
	}
	restored, clone := testfile.Copy(t, buildCache), newTree(t)
	if got := clone.pack(restored).Compressed; got != 0 {
		t.Errorf("a fresh checkout compressed %d files", got)
	}
	clone.write("0-anims/0/1.dat", "edited")
	if got := clone.pack(restored); got.Compressed != 1 || !got.Changed {
		t.Errorf("after one edit: %+v", got)
	}
	if got := clone.pack(restored); got.Compressed != 0 || got.Changed {
		t.Errorf("after none: %+v", got)
	}
}

func TestAnOutThatWasUpToDateIsStillWatched(t *testing.T) {
	t.Parallel()
	const data = "../tree.out/main_file_cache.dat2"
	changes := []func(tree){
		func(s tree) { s.replace(maps, "revision: 2", "revision: 3") },
		func(s tree) { s.replace(maps, "gzip", "gzip, trailer: 4") },
		func(s tree) { s.remove("../tree.out/main_file_cache.idx5") },
		func(s tree) {
			before, err := os.Stat(s.path(data))
			testfile.Check(t, err)
			s.replace(data, "Welcome", "Goodbye")
			testfile.Check(t, os.Chtimes(s.path(data), before.ModTime(), before.ModTime()))
		},
	}
	buildCache := t.TempDir()
	var trees []tree
	for i := range changes {
		trees = append(trees, newTree(t))
		trees[i].pack(buildCache)
	}
	settle()
	for i, s := range trees {
		if compared, recalled := s.pack(buildCache), s.pack(buildCache); compared.Changed || !reflect.DeepEqual(compared, recalled) {
			t.Errorf("%+v, then %+v", compared, recalled)
		}
		changes[i](s)
	}
	settle()
	for i, s := range trees {
		if !s.pack(buildCache).Changed {
			t.Errorf("change %d went unseen", i)
		}
	}
}

func TestDamagedBuildCacheCostsOnlyTime(t *testing.T) {
	t.Parallel()
	s, intact := newTree(t), t.TempDir()
	settle()
	want := s.pack(intact).Digest
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 60 {
		buildCache := t.TempDir()
		for name, content := range testfile.ReadAll(t, intact) {
			data := []byte(content)
			for range 1 + round {
				data[r.IntN(len(data))] ^= 1 << r.IntN(8)
			}
			if round%10 == 0 {
				data = data[:r.IntN(len(data))]
			}
			testfile.Write(t, filepath.Join(buildCache, name), string(data))
		}
		for range 2 {
			if got := s.pack(buildCache).Digest; got != want {
				t.Fatalf("round %d: digest %s, want %s", round, got, want)
			}
		}
	}
	if got := s.pack(s.path("cache.yaml/cannot-be-made")).Digest; got != want {
		t.Errorf("with nowhere to save: digest %s, want %s", got, want)
	}
}

func TestPacksAtOnceShareABuildCacheAndAnOut(t *testing.T) {
	buildCache, out := t.TempDir(), t.TempDir()
	var packs sync.WaitGroup
	digests := map[string]bool{}
	for i := range 12 {
		s := newTree(t)
		s.write("7-models/0.dat", randomText(rand.New(rand.NewPCG(5, uint64(i))), 3000*i))
		want := s.pack("off").Digest
		digests[want] = true
		packs.Go(func() {
			if got, err := pack.Run(t.Context(), s.dir, out, pack.Options{BuildCache: buildCache}); err != nil || got.Digest != want {
				t.Errorf("pack %d: %v, digest %s, want %s", i, err, got.Digest, want)
			}
		})
	}
	packs.Wait()
	if got := (tree{t, out}).pack("off").Digest; !digests[got] {
		t.Error("out holds none of the caches that were packed into it")
	}
}

func TestAPackThatOverlapsAnUnpackIsNoMix(t *testing.T) {
	for _, finishes := range []bool{true, false} {
		s := newTree(t)
		overlap := sync.OnceFunc(func() { // by now the sidecars have been read
			s.write("UNPACK-UNFINISHED", "")
			s.replace(maps, "revision: 2", "revision: 3")
			s.write("7-models/0.dat", "newer")
			if finishes {
				s.remove("UNPACK-UNFINISHED")
			}
		})
		got, err := pack.Run(t.Context(), s.dir, s.dir+".out", pack.Options{BuildCache: "off", Progress: func(string, int64, int64) { overlap() }})
		if finishes && (err != nil || got.Digest != s.pack("off").Digest) || !finishes && !strings.Contains(fmt.Sprint(err), "would be a mix") {
			t.Errorf("unpack finishes: %v; got %s, %v", finishes, got.Digest, err)
		}
	}
}
