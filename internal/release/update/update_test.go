package update

import (
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/release/site"
)

func TestAFolderArrivesIdentical(t *testing.T) {
	w := newWorld(t)
	text := strings.Repeat("all work and no play\n", 500)
	w.write("game/client", "#!/bin/sh", "game/a/b/c/empty", "", "game/música/日本語.bin", sound(20000), "game/text.wav", text,
		"game/twin", text, "game/100%#x y.jar", string(noise(1, 5000)))
	must.Do(os.Chmod(w.path("game/client"), 0o755))
	must.Do(os.MkdirAll(w.path("game/saves/none"), 0o777))
	w.same(int64(5), w.sync().Requests)

	manifest, err := site.Verify([]byte(w.read("site/manifest")), w.key())
	must.Do(err)
	codecs := map[string]site.Codec{}
	for _, file := range manifest.Files {
		w.same(site.Sum([]byte(w.read("game/"+file.Path))), file.SHA256)
		for _, piece := range file.Pieces {
			codecs[file.Path] = piece.Codec
		}
	}
	w.same(map[string]site.Codec{"client": site.AsIs, "100%#x y.jar": site.AsIs, "música/日本語.bin": site.FLAC, "text.wav": site.LZMA, "twin": site.LZMA}, codecs)
}

func TestOnlyNewPiecesAreDownloaded(t *testing.T) {
	w := newWorld(t)
	large := string(noise(1, 9<<20))
	w.write("game/large", large, "game/small", "1")
	w.sync()
	w.remove("game/large")
	w.write("game/moved/large", large)
	w.same(int64(1), w.sync().Requests)

	for name, edited := range map[string]string{"an insertion": "new" + large, "a deletion": large[:5<<20] + large[5<<20+9:], "an ending": large + "more"} {
		for _, content := range []string{edited, large} {
			w.write("game/moved/large", content)
			w.atMost(name, w.sync().Requests, 2)
			manifest, err := site.Verify([]byte(w.read("site/manifest")), w.key())
			must.Do(err)
			w.same(site.Sum([]byte(content)), manifest.Files[0].SHA256)
		}
	}
	w.flip("player/moved/large", 3<<20)
	w.atMost("damage", w.sync().Requests, 2)
}

func TestDamageIsRepaired(t *testing.T) {
	w := newWorld(t)
	w.write("game/flipped", "aaaa", "game/cut", "bbbb", "game/longer", "cccc", "game/gone/file", "dddd", "game/empty", "", "game/mode", "e")
	w.sync()
	info, err := os.Stat(w.path("player/flipped"))
	must.Do(err)
	w.flip("player/flipped", 2)
	must.Do(os.Chtimes(w.path("player/flipped"), info.ModTime(), info.ModTime()))
	w.write("player/cut", "bb", "player/longer", "ccccc", "player/empty", "x")
	w.remove("player/gone")
	must.Do(os.Chmod(w.path("player/mode"), 0o755))
	want := []Difference{{"cut", Change}, {"empty", Change}, {"flipped", Change}, {"gone/file", Add}, {"longer", Change}, {"mode", Change}}
	if runtime.GOOS == "windows" {
		want = want[:5]
	}
	w.same(want, w.sync().Differences)
	w.same("ccccc", w.setAside("longer")) // nothing tells damage from a player's edit
	w.write("player/longer", "ccccc")
	w.sync()
	w.same("ccccc", w.setAside("longer")) // and it is kept only once

	w.write("player/"+recordPath, "junk")
	w.same(1, len(w.sync().Warnings))
}

func TestThePlayersFilesAreNeverLost(t *testing.T) {
	w := newWorld(t)
	w.write("game/keep", "1", "game/old/deep/a", "a", "game/shared/b", "b", "game/edited", "ours", "game/dir/c", "c")
	w.sync()
	w.write("player/shared/mine", "mine", "player/edited", "edited", "player/new", "in the way", "player/parent", "a file", "player/dir/mine", "deep")
	w.remove("game/old", "game/shared", "game/edited", "game/dir")
	w.write("game/new", "new", "game/parent/child", "child", "game/dir", "now a file")
	w.publish()
	w.same(4, len(w.update().Warnings))
	w.write("game/shared/mine", "mine")
	w.same(w.listing("game"), w.listing("player"))
	w.same([]string{"edited", "in the way", "a file", "deep"}, []string{w.setAside("edited"), w.setAside("new"), w.setAside("parent"), w.setAside("dir/mine")})
}

