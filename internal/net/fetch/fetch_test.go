package fetch

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/serve"
	"cachetool/internal/net/wire"
	"cachetool/internal/store"
	"cachetool/xtea"
)

var at = servetest.At

func options(server string, build uint32) Options {
	return Options{Server: server, Handshake: must.Get(wire.NewHandshake(build, 1, "")), Timeout: 3 * time.Second, RetryFor: 20 * time.Second}
}

func run(t *testing.T, server, out string) *Result {
	t.Helper()
	result, err := Run(t.Context(), out, options(server, 1))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func load(dir string) store.Memory {
	cache, all := must.Get(store.Open(dir)), store.Memory{}
	defer func() { _ = cache.Close() }()
	for _, volume := range cache.Volumes() {
		for _, id := range cache.Files(volume) {
			all[at(volume, id)] = must.Get(cache.Read(at(volume, id)))
		}
	}
	return all
}

func save(t *testing.T, layout store.Layout, cache store.Reader) string {
	dir := t.TempDir()
	must.Get(store.Write(t.Context(), dir, layout, cache, nil))
	return dir
}

func expect(t *testing.T, dir string, want store.Memory) {
	t.Helper()
	if got := load(dir); !maps.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("the mirror's %d files are not the %d expected", len(got), len(want))
	}
}

func expectEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestMirrorOfARealCache(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a whole cache")
	}
	original, out := corpus.Path(t, "osrs-1"), filepath.Join(t.TempDir(), "new", "mirror")
	cache := load(original)
	run(t, servetest.Start(t, servetest.NewSource(cache), serve.Options{}), out)
	names := must.Get(os.ReadDir(out))
	for _, name := range names {
		if !bytes.Equal(must.Get(os.ReadFile(filepath.Join(out, name.Name()))), must.Get(os.ReadFile(filepath.Join(original, name.Name())))) {
			t.Errorf("%s differs", name.Name())
		}
	}
	expectEqual(t, len(names), 18)

	items, table := at(2, 10), must.Get(js5.DecodeTable(cache[js5.TableAddress(2)]))
	container, _, _ := js5.Cut(cache[items])
	content := bytes.Replace(must.Get(container.Decode(xtea.Key{})), []byte("Abyssal whip"), []byte("Abyssal whop"), 1)
	container = js5.Encode(content, js5.Jagex(js5.Gzip))
	table.Entry(10).CRC = js5.CRC(container)
	cache[items] = js5.AppendTrailer(container, table.Entry(10).Revision, 2)
	cache[js5.TableAddress(2)] = js5.Encode(must.Get(table.Encode()), js5.Jagex(js5.Gzip))
	server := (&mock{cache: cache}).start(t)
	run(t, server.address, out)
	expectEqual(t, server.takeAsked(), []js5.Address{items, js5.TableAddress(2), js5.MasterAddress})
	expect(t, out, cache)
}

func TestEveryDialect(t *testing.T) {
	contents := servetest.Sample(300)
	contents[at(5, 70000)] = []byte("far")
	contents[at(5, 1)] = cachetest.Noise(1, 250_000)
	cache := contents.Cache(t, js5.HasDigests|js5.HasLengths)
	server := servetest.Start(t, servetest.NewSource(cache), serve.Options{})
	for _, build := range []uint32{1, 230, 435, 550, 667, 718, 742, 830, 876, 910} {
		out, want, gaps := t.TempDir(), maps.Clone(cache), []Gap{}
		if build < 742 {
			delete(want, at(5, 70000))
			gaps = []Gap{{5, OutOfReach, []uint32{70000}}}
		}
		expectEqual(t, must.Get(Run(t.Context(), out, options(server, build))).Missing, gaps)
		expect(t, out, want)
	}
}

