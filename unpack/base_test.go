package unpack_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"testing"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/layout"
	"cachetool/unpack"
)

// content describes the files that a cache lists, in the volumes that have a table. It is "" for one with no children to read.
func (b *bench) content(from store.Reader) map[uint8]map[uint32]string {
	keys := filepath.Join(b.save(&cacheSpec{volumes: newSubject().volumes}), "keys.json")
	cache, volumes := source.Of(b.Context(), from, source.Options{Keys: []string{keys}}), map[uint8]map[uint32]string{}
	must.Do(cache.LoadKeysAndNames())
	for _, v := range must.Get(cache.Volumes(cache.VolumeIDs())) {
		if v.Table == nil {
			continue
		}
		volumes[v.ID] = map[uint32]string{}
		for _, entry := range v.Table.Entries {
			if f := must.Get(v.Stored(entry.ID)); f.State == source.Opened && len(f.Children) > 0 {
				volumes[v.ID][entry.ID] = fmt.Sprintf("%v %q", f.Entry.Children, f.Children)
			} else {
				volumes[v.ID][entry.ID] = ""
			}
		}
	}
	return volumes
}

// A tree that has not changed since the base gets all that can be read of the source, whatever wrote the two.
func TestBaseOnRandomCaches(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			b, random := newBench(t), rand.New(rand.NewPCG(seed, 1))
			was, now := randomCache(t, random), randomCache(t, random)
			base := b.save(was)
			b.unpack(base, randomOptions(random, was))
			before := b.paths()
			result, err := unpack.Run(t.Context(), b.save(now), b.tree, unpack.Options{Base: base, Force: true, BuildCache: b.buildCache})
			if err != nil {
				expectText(t, err, "the table of volume")
				expect(t, "paths", b.paths(), before)
				return
			}
			tree, buildCache := must.Get(source.OpenTree(t.Context(), b.tree)), source.OpenBuildCache(b.buildCache)
			defer buildCache.Close()
			defer func() { _ = tree.Close() }()
			built, err := build.Tree(t.Context(), tree, buildCache, build.Options{AcceptFaults: true})
			if err != nil { // pack refuses such bytes from any edit
				expectText(t, err, "conflict marker")
				return
			}
			defer func() { _ = built.Close() }()
			got := b.content(built)
			for id, files := range b.content(now.build()) {
				if got[id] == nil && (len(files) == 0 || len(result.Warnings)+len(result.Merged.Conflicts) > 0) {
					continue
				}
				for file, want := range files {
					if want != "" && got[id][file] != want && !isConflict(result, id, file) {
						t.Errorf("%d/%d is not the source's: %+v", id, file, result.Merged)
					}
				}
				for file := range got[id] {
					if _, listed := files[file]; !listed && !isConflict(result, id, file) {
						t.Errorf("%d/%d is still there: %+v", id, file, result.Merged)
					}
				}
			}
		})
	}
}

func isConflict(result unpack.Result, volume uint8, file uint32) bool {
	for _, c := range result.Merged.Conflicts {
		var v, f uint32
		if _, err := fmt.Sscanf(labels.ReplaceAllString(c.Path, ""), "%d/%d", &v, &f); err == nil && v == uint32(volume) && f == file {
			return true
		}
	}
	return false
}

var labels = regexp.MustCompile(`-[^/]*`)

func TestBaseMergesChildByChild(t *testing.T) {
	cache := func(edit func(f *cachetest.File)) *cacheSpec {
		s := newSubject()
		setChildren(s.f, 0, 1, 2)
		edit(s.f)
		return s.cacheSpec
	}
	ours := func(f *cachetest.File) { f.Data[0] = []byte("ours") }
	theirs := func(f *cachetest.File) { f.Data[1], f.Children[2] = []byte("theirs"), 7 }
	for _, whole := range [][]uint8{nil, {7}} {
		b := newBench(t)
		b.unpack(b.save(cache(ours)), unpack.Options{Whole: whole})
		// What a merge that was killed leaves.
		write(t, b.path(layout.UnfinishedName), []byte("cachetool unpack --base is writing this tree"))
		result := b.unpack(b.save(cache(func(f *cachetest.File) {
			theirs(f)
			f.Revision, f.Encode = 99, cachetest.Encoder(js5.Jagex(js5.Bzip2))
		})), unpack.Options{Base: b.save(cache(func(*cachetest.File) {})), Force: true})
		expect(t, "conflicts", len(result.Merged.Conflicts), 0)
		b.expectPacksTo(b.save(cache(func(f *cachetest.File) {
			ours(f)
			theirs(f)
		})))
	}
}
