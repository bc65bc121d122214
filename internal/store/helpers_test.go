package store

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
)

var layouts = []Layout{Disk, Flat, Flatcache, JS5}

func eachLayout(t *testing.T, test func(t *testing.T, layout Layout)) {
	for _, layout := range layouts {
		t.Run(string(layout), func(t *testing.T) { test(t, layout) })
	}
}

func at(volume uint8, file uint32) js5.Address { return js5.Address{Volume: volume, File: file} }

func noise(seed byte, size int) []byte { return cachetest.Noise(uint32(seed), size) }

// addVolume stores files whose sizes lie around the edges of blocks, and their table.
func (m Memory) addVolume(volume uint8, seed byte, flags js5.Flags, encoding js5.Encoding, ids ...uint32) Memory {
	v := &cachetest.Volume{ID: volume, Table: js5.Table{Protocol: 7, Revision: -int32(seed), Flags: flags}, Encode: cachetest.Encoder(encoding)}
	for i, id := range ids {
		v.Files = append(v.Files, &cachetest.File{
			Entry:   js5.Entry{ID: id, NameHash: -int32(i), Revision: 70_000 + int32(seed), Children: []uint32{1, 40_000}[:i%3], ChildNames: []int32{-1, 5}[:i%3]},
			Trailer: cachetest.Trailer(4),
			Data:    [][]byte{noise(seed+byte(i), []int{505, 0, 506, 503, 1017, 504, 70_000}[i%7])},
			Encode:  cachetest.Encoder(js5.Jagex([]js5.Compression{js5.None, js5.Gzip, js5.None}[i%3])),
		})
	}
	maps.Copy(m, cachetest.Build(v))
	return m
}

var gzipped = js5.Jagex(js5.Gzip)

// sample is a consistent cache, which every layout holds.
func sample(seed byte) Memory {
	return Memory{}.
		addVolume(0, seed, 0, gzipped, 0, 1, 2, 3, 9, 10, 11).
		addVolume(7, seed, js5.HasNames|js5.HasLengths, js5.Jagex(js5.Bzip2), 5, 65_535, 65_536, 65_537, 100_000, 100_001, 100_002).
		addVolume(40, seed, js5.HasDigests, js5.Jagex(js5.None), 3)
}

func write(t testing.TB, dir string, layout Layout, from Reader) Written {
	t.Helper()
	written, err := Write(t.Context(), dir, layout, from, nil)
	if err != nil {
		t.Fatal(err)
	}
	return written
}

func written(t testing.TB, layout Layout, from Reader) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, layout, from)
	return dir
}

func open(t testing.TB, path string) Reader {
	t.Helper()
	r, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { must.Do(r.Close()) })
	return r
}

// load returns what can be read, and the addresses that are damaged.
func load(r Reader) (m Memory, damage []js5.Address, err error) {
	m = Memory{}
	for _, volume := range r.Volumes() {
		for _, id := range r.Files(volume) {
			stored, err := r.Read(at(volume, id))
			if d, ok := errors.AsType[*DamageError](err); ok {
				damage = append(damage, d.Address)
			} else if err != nil {
				return nil, nil, err
			} else {
				m[at(volume, id)] = stored
			}
		}
	}
	return m, damage, nil
}

func expectEqual[T any](t testing.TB, got, want T) {
	t.Helper()
	if reflect.DeepEqual(got, want) { // far quicker on long slices
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(Traits{}, "ImpliedTrailer")); diff != "" {
		t.Fatalf("(-want +got):\n%.2000s", diff)
	}
}

func sameFiles(a, b Memory) bool { return maps.EqualFunc(a, b, bytes.Equal) }

func expectCache(t testing.TB, path string, want Memory, wantDamage ...js5.Address) {
	t.Helper()
	got, damage, err := load(open(t, path))
	if err != nil {
		t.Fatal(err)
	}
	expectEqual(t, damage, wantDamage)
	if !sameFiles(got, want) {
		t.Fatalf("read other files or bytes: got %v, want %v", slices.SortedFunc(maps.Keys(got), js5.Address.Compare), slices.SortedFunc(maps.Keys(want), js5.Address.Compare))
	}
}

func expectError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want one with %q", err, words)
	}
}

func put(dir, name string, data []byte) string {
	path := filepath.Join(dir, name)
	must.Do(os.MkdirAll(filepath.Dir(path), 0o777))
	must.Do(os.WriteFile(path, data, 0o666))
	return path
}

// contents maps each name below dir to its bytes. A folder's name ends in a slash.
func contents(dir string) map[string][]byte {
	files := map[string][]byte{}
	must.Do(fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		} else if name != "." {
			files[name+"/"] = nil
		}
		return err
	}))
	return files
}

func names(dir string) []string { return slices.Sorted(maps.Keys(contents(dir))) }

// shaped gives a cache volumes and traits that a Memory cannot express.
type shaped struct {
	Memory
	volumes []uint8
	traits  Traits
	failing map[js5.Address]error
}

func (s shaped) Volumes() []uint8 {
	return slices.Compact(slices.Sorted(slices.Values(append(s.Memory.Volumes(), s.volumes...))))
}

func (s shaped) Traits() Traits { return s.traits }

func (s shaped) Read(address js5.Address) ([]byte, error) {
	if err := s.failing[address]; err != nil {
		return nil, err
	}
	return s.Memory.Read(address)
}

// allocated returns the bytes that work allocates, which bounds the memory that it can hold.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
