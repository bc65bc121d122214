package build

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
	"cachetool/internal/tree/git"
	"cachetool/layout"
)

// Faults returns a tree's coded faults, known or not, without compressing. Paths, sidecars and locked files are always
// checked, and the content of other files where read is nil or says so. The error is for a tree that cannot be read.
func Faults(ctx context.Context, tree *layout.Tree, buildCache *buildcache.Cache, read func(js5.Address) bool) (fault.List, error) {
	c := &Cache{tree: tree, buildCache: buildCache}
	defer func() { _ = c.Close() }()
	err := c.eachFile(ctx, func(v *volume, i int) error {
		f, err := Open(buildCache, v.Volume, &v.Files[i])
		if err != nil {
			return err
		}
		defer func() { _ = f.Close() }()
		found := &findings{}
		if f.State() == Locked || f.State() == Readable && (read == nil || read(js5.Address{Volume: v.ID, File: f.File.ID})) {
			if found, err = f.examine(); err != nil {
				return err
			}
		}
		c.coded.AddAll(f.codedFaults(found))
		return nil
	})
	return fault.Split(c.coded.Err()), cmp.Or(err, c.faults.Err())
}

// checkBytes returns the coded faults of an asset that is not parsed.
func (f *File) checkBytes(data []byte) fault.List {
	switch {
	case f.State() == Locked:
		if _, _, err := js5.Cut(data); err != nil {
			return fault.List{fault.New("is not a container: %v", err).WithCode("not-a-container", "length", strconv.Itoa(len(data))).WithHint("restore it, or delete it and its line")}
		}
	case f.File.Form() == layout.Loose && !f.Whole && layout.LooksLikeArchive(data):
		return fault.List{fault.New("is an archive of several children, but is packed as one child").WithCode("archive-as-child", "", "").
			WithHint("give their ids on the file's line in %s, as in %d: {children: [0-27]}", layout.SidecarName, f.File.ID)}
	}
	return nil
}

// examine is [File.make] without the container.
func (f *File) examine() (*findings, error) {
	if f.product != nil {
		return &f.product.findings, nil
	}
	batches := f.batches(f.cache.Persistent())
	if key, stamped := f.stampsKey(batches); stamped {
		if p := f.recall(key); p != nil {
			return &p.findings, nil
		}
	}
	e, err := f.encodeBatches(batches)
	if err != nil {
		return nil, err
	}
	return &e.findings, nil
}

// checkSparse refuses a tree of which git has checked out only a part. No line in known-faults.txt can accept that.
func (c *Cache) checkSparse(ctx context.Context) error {
	disk, onDisk := c.tree.Folder.(*folder.Disk)
	if !onDisk {
		return nil
	}
	paths, err := git.LeftOut(ctx, disk.Path())
	paths = slices.DeleteFunc(paths, func(path string) bool {
		top, _, _ := strings.Cut(path, "/")
		return !layout.MayMatter(top)
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		c.warnings.Add(fault.At(c.tree.Path, 0, "may be a sparse checkout: %v", err))
	case len(paths) > 0:
		sparse := fault.At(c.tree.Path, 0, "is a sparse checkout that leaves out %s, such as %s", prose.Count(len(paths), "file"), paths[0]).
			WithHint("add the whole tree with git sparse-checkout add, or give the revision instead, as in HEAD:cachesrc")
		if c.tree.Format >= 2 {
			return sparse
		}
		c.warnings.Add(sparse)
	}
	return nil
}

// hintIDs gives the id in the hint of each [asset.BareLabel] whose label the tree has.
func (c *Cache) hintIDs(faults fault.List) {
	labels := map[string]map[string]uint32{}
	for _, f := range faults {
		kind, label, ok := strings.Cut(f.Value, "/")
		if !ok || f.Code != "" {
			continue
		}
		if labels[kind] == nil {
			labels[kind] = c.tree.Labels(kind)
		}
		if id, found := labels[kind][label]; found {
			f.Hint = "write " + layout.Stem(id, label)
		}
	}
}
