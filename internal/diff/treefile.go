package diff

import (
	"maps"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/build"
	"cachetool/internal/view"
	"cachetool/layout"
)

// A treeFile is one file of a tree.
type treeFile struct {
	*layout.File
	side     *treeSide
	volume   *layout.Volume
	contents *layout.Contents
}

func (f *treeFile) same(other file) bool {
	o, ok := other.(*treeFile)
	if !ok || f.side.tree.CodecsDigest != o.side.tree.CodecsDigest || !sameInGit(f.Asset, o.Asset) || f.Exact != nil || o.Exact != nil {
		return false
	}
	a, b := f.Line, o.Line
	return f.volume.NoTable == o.volume.NoTable && a.Settings == b.Settings && a.Name == b.Name &&
		slices.Equal(a.ChildIDs(), b.ChildIDs()) && maps.Equal(a.ChildNames, b.ChildNames) &&
		sameSums(a.Absent, b.Absent) && sameSums(a.Hidden, b.Hidden) && a.Stale == nil && b.Stale == nil
}

func sameSums(a, b *layout.Sums) bool { return a == b || a != nil && b != nil && *a == *b }

func (f *treeFile) open() (o *openFile, err error) {
	if f.contents, err = f.volume.Open(f.File); err != nil {
		return nil, err
	}
	if err = f.side.validate(&f.contents.Listing); err == nil {
		if len(f.contents.Assets) > 0 && f.Form() != layout.Locked {
			o, err = f.openAssets()
		} else {
			o, err = f.openStored()
		}
	}
	if err != nil || o == nil || o.body != f {
		f.close()
	}
	if o != nil {
		o.name, o.label, o.childName = f.Line.Name, f.Label(), f.Line.ChildName
	}
	return o, err
}

func (f *treeFile) openAssets() (*openFile, error) {
	line := f.Line
	o := &openFile{
		state: view.Opened, listed: !f.volume.NoTable, revision: line.Revision, children: f.contents.Children, body: f,
		storage: storage{line.Settings, true}, striped: f.Form() == layout.Split && len(f.contents.Children) > 1,
		irregular: f.Exact != nil || line.Stale != nil || line.Level != js5.DefaultLevel || len(f.contents.Children) == 0,
	}
	if line.Stale != nil && line.Stale.Unlisted {
		container, _, err := f.stored()
		if err != nil {
			return nil, err
		}
		o.listed = o.listed && f.stale(container) == nil
	}
	if o.listed {
		o.flags = f.volume.Flags
	}
	return o, nil
}

// openStored opens a file that is absent or locked as a cache would, since the other side may know its key.
func (f *treeFile) openStored() (*openFile, error) {
	line := f.Line
	entry := &js5.Entry{ID: f.ID, NameHash: line.Name.Hash, Revision: line.Revision, Children: line.ChildIDs()}
	file := view.File{Address: js5.Address{Volume: f.volume.ID, File: f.ID}, Entry: entry}
	switch {
	case f.Form() == layout.Locked:
		loaded, err := f.load(f.contents.Assets)
		if err != nil {
			return nil, err
		}
		file.State, file.Container = view.Closed, loaded[0]
		if _, _, file.Cause = js5.Cut(loaded[0]); file.Cause != nil {
			file.State = view.Undecodable
		}
		entry.Sums = js5.Sum(file.Container, nil, f.volume.Flags)
		line.Hidden.Apply(&entry.Sums)
		if stale := f.stale(file.Container); stale != nil && stale.Unlisted {
			file.Entry = nil
		} else if stale != nil {
			stale.Sums.Apply(&entry.Sums)
		}
	case line.Absent != nil:
		line.Absent.Apply(&entry.Sums)
	case line.InSidecar():
		return nil, f.volume.NoFile(f.File)
	default:
		return nil, nil // an empty folder
	}
	if f.volume.NoTable {
		file.Entry = nil
	}
	return (&storedFile{File: file, job: f.side.job, source: f.side.tree.Path, flags: f.volume.Flags}).open()
}

// stale returns what the sidecar keeps of a disagreement, if that still applies to the container.
func (f *treeFile) stale(container js5.Container) *layout.Stale {
	if stale := f.Line.Stale; stale != nil && stale.For == layout.Fingerprint(container, f.Line.Revision) {
		return stale
	}
	return nil
}

func (f *treeFile) stored() (js5.Container, js5.Sums, error) {
	maker := build.Maker{Cache: f.side.buildCache(), Tree: f.side.tree, Volume: f.volume, File: f.File, Contents: f.contents}
	product, err := maker.Make()
	if err != nil {
		return nil, js5.Sums{}, err
	}
	container, err := maker.Container(product)
	if stale := f.stale(container); stale != nil {
		stale.Sums.Apply(&product.Sums)
	}
	return container, product.Sums, err
}

func (f *treeFile) childLabel(id uint32) string {
	if f.Form() != layout.Split {
		return ""
	}
	return f.contents.Asset(id).Label()
}

func (f *treeFile) close() { _ = f.contents.Close() }

// assets returns the assets that hold these children.
func (f *treeFile) assets(ids []uint32) []layout.Asset {
	if f.contents.Whole {
		return f.contents.Assets
	}
	assets := make([]layout.Asset, len(ids))
	for i, id := range ids {
		assets[i] = f.contents.Asset(id)
	}
	return assets
}

// load returns the bytes that assets pack to.
func (f *treeFile) load(assets []layout.Asset) ([][]byte, error) {
	loaded, err := f.contents.Load(assets)
	if err != nil {
		return nil, err
	}
	encoded, err := f.contents.Encode(assets, loaded)
	for i := 0; i < len(assets) && err == nil && f.Exact == nil; i++ {
		if debris := layout.CheckGitArtifacts(encoded[i]); debris != nil && f.contents.Codec(assets[i]) == nil {
			err = fault.In(f.contents.PathOf(assets[i].Entries[0].Name), debris)
		}
	}
	return encoded, err
}

func (f *treeFile) read(ids []uint32) ([][]byte, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	encoded, err := f.load(f.assets(ids))
	if err != nil || !f.contents.Whole {
		return encoded, err
	}
	children, err := js5.Split(encoded[0], len(f.contents.Children))
	if err != nil {
		return nil, fault.At(f.volume.FilePath(f.File), 0, "cannot be split into its children: %v", err).WithHint("cachetool verify says more")
	}
	return pickChildren(children, f.contents.Children, ids), nil
}

// suspects compares git object ids, which spares reading from git and encoding.
func (f *treeFile) suspects(other body, ids []uint32) ([]uint32, error) {
	o, ok := other.(*treeFile)
	whole := f.contents.Whole
	if !ok || whole != o.contents.Whole || whole && !slices.Equal(f.contents.Children, o.contents.Children) {
		return ids, nil
	}
	mine, err := f.hashed(ids)
	if err != nil {
		return nil, err
	}
	theirs, err := o.hashed(ids)
	if err != nil {
		return nil, err
	}
	var suspects []uint32
	for i, a := range mine {
		sameMeaning := f.side.tree.CodecsDigest == o.side.tree.CodecsDigest || f.contents.Codec(a) == nil && o.contents.Codec(theirs[i]) == nil
		if sameMeaning && sameInGit(a, theirs[i]) {
			continue
		} else if whole {
			return ids, nil
		}
		suspects = append(suspects, ids[i])
	}
	return suspects, nil
}
