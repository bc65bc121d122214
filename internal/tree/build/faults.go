package build

import (
	"cmp"
	"context"
	"strconv"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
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