func TestOnlyWhatDiffersIsFetched(t *testing.T) {
	cache := servetest.Sample(20).Cache(t, 0)
	old := maps.Clone(cache)
	delete(old, at(0, 1))
	delete(old, js5.TableAddress(0))
	old[at(0, 2)] = []byte("damaged")
	old[at(0, 3)] = js5.AppendTrailer(js5.Encode([]byte("stale"), js5.Jagex(js5.None)), servetest.Revision, 2)
	container, _, _ := js5.Cut(cache[at(0, 4)])
	old[at(0, 4)] = js5.AppendTrailer(container, servetest.Revision-1, 2)
	old[at(2, 99)], old[at(9, 0)], old[js5.TableAddress(9)] = cache[at(0, 5)], cache[at(0, 5)], cache[js5.TableAddress(2)]
	for _, layout := range []store.Layout{store.Disk, store.Flat} {
		server, out := (&mock{cache: cache}).start(t), save(t, layout, old)
		expectEqual(t, run(t, server.address, out).Removed, 3)
		expectEqual(t, server.takeAsked(), []js5.Address{at(0, 1), at(0, 2), at(0, 3), at(0, 4), js5.TableAddress(0), js5.MasterAddress})
		expect(t, out, cache)
		mirror := must.Get(store.Open(out))
		expectEqual(t, mirror.Traits().Layout, layout)
		_ = mirror.Close()

		expectEqual(t, run(t, server.address, out), &Result{Tables: Counts{Listed: 2}, Files: Counts{Listed: 40}, Missing: []Gap{}})
		expectEqual(t, server.takeAsked(), []js5.Address{js5.MasterAddress})
	}
}

func TestLayoutsWithoutTrailers(t *testing.T) {
	contents := servetest.Sample(5)
	old := contents.Cache(t, 0)
	contents[at(2, 1)] = []byte("edited")
	cache := contents.Cache(t, 0)
	for _, layout := range []store.Layout{store.Flatcache, store.JS5} {
		server, out := (&mock{cache: cache}).start(t), save(t, layout, old)
		run(t, server.address, out)
		expectEqual(t, server.takeAsked(), []js5.Address{at(2, 1), js5.TableAddress(2), js5.MasterAddress})
		expect(t, out, load(save(t, layout, cache)))
	}
}

// unixTime is a revision of current Old School.
const unixTime = 1_750_000_000

func TestTrailersAreThoseThatTheClientNeeds(t *testing.T) {
	contents := servetest.Sample(5)
	server := servetest.Start(t, servetest.NewSource(contents.CacheAt(t, 0, unixTime, 0)), serve.Options{})
	for build, width := range map[uint32]int{235: 4, 530: 2, 910: 2} {
		want, out := contents.CacheAt(t, 0, unixTime, width), t.TempDir()
		must.Get(Run(t.Context(), out, options(server, build)))
		expect(t, out, want)

		for _, layout := range []store.Layout{store.Disk, store.Flat} {
			for _, wrong := range []int{0, 6 - width} {
				out := save(t, layout, contents.CacheAt(t, 0, unixTime, wrong))
				result := must.Get(Run(t.Context(), out, options(server, build)))
				expectEqual(t, []int{result.Mended, result.Files.Downloaded}, []int{10, 0})
				expect(t, out, want)
				expectEqual(t, must.Get(Run(t.Context(), out, options(server, build))).Changed, false)
			}
		}
	}
}

func TestAKilledSwapIsFinished(t *testing.T) {
	cache := servetest.Sample(5).Cache(t, 0)
	server := (&mock{cache: cache}).start(t)
	names := []string{"idx0", "idx2", "idx255", "dat2"} // in the order that they arrive
	for arrived := range names {
		out := t.TempDir()
		run(t, server.address, out)
		swap := filepath.Join(out, ".cachetool-swap")
		must.Do(os.MkdirAll(filepath.Join(swap, "new"), 0o777))
		must.Do(os.WriteFile(filepath.Join(swap, "placing.json"), []byte("{}"), 0o666))
		for _, name := range names[arrived:] {
			must.Do(os.Rename(filepath.Join(out, "main_file_cache."+name), filepath.Join(swap, "new", "main_file_cache."+name)))
		}
		expectEqual(t, run(t, server.address, out).Files.Downloaded, 0)
		expectEqual(t, len(must.Get(fs.Glob(os.DirFS(out), "main_file_cache.*"))), len(names))
		expect(t, out, cache)
	}
}

