// Package source opens whatever a user names as a SOURCE: a cache in any layout, a tree, or a tree in git.
package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
	"cachetool/internal/tree/git"
	"cachetool/internal/view"
	"cachetool/layout"
)

// Options matter only where the source is a tree.
type Options struct {
	// BuildCache is a folder, "off", or "" for $CACHETOOL_BUILD_CACHE or else the default folder.
	BuildCache string
	Progress   progress.Func
	// Volumes and Admit are those of [build.Options].
	Volumes []uint8
	Admit   func(address js5.Address, size int) error
}

// A Packed is an open cache, or a tree that has been built into one.
type Packed struct {
	store.Reader
	// These are nil unless the source is a tree.
	Tree       *layout.Tree
	Built      *build.Cache
	BuildCache *buildcache.Cache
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
		return Build(ctx, tree, options)
	}
	cache, err := OpenCache(name)
	if err != nil {
		return nil, err
	}
	return &Packed{Reader: cache}, nil
}

// Build builds an open tree. The source takes the tree over, and closes it even on failure.
func Build(ctx context.Context, tree *layout.Tree, options Options) (*Packed, error) {
	s := &Packed{Tree: tree, BuildCache: OpenBuildCache(options.BuildCache)}
	var err error
	s.Built, err = build.Tree(ctx, tree, s.BuildCache, build.Options{Volumes: options.Volumes, Admit: options.Admit, Progress: options.Progress})
	if err != nil {
		s.BuildCache.Close()
		_ = tree.Close()
		return nil, cmp.Or[error](ctx.Err(), TreeFaults{err})
	}
	s.Reader = s.Built
	return s, nil
}

// OpenBuildCache opens the build cache that [Options.BuildCache] names.
func OpenBuildCache(dir string) *buildcache.Cache {
	return buildcache.Open(cmp.Or(dir, os.Getenv("CACHETOOL_BUILD_CACHE")))
}

// OpenTree reads the top of the tree that name stands for, without building it.
// It returns nil, and no error, if name is not a tree.
func OpenTree(ctx context.Context, name string) (*layout.Tree, error) {
	root, err := openRoot(ctx, name)
	if root == nil {
		return nil, err
	}
	tree, err := layout.Open(root, name)
	if err == nil && tree.Unfinished {
		err = fault.At(name, 0, "an unpack into this tree has not finished").
			WithHint("run the same cachetool unpack again; or put the tree back with git, and delete %s", layout.UnfinishedName)
	}
	if err != nil {
		_ = root.Close()
		return nil, TreeFaults{err}
	}
	return tree, nil
}

// openRoot returns the folder of a tree, or nil.
func openRoot(ctx context.Context, name string) (folder.Folder, error) {
	if inGit(name) {
		root, err := git.OpenFolder(ctx, name)
		if err != nil || layout.Is(root) {
			return root, err
		}
		_ = root.Close()
		return nil, fault.At(name, 0, "is not a tree: it has no %s", layout.ConfigName).WithHint("give the tree's path after the colon, as in main:cachesrc")
	}
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return nil, nil
	}
	root, err := folder.OpenDisk(name)
	if err != nil {
		return nil, err
	} else if !layout.Is(root) {
		return nil, root.Close()
	}
	return root, nil
}

// inGit reports whether name is REV:PATH. A path that exists, or that starts with a drive letter, is not.
func inGit(name string) bool {
	_, err := os.Lstat(name)
	return err != nil && !errors.Is(err, fs.ErrPermission) && strings.Contains(name, ":") && filepath.VolumeName(name) == ""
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
	var faults fault.Collector
	for _, path := range keyPaths {
		faults.Add(cache.Keys.Load(path))
	}
	for _, path := range namePaths {
		faults.Add(cache.Names.Load(path))
	}
	if s.Built != nil {
		s.Built.CollectKeysAndNames(&cache.Keys, &cache.Names)
	}
	for _, dir := range s.Traits().KeyDirs {
		faults.Add(cache.Keys.LoadBeside(dir))
	}
	return cache, faults.Err()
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
