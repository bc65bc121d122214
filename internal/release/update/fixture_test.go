package update

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/release/site"
)

// Sites that are already published must install for ever, so testdata/format1 is never regenerated.
// It holds two releases, with every codec, a patch, and a file that is cut as no publisher of ours cuts it.
func TestFormat1StillInstalls(t *testing.T) {
	w := newWorld(t)
	must.Do(os.CopyFS(w.dir, os.DirFS("testdata/format1")))
	second := w.read("site/manifest")
	check := func(sums string) {
		t.Helper()
		for line := range strings.Lines(w.read(sums)) {
			sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
			w.same(sum, site.Sum([]byte(w.read("player/"+name))).String())
		}
		listing := w.listing("player")
		w.same("d---------", listing["saves"])
		w.same(runtime.GOOS != "windows", strings.HasSuffix(listing["play.sh"], "true"))
	}
	w.write("site/manifest", w.read("first.manifest"))
	w.update()
	check("first.sha256")

	w.write("site/manifest", second)
	w.atMost("bytes with the patch", w.update().Downloaded, int64(len(second))+200)
	check("second.sha256")

	w.remove("player")
	w.update()
	check("second.sha256")
}
