package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
)

func TestEveryLayoutGivesBackWhatItWasGiven(t *testing.T) {
	cache := sample(1)
	digest := write(t, t.TempDir(), Disk, cache).Digest
	eachLayout(t, func(t *testing.T, layout Layout) {
		dir := filepath.Join(t.TempDir(), "new", "out")
		var done, total int64
		w := must.Get(Write(t.Context(), dir, layout, cache, func(_ string, d, n int64) { done, total = d, n }))
		if w.Files != len(cache) || !w.Changed || w.Digest != digest || done != total || total != int64(len(cache)) {
			t.Fatalf("%+v after %d of %d", w, done, total)
		}
		before := contents(dir)
		r := open(t, dir)
		expectEqual(t, r.Traits(), Traits{Layout: layout, Dir: dir, KeyDirs: []string{dir}})
		expectEqual(t, r.Volumes(), []uint8{0, 7, 40, 255})
		expectEqual(t, r.Files(7), cache.Files(7))
		expectEqual(t, r.Files(8), nil)
		for _, absent := range []js5.Address{at(0, 4), at(0, 1<<30), at(8, 0), at(255, 1), js5.MasterAddress} {
			if _, err := r.Read(absent); err != ErrAbsent {
				t.Errorf("%s: %v", absent, err)
			}
		}
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				got, _, err := load(r)
				if err != nil || !sameFiles(got, cache) {
					t.Error("read other bytes", err)
				}
				for _, stored := range got {
					clear(stored) // they are the caller's
				}
			})
		}
		readers.Wait()
		expectEqual(t, contents(dir), before)
		expectCache(t, filepath.Dir(dir), cache)
	})
}

func TestDigestIsAsDocumented(t *testing.T) {
	w := write(t, t.TempDir(), Flat, Memory{at(2, 258): []byte("b"), at(255, 2): []byte("aa")})
	expectEqual(t, w, Written{Files: 2, Bytes: 3, Changed: true,
		Digest: sha256.Sum256([]byte("\xFF\x00\x00\x00\x02\x00\x00\x00\x02aa" + "\x02\x00\x00\x01\x02\x00\x00\x00\x01b"))})
}

func TestOnlyADifferenceChangesTheFolderAndItsStamp(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		dir := written(t, layout, sample(1))
		stamp, long := must.Get(Stamp(dir)), time.Unix(1e9, 0)
		must.Do(os.Chtimes(dir, long, long))
		if write(t, dir, layout, sample(1)).Changed || must.Get(Stamp(dir)) != stamp || !must.Get(os.Stat(dir)).ModTime().Equal(long) {
			t.Fatal("the same cache was written again")
		}
		if !write(t, dir, layout, sample(2)).Changed || must.Get(Stamp(dir)) == stamp {
			t.Fatal("another cache went unnoticed")
		}
		expectEqual(t, contents(dir), contents(written(t, layout, sample(2))))
	})
}

func TestWritingReplacesAnyLayoutAndKeepsOtherFiles(t *testing.T) {
	smaller := Memory{}.addVolume(7, 2, 0, gzipped, 5, 6)
	for _, old := range layouts {
		eachLayout(t, func(t *testing.T, layout Layout) {
			dir, want := written(t, old, shaped{Memory: sample(1), traits: Traits{Dat2m: true}}), written(t, layout, smaller)
			for _, name := range []string{"keys.json", "main_file_cache.dat0", "main_file_cache.idx07", "notes/1.dat", "game.js5"} {
				put(dir, name, []byte(name))
				put(want, name, []byte(name))
			}
			write(t, dir, layout, smaller)
			expectCache(t, dir, smaller)
			expectEqual(t, contents(dir), contents(want))
		})
	}
}

func TestNumberedFilesWithoutTablesSurviveAnotherLayout(t *testing.T) {
	dir := t.TempDir()
	path := put(dir, "12/3.dat", []byte("mine"))
	write(t, dir, Disk, sample(1))
	expectEqual(t, string(must.Get(os.ReadFile(path))), "mine")
}

func TestWritingOverItsOwnSource(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		dir := written(t, layout, sample(1))
		write(t, dir, Flatcache, open(t, dir))
		expectCache(t, dir, sample(1))
	})
}

