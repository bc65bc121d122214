// Package source reads whatever a user names as a SOURCE: a cache in any layout, a tree, or a tree in git.
//
// Start at [Open]. A [Source] has volumes, a [Volume] has files, and a [File] has children; [Source.Assets] and
// [Source.Load] give the same things by kind and id. None of that compresses. What only a container can tell is
// asked for separately, with [File.Stored] or [Source.Packed], and a tree gets it through the build cache.
//
// [OpenPacked] is for commands that want nothing but the stored bytes.
package source

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/keyring"
	"cachetool/internal/names"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// Options adjust how a source is read.
type Options struct {
	// Keys and Names are paths of key files or trees, and of name lists.
	Keys, Names []string
	// Game overrides what the source says.
	Game game.Game
	// BuildCache is a folder, "off", or "" for $CACHETOOL_BUILD_CACHE or else the default folder.
	BuildCache string
	Progress   progress.Func
	// Admit is that of [build.Options].
	Admit func(address js5.Address, size int) error
}

// A Source is an open cache or tree. It is safe for concurrent use.
type Source struct {
	Name string
	// Tree is nil for a cache, and Built is set only in one that was packed from a tree.
	Tree  *layout.Tree
	Built *build.Cache

	*group
	store    store.Reader // nil for a tree
	budget   js5.Budget
	game     func() game.Game
	warnings *fault.Collector
	// These are under group.mu.
	closers []func()
	folders map[uint8]*layout.Volume

	volumes  memo[uint8, *Volume]
	archives memo[js5.Address, *File]
	assets   memo[string, []*Asset]
	params   memo[uint32, string]
	profiles memo[string, game.Profile]
	packed   memo[string, *Source]
	decoded  atomic.Pointer[analysis] // by EachDecoded
}

// A group is what sources that were opened together share.
type group struct {
	ctx        context.Context
	options    Options
	sources    []*Source
	open       atomic.Int32
	buildCache *buildcache.Cache

	// A tree's volumes add to the keys and names as they are opened.
	mu    sync.RWMutex
	keys  keyring.Ring
	names names.Book
}

func newGroup(ctx context.Context, options Options) *group {
	return &group{ctx: ctx, options: options, buildCache: OpenBuildCache(options.BuildCache)}
}

// add returns a new source of the group. The last to be closed closes the build cache.
func (g *group) add(name string) *Source {
	s := &Source{Name: name, group: g, warnings: new(fault.Collector), folders: map[uint8]*layout.Volume{}}
	s.game, g.sources = sync.OnceValue(s.detectGame), append(g.sources, s)
	g.open.Add(1)
	s.onClose(func() {
		if g.open.Add(-1) == 0 {
			g.buildCache.Close()
		}
	})
	return s
}

// Open opens name. The source works until it is closed, or ctx ends.
func Open(ctx context.Context, name string, options Options) (*Source, error) {
	sources, err := OpenAll(ctx, options, name)
	if err != nil {
		return nil, err
	}
	return sources[0], nil
}

// OpenAll opens sources that share their keys, names and codecs. Those of the first source come first.
func OpenAll(ctx context.Context, options Options, names ...string) ([]*Source, error) {
	g := newGroup(ctx, options)
	for _, name := range names {
		g.add(name)
	}
	var faults fault.Collector
	err := parallel.ForEach(ctx, len(names), func(i int) error {
		s := g.sources[i]
		err := s.start()
		if err == nil && s.Tree != nil && s.validate(&s.Tree.Listing) != nil {
			err = TreeFaults{s.Tree.Faults}
		}
		if faults.Add(err); len(names) > 1 { // so that one run finds the faults of them all
			return nil
		}
		return err
	})
	faults.Add(g.LoadKeysAndNames())
	if err = cmp.Or(err, faults.Err()); err != nil {
		for _, s := range g.sources {
			s.Close()
		}
		return nil, err
	}
	return g.sources, nil
}

func (s *Source) start() (err error) {
	if s.Tree, err = OpenTree(s.ctx, s.Name); err != nil {
		return err
	} else if s.Tree != nil {
		s.onClose(func() { _ = s.Tree.Close() })
		return nil
	}
	cache, err := openCache(s.ctx, s.Name)
	if err == nil {
		s.store = cache
		s.warnings.AddAll(cache.Traits().Warnings)
		s.onClose(func() { _ = cache.Close() })
	}
	return err
}

// validate passes on a folder's warnings, and returns its faults.
func (s *Source) validate(l *layout.Listing) error {
	s.warnings.AddAll(l.Warnings)
	if len(l.Faults) == 0 {
		return nil
	}
	return l.Faults
}

func (s *Source) onClose(closer func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closers = append(s.closers, closer)
}

// Warnings returns what the user should know about as much of the source as has been read.
func (s *Source) Warnings() fault.List {
	return slices.CompactFunc(s.warnings.List(), func(a, b *fault.Fault) bool { return a.Error() == b.Error() })
}

// CheckUnchanged returns a fault if an unpack into the tree has begun since it was opened, so that what was read may be a mix.
func (s *Source) CheckUnchanged() error {
	if s.Tree == nil || !s.Tree.Changed() {
		return nil
	}
	return fault.At(s.Name, 0, "changed while it was being read").WithHint("run the command again, once any unpack into it has ended")
}

// Forget frees the tables and files of a cache that have been read.
func (s *Source) Forget() { s.volumes.values.Clear() }

// Close releases the source, and saves what was added to the build cache.
func (s *Source) Close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
	s.closers = nil
}

// A memo works out each value once. The zero value is ready.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, work func() (V, error)) (V, error) {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, sync.OnceValues(work))
	}
	return value.(func() (V, error))()
}
