package pack_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/pack"
	"cachetool/unpack"
)

const (
	golden   = "../golden/oddities/cache"
	dataName = "main_file_cache.dat2"
)

func tryPack(t *testing.T, src, out string, options pack.Options) (pack.Result, error) {
	options.BuildCache = "off"
	return pack.Run(t.Context(), src, out, options)
}

func packAs(t *testing.T, src, out, format string) pack.Result {
	t.Helper()
	result, err := tryPack(t, src, out, pack.Options{Format: format})
	testfile.Check(t, err)
	return result
}

// expectRefusal also checks that out is as it was.
func expectRefusal(t *testing.T, src, out, words string) {
	t.Helper()
	before := testfile.ReadAll(t, out)
	if _, err := tryPack(t, src, out, pack.Options{}); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
	if changed := testfile.Differences(before, testfile.ReadAll(t, out)); len(changed) > 0 {
		t.Errorf("a refused pack changed %v", changed)
	}
}

func loadCache(dir string) store.Memory {
	cache, files := must.Get(store.Open(dir)), store.Memory{}
	defer func() { must.Do(cache.Close()) }()
	for _, volume := range cache.Volumes() {
		for _, id := range cache.Files(volume) {
			address := js5.Address{Volume: volume, File: id}
			files[address] = must.Get(cache.Read(address))
		}
	}
	return files
}

// rewrite puts a changed copy of the cache in from into dir, as another program would, and returns dir.
func rewrite(t *testing.T, from, dir string, change func(store.Memory)) string {
	files := loadCache(from)
	change(files)
	must.Get(store.Write(t.Context(), dir, store.Disk, files, nil))
	return dir
}

var firstModel = js5.Address{Volume: 7}

