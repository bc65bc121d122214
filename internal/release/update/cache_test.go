package update

import (
	"bytes"
	"maps"
	"os"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
	"cachetool/pack"
	"cachetool/unpack"
)

const largestBundle = 384 << 10

func TestCacheUpdatesCostWhatChanged(t *testing.T) {
	w := newWorld(t)
	cache := models(3000, 1000)
	w.writeCache("game/cache", cache)
	w.write("game/cache/notes.txt", "beside the cache")
	w.sync()
	edit := func(seed int) {
		for i := range 30 {
			cache[model(200*i+2*seed)] = noise(10000*seed+i, 1000) // changed
			cache[model(200*i+101)] = noise(10000*seed-i, 1000)    // inserted, then changed
			delete(cache, model(200*i+150+2*seed))
		}
		w.writeCache("game/cache", cache)
	}
	cost := func(files int) int64 { return int64(files*(site.RecordHeader+1000) + len(w.read("site/manifest"))) }
	edit(1)
	w.atMost("60 scattered files", w.sync().Downloaded, cost(60))

	for seed := range 3 {
		edit(2 + seed)
		w.publish()
	}
	w.atMost("120 files in three releases", w.sync().Downloaded, cost(120))

	must.Do(os.Rename(w.path("game/cache"), w.path("game/moved")))
	w.same(int64(1), w.sync().Requests)
}

func TestPlayersWhomNoPatchServesUseBundles(t *testing.T) {
	w := newWorld(t)
	cache := models(3000, 1000)
	w.writeCache("game", cache)
	w.sync()
	for i := range site.MaxPatches + 1 {
		cache[model(3001+2*i)] = noise(i, 100)
		w.writeCache("game", cache)
		w.atMost("new objects", int64(w.publish().NewObjects), 4)
	}
	w.atMost("far behind", w.sync().Downloaded, largestBundle)

	cache[model(0)] = noise(1, 100)
	w.writeCache("game", cache)
	w.publish()
	manifest, err := site.Verify([]byte(w.read("site/manifest")), w.key())
	must.Do(err)
	w.remove("site/objects/" + manifest.Caches[0].Patches[site.MaxPatches-1].Blob.Object().SHA256.String())
	w.atMost("a lost patch", w.update().Downloaded, largestBundle)
	w.same(w.listing("game"), w.listing("player"))
}

// relocate moves model 0, which must fit one block, to the end of the dat2, as a client may.
func (w *world) relocate(cache string) {
	data, index := w.read(cache+"/"+store.DataName), []byte(w.read(cache+"/main_file_cache.idx7"))
	data += strings.Repeat("\x00", 520-len(data)%520)
	from, to := int(index[5]), len(data)/520
	copy(index[3:], []byte{byte(to >> 16), byte(to >> 8), byte(to)})
	w.write(cache+"/"+store.DataName, data+data[520*from:][:520], cache+"/main_file_cache.idx7", string(index))
}

func TestACacheThatTheClientChangedIsPutRight(t *testing.T) {
	w := newWorld(t)
	cache := models(3000, 1000)
	w.writeCache("game/cache", cache)
	w.sync()
	for name, change := range map[string]func(){
		"another order": func() { w.relocate("player/cache") },
		"padding":       func() { w.flip("player/cache/"+store.DataName, 2*520-1) },
		"a false entry": func() { w.flip("player/cache/main_file_cache.idx7", 6+5) },
	} {
		change()
		w.atMost(name, w.sync().Requests, 1)
	}

	w.flip("player/cache/"+store.DataName, 520*2000+10)
	w.atMost("one damaged file", w.sync().Requests, 2)
	w.remove("player/cache/main_file_cache.idx255")
	w.atMost("a lost index", w.sync().Requests, 2)
	w.write("player/cache/"+store.DataName, "")
	w.sync()
}

// expectCache demands that the player's cache stores exactly the files of some others.
func (w *world) expectCache(parts ...store.Memory) {
	w.Helper()
	if !maps.EqualFunc(union(parts...), w.readCache(w.path("player/cache")), bytes.Equal) {
		w.Fatal("the player's cache holds other files")
	}
}

