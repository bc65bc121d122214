package source

import (
	"slices"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/tree/build"

	"cachetool/internal/base/fault"
)

// A File is an open file of a volume.
type File struct {
	Identity
	Address js5.Address
	// State is never Closed. Children can be read if it is Opened.
	State State
	// Listed is set if a table lists the file, and Flags are then that table's.
	Listed   bool
	Flags    js5.Flags
	Revision int32
	// Children are ascending. A table can list one id twice, and as in clients the later counts.
	Children []uint32
	// Storage is known if the file is Opened. Striped is set if it says how the children are joined.
	Storage Storage
	Striped bool

	volume *Volume
	// paths is nil in a cache. If stored is set, it answers in their place.
	paths  *build.File
	stored *StoredFile
	// packed is what Stored gave in a tree.
	packed memo[struct{}, *StoredFile]
	// all is set if the children can be read only all at once.
	all func() ([][]byte, error)
}

// Open opens a file, which the caller must close. It returns nil if the volume has no such file.
func (v *Volume) Open(id uint32) (*File, error) {
	f, err := v.open(id)
	if f != nil {
		f.Identity = v.Identify(id)
	}
	return f, err
}

// open leaves out the labels, which depend on the game, so that it can be used to detect that.
func (v *Volume) open(id uint32) (*File, error) {
	if _, found := slices.BinarySearch(v.Files, id); !found {
		return nil, nil
	}
	f := &File{Address: js5.Address{Volume: v.ID, File: id}, volume: v}
	if v.store == nil {
		if err := f.openInTree(); err != nil {
			f.Close()
			return nil, err
		} else if f.State == Opened {
			return f, nil
		}
	}
	stored, err := f.Stored()
	if err != nil || stored.State == Absent && stored.Entry == nil {
		f.Close()
		return nil, err
	}
	f.stored, f.State, f.Children = stored, stored.State, []uint32{0}
	f.all = func() ([][]byte, error) { return stored.Children, nil }
	if e := stored.Entry; e != nil {
		f.Listed, f.Flags, f.Revision, f.Children = true, v.Flags(), e.Revision, e.Children
	}
	if f.State == Opened {
		f.Storage = stored.storage()
	}
	return f, nil
}

// Stored returns a file as [File.Stored] does, or nil if the volume has no such file. It parses nothing that the build cache has.
func (v *Volume) Stored(id uint32) (_ *StoredFile, err error) {
	f := &File{Address: js5.Address{Volume: v.ID, File: id}, volume: v}
	if v.store == nil {
		if v.folder.File(id) == nil {
			return nil, nil
		} else if f.paths, _, err = v.openPaths(id); err != nil {
			return nil, err
		}
		defer f.Close()
	}
	stored, err := f.readStored()
	if err != nil || stored.State == Absent && stored.Entry == nil {
		return nil, err
	}
	return stored, nil
}

// Close releases the file. A nil file is closed already.
func (f *File) Close() {
	if f != nil && f.paths != nil {
		_ = f.paths.Close()
	}
}

func (v *Volume) openPaths(id uint32) (*build.File, build.State, error) {
	paths, err := build.Open(v.source.buildCache, v.folder, v.folder.File(id))
	if err != nil {
		return nil, 0, err
	}
	if err = v.source.validate(&paths.Listing); err != nil {
		_ = paths.Close()
		return nil, 0, err
	}
	return paths, paths.State(), nil
}

