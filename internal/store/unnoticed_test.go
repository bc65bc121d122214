package store

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"testing"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
)

func TestEveryContainerThatNeedsATagIsWatched(t *testing.T) {
	needing := 0
	for size := 0; size < 140_000; size += 1 + size/6 {
		for _, content := range [][]byte{noise(1, size), noise(2, size&^255), noise(3, size|255), bytes.Repeat([]byte("cache"), size/50)} {
			container := js5.Encode(content, gzipped)
			if needs := container.NeedsTag(content); container.MayHideEdits() != needs {
				t.Errorf("%d bytes: NeedsTag is %t", len(content), needs)
			} else if needs {
				needing++
			}
		}
	}
	if needing < 50 {
		t.Errorf("only %d containers end in a stored block", needing)
	}
}

func TestAnEditBeforeAnInnerCRCIsReported(t *testing.T) {
	dir := t.TempDir()
	replace := func(text string) []js5.Address {
		content := append(binary.LittleEndian.AppendUint32([]byte("head"+text), crc32.ChecksumIEEE([]byte(text))), "tail"...)
		file := &cachetest.File{Entry: js5.Entry{Children: []uint32{0}}, Data: [][]byte{content}, Encode: cachetest.Encoder(js5.Jagex(js5.None))}
		cache := cachetest.Build(&cachetest.Volume{ID: 7, Table: js5.Table{Protocol: 6}, Files: []*cachetest.File{file}})
		return must.Get(Replace(t.Context(), dir, Disk, Memory(cache), ReplaceOptions{})).Unnoticed
	}
	expectEqual(t, replace("old"), nil)
	expectEqual(t, replace("new"), []js5.Address{at(7, 0)})
}
