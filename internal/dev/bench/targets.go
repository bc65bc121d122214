package main

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"cachetool/internal/dev/must"
)

// pack and the other groups here run their stand-ins on the raw tree, whichever form they time.
func (g game) pack() {
	t := g.tree(raw)
	tar := t.tar()
	off := timing("pack raw, --build-cache off", func() *command { return t.packTo(g.fresh()).using("off") })
	verify := timing("verify a cache", func() *command { return g.cachetool("verify", g.path()) })
	g.compare(
		row{job: g.tree(decoded).warm(g.tree(decoded).coldPack()), standIn: tar, ratio: 1.5, megabytes: g.megabytes},
		row{job: t.warm(t.coldPack()), standIn: tar, ratio: 1.15, megabytes: g.megabytes},
		row{job: off, standIn: tar, ratio: .9, megabytes: g.megabytes},
		row{job: verify, standIn: tar, ratio: .3, megabytes: g.megabytes},
	)
}

func (g game) unpack() {
	t := g.tree(raw)
	cp := t.warm(timing("cp -r", func() *command { return g.command("cp", "-r", t.src, g.fresh()) }))
	g.compare(
		row{job: g.coldUnpack(decoded), standIn: cp, ratio: .5, megabytes: g.megabytes},
		row{job: g.coldUnpack(raw), standIn: cp, ratio: .75, megabytes: g.megabytes},
		row{job: t.warm(timing("cp -r, then sync as unpack does", func() *command {
			return g.command("sh", "-c", `cp -r "$0" "$1" && sync`, t.src, g.fresh())
		})), standIn: cp},
	)
}

func (g game) incremental(f form) {
	t, out := g.tree(f), g.fresh()
	buildCache := t.warmCache()
	t.packTo(out).using(buildCache).run()
	settle()
	tar, find := g.tree(raw).tar(), g.tree(raw).find()
	warm := func(name string, args ...string) *job {
		return timing(name, func() *command { return g.cachetool(args...).using(buildCache) })
	}

	unchanged := timing("pack "+f.name+", nothing changed", func() *command { return t.packTo(out).using(buildCache).saying("up to date") })
	restored := timing("pack "+f.name+", fresh checkout, restored build cache", func() *command {
		checkout := g.fixture(t.title()+"-checkout", func(path string) {
			g.command("cp", "-r", t.src, path).run()
			settle()
		})
		g.command("sh", "-c", "tar cf - . | cat >/dev/null").in(checkout).run() // as a checkout has just been written
		restored := g.fresh()
		g.command("cp", "-r", buildCache, restored).run()
		return g.cachetool("pack", checkout, g.fresh()).using(restored).saying(": 0 compressed")
	})
	again := func() *command { return g.unpackTo(t.src, f).saying("up to date") }
	rows := g.measure(
		row{job: unchanged, standIn: find, ratio: 1},
		row{job: warm("ls of a "+f.name+" tree", "ls", t.src), standIn: find, ratio: 1},
		row{job: warm("info of a "+f.name+" tree", "info", t.src), standIn: find, ratio: 1},
		row{job: warm("cat of a "+f.name+" tree", "cat", t.src, whip)},
		row{job: warm("refs in a "+f.name+" tree", "refs", t.src, whip), standIn: find, ratio: 1},
		row{job: warm("find in a "+f.name+" tree", "find", t.src, "whip"), standIn: find, ratio: 1},
		row{job: restored, standIn: tar, ratio: .8},
		row{job: timing("unpack "+f.name+" over its tree, warm build cache", func() *command { return again().using(buildCache) }), standIn: tar, ratio: 1},
		row{job: timing("unpack "+f.name+" over its tree, empty build cache", again), standIn: tar, ratio: 1},
	)

	// The edits come last, since the other jobs need the tree as it was.
	var edits uint32
	edited := &job{name: "pack " + f.name + ", one item edited", prepare: func() func() sample {
		return func() sample {
			edits++ // a new cost each time, which no build cache has seen
			defer t.raiseCost(edits)()
			return t.packTo(out).using(buildCache).saying(`: [12] compressed`).run()
		}
	}}
	printRows(os.Stdout, append(rows, g.measure(row{job: edited, standIn: g.tree(raw).find(), ratio: 1, megabytes: g.megabytes})...))
}

