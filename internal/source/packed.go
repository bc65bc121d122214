package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/buildcache"
)

// TreeFaults is the error for a tree that was found, and does not pack.
type TreeFaults struct{ error }

func (e TreeFaults) Unwrap() error { return e.error }

// Packed returns a source of the stored bytes of at least these volumes, or of everything if they are nil.
// That of a cache is the cache, and a tree is built, whatever its coded faults. Closing s closes it.
func (s *Source) Packed(volumes []uint8) (*Source, error) {
	if s.store != nil {
		return s, nil
	}
	return s.packed.get(fmt.Sprint(volumes == nil, string(volumes)), func() (*Source, error) {
		packed, err := s.pack(build.Options{Volumes: volumes, AcceptFaults: true})
		if err == nil {
			s.Learn(packed.Built)
		}
		return packed, err
	})
}

// OpenPacked opens name as a cache, for jobs that pass its bytes on. A tree is built, and must have no new fault.
// It knows no keys or names: see [Source.LoadKeysAndNames] and [Source.Learn].
func OpenPacked(ctx context.Context, name string, options Options) (*Source, error) {
	s := newGroup(ctx, options).add(name)
	packed, err := s, s.start()
	if err == nil && s.Tree != nil {
		if packed, err = s.pack(build.Options{}); err == nil {
			packed.onClose(s.Close)
		}
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return packed, nil
}

func (s *Source) pack(options build.Options) (*Source, error) {
	s.mu.RLock()
	options.Admit, options.Progress, options.Opened = s.options.Admit, s.options.Progress, maps.Clone(s.folders)
	s.mu.RUnlock()
	built, err := build.Tree(s.ctx, s.Tree, s.buildCache, options)
	if err != nil {
		return nil, cmp.Or[error](s.ctx.Err(), TreeFaults{err})
	}
	s.onClose(func() { _ = built.Close() })
	s.warnings.AddAll(built.Warnings())
	return &Source{Name: s.Name, Built: built, group: s.group, store: built, game: s.game, warnings: s.warnings}, nil
}

// Of returns a source that reads a cache which is open already, and stays the caller's to close.
func Of(ctx context.Context, cache store.Reader, options Options) *Source {
	options.BuildCache = buildcache.Off
	s := newGroup(ctx, options).add("")
	s.store = cache
	return s
}

// BuildCache returns the build cache, which is open for as long as the source is.
func (s *Source) BuildCache() *buildcache.Cache { return s.buildCache }
