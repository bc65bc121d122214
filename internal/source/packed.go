package source

import (
	"cmp"
	"context"
	"errors"

	"cachetool/internal/base/fault"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/view"
	"cachetool/layout"
)

// A Packed is an open cache, or a tree that has been built into one.
type Packed struct {
	store.Reader
	// These are nil unless the source is a tree.
	Tree       *layout.Tree
	Built      *build.Cache
	BuildCache *buildcache.Cache

	ctx context.Context
}

// TreeFaults is the error for a tree that was found, and does not pack.
type TreeFaults struct{ error }

func (e TreeFaults) Unwrap() error { return e.error }

// OpenPacked opens name. A tree is built first.
func OpenPacked(ctx context.Context, name string, options Options) (*Packed, error) {
	tree, err := OpenTree(ctx, name)
	if err != nil {
		return nil, err
	} else if tree != nil {
		return buildTree(ctx, tree, options)
	}
	cache, err := OpenCache(name)
	if err != nil {
		return nil, err
	}
	return &Packed{Reader: cache, ctx: ctx}, nil
}

// buildTree builds an open tree. The source takes the tree over, and closes it even on failure.
func buildTree(ctx context.Context, tree *layout.Tree, options Options) (*Packed, error) {
	s := &Packed{Tree: tree, BuildCache: OpenBuildCache(options.BuildCache), ctx: ctx}
	var err error
	s.Built, err = build.Tree(ctx, tree, s.BuildCache, build.Options{Admit: options.Admit, Progress: options.Progress})
	if err != nil {
		s.BuildCache.Close()
		_ = tree.Close()
		return nil, cmp.Or[error](ctx.Err(), TreeFaults{err})
	}
	s.Reader = s.Built
	return s, nil
}

// Warnings returns what the user should know about a source that opened.
func (s *Packed) Warnings() fault.List {
	if s.Built == nil {
		return s.Traits().Warnings
	}
	return s.Built.Warnings()
}

// View returns the decoded side of the source. It knows the keys and names in the given files,
// in a key file beside a cache, and in a tree's sidecars.
func (s *Packed) View(keyPaths, namePaths []string) (*view.Cache, error) {
	cache := &view.Cache{Store: s}
	err := loadKeysAndNames(s.ctx, cache, keyPaths, namePaths, s.Traits().KeyDirs)
	if s.Built != nil {
		s.Built.CollectKeysAndNames(&cache.Keys, &cache.Names)
	}
	return cache, err
}

// Close releases the source, and saves what a tree's build added to the build cache.
func (s *Packed) Close() error {
	err := s.Reader.Close()
	if s.Tree != nil {
		s.BuildCache.Close()
		err = errors.Join(err, s.Tree.Close())
	}
	return err
}
