package store

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
)

func TestDiskBytes(t *testing.T) {
	long := bytes.Repeat([]byte("x"), 511)
	files := contents(written(t, Disk, shaped{
		Memory: Memory{at(255, 1): []byte("table"), at(1, 0x10002): long, at(40, 0): []byte("song")},
		traits: Traits{Dat2m: true},
	}))
	expectEqual(t, files, map[string][]byte{
		"main_file_cache.dat2": slices.Concat(make([]byte, 520),
			[]byte("\x00\x01\x00\x00\x00\x00\x00\xFFtable"), make([]byte, 507),
			[]byte("\x00\x01\x00\x02\x00\x00\x00\x00\x03\x01"), long[:510],
			[]byte("\x00\x01\x00\x02\x00\x01\x00\x00\x00\x01x")),
		"main_file_cache.dat2m":  append(make([]byte, 520), "\x00\x00\x00\x00\x00\x00\x00\x28song"...),
		"main_file_cache.idx255": append(make([]byte, 6), 0, 0, 5, 0, 0, 1),
		"main_file_cache.idx1":   append(make([]byte, 6*0x10002), 0, 1, 0xFF, 0, 0, 2),
		"main_file_cache.idx40":  {0, 0, 4, 0, 0, 1},
	})
}

func TestDamageCostsOnlyTheFilesItTouches(t *testing.T) {
	cache := Memory{at(1, 0): noise(0, 600), at(1, 1): noise(1, 600), at(1, 2): noise(2, 600)}
	for words, spoil := range map[string]func(data []byte) []byte{
		"belongs to file 1/9": func(data []byte) []byte { data[6*blockSize+1] = 9; return data },
		"belongs to file 4/2": func(data []byte) []byte { data[5*blockSize+7] = 4; return data },
		"is part 0":           func(data []byte) []byte { data[5*blockSize+6] = 5; return data },
		"ends after 512":      func(data []byte) []byte { data[5*blockSize+6] = 0; return data },
		"block 200 lies past": func(data []byte) []byte { data[5*blockSize+6] = 200; return data },
		"block 6 lies past":   func(data []byte) []byte { return data[:len(data)-1] },
	} {
		dir := written(t, Disk, cache)
		put(dir, DataName, spoil(contents(dir)[DataName]))
		expectCache(t, dir, Memory{at(1, 0): cache[at(1, 0)], at(1, 1): cache[at(1, 1)]}, at(1, 2))
		_, err := open(t, dir).Read(at(1, 2))
		expectError(t, err, words)
	}
}

func TestTheHighestIDCostsNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs a file system known to have holes")
	}
	cache, dir := Memory{at(1, 3): {1}, at(1, js5.MaxID): {2}}, t.TempDir()
	if bytes := allocated(func() {
		write(t, dir, Disk, cache)
		expectEqual(t, write(t, dir, Disk, cache).Changed, false)
		cache[at(1, js5.MaxID)] = []byte{3, 4}
		write(t, dir, Disk, cache)
		expectCache(t, dir, cache)
	}); bytes > 5<<20 {
		t.Errorf("allocated %d bytes", bytes)
	}
	index := must.Get(os.Open(filepath.Join(dir, indexPrefix+"1")))
	defer index.Close() //nolint:errcheck // read only
	if next := (&openFile{file: index}).skipHole(1 << 20); next < 6*js5.MaxID-1<<20 {
		t.Errorf("the index has data at %d", next)
	}
}

type countingReader struct {
	io.ReaderAt
	calls, bytes int
}

func (c *countingReader) ReadAt(p []byte, offset int64) (int, error) {
	c.calls, c.bytes = c.calls+1, c.bytes+len(p)
	return c.ReaderAt.ReadAt(p, offset)
}

// chained lays one file out in the given blocks.
func chained(address js5.Address, stored []byte, blocks []int) (*diskReader, *countingReader) {
	data, room := make([]byte, (slices.Max(blocks)+1)*blockSize), blockSize-headerSize(address.File)
	for i, block := range blocks {
		header := blockHeader{address, uint16(i), uint32(blocks[(i+1)%len(blocks)])}
		copy(data[block*blockSize:], append(header.append(nil), stored[i*room:min(len(stored), (i+1)*room)]...))
	}
	counter := &countingReader{ReaderAt: bytes.NewReader(data)}
	r := &diskReader{catalog: catalog[chain]{}, data: &openFile{SectionReader: io.NewSectionReader(counter, 0, int64(len(data)))}}
	r.volume(address.Volume).add(address.File, chain{uint32(len(stored)), uint32(blocks[0])})
	return r, counter
}

func TestReadsAreFewAndFragmentsStayCheap(t *testing.T) {
	for _, address := range []js5.Address{at(1, 1), at(1, 1<<20)} {
		stored := noise(1, 400_000)
		blocks := make([]int, blocksFor(address.File, len(stored)))
		for i := range blocks {
			blocks[i] = i + 1
		}
		r, counter := chained(address, stored, blocks)
		if !bytes.Equal(must.Get(r.Read(address)), stored) || counter.calls != 1 {
			t.Errorf("a contiguous chain took %d reads", counter.calls)
		}
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(blocks)/2, func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
		r, counter = chained(address, stored, blocks)
		if !bytes.Equal(must.Get(r.Read(address)), stored) || counter.bytes > 4*len(stored) {
			t.Errorf("a fragmented chain took reads of %d bytes", counter.bytes)
		}
	}
}

func TestAnEntryThatClaimsTooMuchCostsLittle(t *testing.T) {
	dir := written(t, Disk, Memory{at(1, 0): {1}})
	put(dir, indexPrefix+"1", bytes.Repeat(chain{MaxStored, 1}.append(nil), 1000))
	if bytes := allocated(func() {
		_, damage, _ := load(open(t, dir))
		expectEqual(t, len(damage), 1000)
	}); bytes > 5<<20 {
		t.Errorf("allocated %d bytes", bytes)
	}
}