func TestFoldersThatMustNotBeWritten(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		for name, words := range map[string]string{"cache.yaml": "is a tree", "main_file_cache.dat": "pre-JS5"} {
			dir := t.TempDir()
			put(dir, name, nil)
			put(dir, "7/12.dat", nil)
			_, err := Write(t.Context(), dir, layout, sample(1), nil)
			expectError(t, err, words)
			expectEqual(t, len(names(dir)), 3)
		}
	})
	_, err := Write(t.Context(), t.TempDir(), Tree, sample(1), nil)
	expectError(t, err, "disk, flatcache, js5, flat")
}

func TestAFailedWriteLeavesNoTrace(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		parent := written(t, layout, sample(1))
		before := contents(parent)
		for _, dir := range []string{parent, filepath.Join(parent, "new", "out")} {
			broken := errors.New("the source broke")
			_, err := Write(t.Context(), dir, layout, shaped{Memory: sample(2), failing: map[js5.Address]error{at(40, 3): broken}}, nil)
			expectError(t, err, broken.Error())

			ctx, cancel := context.WithCancel(t.Context())
			_, err = Write(ctx, dir, layout, sample(2), func(_ string, done, _ int64) {
				if done > 5 {
					cancel()
				}
			})
			cancel()
			expectError(t, err, context.Canceled.Error())
			expectEqual(t, contents(parent), before)
		}
	})
}

func TestDamagedFilesAreSkipped(t *testing.T) {
	for _, layout := range []Layout{Disk, Flat, Flatcache} {
		damage, dir, rest := damaged(at(0, 2), "broken"), t.TempDir(), sample(1)
		w := write(t, dir, layout, shaped{Memory: sample(1), failing: map[js5.Address]error{damage.Address: damage}})
		expectEqual(t, w.Skipped, []*DamageError{damage})
		delete(rest, damage.Address)
		expectCache(t, dir, rest)
	}
}

func TestReadersRacingWithWritersSeeOneVersion(t *testing.T) {
	versions := []Memory{sample(1), sample(2).addVolume(9, 2, 0, gzipped, 1)}
	eachLayout(t, func(t *testing.T, layout Layout) {
		dir := written(t, layout, versions[0])
		var writers sync.WaitGroup
		for i := range versions {
			writers.Go(func() {
				for round := range 10 {
					if _, err := Write(t.Context(), dir, layout, versions[(i+round)%2], nil); err != nil {
						t.Error(err)
					}
					time.Sleep(5 * time.Millisecond)
				}
			})
		}
		ctx, cancel := context.WithCancel(t.Context())
		go func() { writers.Wait(); cancel() }()
		for ctx.Err() == nil {
			r, err := Open(dir)
			if err != nil {
				t.Error(err)
				continue
			}
			got, _, err := load(r)
			must.Do(r.Close())
			if layout == Flat && errors.Is(err, errChanged) {
				continue // it cannot hold every file open, so it says when one is gone
			}
			if !slices.ContainsFunc(versions, func(v Memory) bool { return sameFiles(v, got) }) {
				t.Error("read a mix", err)
			}
		}
	})
}

func TestAnOpenReaderNeverGivesALaterVersion(t *testing.T) {
	eachLayout(t, func(t *testing.T, layout Layout) {
		dir := written(t, layout, sample(1))
		r := open(t, dir)
		write(t, dir, layout, sample(2))
		got, _, err := load(r)
		if layout == Flat {
			expectError(t, err, "changed while the cache was being read")
		} else if !sameFiles(got, sample(1)) {
			t.Fatal("read other bytes", err)
		}
	})
}

