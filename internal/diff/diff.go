// Package diff finds what differs between two sources, by content.
//
// Start at [Run]. The comparison is written once, over a side, which a tree and a cache each implement.
// Package report words the result.
package diff

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/view"
)

// Options adjust a diff.
type Options struct {
	// Keys and Names are paths of key files and name lists.
	Keys, Names []string
	// Game overrides what the sources say.
	Game game.Game
	// Pictures keeps the pictures of changed images.
	Pictures bool
	// Download works out what players must fetch, which builds the changed volumes of a tree.
	Download bool
	// BuildCache is as in [source.Options].
	BuildCache string
	Progress   progress.Func
}

// A job is one run of the comparison.
type job struct {
	Options
	describer
	// known holds the keys and names of both sides. It has no store.
	known        view.Cache
	collecting   sync.Mutex
	warnings     fault.Collector
	takenOnTrust atomic.Int64

	openBuildCache sync.Once
	cache          *buildcache.Cache
}

// Run compares two sources: caches, trees, or trees in git. It keeps no changes, but passes them to emit
// in order of volume, file and child. The tables come last, as volume 255.
func Run(ctx context.Context, oldName, newName string, options Options, emit func(*Change)) (*Result, error) {
	j := &job{Options: options}
	var sides [2]side
	defer func() { j.close(sides) }()
	var faults fault.Collector
	err := parallel.ForEach(ctx, len(sides), func(i int) (err error) {
		sides[i], err = j.openSide(ctx, [...]string{oldName, newName}[i])
		faults.Add(err)
		return nil
	})
	faults.Add(j.learn(sides))
	if err = cmp.Or(err, faults.Err()); err != nil {
		return nil, err
	}
	old, new := sides[0], sides[1]

	ids := union(old.volumeIDs(), new.volumeIDs())
	var same [js5.TableVolume + 1]bool
	err = parallel.ForEach(ctx, len(ids), func(i int) error {
		same[ids[i]] = old.sameVolume(new, ids[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	ids = slices.DeleteFunc(ids, func(id uint8) bool { return same[id] })
	volumes, err := loadSides(ctx, sides, ids)
	if err != nil {
		return nil, err
	}
	j.describer = describer{cmp.Or(options.Game, new.game(), old.game()), []*asset.Codecs{new.codecs(), old.codecs()}, options.Pictures}
	result, changed := &Result{}, map[uint8]bool{}
	err = j.compareVolumes(ctx, ids, volumes[0], volumes[1], func(c *Change) {
		changed[c.volumeToFetch()] = true
		emit(c)
	})
	if err != nil {
		return nil, err
	}
	if options.Download {
		if result.Download, err = j.download(ctx, sides, changed); err != nil {
			return nil, err
		}
	}
	result.TakenOnTrust, result.Warnings = int(j.takenOnTrust.Load()), fault.Split(j.warnings.Err())
	return result, nil
}

func (j *job) openSide(ctx context.Context, name string) (side, error) {
	tree, err := source.OpenTree(ctx, name)
	if err != nil {
		return nil, err
	} else if tree != nil {
		return &treeSide{job: j, tree: tree}, nil
	}
	cache, err := store.Open(name)
	if err != nil {
		return nil, err
	}
	j.warnings.AddAll(cache.Traits().Warnings)
	return &cacheSide{job: j, name: name, cache: view.Cache{Store: cache}}, nil
}

// learn reads the keys and names that were given, and the keys that lie beside a cache.
func (j *job) learn(sides [2]side) error {
	var faults fault.Collector
	for _, path := range j.Keys {
		faults.Add(j.known.Keys.Load(path))
	}
	for _, path := range j.Names {
		faults.Add(j.known.Names.Load(path))
	}
	for _, s := range sides {
		if s, ok := s.(*cacheSide); ok {
			for _, dir := range s.cache.Store.Traits().KeyDirs {
				faults.Add(j.known.Keys.LoadBeside(dir))
			}
		}
	}
	return faults.Err()
}

// loadSides takes the trees first, as a cache may need their keys to read its tables.
func loadSides(ctx context.Context, sides [2]side, ids []uint8) (volumes [2][]*volume, err error) {
	for _, trees := range []bool{true, false} {
		var group errgroup.Group
		for i, s := range sides {
			if _, isTree := s.(*treeSide); isTree == trees {
				group.Go(func() (err error) {
					volumes[i], err = s.load(ctx, ids)
					return err
				})
			}
		}
		if err := group.Wait(); err != nil {
			return volumes, err
		}
	}
	return volumes, nil
}

// buildCache opens the build cache on first use. Two caches need none.
func (j *job) buildCache() *buildcache.Cache {
	j.openBuildCache.Do(func() { j.cache = source.OpenBuildCache(j.BuildCache) })
	return j.cache
}

func (j *job) close(sides [2]side) {
	for _, s := range sides {
		if s != nil {
			s.close()
		}
	}
	if j.cache != nil {
		j.cache.Close()
	}
}

// union merges two ascending lists.
func union[T cmp.Ordered](a, b []T) []T {
	all := slices.Clone(a)
	if !slices.Equal(a, b) {
		all = append(all, b...)
		slices.Sort(all)
	}
	return slices.Compact(all)
}
