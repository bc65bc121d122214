package unpack_test

import (
	"fmt"
	"testing"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/pack"
	"cachetool/unpack"
)

func TestSidecarsShareOneLimitOnChildren(t *testing.T) {
	b := newBench(t)
	write(b, b.path("cache.yaml"), []byte("format: 1\n"))
	for volume := range 40 {
		write(b, b.path(fmt.Sprint(volume, "/volume.yaml")), []byte("protocol: 7\nfiles:\n  0: {children: [0-2097151], absent: {crc: 1}}\n"))
	}
	_, err := pack.Run(t.Context(), b.tree, t.TempDir(), pack.Options{BuildCache: "off"})
	expectText(b, err, "more than the limit of 8388608 children", "shorten the ranges")
}

func TestTablesShareOneLimitOnChildren(t *testing.T) {
	f := &cachetest.File{Entry: js5.Entry{Children: make([]uint32, js5.MaxArchive)}, Absent: true}
	table := cachetest.Build(&cachetest.Volume{Table: js5.Table{Protocol: 7}, Files: []*cachetest.File{f}})[js5.TableAddress(0)]
	b, files := newBench(t), store.Memory{}
	for volume := range uint8(40) {
		files[js5.TableAddress(volume)] = table
	}
	cache := b.saveFiles(files)
	_, err := unpack.Run(t.Context(), cache, b.tree, unpack.Options{BuildCache: "off"})
	expectText(b, err, "more than the limit of 8388608 children")
	_, err = pack.Run(t.Context(), cache, t.TempDir(), pack.Options{BuildCache: "off"})
	expectText(b, err, "more than the limit of 8388608 children")
}
