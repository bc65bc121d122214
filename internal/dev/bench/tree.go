package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
)

// The real caches. The targets were set on the first.
const completeCache, clientCache = "osrs-1", "osrs-2022-client"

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

// A tree is the complete cache, unpacked into the folder src of dir.
type tree struct {
	*bench
	form
	dir, src string
}

func (b *bench) tree(f form) tree {
	b.realCache(completeCache)
	dir := b.fixture(f.name, func(dir string) {
		b.unpackTo(filepath.Join(dir, "src"), f).run()
		settle()
	})
	return tree{b, f, dir, filepath.Join(dir, "src")}
}

func (b *bench) unpackTo(path string, f form) *command {
	return b.cachetool(append([]string{"unpack", b.realCache(completeCache), path}, f.flags...)...)
}

func (t tree) packTo(out string) *command { return t.cachetool("pack", t.src, out) }

func (t tree) coldPack() *job {
	return timing("pack "+t.name+", empty build cache", func() *command { return t.packTo(t.fresh()).saying(`\d compressed`) })
}

func (b *bench) coldUnpack(f form) *job {
	return timing("unpack "+f.name, func() *command { return b.unpackTo(b.fresh(), f).saying("paths written") })
}

// raiseCost edits one item, the whip.
func (t tree) raiseCost(by uint32) (undo func()) {
	const cost = 120001
	paths := must(filepath.Glob(filepath.Join(t.src, "2-config", "10-obj", "4151[^0-9]*")))
	if len(paths) != 1 || !bytes.Contains(must(os.ReadFile(paths[0])), t.cost(cost)) {
		failf("%s does not hold item 4151 as it was unpacked", t.src)
	}
	return edit(paths[0], func(item []byte) []byte { return bytes.Replace(item, t.cost(cost), t.cost(cost+by), 1) })
}

// tar stands in for reading every file. Told to write to /dev/null itself, it would read none.
func (t tree) tar() *job {
	return timing("tar", func() *command { return t.command("sh", "-c", "tar cf - src | cat >/dev/null").in(t.dir) })
}

// find stands in for asking after every file.
func (t tree) find() *job {
	return timing("find", func() *command { return t.command("find", "src", "-size", "+100M").in(t.dir) })
}
