package serve_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"os"
	"runtime"
	"testing"

	"cachetool/internal/base/fault"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/serve"
	"cachetool/internal/store"
)

// twoVersions differ in file 2/1.
func twoVersions(t *testing.T) (before, after store.Memory) {
	contents := servetest.Sample(5)
	before = contents.Cache(t, 0)
	contents[at(2, 1)] = []byte("edited")
	return before, contents.Cache(t, 0)
}

func TestEachConnectionKeepsItsVersion(t *testing.T) {
	before, after := twoVersions(t)
	source := servetest.NewSource(before)
	address := servetest.Start(t, source, serve.Options{})
	early := connect(t, address, 1)
	source.Set(after, nil)
	for c, cache := range map[*client]store.Memory{connect(t, address, 1): after, early: before} {
		c.expect(cache, at(2, 1))
		c.expect(cache, js5.TableAddress(2))
		if !bytes.Equal(c.get(js5.MasterAddress), master(cache, js5.MasterVersioned)) {
			t.Error("the master index is of another version")
		}
	}
}

func TestAFaultLeavesTheLastGoodVersionUp(t *testing.T) {
	before, after := twoVersions(t)
	var log logs
	source := servetest.NewSource(before)
	address := servetest.Start(t, source, serve.Options{Log: log.logger()})
	source.SetBusy(true)
	source.Set(nil, fault.At("src/2/volume.yaml", 3, "bad key"))
	log.await(t, "src/2/volume.yaml:3: bad key") // with no client asking
	connect(t, address, 1).expect(before, at(2, 1))

	source.Set(after, nil)
	for range 3 {
		connect(t, address, 1).expect(after, at(2, 1))
	}
	if faults, loads := log.count("bad key"), log.count("msg=loaded"); faults != 1 || loads != 2 {
		t.Errorf("%d faults and %d versions are logged", faults, loads)
	}
}

func TestAHalfWrittenCacheIsNotServed(t *testing.T) {
	before, after := twoVersions(t)
	for name, test := range map[string]struct {
		spoil        func(store.Memory)
		servedAtRest bool
	}{
		"old file":   {func(cache store.Memory) { cache[at(2, 1)] = before[at(2, 1)] }, false},
		"short file": {func(cache store.Memory) { cache[at(0, 4)] = cache[at(0, 4)][:9] }, false},
		"no file":    {func(cache store.Memory) { delete(cache, at(0, 4)) }, true},
		"no table":   {func(cache store.Memory) { delete(cache, js5.TableAddress(0)) }, true},
	} {
		t.Run(name, func(t *testing.T) {
			source, spoilt := servetest.NewSource(before), maps.Clone(after)
			test.spoil(spoilt)
			address := servetest.Start(t, source, serve.Options{})
			source.SetBusy(true)
			source.Set(spoilt, nil)
			connect(t, address, 1).expect(before, js5.TableAddress(2))
			source.SetBusy(false)
			connect(t, address, 1).expect(map[bool]store.Memory{false: before, true: after}[test.servedAtRest], js5.TableAddress(2))
		})
	}
}

func TestAnEditThatClientsCannotSeeIsLogged(t *testing.T) {
	// Content that ends in its own CRC, as gzip's does, gives every container of that length one CRC.
	withCRC := func(text string) []byte {
		return binary.LittleEndian.AppendUint32([]byte(text), crc32.ChecksumIEEE([]byte(text)))
	}
	for flags, want := range map[js5.Flags]int{0: 1, js5.HasDigests: 0} {
		var log logs
		source := servetest.NewSource(servetest.Contents{at(7, 0): withCRC("old"), at(7, 1): []byte("old")}.Cache(t, flags))
		address := servetest.Start(t, source, serve.Options{Log: log.logger()})
		after := servetest.Contents{at(7, 0): withCRC("new"), at(7, 1): []byte("new")}.Cache(t, flags)
		source.Set(after, nil)
		connect(t, address, 1).expect(after, at(7, 0))
		if got := log.count("will not fetch it again"); got != want || log.count("file=7/0") != want {
			t.Errorf("with flags %v there are %d warnings, want %d", flags, got, want)
		}
	}
}

func TestSnapshotsLeaveNothingBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	mapped := func() int { return bytes.Count(must.Get(os.ReadFile("/proc/self/maps")), []byte(temporary)) }
	before, after := twoVersions(t)
	source := servetest.NewSource(before)
	address, stop := servetest.Run(t, must.Get(serve.NewCache(t.Context(), source, serve.Options{})))
	early := connect(t, address, 1)
	source.Set(after, nil)
	connect(t, address, 1).expect(after, at(2, 1))
	if names := must.Get(os.ReadDir(temporary)); mapped() != 2 || len(names) > 0 {
		t.Errorf("%d snapshots are mapped, and %d have a name", mapped(), len(names))
	}
	_ = early.CloseWrite()
	if early.rest(); mapped() != 1 {
		t.Error("a version outlives its last connection")
	}
	if stop(); mapped() != 0 {
		t.Error("a version outlives the server")
	}
}

func TestAnEmptyCacheIsServed(t *testing.T) {
	if got := connect(t, start(t, store.Memory{}, serve.Options{}), 1).get(js5.MasterAddress); len(got) != js5.HeaderSize {
		t.Errorf("the master index is %x", got)
	}
}
