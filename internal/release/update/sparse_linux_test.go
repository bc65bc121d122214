package update

import (
	"os"
	"syscall"
	"testing"

	"cachetool/internal/dev/must"
)

func TestTheHolesOfAnIndexStayHoles(t *testing.T) {
	w, cache := newWorld(t), models(5, 100)
	check := func(step string) {
		t.Helper()
		info := must.Get(os.Stat(w.path("player/main_file_cache.idx7")))
		if used := 512 * info.Sys().(*syscall.Stat_t).Blocks; info.Size() < 18_000_000 || used > 256<<10 {
			t.Errorf("after %s, an index of %d bytes takes %d", step, info.Size(), used)
		}
		w.same(cache, w.readCache(w.path("player")))
	}
	cache[model(3_000_000)] = []byte("far")
	w.writeCache("game", cache)
	w.sync()
	check("installing")

	cache[model(0)] = []byte("edited")
	w.writeCache("game", cache)
	w.sync()
	check("an edit")

	filled := w.readCache(w.path("player"))
	filled[model(1)] = []byte("the client's own")
	w.writeCache("player", filled)
	cache[model(0)] = []byte("edited again")
	w.writeCache("game", cache)
	w.publish()
	w.update()
	cache[model(1)] = filled[model(1)]
	check("a merge")
}