// Each layout either gives a shape back, or refuses it in words that name the cause.
func TestOddShapes(t *testing.T) {
	with := func(address js5.Address, change func(stored []byte) []byte) Memory {
		m := sample(1)
		m[address] = change(m[address])
		maps.DeleteFunc(m, func(_ js5.Address, stored []byte) bool { return stored == nil })
		return m
	}
	set := func(address js5.Address, stored []byte) Memory {
		return with(address, func([]byte) []byte { return stored })
	}
	table := func(flags js5.Flags, encoding js5.Encoding) Memory {
		return sample(1).addVolume(3, 1, flags, encoding, 1, 2)
	}
	for name, shape := range map[string]struct {
		cache           Memory
		flatcache, pack string
	}{
		"no volumes":        {Memory{}, "no tables", "no tables"},
		"no tables":         {Memory{at(3, 1): []byte("x")}, "no table", "no table"},
		"an empty table":    {Memory{}.addVolume(3, 1, 0, gzipped), "", ""},
		"a very high id":    {Memory{}.addVolume(3, 1, 0, gzipped, 2, 20_000_000), "", ""},
		"an empty file":     {set(at(0, 2), []byte{}), "", "0/2 is not a container"},
		"an absent file":    {set(at(0, 11), nil), "", "0/11 is listed"},
		"an absent length":  {set(at(7, 5), nil), "7/5 is absent", "7/5 is listed"},
		"an unlisted file":  {set(at(0, 4), []byte("x")), "0/4 is stored but not listed", "0/4 is stored but not listed"},
		"a master index":    {set(js5.MasterAddress, []byte("x")), "stored master index", "stored master index"},
		"a garbled table":   {set(at(255, 0), js5.Encode([]byte("x"), gzipped)), "cannot be read", "cannot be read"},
		"a table's trailer": {with(at(255, 0), func(s []byte) []byte { return append(s, 0, 0) }), "one container", "one container"},
		"a wrong trailer":   {with(at(0, 1), func(s []byte) []byte { s[len(s)-1]++; return s }), "", "0/1 has a trailer"},
		"bytes after a table": {with(at(255, 40), func(s []byte) []byte {
			return js5.Encode(append(s[js5.HeaderSize:], 0), gzipped)
		}), "another CRC", ""},
		"a table from Java 16": {table(js5.HasLengths|js5.HasDigests, js5.Encoding{Compression: js5.Gzip, Level: 6, OS: 255}), "", ""},
		"an LZMA table":        {table(0, js5.Jagex(js5.LZMA)), "", ""},
		"content CRCs":         {table(js5.HasContentCRCs, gzipped), "content CRCs", ""},
	} {
		t.Run(name, func(t *testing.T) {
			eachLayout(t, func(t *testing.T, layout Layout) {
				dir := t.TempDir()
				_, err := Write(t.Context(), dir, layout, shape.cache, nil)
				if refusal := map[Layout]string{Flatcache: shape.flatcache, JS5: shape.pack}[layout]; refusal != "" {
					expectError(t, err, refusal)
					expectEqual(t, names(dir), nil)
					return
				}
				must.Do(err)
				expectCache(t, dir, shape.cache)
				expectEqual(t, open(t, dir).Traits().Warnings, nil)
			})
		})
	}
}

func TestEmptyVolumesExist(t *testing.T) {
	for _, layout := range []Layout{Disk, Flat} {
		dir := written(t, layout, sample(1))
		for _, changed := range []bool{true, false} {
			expectEqual(t, write(t, dir, layout, shaped{Memory: Memory{at(1, 1): {1}}, volumes: []uint8{0, 9}}).Changed, changed)
			expectEqual(t, open(t, dir).Volumes(), []uint8{0, 1, 9})
		}
	}
}

func TestSizeLimits(t *testing.T) {
	largest := Memory{at(1, 70_000): noise(1, MaxStored)}
	expectCache(t, written(t, Disk, largest), largest)
	tooLarge := Memory{at(1, 2): make([]byte, MaxStored+1)}
	_, err := Write(t.Context(), t.TempDir(), Disk, tooLarge, nil)
	expectError(t, err, "file 1/2 takes 16,777,216 bytes")
	must.Do(Flat.Check(at(1, js5.MaxID), MaxStored+1))
	expectError(t, Flat.Check(at(1, js5.MaxID+1), 1), "above the limit")
	expectError(t, Flat.Check(at(1, 1), 1<<30), "the limit is")

	dir := t.TempDir()
	must.Do(os.Truncate(put(dir, "1/2.dat", nil), maxStoredElsewhere+1))
	expectCache(t, dir, nil, at(1, 2))
}
