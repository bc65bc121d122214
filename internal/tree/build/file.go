package build

import (
	"slices"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// A File is one file of a tree, open for reading. The rules for what a file's paths and line come to are all here.
// Only [File.Stored] and [File.Container] compress. It is not safe for concurrent use.
type File struct {
	*layout.Contents
	cache *buildcache.Cache

	spanned *encoded // what an asset that spans the file gave
	result  *result

	lookingUp sync.Once
	cached    *encoded // see [File.unfetched]
}

// Open lists a file's paths. Those that are misplaced are left in Faults, and out of Assets.
func Open(cache *buildcache.Cache, v *layout.Volume, f *layout.File) (*File, error) {
	contents, err := v.Open(f)
	if err != nil {
		return nil, err
	}
	if len(contents.Faults) > 0 { // the other assets may have faults of their own to find
		contents.Assets = slices.DeleteFunc(contents.Assets, func(a layout.Asset) bool { return !contents.Valid(a) })
	} else if len(contents.Assets) == 0 && f.Line.Absent == nil && f.Line.InSidecar() {
		_ = contents.Close()
		return nil, v.NoFile(f)
	}
	return &File{Contents: contents, cache: cache}, nil
}

// State is what a tree has of a file.
type State uint8

// The states.
const (
	// Missing is no file at all, but an empty folder.
	Missing State = iota
	// Absent is listed, and not stored.
	Absent
	// Locked is a container that could not be opened.
	Locked
	// Readable has children.
	Readable
)

// State returns what the tree has of the file.
func (f *File) State() State {
	switch {
	case len(f.Assets) > 0 && f.File.Form() == layout.Locked:
		return Locked
	case len(f.Assets) > 0:
		return Readable
	case f.File.Line.Absent != nil:
		return Absent
	}
	return Missing
}

// ChildIDs returns the children for the file's table entry.
func (f *File) ChildIDs() ([]uint32, error) {
	switch {
	case !f.Spans() || len(f.Assets) == 0:
		return f.Contents.Children, nil
	case f.result != nil:
		return f.result.ids, nil
	}
	spanned, err := f.encodeSpanning()
	if err != nil {
		return nil, err
	}
	return spanned.ids, nil
}

func (f *File) encodeSpanning() (_ *encoded, err error) {
	if f.spanned == nil {
		f.spanned = f.unfetched()
	}
	if f.spanned == nil {
		f.spanned, err = f.loadAndEncode(f.Assets, false)
	}
	return f.spanned, err
}

// Children returns the bytes of some children of a readable file, or of all if ids is nil.
// It reads only the paths that hold them.
func (f *File) Children(ids []uint32) ([][]byte, error) {
	all, err := f.ChildIDs()
	if err != nil {
		return nil, err
	} else if f.State() != Readable {
		return nil, fault.At(f.Volume.FilePath(f.File), 0, "file %d has no children that can be read", f.File.ID)
	}
	var children [][]byte
	if cached := f.unfetched(); cached != nil {
		children = cached.children
	} else if f.Whole {
		children, err = f.readWhole()
	} else {
		return f.readChildren(all, ids)
	}
	if err != nil || ids == nil {
		return children, err
	}
	picked := make([][]byte, len(ids))
	for i, id := range ids {
		at, found := slices.BinarySearch(all, id)
		if !found {
			return nil, f.noChild(id)
		}
		picked[i] = children[at]
	}
	return picked, nil
}

func (f *File) noChild(id uint32) error {
	return fault.At(f.Volume.FilePath(f.File), 0, "file %d has no child %d", f.File.ID, id)
}

func (f *File) readChildren(all, ids []uint32) ([][]byte, error) {
	if ids == nil {
		ids = all
	}
	assets := make([]layout.Asset, len(ids))
	for i, id := range ids {
		if assets[i] = f.Asset(id); len(assets[i].Entries) == 0 {
			return nil, f.noChild(id)
		}
	}
	return f.readAssets(assets)
}

func (f *File) readWhole() ([][]byte, error) {
	if f.Spans() {
		spanned, err := f.encodeSpanning()
		if err != nil {
			return nil, err
		}
		return spanned.children, nil
	}
	archive, err := f.readAssets(f.Assets)
	if err != nil {
		return nil, err
	}
	return f.split(archive[0])
}

// split returns the children of an archive that is kept whole.
func (f *File) split(archive []byte) ([][]byte, error) {
	children, err := js5.Split(archive, len(f.Contents.Children))
	if err != nil {
		return nil, fault.At(f.Volume.FilePath(f.File), 0, "is not an archive of the %d children that %s gives it: %v",
			len(f.Contents.Children), layout.SidecarName, err).WithHint("correct children there, or remove it if this is a lone child")
	}
	return children, nil
}

func (f *File) readAssets(assets []layout.Asset) ([][]byte, error) {
	children := make([][]byte, 0, len(assets))
	var faults fault.Collector
	for batch := range slices.Chunk(assets, batchSize) {
		e, err := f.loadAndEncode(batch, false)
		if faults.Add(err); err == nil {
			children = append(children, e.children...)
		}
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	err := f.checkRaw(assets, children)
	if err != nil && f.File.Exact != nil { // whether the .exact holds these bytes depends on all the children
		_, err = f.build()
	}
	return children, err
}

// Content returns all that the container of a readable file holds, uncompressed.
func (f *File) Content() ([]byte, error) {
	var children [][]byte
	var err error
	if f.Whole && !f.Spans() && f.State() == Readable {
		children, err = f.readAssets(f.Assets)
	} else {
		children, err = f.Children(nil)
	}
	if err != nil {
		return nil, err
	}
	exact, err := f.readExact()
	if content, ok := exactHolds(exact, &f.File.Line.Settings, children); ok {
		return content, nil
	}
	return js5.Join(children, f.File.Line.Striping), err
}

// Value parses the asset that holds a child. It returns nil if the tree holds the child as bytes.
func (f *File) Value(child uint32) (asset.Value, *asset.Codec, error) {
	a := f.Asset(child)
	if f.Whole && len(f.Assets) > 0 {
		a = f.Assets[0]
	} else if len(a.Entries) == 0 {
		return nil, nil, f.noChild(child)
	}
	codec := f.Codec(a)
	if codec == nil {
		return nil, nil, nil
	}
	loaded, err := f.Load([]layout.Asset{a})
	if err != nil {
		return nil, nil, err
	}
	value, err := f.Parse(a, loaded)
	return value, codec, err
}
