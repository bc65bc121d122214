package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"cachetool/internal/dev/must"
)

// A game is a complete real cache, and the most memory that a job on it may take.
type game struct {
	*bench
	name, cache string
	megabytes   int64
}

var osrs, rs2 = game{name: "osrs", cache: "osrs-1", megabytes: 200}, game{name: "rs2", cache: "rs2-530", megabytes: 300}

// clientCache is a real cache that lacks most of the files that it lists.
const clientCache = "osrs-2022-client"

// whip is the item that jobs read and edit. Both games have it, at one cost.
const whip = "obj/4151"

func (g game) path() string { return g.realCache(g.cache) }

// A form is a way to unpack.
type form struct {
	name  string
	flags []string
	// cost returns the part of an item's file that gives its cost.
	cost func(coins uint32) []byte
}

var (
	raw = form{"raw", nil, func(coins uint32) []byte {
		const opcode = 12
		return binary.BigEndian.AppendUint32([]byte{opcode}, coins)
	}}
	decoded = form{"decoded", []string{"--decode"}, func(coins uint32) []byte { return fmt.Appendf(nil, "cost: %d", coins) }}
)

// A tree is a game's cache, unpacked into the folder src of dir.
type tree struct {
	game
	form     form
	dir, src string
}

func (g game) tree(f form) tree {
	g.path()
	t := tree{game: g, form: f}
	t.dir = g.fixture(t.title(), func(dir string) {
		g.unpackTo(filepath.Join(dir, "src"), f).run()
		settle()
	})
	t.src = filepath.Join(t.dir, "src")
	return t
}

func (t tree) title() string { return t.cache + "-" + t.form.name }

// warmCache returns a build cache that knows the tree as it is now.
func (t tree) warmCache() string {
	buildCache := filepath.Join(t.scratch, t.title()+"-build-cache")
	settle()
	t.packTo(t.fresh()).using(buildCache).run()
	return buildCache
}

func (g game) unpackTo(path string, f form) *command {
	return g.cachetool(append([]string{"unpack", g.path(), path}, f.flags...)...)
}

func (t tree) packTo(out string) *command { return t.cachetool("pack", t.src, out) }

func (t tree) coldPack() *job {
	return timing("pack "+t.form.name+", empty build cache", func() *command { return t.packTo(t.fresh()).saying(`\d compressed`) })
}

func (g game) coldUnpack(f form) *job {
	return timing("unpack "+f.name, func() *command { return g.unpackTo(g.fresh(), f).saying("paths written") })
}

// item returns the path of an item. RS2 gives items a volume, and Old School a folder in one.
func (t tree) item(id string) string {
	for _, dir := range []string{"19-*", filepath.Join("2-*", "10-obj")} {
		if paths := must.Get(filepath.Glob(filepath.Join(t.src, dir, id+"[^0-9]*"))); len(paths) == 1 {
			return paths[0]
		}
	}
	failf("%s does not hold item %s", t.src, id)
	return ""
}

// raiseCost edits the whip.
func (t tree) raiseCost(by uint32) (undo func()) {
	const cost = 120001
	return edit(t.item(path.Base(whip)), func(item []byte) []byte {
		if !bytes.Contains(item, t.form.cost(cost)) {
			failf("%s does not hold %s as it was unpacked", t.src, whip)
		}
		return bytes.Replace(item, t.form.cost(cost), t.form.cost(cost+by), 1)
	})
}

// rotate gives each of the first n files that match a pattern the content of the next.
func (t tree) rotate(pattern string, n int) (undo func()) {
	paths := must.Get(filepath.Glob(filepath.Join(t.src, pattern)))
	if len(paths) <= n {
		failf("%s has too few files like %s", t.src, pattern)
	}
	var undos []func()
	for i := range n {
		undos = append(undos, edit(paths[i], func([]byte) []byte { return must.Get(os.ReadFile(paths[i+1])) }))
	}
	return func() {
		for _, undo := range undos {
			undo()
		}
	}
}

// tar stands in for reading every file. Told to write to /dev/null itself, it would read none.
func (t tree) tar() *job {
	return t.warm(timing("tar", t.readAll))
}

func (t tree) readAll() *command {
	return t.command("sh", "-c", "tar cf - src | cat >/dev/null").in(t.dir)
}

// warm reads the tree before each run of a job, as an idle tree may have left the page cache.
// A stand-in that had to wait for the disk would flatter every ratio.
func (t tree) warm(j *job) *job {
	prepare := j.prepare
	j.prepare = func() func() sample {
		t.readAll().run()
		return prepare()
	}
	return j
}

// find stands in for asking after every file.
func (t tree) find() *job {
	return t.warm(timing("find", func() *command { return t.command("find", "src", "-size", "+100M").in(t.dir) }))
}
