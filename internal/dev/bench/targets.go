package main

import (
	"os"
	"sync"
	"time"
)

const peakMegabytes = 150

func (b *bench) pack() {
	t := b.tree(raw)
	tar := t.tar()
	off := timing("pack raw, --build-cache off", func() *command { return t.packTo(b.fresh()).using("off") })
	verify := timing("verify a cache", func() *command { return b.cachetool("verify", b.realCache(completeCache)).saying("no faults") })
	b.compare(
		row{job: t.coldPack(), standIn: tar, ratio: 1.15, megabytes: peakMegabytes},
		row{job: off, standIn: tar, ratio: 1.15, megabytes: peakMegabytes},
		row{job: verify, standIn: tar, ratio: .3, megabytes: peakMegabytes},
	)
}

func (b *bench) unpack() {
	t := b.tree(raw)
	cp := timing("cp -r", func() *command { return b.command("cp", "-r", t.src, b.fresh()) })
	b.compare(row{job: b.coldUnpack(raw), standIn: cp, ratio: .75, megabytes: peakMegabytes})
}

func (b *bench) decodedFull() {
	b.compare(
		row{job: b.coldUnpack(decoded), standIn: b.coldUnpack(raw), ratio: 1.5},
		row{job: b.tree(decoded).coldPack(), standIn: b.tree(raw).coldPack(), ratio: 1.5},
	)
}

func (b *bench) incremental(f form) {
	t, buildCache, out := b.tree(f), b.fresh(), b.fresh()
	t.packTo(out).using(buildCache).run()
	settle()
	tar := t.tar()

	unchanged := timing("pack "+f.name+", nothing changed", func() *command { return t.packTo(out).using(buildCache).saying("up to date") })
	restored := timing("pack "+f.name+", fresh checkout, restored build cache", func() *command {
		checkout := b.fixture(f.name+"-checkout", func(path string) {
			b.command("cp", "-r", t.src, path).run()
			settle()
		})
		restored := b.fresh()
		b.command("cp", "-r", buildCache, restored).run()
		return b.cachetool("pack", checkout, b.fresh()).using(restored).saying(": 0 compressed")
	})
	again := func() *command { return b.unpackTo(t.src, f).saying("up to date") }
	rows := b.measure(
		row{job: unchanged, standIn: t.find(), ratio: 1},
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
	printRows(os.Stdout, append(rows, b.measure(row{job: edited, standIn: t.find(), ratio: 1.5})...))
}

func (b *bench) diff() {
	t, complete := b.tree(raw), b.realCache(completeCache)
	edited := func() string {
		return b.fixture("edited", func(path string) {
			defer t.raiseCost(1)()
			t.packTo(path).run()
		})
	}
	diff := func(before, after string) *command { return b.cachetool("diff", before, after).saying("4151") }
	inGit := func(before, after string) *command {
		return diff(before, after).in(t.dir).with("GIT_DIR="+t.history(), "GIT_WORK_TREE="+t.dir)
	}
	warm := sync.OnceValue(func() string {
		buildCache := b.fresh()
		settle()
		inGit("HEAD:src", "src").using(buildCache).run()
		return buildCache
	})
	find := t.find()
	b.compare(
		row{job: timing("diff one child, two git revisions", func() *command { return inGit("HEAD~:src", "HEAD:src") }), standIn: find, ratio: .5},
		row{job: timing("diff one child, two caches", func() *command { return diff(complete, edited()) }), standIn: find, ratio: .5},
		row{job: timing("diff one child, git and working tree", func() *command { return inGit("HEAD:src", "src").using(warm()) }), standIn: find},
		row{job: timing("diff the two real caches", func() *command { return b.cachetool("diff", complete, b.realCache(clientCache)) }), time: 3 * time.Second},
	)
}

// history returns a git folder whose commits are the tree, then the tree with one item edited.
// It lies apart, so that no other job finds the tree under git.
func (t tree) history() string {
	return t.fixture(t.name+".git", func(path string) {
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
	b.realCache(completeCache)
	args := []string{"test", "-p", "1", "-run", "^$", "-bench", "."}
	for _, name := range []string{"serve", "fetch", "publish", "update", "cli"} {
		args = append(args, "./internal/"+name)
	}
	test := b.command("go", args...)
	test.Stdout = os.Stdout
	test.run()
}
