package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

func (b *bench) scaleExample() {
	cache := b.fresh()
	b.cachetool("pack", filepath.Join("examples", "cachesrc"), cache).run()
	b.compare(b.subject("example", cache).rows(50 * time.Millisecond)...)
}

func (b *bench) scaleReal() {
	for _, name := range []string{osrs.cache, rs2.cache, clientCache} {
		b.compare(b.subject(name, b.realCache(name)).rows(0)...)
	}
}

func (b *bench) scaleLarge() { b.compare(b.generated("large", b.size).rows(0)...) }

func (b *bench) scaleDigests() { b.compare(b.generated("digests", b.size).rows(0)...) }

func (b *bench) scaleTenfold() {
	b.compareSizes(b.generated("generated", b.size), b.generated("generated", 10*b.size))
}

func (b *bench) scaleDecoded() { b.compareSizes(b.repeated(1), b.repeated(max(2, int(10*b.size)))) }

func (b *bench) repeated(times int) *subject {
	name := fmt.Sprintf("%s-%dx", osrs.cache, times)
	s := b.subject(name, b.fixture(name, func(dir string) { b.task("repeat", b.realCache(osrs.cache), fmt.Sprint(times), dir).run() }))
	s.form = decoded
	return s
}

func (b *bench) compareSizes(once, tenfold *subject) {
	small, large := once.rows(0), tenfold.rows(0)
	for i := range large {
		r := &large[i]
		r.job.once, r.standIn, r.ratio = true, small[i].job, 12
	}
	large = b.measure(large...)
	var rows []row
	for _, r := range large {
		rows = append(rows, row{job: r.standIn})
	}
	printRows(os.Stdout, append(rows, large...))
}

func (b *bench) generated(shape string, scale float64) *subject {
	name := fmt.Sprintf("%s-%.3gx", shape, scale)
	return b.subject(name, b.fixture(name, func(dir string) { b.task("generate", shape, fmt.Sprint(scale), dir).run() }))
}