func TestOutKeepsWhatADamagedCacheStillLists(t *testing.T) {
	whole := packAs(t, golden, t.TempDir(), "")
	for name, damage := range map[string]func(dir string){
		"cut short":     func(dir string) { must.Do(os.Truncate(filepath.Join(dir, dataName), 5200)) },
		"no index file": func(dir string) { must.Do(os.Remove(filepath.Join(dir, "main_file_cache.idx7"))) },
		"a flipped bit": func(dir string) { rewrite(t, dir, dir, func(m store.Memory) { m[firstModel][22] ^= 1 }) },
		"tables only": func(dir string) {
			rewrite(t, dir, dir, func(m store.Memory) {
				for address := range m {
					if address.Volume != js5.TableVolume {
						delete(m, address)
					}
				}
			})
		},
	} {
		src, out := testfile.Copy(t, golden), testfile.Copy(t, golden)
		damage(src)
		if got := packAs(t, src, out, ""); got.Changed || got.Kept == 0 || got.Absent != 0 || got.Digest != whole.Digest {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestLossFromDamageOrAbsenceNeedsForce(t *testing.T) {
	edited := newTree(t)
	edited.write("7-models/0.dat", "edited")
	changed := func(change func(store.Memory)) string { return rewrite(t, golden, t.TempDir(), change) }
	partial := changed(func(m store.Memory) { delete(m, firstModel) })
	partialTree, emptyTree := filepath.Join(t.TempDir(), "tree"), t.TempDir()
	must.Get(unpack.Run(t.Context(), partial, partialTree, unpack.Options{BuildCache: "off"}))
	testfile.Write(t, filepath.Join(emptyTree, "cache.yaml"), "format: 1\n")
	submodule := newTree(t)
	submodule.remove("7-models")
	must.Do(os.Mkdir(submodule.path("7-models"), 0o777))
	for name, c := range map[string]struct {
		src, held string
		absent    int
	}{
		"an absent file with another CRC": {partial, edited.dir, 1},
		"a tree with an absent file":      {partialTree, golden, 1},
		"a lost table":                    {changed(func(m store.Memory) { delete(m, js5.TableAddress(7)) }), golden, 0},
		"an empty cache":                  {changed(func(m store.Memory) { clear(m) }), golden, 0},
		"an empty volume folder":          {submodule.dir, golden, 0},
		"an empty tree":                   {emptyTree, golden, 0},
	} {
		t.Run(name, func(t *testing.T) {
			out, fresh := t.TempDir(), t.TempDir()
			packAs(t, c.held, out, "")
			expectRefusal(t, c.src, out, "--force")
			forced := must.Get(tryPack(t, c.src, out, pack.Options{Force: true}))
			if forced.Digest != packAs(t, c.src, fresh, "").Digest || forced.Absent != c.absent {
				t.Errorf("%+v", forced)
			}
		})
	}
}

func TestLFSPointersAreNamed(t *testing.T) {
	for name, format := range map[string]string{
		dataName: "disk", "main_file_cache.idx7": "disk", "7/0.dat": "flat", "7.js5": "js5", "7.flatcache": "flatcache",
	} {
		src, plain := t.TempDir(), t.TempDir()
		testfile.Write(t, filepath.Join(plain, "cache.yaml"), "format: 1\n")
		testfile.Write(t, filepath.Join(plain, "7/volume.yaml"), "protocol: 6\n")
		testfile.Write(t, filepath.Join(plain, "7/0.dat"), "model")
		packAs(t, plain, src, format)
		testfile.Write(t, filepath.Join(src, name), "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")
		expectRefusal(t, src, testfile.Copy(t, golden), "Git LFS pointer")
	}
}

func TestACacheThatPackDidNotWriteIsSetAside(t *testing.T) {
	s, out := newTree(t), testfile.Copy(t, golden)
	edit := func(n int) string {
		s.write("7-models/0.dat", fmt.Sprint("edit ", n))
		return packAs(t, s.dir, out, "").Backup
	}
	if same := packAs(t, s.dir, out, ""); same.Changed || same.Backup != "" {
		t.Errorf("the same cache: %+v", same)
	}
	first := edit(0)
	testfile.Same(t, golden, first)
	if own := edit(1); own != "" {
		t.Errorf("its own output went to %s", own)
	}
	if got := packAs(t, out, t.TempDir(), "").Digest; got != s.pack("off").Digest {
		t.Error("out is not read as the new cache")
	}

	// A client drops and adds files, and leaves the tables alone.
	rewrite(t, out, out, func(m store.Memory) { delete(m, firstModel); m[js5.MasterAddress] = []byte("left behind") })
	if own := edit(2); own != "" {
		t.Errorf("after a client, its own output went to %s", own)
	}

	rewrite(t, golden, out, func(store.Memory) {})
	if again := edit(3); again != first {
		t.Errorf("the same cache went to %q, and then to %q", first, again)
	}
	for n := 2; n <= 11; n++ {
		rewrite(t, golden, out, func(m store.Memory) { m[js5.Address{Volume: 7, File: 9}] = []byte{byte(n)} })
		if n == 11 {
			expectRefusal(t, s.dir, out, "10 backups")
		} else if got := edit(n); filepath.Base(got) != fmt.Sprint("backup-", n) {
			t.Errorf("cache %d went to %q", n, got)
		}
	}
	testfile.Same(t, golden, first)
}

func TestOwnOutputIsKnownInEveryLayout(t *testing.T) {
	src, out := t.TempDir(), t.TempDir()
	testfile.Write(t, filepath.Join(src, "cache.yaml"), "format: 1\n")
	testfile.Write(t, filepath.Join(src, "7/volume.yaml"), "protocol: 6\n")
	for i, format := range []string{"disk", "flat", "flat", "js5", "js5", "flatcache", "flatcache", "disk"} {
		testfile.Write(t, filepath.Join(src, "7/0.dat"), fmt.Sprint(i))
		if got := packAs(t, src, out, format); !got.Changed || got.Backup != "" {
			t.Errorf("%s: %+v", format, got)
		}
	}
}

func TestAFileEditedByHandInOutIsBackedUp(t *testing.T) {
	s, out := newTree(t), tree{t, t.TempDir()}
	packAs(t, s.dir, out.dir, "flat")
	for i, format := range []string{"flat", "disk"} {
		mine := string(js5.Encode(fmt.Append(nil, "mine", i), js5.Jagex(js5.Gzip))) + "\x00\x01"
		out.write("7/0.dat", mine)
		if backup := packAs(t, s.dir, out.dir, format).Backup; backup == "" || (tree{t, backup}).read("7/0.dat") != mine {
			t.Errorf("%s: the edit is not in %q", format, backup)
		}
	}
}

func TestFilesOfNoCacheAreNeverDeleted(t *testing.T) {
	s, dump := newTree(t), tree{t, t.TempDir()}
	dump.write("1/5.dat", "in no volume")
	dump.write("7/0.dat", "in the way")
	for i := range 2 {
		s.write("7-models/0.dat", fmt.Sprint(i))
		if got := packAs(t, s.dir, dump.dir, "flat"); len(got.Warnings) != 1 || (got.Backup != "") != (i == 0) {
			t.Errorf("%+v", got)
		}
	}
	dump.write("7/99.dat", "added later")
	packAs(t, s.dir, dump.dir, "flat")
	for name, want := range map[string]string{
		"1/5.dat": "in no volume", ".cachetool/backup-1/7/0.dat": "in the way", ".cachetool/backup-2/7/99.dat": "added later",
	} {
		if got := dump.read(name); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}

	for _, name := range []string{"7-models", "0-anims/0", "0-anims/new", "9"} {
		if _, err := tryPack(t, golden, s.path(name), pack.Options{Format: "flat"}); err == nil || !strings.Contains(err.Error(), "inside the volumes") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestReplacedFilesKeepTheirMode(t *testing.T) {
	s := newTree(t)
	for _, mode := range []os.FileMode{0o600, 0o666, 0o440} {
		out := testfile.Copy(t, golden)
		must.Do(os.Chmod(filepath.Join(out, dataName), mode))
		s.write("7-models/0.dat", "edited")
		for _, dir := range []string{out, packAs(t, s.dir, out, "").Backup} {
			if got := must.Get(os.Stat(filepath.Join(dir, dataName))).Mode(); got != mode && runtime.GOOS != "windows" {
				t.Errorf("%v became %v in %s", mode, got, dir)
			}
		}
	}
}

func TestAnEditThatKeepsTheCRCIsReported(t *testing.T) {
	s := tree{t, filepath.Join(t.TempDir(), "tree")}
	s.write("cache.yaml", "format: 1\n")
	s.write("7/volume.yaml", "protocol: 6\n")
	for i := range 2 {
		noise := make([]byte, 4000)
		must.Get(rand.NewChaCha8([32]byte{byte(i)}).Read(noise))
		s.write("7/0.dat", string(noise))
		if got := s.pack("off").Warnings; strings.Contains(fmt.Sprint(got), "7/0 has changed") != (i == 1) {
			t.Errorf("pack %d warns %v", i, got)
		}
	}
}

func TestLayoutsWithoutTrailersGetTheClients(t *testing.T) {
	for name, c := range map[string]struct {
		volumes  uint8
		revision int32
		want     string
	}{
		"Old School":        {16, 0x12345, "\x00\x01\x23\x45"},
		"Old School, early": {16, 0x2345, "\x23\x45"},
		"RS2":               {13, 0x12345, "\x23\x45"},
	} {
		src, container := t.TempDir(), js5.Encode([]byte("x"), js5.Jagex(js5.None))
		for volume := range c.volumes {
			table, files := js5.Table{Protocol: 6}, ""
			for _, id := range []uint32{6, 9, 10} {
				table.Entries = append(table.Entries, js5.Entry{ID: id, Revision: c.revision, Sums: js5.Sum(container, nil, 0), Children: []uint32{0}})
				files += fmt.Sprintf("id=%d\nnamehash=0\nrevision=%d\ncrc=%d\ncontents=%s\ncompression=0\nfile=0=0\n",
					id, c.revision, js5.CRC(container), base64.StdEncoding.EncodeToString(container))
			}
			crc := js5.CRC(js5.Encode(must.Get(table.Encode()), js5.Jagex(js5.Gzip)))
			testfile.Write(t, filepath.Join(src, fmt.Sprint(volume, ".flatcache")), fmt.Sprintf("protocol=6\nrevision=0\ncompression=0\ncrc=%d\nnamed=false\n", crc)+files)
		}
		packs, tree := t.TempDir(), filepath.Join(t.TempDir(), "tree")
		digest := packAs(t, src, packs, "js5").Digest
		must.Get(unpack.Run(t.Context(), src, tree, unpack.Options{BuildCache: "off"}))
		for _, from := range []string{src, packs, tree} {
			disk, text := t.TempDir(), t.TempDir()
			if packAs(t, from, disk, "").Digest != digest || packAs(t, from, text, "flatcache").Digest != digest {
				t.Errorf("%s: the digest depends on the layout", name)
			}
			if got := loadCache(disk)[js5.Address{Volume: 7, File: 6}][len(container):]; string(got) != c.want {
				t.Errorf("%s: trailer %x", name, got)
			}
			if from != packs {
				testfile.Same(t, src, text)
			}
		}
	}
}

func TestARealFlatcacheComesBackAsTheSameText(t *testing.T) {
	src, tree, disk := corpus.Path(t, "flatcache"), filepath.Join(t.TempDir(), "tree"), t.TempDir()
	must.Get(unpack.Run(t.Context(), src, tree, unpack.Options{BuildCache: "off"}))
	packAs(t, tree, disk, "")
	if stored := loadCache(disk)[js5.Address{Volume: 9}]; !bytes.HasSuffix(stored, js5.AppendTrailer(nil, 1785237849, 4)) {
		t.Error("file 9/0 lacks its 4-byte trailer")
	}
	for _, from := range []string{src, tree} {
		out := t.TempDir()
		packAs(t, from, out, "flatcache")
		testfile.Same(t, src, out)
	}
}