func TestPathsChangeKindAndCase(t *testing.T) {
	w := newWorld(t)
	w.write("game/a", "a", "game/b/c/d", "d", "game/e", "e")
	must.Do(os.Mkdir(w.path("game/f"), 0o777))
	w.sync()
	w.remove("game")
	w.write("game/a/file", "a", "game/b", "b", "game/f", "f", "game/Name", "n")
	must.Do(os.Mkdir(w.path("game/e"), 0o777))
	w.same(0, len(w.sync().Warnings))
	must.Do(os.Rename(w.path("game/Name"), w.path("game/name")))
	w.publish()
	w.update()
	w.same("n", w.read("player/name"))
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	w := newWorld(t)
	w.write("game/sub/file", "1", "game/top", "1", "outside/file", "1", "outside/top", "outside")
	w.sync()
	outside := w.listing("outside")
	w.remove("player/sub", "player/top")
	w.link("player/sub", "outside")
	w.link("player/top", "outside/top")
	w.write("game/sub/file", "2")
	w.publish()
	w.refuse("never writes through")

	w.remove("game/sub")
	w.publish()
	w.update()
	w.same("1", w.read("player/top"))

	w.remove("player/" + site.StateFolder)
	w.link("player/"+site.StateFolder, "outside")
	if _, err := w.try(); err == nil {
		t.Error("the records went through a link")
	}
	w.same(outside, w.listing("outside"))
}

func TestTamperingIsRefused(t *testing.T) {
	w := newWorld(t)
	w.write("game/a", "1", "game/b", "2")
	w.sync()
	old := w.read("site/manifest")
	w.write("game/a", strings.Repeat("3", 999), "game/b", sound(5000), "game/c", "4")
	known := w.listing("site")
	w.publish()
	for name := range w.listing("site") {
		if known[name] != "" && name != site.ManifestName {
			continue
		}
		good := w.read("site/" + name)
		for _, bad := range []string{good[:len(good)-1] + string([]byte{good[len(good)-1] ^ 1}), good + "x", good[:len(good)-1]} {
			w.write("site/"+name, bad)
			w.remove("player/" + downloadsFolder)
			w.refuse("does not match")
		}
		w.write("site/"+name, good)
	}
	w.sync()

	w.write("site/manifest", old)
	w.refuse("rollback")

	w.remove("site", "key", "key.pub")
	w.write("game/a", "5")
	w.publish()
	w.sync() // a site that is built afresh is no rollback

	trusted := w.read("key.pub")
	w.remove("site", "key", "key.pub")
	w.publish()
	w.write("key.pub", trusted)
	w.refuse("signature")

	w.server.Close()
	w.refuse("cannot get")
}

func TestAPoorServerIsRetried(t *testing.T) {
	defer func(old time.Duration) { maxSilence = old }(maxSilence)
	maxSilence = 500 * time.Millisecond
	w := newWorld(t)
	w.write("game/a", "content")
	var tries atomic.Int64
	w.intercept(func(out http.ResponseWriter, r *http.Request) bool {
		switch tries.Add(1) {
		case 1, 3:
			out.WriteHeader(http.StatusServiceUnavailable)
		case 4:
			out.Header().Set("Content-Length", "7")
			_, _ = out.Write([]byte("con"))
		case 5:
			_, _ = out.Write([]byte("garbage"))
		case 6:
			<-r.Context().Done()
		default:
			return false
		}
		return true
	})
	w.sync()
}

func TestDownloadsResume(t *testing.T) {
	w := newWorld(t)
	for i := range 40 {
		w.write("game/"+strings.Repeat("f", i+1), string(noise(i, 50)))
	}
	w.publish()
	var served atomic.Int64
	w.intercept(func(out http.ResponseWriter, r *http.Request) bool {
		fail := served.Add(1) > 31
		if fail {
			http.NotFound(out, r)
		}
		return fail
	})
	w.refuse("404")
	w.server.CloseClientConnections()
	w.meddle.Store(nil)
	result, err := w.try()
	must.Do(err)
	w.atMost("requests", result.Requests, 1+10+connections)
	w.same(w.listing("game"), w.listing("player"))
}

func TestAPlayerInMidUpdateFinishes(t *testing.T) {
	w := newWorld(t)
	w.write("game/a", "1")
	w.publish()
	var once sync.Once
	w.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != "/manifest" {
			once.Do(func() { w.write("game/a", "2"); w.publish() })
		}
		return false
	})
	_, err := w.try()
	must.Do(err)
	w.same("1", w.read("player/a"))
	w.sync()
}