func TestACacheThatFetchDidNotWriteIsKept(t *testing.T) {
	theirs, edited := servetest.Sample(2).Cache(t, 0), servetest.Sample(9).Cache(t, 0)
	out := save(t, store.Disk, theirs)
	fetchSample := func(count uint32) (backup string) {
		cache := servetest.Sample(count).Cache(t, 0)
		backup = run(t, (&mock{cache: cache}).start(t).address, out).Backup
		expect(t, out, cache)
		return backup
	}
	expect(t, fetchSample(3), theirs)
	expectEqual(t, fetchSample(4), "")
	must.Get(store.Write(t.Context(), out, store.Disk, edited, nil)) // as an editor would
	expect(t, fetchSample(4), edited)
}

func TestDamagedFolders(t *testing.T) {
	cache := servetest.Sample(20).Cache(t, 0)
	server := (&mock{cache: cache}).start(t)
	for name, damage := range map[string]func(path string) error{
		"dat2": os.Remove, "idx255": os.Remove, "idx2": os.Remove,
		"idx0":  func(path string) error { return os.WriteFile(path, cachetest.Noise(1, 999), 0o666) },
		"dat2 ": func(path string) error { return os.Truncate(path, 5000) },
	} {
		out := save(t, store.Disk, cache)
		if err := damage(filepath.Join(out, "main_file_cache."+strings.TrimSpace(name))); err != nil {
			t.Fatal(err)
		}
		run(t, server.address, out)
		expect(t, out, cache)
	}
}

func TestACacheInASubfolderIsLeftAlone(t *testing.T) {
	cache, other, out := servetest.Sample(3).Cache(t, 0), servetest.Sample(2).Cache(t, 0), t.TempDir()
	must.Get(store.Write(t.Context(), filepath.Join(out, "other"), store.Disk, other, nil))
	run(t, (&mock{cache: cache}).start(t).address, out)
	expect(t, out, cache)
	expect(t, filepath.Join(out, "other"), other)
}

func TestAStoredMasterIndexIsRefreshed(t *testing.T) {
	cache, old := servetest.Sample(3).Cache(t, 0), servetest.Sample(2).Cache(t, 0)
	for _, c := range []store.Memory{cache, old} {
		c[js5.MasterAddress] = js5.EncodeMaster(js5.MasterVersioned, must.Get(store.MasterEntries(c)), nil)
	}
	out := save(t, store.Disk, old)
	run(t, (&mock{cache: cache}).start(t).address, out)
	expect(t, out, cache)
}

func TestFilesThatTheServerWillNotGive(t *testing.T) {
	for name, test := range map[string]struct {
		count  uint32
		answer func(*exchange) error
	}{
		"ignored": {700, nil},
		"hung up on": {3, func(e *exchange) error {
			if e.Container == nil {
				return errHangUp
			}
			return e.send()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cache := servetest.Sample(test.count+50).Cache(t, 0)
			gaps := []Gap{{0, Refused, nil}, {2, Refused, []uint32{7}}}
			for id := range test.count {
				delete(cache, at(0, 5+id))
				gaps[0].Files = append(gaps[0].Files, 5+id)
			}
			delete(cache, at(2, 7))
			out := save(t, store.Disk, store.Memory{at(2, 7): []byte("the old version")})
			expectEqual(t, run(t, (&mock{cache: cache, answer: test.answer}).start(t).address, out).Missing, gaps)
			want := maps.Clone(cache)
			want[at(2, 7)] = []byte("the old version")
			expect(t, out, want)
		})
	}
}

func TestAVolumeWithNoTableToGoByStays(t *testing.T) {
	old, cache := servetest.Sample(3).Cache(t, 0), servetest.Sample(4).Cache(t, 0)
	server := (&mock{cache: cache, answer: func(e *exchange) error {
		if e.Address == js5.TableAddress(2) {
			return nil
		}
		return e.send()
	}}).start(t)
	out := save(t, store.Disk, old)
	expectEqual(t, run(t, server.address, out).Missing, []Gap{{255, Refused, []uint32{2}}})
	old[at(0, 3)], old[js5.TableAddress(0)] = cache[at(0, 3)], cache[js5.TableAddress(0)]
	expect(t, out, old)
}