func union(parts ...store.Memory) store.Memory {
	all := store.Memory{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

func TestWhatTheClientFillsInStays(t *testing.T) {
	w := newWorld(t)
	shipped := models(1000, 1000)
	added := store.Memory{model(301): noise(1, 900), {Volume: 9}: noise(2, 900), js5.TableAddress(9): noise(3, 50)}
	w.writeCache("game/cache", shipped)
	w.sync()
	w.writeCache("player/cache", union(shipped, added))
	w.relocate("player/cache")
	filled := w.listing("player")
	result := w.update()
	w.same([]any{int64(1), []Difference{}}, []any{result.Requests, result.Differences})
	w.same(filled, w.listing("player"))

	w.flip("player/cache/"+store.DataName, 520*1000+10)
	w.atMost("one damaged file", w.update().Requests, 2)
	w.expectCache(shipped, added)

	shipped[model(4)], shipped[model(301)] = noise(4, 700), noise(5, 700)
	delete(shipped, model(8))
	w.writeCache("game/cache", shipped)
	w.publish()
	result = w.update()
	w.atMost("a new release", result.Downloaded, int64(len(w.read("site/manifest")))+1500)
	w.same(0, len(result.Warnings))
	w.expectCache(added, shipped)

	// Without the record, nothing tells this cache from one that was the player's all along.
	w.remove("player/" + recordPath)
	w.sync()
	w.same(6, len(w.setAside("cache/main_file_cache.idx9")))
}

func TestAnEmptyCacheIsTheClientsToFill(t *testing.T) {
	w := newWorld(t)
	w.write("game/cache/"+store.DataName, "", "game/cache/main_file_cache.idx255", "")
	w.same(0, len(w.publish().Warnings))
	w.sync()
	w.writeCache("player/cache", models(5, 100))
	w.update()
	w.expectCache(models(5, 100))
}

func TestACacheOutOfOrderArrivesCanonical(t *testing.T) {
	w := newWorld(t)
	w.writeCache("game", models(50, 1000))
	canonical := w.listing("game")
	w.relocate("game")
	w.publish()
	w.update()
	w.same(canonical, w.listing("player"))
	w.same(false, w.publish().Changed)
}

// music is a cache that keeps volume 40 in a data file of its own.
type music struct{ store.Memory }

func (music) Traits() store.Traits { return store.Traits{Dat2m: true} }

func TestOddCachesArriveIdentical(t *testing.T) {
	w := newWorld(t)
	w.writeCache("game/music", music{store.Memory{{Volume: 40, File: 70000}: noise(1, 2000), {Volume: 1}: {}, {Volume: 2}: make([]byte, 900_000)}})
	w.write("game/empty/"+store.DataName, "", "game/empty/main_file_cache.idx255", "", "game/lone/main_file_cache.idx3", "no dat2")
	w.write("game/junk/"+store.DataName, "these bytes belong to no file")
	w.writeCache("game/damaged", models(5, 1000))
	w.flip("game/damaged/"+store.DataName, 521)
	w.same(2, len(w.publish().Warnings))
	w.sync()
}

func TestRealCache(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a whole cache")
	}
	w := newWorld(t)
	cache, total := w.readCache(corpus.Path(t, "osrs-1")), 0
	for _, stored := range cache {
		total += len(stored)
	}
	w.writeCache("game/cache", cache)
	first := w.sync()
	w.atMost("requests to install", first.Requests, 500)
	w.atMost("bytes to install", first.Downloaded, int64(total)*105/100)

	// A tree of the whole cache has 200,000 files, so only the items and their table go through one.
	items, table := js5.Address{Volume: 2, File: 10}, js5.TableAddress(2)
	w.writeCache("items", store.Memory{items: cache[items], table: cache[table]})
	_, err := unpack.Run(w.Context(), w.path("items"), w.path("src"), unpack.Options{Game: "osrs", BuildCache: "off"})
	must.Do(err)
	testfile.Replace(t, w.path("src/2-config/10-obj/4151.dat"), "Abyssal whip", "Abyssal whip of doom")
	_, err = pack.Run(w.Context(), w.path("src"), w.path("items"), pack.Options{BuildCache: "off"})
	must.Do(err)
	w.writeCache("game/cache", union(cache, w.readCache(w.path("items"))))
	edit := w.sync()
	w.atMost("bytes after an edit", edit.Downloaded, 600_000)
	w.same(int64(2), edit.Requests)
}