// openInTree leaves a file as it is if only its stored form shows it as a cache would: one that is absent,
// one that a key may unlock, and an archive whose children no table lists.
func (f *File) openInTree() (err error) {
	v := f.volume
	var state build.State
	if f.paths, state, err = v.openPaths(f.Address.File); err != nil || state != build.Readable {
		return err
	}
	if f.Children, err = f.paths.ChildIDs(); err != nil {
		return err
	}
	if f.Listed, err = f.paths.Listed(); err != nil {
		return err
	}
	if f.Listed {
		f.Flags, f.Revision = v.Flags(), f.paths.File.Line.Revision
	} else if !slices.Equal(f.Children, []uint32{0}) {
		return nil
	}
	f.State, f.Storage, f.Striped = Opened, Storage{f.paths.File.Line.Settings, true}, (!f.paths.Whole || f.paths.Spans()) && len(f.Children) > 1
	if f.paths.Whole {
		f.all = sync.OnceValues(func() ([][]byte, error) { return f.paths.Children(nil) })
	}
	return nil
}

// Stored returns the file as a cache stores it, decoded. In a tree that compresses, unless the build cache has it.
func (f *File) Stored() (*StoredFile, error) {
	switch v := f.volume; {
	case f.stored != nil:
		return f.stored, nil
	case v.store != nil && v.ID == game.ConfigVolume:
		return v.configs.get(f.Address.File, f.readStored)
	case v.store != nil:
		return f.readStored()
	}
	return f.packed.get(struct{}{}, f.readStored)
}

func (f *File) readStored() (_ *StoredFile, err error) {
	var stored StoredFile
	if f.paths == nil {
		stored, err = f.volume.Read(f.Address.File)
	} else {
		stored, err = f.pack()
	}
	if err == nil {
		f.volume.Decode(&stored)
	}
	return &stored, err
}

func (f *File) pack() (StoredFile, error) {
	file := StoredFile{Address: f.Address}
	made, err := f.paths.Stored()
	if err != nil {
		return file, err
	}
	if made.Listed && f.volume.Table != nil {
		file.Entry = &made.Entry
	}
	if !made.Present {
		return file, nil
	}
	container, err := f.paths.Container()
	file.setStored(slices.Concat(container, made.Trailer))
	return file, err
}

// Read returns these children of a file that is Opened, or with nil ids one for each of [File.Children].
func (f *File) Read(ids []uint32) ([][]byte, error) {
	if ids != nil && len(ids) == 0 {
		return nil, nil
	} else if f.all == nil {
		return f.paths.Children(ids)
	}
	all, err := f.all()
	if err != nil || ids == nil {
		return all, err
	}
	children := make([][]byte, len(ids))
	for i, id := range ids {
		children[i] = all[f.index(id)]
	}
	return children, nil
}

func (f *File) index(child uint32) int {
	after, _ := slices.BinarySearch(f.Children, child+1)
	return after - 1
}

// Content returns all of a file that is Opened, with its children joined.
func (f *File) Content() ([]byte, error) {
	if f.stored == nil {
		return f.paths.Content()
	}
	return f.stored.Content, nil
}

// Place returns where a child is, for choosing its codec.
func (f *File) Place(child uint32) asset.Place {
	return asset.Place{Volume: f.Address.Volume, File: f.ID, Child: child, Children: len(f.Children), Name: f.Name}
}

// ReadAsset returns what a codec reads of the asset at a child: that child, or all if the asset spans the file.
func (f *File) ReadAsset(codec *asset.Codec, child uint32) ([]asset.Child, error) {
	if codec.Family.SpansFile {
		return f.readChildren(slices.Compact(slices.Clone(f.Children)))
	}
	return f.readChildren([]uint32{child})
}

func (f *File) readChildren(ids []uint32) ([]asset.Child, error) {
	data, err := f.Read(ids)
	return asset.Children(ids, data), err
}

// WhyClosed explains a file that is not Opened.
func (f *File) WhyClosed() *fault.Fault { return f.stored.WhyClosed() }

// MayBeStale reports whether it takes [File.Stored] to tell that the file agrees with its table.
func (f *File) MayBeStale() bool { return f.stored != nil || f.paths.File.Line.Stale != nil }

// Staleness returns how a file departs from its table, where that is known without compressing, or "".
func (f *File) Staleness() string {
	if f.stored == nil {
		return ""
	}
	_, cause := f.stored.Condition(f.Flags)
	return cause
}