func TestWrongBytesAreNeverStored(t *testing.T) {
	cache := servetest.Sample(9).Cache(t, js5.HasDigests)
	table := must.Get(js5.DecodeTable(cache[js5.TableAddress(2)]))
	table.Entry(4).Digest = js5.DigestOf(nil)
	cache[js5.TableAddress(2)] = js5.Encode(must.Get(table.Encode()), js5.Jagex(js5.None))
	meddle := func(e *exchange) error {
		if e.Address == at(0, 1) || e.Address == at(0, 2) && e.key == 0 {
			e.Container[9]++
		}
		return e.send()
	}
	for noRekey, lost := range map[bool][]uint32{false: {1}, true: {1, 2}} {
		out, want := t.TempDir(), maps.Clone(cache)
		result := run(t, (&mock{cache: cache, answer: meddle, noRekey: noRekey}).start(t).address, out)
		expectEqual(t, result.Missing, []Gap{{0, Corrupt, lost}, {2, Corrupt, []uint32{4}}})
		for _, id := range lost {
			delete(want, at(0, id))
		}
		delete(want, at(2, 4))
		expect(t, out, want)
	}
}

func TestUnreliableServers(t *testing.T) {
	cache := servetest.Sample(60).Cache(t, 0)
	every := func(n int, instead func(*exchange) error) func(*exchange) error {
		count := 0
		return func(e *exchange) error {
			if count++; count%n == 0 {
				return instead(e)
			}
			return e.send()
		}
	}
	var held []exchange
	for name, server := range map[string]*mock{
		"full at first": {status: func(link int) wire.Status { return []wire.Status{7, 9, 0}[min(link-1, 2)] }},
		"hangs up":      {answer: every(25, func(*exchange) error { return errHangUp })},
		"breaks off": {answer: every(25, func(e *exchange) error {
			_, _ = e.out.Write([]byte{e.Address.Volume, 0, byte(e.Address.File), 0, 0, 0, 9, 9, 9})
			return errHangUp
		})},
		"answers twice": {answer: every(50, func(e *exchange) error { return errors.Join(e.send(), e.send()) })},
		"sets the bit": {answer: func(e *exchange) error {
			e.PrefetchBit = true
			return e.send()
		}},
		"abandons": {answer: func(e *exchange) error {
			if e.Address == at(0, 2) {
				_, _ = e.out.Write(append([]byte{0, 0, 2}, e.Container[:509]...))
			}
			return e.send()
		}},
		"reorders": {answer: func(e *exchange) (err error) {
			if e.Address.Volume == js5.TableVolume {
				return e.send()
			} else if held = append(held, *e); len(held) == 40 {
				for _, e := range slices.Backward(held) {
					err = e.send()
				}
				held = nil
			}
			return err
		}},
		"goes silent": {answer: func(e *exchange) error {
			if e.link == 1 && e.Address.Volume == 2 {
				e.out.Reset(&bytes.Buffer{})
			}
			return e.send()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server.cache = cache
			out := t.TempDir()
			expectEqual(t, run(t, server.start(t).address, out).Missing, []Gap{})
			expect(t, out, cache)
		})
	}
}

func TestTheServerMovesOnMidway(t *testing.T) {
	contents := servetest.Sample(30)
	server := &mock{cache: contents.Cache(t, 0)}
	contents[at(0, 1)], contents[at(2, 20)] = []byte("new"), []byte("newer")
	next := contents.Cache(t, 0)
	server.answer = func(e *exchange) error {
		if e.link == 1 && e.Address == at(2, 0) {
			server.cache = next
			return errHangUp
		}
		return e.send()
	}
	out := t.TempDir()
	expectEqual(t, run(t, server.start(t).address, out).Missing, []Gap{})
	expect(t, out, next)
}

