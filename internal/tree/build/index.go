package build

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// Index lists a tree's assets and references without compressing, so it has no sizes. It reads and parses only what
// the build cache does not have. Faults that leave the bytes undefined are the error, and come with an index that lacks
// misplaced paths, and the references from each asset that does not parse.
// It may only list the assets that skip picks.
func Index(ctx context.Context, tree *layout.Tree, buildCache *buildcache.Cache, skip index.Skip) (*index.Index, error) {
	c := &Cache{Tree: tree, buildCache: buildCache}
	defer func() { _ = c.Close() }()
	err := c.eachFile(ctx, func(v *volume, i int) error {
		f, err := Open(buildCache, v.Volume, &v.Files[i])
		if err != nil {
			return err
		}
		defer func() { _ = f.Close() }()
		c.faults.AddAll(f.Faults)
		found := &analysis{}
		if f.State() == Readable && (f.Spans() || !skip.File(tree.AllCodecs, f.Place(0), f.Contents.Children)) {
			analyzed, err := f.analyze()
			c.faults.Add(err)
			found = cmp.Or(analyzed, found)
		}
		f.list(&v.indexed[i], found)
		v.built[i].listed, err = f.Listed()
		return err
	})
	if err != nil {
		return nil, err
	}
	x := c.index()
	return x, c.faults.Err()
}

// Index is what [Index] gives for this file, which must be readable.
func (f *File) Index() (*index.File, error) {
	found, err := f.analyze()
	if err != nil {
		return nil, err
	}
	listed := new(index.File)
	f.list(listed, found)
	return listed, nil
}

// analyze is [File.build] without the container.
func (f *File) analyze() (*analysis, error) {
	batches := f.batches(f.cache.Persistent())
	key, stamped := f.stampsKey(batches)
	if stamped {
		if res := f.cachedResult(key); res != nil {
			return &res.analysis, nil
		}
		key = buildcache.NewKey("analysis").Bytes(key[:]).Key()
		if data, ok := f.cache.Get(key); ok {
			return &unmarshalEncoded(data).analysis, nil
		}
	}
	e, err := f.encodeBatches(batches)
	if e == nil {
		return nil, err
	} else if stamped && err == nil {
		f.cache.Put(key, (&encoded{analysis: e.analysis}).marshal())
	}
	return &e.analysis, err
}

// list describes the file and its assets for the index.
func (f *File) list(to *index.File, found *analysis) {
	v, line := f.Volume, f.File.Line
	*to = index.File{
		Address: js5.Address{Volume: v.ID, File: f.File.ID}, NameHash: line.Name.Hash, Revision: line.Revision, Children: f.Contents.Children,
		Entry: layout.SidecarName, InFolder: f.InFolder(),
	}
	if len(f.File.Entries) > 0 {
		to.Entry = f.File.Entries[0].Name
	}
	if f.State() == Readable {
		to.Compression = line.Compression
	}
	if f.Spans() {
		to.Children = found.ids
	}
	to.List(v.Tree.AllCodecs, line.Name.Text)
	to.Fill(found.records)
	paths := f.Assets
	for i := range to.Assets {
		a := &to.Assets[i]
		if f.File.Form() != layout.Split || a.Spans() {
			if len(f.File.Entries) > 1 && len(paths) == 1 {
				a.Entry = f.mainEntry(paths[0])
			}
			a.Label = cmp.Or(f.File.Label(), layout.Label(line.Name.Text))
			continue
		}
		for len(paths) > 0 && paths[0].ID < a.Child {
			paths = paths[1:]
		}
		if len(paths) > 0 {
			a.Entry, a.Label = f.mainEntry(paths[0]), paths[0].Label()
		}
	}
}

// mainEntry returns the name of the part that the lines of an asset's references are in.
func (f *File) mainEntry(a layout.Asset) string {
	main := 0
	if len(a.Entries) > 1 && f.Codec(a) != nil {
		ext := f.Codec(a).Family.Extensions[0]
		main = max(0, slices.IndexFunc(a.Entries, func(e folder.Entry) bool { return layout.Extension(e) == ext }))
	}
	return a.Entries[main].Name
}

// index gathers what was listed. A client cannot see a file that its table leaves out, and nor does the index.
func (c *Cache) index() *index.Index {
	var volumes []*index.Volume
	for _, v := range c.opened() {
		listed := &index.Volume{ID: v.ID, Path: v.Path, Files: v.indexed, Locate: v.locate}
		if !v.NoTable && v.ID != js5.TableVolume {
			listed.Table = &js5.Table{Protocol: v.Protocol, Revision: v.Revision, Flags: v.Flags}
			listed.TableFile = index.Stored{Size: uint32(len(v.table)), Compression: v.Table.Compression}
			for i := range v.built {
				if !v.built[i].listed {
					v.indexed[i] = index.File{Address: v.indexed[i].Address, NameHash: js5.NoName}
				}
			}
		}
		volumes, v.indexed = append(volumes, listed), nil
	}
	x := index.New(c.Tree.AllCodecs, volumes)
	hintIDs(x, c.faults.List())
	return x
}

// locate finds the line of the sidecar that gives a key: the file's own if it has the key, or else the first that has.
func (v *volume) locate(f *index.File, key string) (path string, line int) {
	if key == "" {
		return v.Path, 0
	}
	text, _ := v.ReadFile(layout.SidecarName)
	lines := bytes.Split(text, []byte("\n"))
	has := func(line []byte) bool { return bytes.Contains(line, []byte(key+":")) }
	if f != nil {
		if own := v.LineFault(v.File(f.File), "").Line; own > 0 && own <= len(lines) && has(lines[own-1]) {
			return v.PathOf(layout.SidecarName), own
		}
		key = "defaults"
	}
	return v.PathOf(layout.SidecarName), 1 + slices.IndexFunc(lines, has)
}

// hintIDs gives the id in the hint of each [asset.BareLabel] whose label the tree has.
func hintIDs(x *index.Index, faults fault.List) {
	for _, f := range faults {
		if kind, label, ok := strings.Cut(f.Value, "/"); ok && f.Code == "" {
			if labelled := x.Kind(kind).Labelled(label); labelled != nil {
				f.Hint = "write " + layout.Stem(labelled[0].ID, label)
			}
		}
	}
}
