package build

import (
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// In a partial clone a read may cost a request, so it pays to know beforehand what will be read, and to read little.

// wantUnknown wants all that building a file would read. Whatever is wrong with the file is found when it is built.
func (c *Cache) wantUnknown(v *volume, i int) {
	f, err := Open(c.buildCache, v.Volume, &v.Files[i])
	if err != nil {
		return
	}
	defer func() { _ = f.Close() }()
	batches := f.batches(true)
	if key, _ := f.stampsKey(batches); f.cachedResult(key) != nil {
		return
	}
	if f.File.Exact != nil {
		v.Folder.(folder.Remote).Want(f.File.Exact.Name)
	}
	for _, b := range batches {
		if f.cache.Touch(f.batchStampsKey(b)) {
			continue
		}
		for _, a := range b.assets {
			for _, e := range a.Entries {
				f.Folder.(folder.Remote).Want(e.Name)
			}
		}
	}
}

// unfetched returns the children of a file whose paths are not all here, if the build cache has its container.
func (f *File) unfetched() *encoded {
	remote, ok := f.Folder.(folder.Remote)
	if !ok {
		return nil
	}
	f.lookingUp.Do(func() {
		lacking := func(a layout.Asset) bool { return remote.Lacks(a.Entries[0].Name) }
		if f.State() == Readable && slices.ContainsFunc(f.Assets, lacking) {
			f.cached = f.cachedChildren()
		}
	})
	return f.cached
}

func (f *File) cachedChildren() *encoded {
	key, _ := f.stampsKey(f.batches(true))
	res := f.cachedResult(key)
	if res == nil {
		return nil
	}
	stored, _ := f.cache.Get(res.key)
	content, ok := openExact(stored, &f.File.Line.Settings)
	ids := f.Contents.Children
	if f.Spans() {
		ids = res.ids
	}
	children, err := js5.Split(content, len(ids))
	if !ok || err != nil {
		return nil
	}
	return &encoded{children: children, analysis: analysis{ids: ids}}
}
