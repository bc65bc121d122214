package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/safefile"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
	"cachetool/internal/tree/git"
	"cachetool/layout"
)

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
		err = fault.At(name, 0, "an unpack or upgrade of this tree has not finished").
			WithHint("run the same command again; or put the tree back with git, and delete %s", layout.UnfinishedName)
	} else if view, _ := safefile.NewView(name); view.Pending() {
		err = fault.At(name, 0, "a cp, mv or import has not finished writing to this tree").
			WithHint("if it was interrupted, run it again without --dry-run, which only finishes that write")
	}
	if err == nil {
		err = CheckSparse(ctx, tree)
	}
	if err != nil {
		_ = root.Close()
		return nil, TreeFaults{err}
	}
	if notice, _ := ctx.Value(noticeKey{}).(func(string)); notice != nil && tree.Format < layout.Format {
		notice(name)
	}
	return tree, nil
}

// CheckSparse refuses a tree of which git has checked out only a part. No line in known-faults.txt can accept that.
func CheckSparse(ctx context.Context, tree *layout.Tree) error {
	disk, onDisk := tree.Folder.(*folder.Disk)
	if !onDisk {
		return nil
	}
	paths, err := git.LeftOut(ctx, disk.Path())
	paths = slices.DeleteFunc(paths, func(path string) bool {
		top, _, _ := strings.Cut(path, "/")
		return !layout.MayMatter(top)
	})
	if len(paths) > 0 {
		return fault.At(tree.Path, 0, "is a sparse checkout that leaves out %s, such as %s", prose.Count(len(paths), "file"), paths[0]).
			WithHint("add the whole tree with git sparse-checkout add, or give the revision instead, as in HEAD:cachesrc")
	} else if err != nil {
		tree.Warnings = append(tree.Warnings, fault.At(tree.Path, 0, "may be a sparse checkout: %v", err))
	}
	return ctx.Err()
}

// openRoot returns the folder of a tree, or nil.
func openRoot(ctx context.Context, name string) (folder.Folder, error) {
	if inGit(name) {
		root, err := git.OpenFolder(ctx, name, layout.MayMatter)
		if err != nil || layout.Is(root) {
			return root, err
		}
		_ = root.Close()
		return nil, fault.At(name, 0, "is not a tree: it has no %s", layout.ConfigName).WithHint("give the tree's path after the colon, as in main:cachesrc")
	}
	if info, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, explainRevision(ctx, name)
	} else if err != nil || !info.IsDir() {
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

// explainRevision returns a fault if name, which is no path, is a git revision.
func explainRevision(ctx context.Context, name string) error {
	root, err := git.OpenFolder(ctx, name+":", layout.MayMatter)
	if err != nil {
		return nil
	}
	defer func() { _ = root.Close() }()
	path := "PATH"
	entries, _ := root.List()
	for _, e := range entries {
		if sub, err := root.Open(e.Name); err == nil && layout.Is(sub) {
			path = e.Name
			break
		}
	}
	if layout.Is(root) {
		path = ""
	}
	return fault.At(name, 0, "is a git revision, with no path to a tree").WithHint("write REV:PATH, as in %s:%s", name, path)
}

type noticeKey struct{}

// WithOldFormatNotice returns a context under which notice, unless nil, is called for each tree of an older format that is opened.
func WithOldFormatNotice(ctx context.Context, notice func(name string)) context.Context {
	return context.WithValue(ctx, noticeKey{}, notice)
}
