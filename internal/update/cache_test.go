package update

import (
	"os"
	"strings"
	"testing"

	"cachetool/internal/corpus"
	"cachetool/internal/js5"
	"cachetool/internal/site"
	"cachetool/internal/store"
	"cachetool/xtea"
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

	w.must(os.Rename(w.path("game/cache"), w.path("game/moved")))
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
	manifest, err := site.Open([]byte(w.read("site/manifest")), w.key())
	w.must(err)
	w.remove("site/objects/" + manifest.Caches[0].Patches[site.MaxPatches-1].Blob.Object().SHA256.String())
	w.atMost("a lost patch", w.update().Downloaded, largestBundle)
	w.same(w.listing("game"), w.listing("player"))
}

// relocate moves model 0, which must fit one block, to the end of the dat2, as a client may.
func (w *world) relocate(cache string) {
	data, index := w.read(cache+"/"+site.DataFile), []byte(w.read(cache+"/main_file_cache.idx7"))
	data += strings.Repeat("\x00", 520-len(data)%520)
	from, to := int(index[5]), len(data)/520
	copy(index[3:], []byte{byte(to >> 16), byte(to >> 8), byte(to)})
	w.write(cache+"/"+site.DataFile, data+data[520*from:][:520], cache+"/main_file_cache.idx7", string(index))
}

func TestACacheThatTheClientChangedIsPutRight(t *testing.T) {
	w := newWorld(t)
	cache := models(3000, 1000)
	w.writeCache("game/cache", cache)
	w.sync()
	for name, change := range map[string]func(){
		"another order": func() { w.relocate("player/cache") },
		"padding":       func() { w.flip("player/cache/"+site.DataFile, 2*520-1) },
		"added files": func() {
			more := models(3000, 1000)
			more[model(301)], more[js5.Address{Volume: 9}] = noise(1, 900), noise(2, 900)
			w.writeCache("player/cache", more)
		},
	} {
		change()
		w.atMost(name, w.sync().Requests, 1)
	}
	w.same(6, len(w.setAside("cache/main_file_cache.idx9")))

	w.flip("player/cache/"+site.DataFile, 520*2000+10)
	w.atMost("one damaged file", w.sync().Requests, 2)
	w.remove("player/cache/main_file_cache.idx255")
	w.atMost("a lost index", w.sync().Requests, 2)
	w.write("player/cache/"+site.DataFile, "")
	w.sync()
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
	w.write("game/empty/"+site.DataFile, "", "game/empty/main_file_cache.idx255", "", "game/lone/main_file_cache.idx3", "no dat2")
	w.write("game/junk/"+site.DataFile, "these bytes belong to no file")
	w.writeCache("game/damaged", models(5, 1000))
	w.flip("game/damaged/"+site.DataFile, 521)
	w.same(3, len(w.publish().Warnings))
	w.sync()
}

func TestRealCache(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a whole cache")
	}
	w := newWorld(t)
	w.must(os.CopyFS(w.path("game/cache"), os.DirFS(corpus.Path(t, "osrs-1"))))
	source, err := store.Open(w.path("game/cache"))
	w.must(err)
	cache, total := store.Memory{}, 0
	for _, volume := range source.Volumes() {
		for _, file := range source.Files(volume) {
			address := js5.Address{Volume: volume, File: file}
			cache[address], err = source.Read(address)
			w.must(err)
			total += len(cache[address])
		}
	}
	w.must(source.Close())
	first := w.sync()
	w.atMost("requests to install", first.Requests, 500)
	w.atMost("bytes to install", first.Downloaded, int64(total)*105/100)

	for _, address := range []js5.Address{{Volume: 2, File: 10}, js5.TableAddress(2)} { // the items
		container, trailer, err := js5.Cut(cache[address])
		w.must(err)
		content, err := container.Decode(xtea.Key{})
		w.must(err)
		content[len(content)/2] ^= 1
		cache[address] = append(js5.Encode(content, container.Encoding()), trailer...)
	}
	w.writeCache("game/cache", cache)
	w.atMost("bytes after an edit", w.sync().Downloaded, 600_000)
}
