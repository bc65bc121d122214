package update

import (
	"crypto/ed25519"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/release/publish"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

func init() { firstPause = time.Millisecond }

// A world is a folder with game/, site/ and player/ in it, and a server for the site.
type world struct {
	*testing.T
	dir    string
	server *httptest.Server
	// meddle, if set, sees each request first, and reports whether it has answered.
	meddle          atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
	requests, bytes atomic.Int64 // as the server counts them, in the latest run
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, dir: t.TempDir()}
	w.server = httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		w.requests.Add(1)
		if info, err := os.Stat(w.path("site" + r.URL.Path)); err == nil {
			w.bytes.Add(info.Size())
		}
		if meddle := w.meddle.Load(); meddle == nil || !(*meddle)(out, r) {
			site.Handler(w.path("site")).ServeHTTP(out, r)
		}
	}))
	t.Cleanup(w.server.Close)
	return w
}

func (w *world) intercept(meddle func(http.ResponseWriter, *http.Request) bool) {
	w.meddle.Store(&meddle)
}

func (w *world) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

// write takes names and contents in turn.
func (w *world) write(files ...string) {
	w.Helper()
	for file := range slices.Chunk(files, 2) {
		must.Do(os.MkdirAll(filepath.Dir(w.path(file[0])), 0o777))
		must.Do(os.WriteFile(w.path(file[0]), []byte(file[1]), 0o666))
	}
}

func (w *world) read(name string) string {
	w.Helper()
	data, err := os.ReadFile(w.path(name))
	must.Do(err)
	return string(data)
}

func (w *world) remove(names ...string) {
	for _, name := range names {
		must.Do(os.RemoveAll(w.path(name)))
	}
}

func (w *world) flip(name string, offset int) {
	data := []byte(w.read(name))
	data[offset] ^= 1
	w.write(name, string(data))
}

func (w *world) link(name, target string) {
	if err := os.Symlink(w.path(target), w.path(name)); err != nil {
		w.Skipf("needs links: %v", err)
	}
}

func (w *world) writeCache(name string, cache store.Reader) {
	w.Helper()
	_, err := store.Write(w.Context(), w.path(name), store.Disk, cache, nil)
	must.Do(err)
}

func (w *world) readCache(dir string) store.Memory {
	w.Helper()
	source, err := store.Open(dir)
	must.Do(err)
	cache := store.Memory{}
	for _, volume := range source.Volumes() {
		for _, file := range source.Files(volume) {
			address := js5.Address{Volume: volume, File: file}
			cache[address], err = source.Read(address)
			must.Do(err)
		}
	}
	must.Do(source.Close())
	return cache
}

func (w *world) publish() *publish.Result {
	w.Helper()
	result, err := publish.Run(w.Context(), publish.Options{Dir: w.path("game"), Site: w.path("site"), Key: w.path("key")})
	must.Do(err)
	return result
}

func (w *world) key() ed25519.PublicKey {
	key, err := site.ReadPublicKey(w.path("key.pub"))
	must.Do(err)
	return key
}

func (w *world) try() (*Result, error) {
	w.requests.Store(0)
	w.bytes.Store(0)
	return Run(w.Context(), Options{URL: w.server.URL, Dir: w.path("player"), Key: w.key()})
}

// update also demands that a second run finds nothing to do, in one request.
func (w *world) update() *Result {
	w.Helper()
	result, err := w.try()
	must.Do(err)
	if result.Requests != w.requests.Load() || w.meddle.Load() == nil && result.Downloaded != w.bytes.Load() {
		w.Errorf("the server counts %d bytes in %d requests, the client %+v", w.bytes.Load(), w.requests.Load(), result)
	}
	if again, err := w.try(); err != nil || len(again.Differences) > 0 || len(again.Warnings) > 0 || w.requests.Load() != 1 {
		w.Fatalf("the second run: %+v, %v", again, err)
	}
	return result
}

// sync publishes and updates, and demands that the player has the game and nothing else.
func (w *world) sync() *Result {
	w.Helper()
	w.publish()
	result := w.update()
	w.same(w.listing("game"), w.listing("player"))
	return result
}

// refuse demands that an update fails and changes nothing.
func (w *world) refuse(message string) {
	w.Helper()
	before := w.listing("player")
	if _, err := w.try(); err == nil || !strings.Contains(err.Error(), message) {
		w.Fatalf("got %v, want %q", err, message)
	}
	w.same(before, w.listing("player"))
}

func (w *world) same(want, got any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Fatal(diff)
	}
}

func (w *world) atMost(what string, got, limit int64) {
	w.Helper()
	if w.Logf("%s: %d", what, got); got > limit {
		w.Errorf("%s: %d, want at most %d", what, got, limit)
	}
}

// listing describes all that is in a folder but the updater's own.
func (w *world) listing(folder string) map[string]string {
	listing := map[string]string{}
	must.Do(fs.WalkDir(os.DirFS(w.path(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return nil
		case name == site.StateFolder:
			return fs.SkipDir
		case !entry.Type().IsRegular():
			listing[name] = entry.Type().String()
			return err
		}
		info, err := entry.Info()
		listing[name] = fmt.Sprint(site.Sum([]byte(w.read(folder+"/"+name))), " ", info.Mode()&0o100 != 0)
		return err
	}))
	return listing
}

// setAside returns the content of the one file that was set aside under a name.
func (w *world) setAside(name string) string {
	w.Helper()
	matches, _ := fs.Glob(os.DirFS(w.dir), "player/"+asideFolder+"/*/"+name)
	if len(matches) != 1 {
		w.Fatalf("%s was set aside as %q", name, matches)
	}
	return w.read(matches[0])
}

func noise(seed, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8(site.Sum(fmt.Append(nil, seed))).Read(data)
	return data
}

func sound(count int) string {
	file := []byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x22\x56\x00\x00\x44\xac\x00\x00\x02\x00\x10\x00note\x03\x00\x00\x00odd\x00data")
	file = binary.LittleEndian.AppendUint32(file, uint32(2*count))
	for i, hiss := range noise(0, count) {
		file = binary.LittleEndian.AppendUint16(file, uint16(int16(9000*math.Sin(float64(i)/23))+int16(hiss%8)))
	}
	return string(file) + "tail"
}

func model(id int) js5.Address { return js5.Address{Volume: 7, File: uint32(id)} }

// models is a cache with files at the even ids.
func models(count, size int) store.Memory {
	cache := store.Memory{js5.TableAddress(7): noise(-1, 100)}
	for i := range count {
		cache[model(2*i)] = noise(i, size/2+i*7919%size)
	}
	return cache
}