func TestResume(t *testing.T) {
	cache, old := servetest.Sample(40).Cache(t, 0), servetest.Sample(1).Cache(t, 0)
	server, out := (&mock{cache: cache}).start(t), save(t, store.Disk, old)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server.change(func() {
		server.answer = func(e *exchange) error {
			if e.Address.Volume == 2 {
				return nil
			}
			return e.send()
		}
	})
	o := options(server.address, 1)
	o.Progress = func(stage string, done, _ int64) {
		if stage == "fetching files" && done == 39 { // all of volume 0
			cancel()
		}
	}
	if _, err := Run(ctx, out, o); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	expect(t, out, old)

	// As after a kill and a power cut: the last record is cut short, and one before it is spoilt.
	path := filepath.Join(out, workFolder, "journal")
	journal := must.Get(os.ReadFile(path))
	journal[bytes.Index(journal, cache[at(0, 5)])+99]++
	if err := os.WriteFile(path, journal[:len(journal)-3], 0o666); err != nil {
		t.Fatal(err)
	}
	server = (&mock{cache: cache}).start(t)
	run(t, server.address, out)
	asked := slices.DeleteFunc(server.takeAsked(), func(a js5.Address) bool { return a.Volume == 2 })
	expectEqual(t, asked, []js5.Address{at(0, 5), at(0, 39), js5.MasterAddress})
	expect(t, out, cache)
	if _, err := os.Stat(filepath.Dir(path)); !os.IsNotExist(err) {
		t.Errorf("the work folder stays (%v)", err)
	}
}

func TestFailuresLeaveTheCacheAsItWas(t *testing.T) {
	cache, old := servetest.Sample(5).Cache(t, 0), servetest.Sample(1).Cache(t, 0)
	served := func(cache store.Reader, o serve.Options) string {
		return servetest.Start(t, servetest.NewSource(cache), o)
	}
	whole := servetest.Sample(5)
	whole[at(1, 0)], whole[at(3, 0)] = nil, nil
	for want, server := range map[string]string{
		"not at build 1":  served(cache, serve.Options{Build: 2}),
		"lists no volume": served(store.Memory{}, serve.Options{}),
		"not a master":    served(cache, serve.Options{Overrides: wire.Overrides{Master: new(js5.MasterOriginal)}}),
		"does not match":  served(whole.Cache(t, 0), serve.Options{Overrides: wire.Overrides{Master: new(js5.MasterOriginal)}}),
		"server full":     (&mock{status: func(int) wire.Status { return wire.ServerFull }}).start(t).address,
		"no master index": (&mock{cache: cache, answer: func(*exchange) error { return errHangUp }}).start(t).address,
		"to go on from here": (&mock{cache: cache, answer: func(e *exchange) error {
			if e.link > 1 || e.Address.Volume == 2 {
				return errHangUp
			}
			return e.send()
		}}).start(t).address,
	} {
		out, o := save(t, store.Disk, old), options(server, 1)
		o.RetryFor = 200 * time.Millisecond
		if _, err := Run(t.Context(), out, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		expect(t, out, old)
	}
}

func TestGapsAreNamedInFull(t *testing.T) {
	expectEqual(t, Gap{7, Refused, []uint32{1, 3, 4, 5, 9}}.Fault().Error(), "the server would not give 5 files: 7/1, 7/3-5, 7/9")
}

func FuzzJournal(f *testing.F) {
	f.Add([]byte(journalMagic + "\x02\x00\x00\x00\x0a\x00\x00\x00\x03abc\x02\x00"))
	f.Add([]byte("cachetool\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, size, err := scanJournal(bytes.NewReader(data))
		if err != nil {
			return
		}
		for address, record := range records {
			header := appendRecordHeader(nil, address, int(record.length))
			if !bytes.HasSuffix(data[:record.offset], header) || record.offset+int64(record.length) > size {
				t.Fatalf("the record of %s is not where it is said to be", address)
			}
		}
		if again, end, err := scanJournal(bytes.NewReader(data[:size])); err != nil || end != size || !maps.Equal(again, records) {
			t.Fatal("what is kept of the journal reads differently")
		}
	})
}
