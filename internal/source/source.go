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
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/game"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/view"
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
	// Tree is nil for a cache.
	Tree *layout.Tree

	*group
	cache     *view.Cache // nil for a tree
	volumes   memo[uint8, *Volume]
	built     *build.Cache // only in what Packed gave
	indexes   memo[struct{}, *index.Index]
	decodings memo[struct{}, decoded]
	archives  memo[js5.Address, *File]
	packed    memo[string, *Source]
	assets    memo[string, []*Asset]
	params    memo[uint32, string]
	game      func() game.Game
	sureGame  func() game.Game
	profiles  memo[string, game.Profile]
	warnings  fault.Collector
	closers   []func() error // under group.mu
}

// A group is what sources that were opened together share.
type group struct {
	ctx        context.Context
	options    Options
	sources    []*Source
	open       atomic.Int32
	buildCache *buildcache.Cache

	// known holds the keys and names, to which a tree's volumes add as they are opened. The views follow its keys.
	mu    sync.RWMutex
	known view.Cache
	views []*view.Cache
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
	g := &group{ctx: ctx, options: options, buildCache: OpenBuildCache(options.BuildCache)}
	for _, name := range names {
		s := &Source{Name: name, group: g}
		s.game, s.sureGame = sync.OnceValue(s.detectGame), sync.OnceValue(s.confirmGame)
		g.sources = append(g.sources, s)
	}
	g.open.Store(int32(len(names)))
	var faults fault.Collector
	err := parallel.ForEach(ctx, len(names), func(i int) error {
		err := g.sources[i].start()
		if faults.Add(err); len(names) > 1 { // so that one run finds the faults of them all
			return nil
		}
		return err
	})
	var keyDirs []string
	for _, c := range g.views {
		keyDirs = append(keyDirs, c.Store.Traits().KeyDirs...)
	}
	faults.Add(loadKeysAndNames(ctx, &g.known, options.Keys, options.Names, keyDirs))
	g.learn(func() {})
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
		s.onClose(s.Tree.Close)
		if err := s.validate(&s.Tree.Listing); err != nil {
			return TreeFaults{err}
		}
		return nil
	}
	cache, err := OpenCache(s.Name)
	if err == nil {
		s.warnings.AddAll(cache.Traits().Warnings)
		s.cache = s.viewOf(cache)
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

// learn lets add change the keys and names that are known.
func (g *group) learn(add func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	add()
	for _, c := range g.views {
		c.Keys = g.known.Keys
	}
}

// viewOf takes a store over.
func (s *Source) viewOf(stored store.Reader) *view.Cache {
	c := &view.Cache{Store: stored}
	s.learn(func() { s.views, s.closers = append(s.views, c), append(s.closers, stored.Close) })
	return c
}

func (s *Source) onClose(closer func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closers = append(s.closers, closer)
}

// Packed returns a source of the stored bytes of at least these volumes, or of everything if they are nil.
// That of a cache is the cache, and a tree is built, whatever its coded faults. Closing s closes it.
func (s *Source) Packed(volumes []uint8) (*Source, error) {
	if s.cache != nil {
		return s, nil
	}
	return s.packed.get(fmt.Sprint(volumes == nil, string(volumes)), func() (*Source, error) { return s.pack(volumes) })
}

func (s *Source) pack(volumes []uint8) (*Source, error) {
	built, err := build.Tree(s.ctx, s.Tree, s.buildCache, build.Options{Volumes: volumes, Admit: s.options.Admit, Progress: s.options.Progress, AcceptFaults: true})
	if err != nil {
		return nil, cmp.Or[error](s.ctx.Err(), TreeFaults{err})
	}
	s.warnings.AddAll(built.Warnings())
	s.learn(func() { built.CollectKeysAndNames(&s.known.Keys, &s.known.Names) })
	return &Source{Name: s.Name, group: s.group, cache: s.viewOf(built), built: built, game: s.game, sureGame: s.sureGame}, nil
}

// Store returns the stored bytes of a cache, or of what [Source.Packed] gave. It is nil for a tree.
func (s *Source) Store() store.Reader {
	if s.cache == nil {
		return nil
	}
	return s.cache.Store
}

// Master reads the stored master index. It is not for a tree.
func (s *Source) Master() (view.Master, error) { return s.cache.Master() }

// Warnings returns what the user should know about as much of the source as has been read.
func (s *Source) Warnings() fault.List {
	return slices.CompactFunc(fault.Split(s.warnings.Err()), func(a, b *fault.Fault) bool { return a.Error() == b.Error() })
}

// CheckUnchanged returns a fault if an unpack into the tree has begun since it was opened, so that what was read may be a mix.
func (s *Source) CheckUnchanged() error {
	if s.Tree == nil || !s.Tree.Changed() {
		return nil
	}
	return fault.At(s.Name, 0, "changed while it was being read").WithHint("run the command again, once any unpack into it has ended")
}

// Close releases the source, and saves what was added to the build cache.
func (s *Source) Close() {
	for _, closer := range slices.Backward(s.closers) {
		_ = closer() // nothing was written
	}
	if s.open.Add(-1) == 0 {
		s.buildCache.Close()
	}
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