func (g game) diff() {
	t := g.tree(decoded)
	edited := func() string {
		return g.fixture(g.cache+"-edited", func(path string) {
			defer t.raiseCost(1)()
			t.packTo(path).using(t.warmCache()).run()
		})
	}
	diff := func(args ...string) *command { return g.cachetool(append([]string{"diff"}, args...)...).saying("4151") }
	git := func(c *command) *command { return c.in(t.dir).with("GIT_DIR="+t.history(), "GIT_WORK_TREE="+t.dir) }
	inGit := func(args ...string) *command { return git(diff(args...)) }
	warm := sync.OnceValue(func() string {
		t.history()
		buildCache := t.warmCache()
		inGit("HEAD:src", "src").using(buildCache).run()
		return buildCache
	})
	ofBase := sync.OnceValue(func() string { // as CI keeps it
		buildCache := g.fresh()
		git(g.cachetool("pack", "HEAD~:src", g.fresh())).using(buildCache).run()
		return buildCache
	})
	find := g.tree(raw).find()
	g.compare(
		row{job: timing("Markdown diff of one edit, two commits, restored build cache", func() *command {
			restored := g.fresh()
			g.command("cp", "-r", ofBase(), restored).run()
			return inGit("HEAD~:src", "HEAD:src", "--format", "markdown").using(restored)
		}), standIn: find, ratio: .5},
		row{job: timing("diff one edit, two commits, empty build cache", func() *command { return inGit("HEAD~:src", "HEAD:src") }), standIn: find, ratio: .5},
		row{job: timing("diff one edit, two caches", func() *command { return diff(g.path(), edited()) }), standIn: find, ratio: .5},
		row{job: timing("diff one edit, git and working tree", func() *command { return inGit("HEAD:src", "src").using(warm()) }), standIn: find, ratio: 1},
		row{job: timing("diff with "+clientCache, func() *command { return g.cachetool("diff", g.path(), g.realCache(clientCache)) }), time: 3 * time.Second, megabytes: g.megabytes},
	)
}

// edit leaves the tree as it was, as the other groups share it.
func (g game) edit() {
	t := g.tree(decoded)
	buildCache, find := t.warmCache(), g.tree(raw).find()
	const spare = "30000"
	cp := &job{name: "cp an item within a tree", prepare: func() func() sample {
		return func() sample {
			took := g.cachetool("cp", t.src, whip, t.src, "--label", "copy", "--to", "obj/"+spare).using(buildCache).saying("copied").run()
			for _, path := range must.Get(filepath.Glob(filepath.Join(filepath.Dir(t.item(spare)), "3000?-*copy.yaml"))) { // its note too
				must.Do(os.Remove(path))
			}
			return took
		}
	}}
	mv := timing("mv an item, dry run", func() *command {
		return g.cachetool("mv", t.src, whip, spare, "--dry-run").using(buildCache).saying("would write")
	})
	g.compare(row{job: cp, standIn: find, ratio: 2, megabytes: g.megabytes}, row{job: mv, standIn: find, ratio: 2})
}

func (g game) pictures() {
	const models, squares = 100, 10
	t := g.tree(decoded)
	changed := func() string {
		return g.fixture(g.cache+"-redrawn", func(path string) {
			defer t.rotate(filepath.Join("7-models", "2???[^0-9]*dat"), models)()
			defer t.rotate(filepath.Join("5-maps", "*-m5?_5?.terrain"), squares)()
			t.packTo(path).using(t.warmCache()).run()
		})
	}
	icons := timing("export every icon", func() *command {
		return g.cachetool("export", t.src, "obj", g.fresh(), "--format", "png").saying("Exported")
	})
	report := timing("HTML report of 100 models and 10 squares", func() *command {
		return g.cachetool("diff", g.path(), changed(), "--format", "html").saying("</html>")
	})
	g.compare(row{job: icons, standIn: g.tree(raw).tar(), ratio: 2}, row{job: report, time: 2 * time.Second, megabytes: g.megabytes})
}

// history returns a git folder whose commits are the tree, then the tree with one item edited.
// It lies apart, so that no other job finds the tree under git.
func (t tree) history() string {
	return t.fixture(t.title()+".git", func(path string) {
		git := func(args ...string) {
			settings := []string{"-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
			t.command("git", append(settings, args...)...).in(t.dir).with("GIT_DIR="+path, "GIT_WORK_TREE=.", "GIT_CONFIG_GLOBAL="+os.DevNull).run()
		}
		git("init", "-q")
		git("-c", "core.bigFileThreshold=1", "add", "src") // into one pack, as after a clone
		git("commit", "-qm", "Unpack")
		defer t.raiseCost(1)()
		git("commit", "-qam", "Raise a cost")
	})
}

// network leaves the ratios to the benchmarks, which have their own stand-ins.
func (b *bench) network() {
	b.realCache(osrs.cache)
	test := b.command("go", "test", "-p", "1", "-run", "^$", "-bench", ".", "./internal/net/serve", "./internal/cli")
	test.Stdout = os.Stdout
	test.run()
}
