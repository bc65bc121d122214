package source

import (
	"cmp"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/js5"
	"cachetool/internal/tree/build"
	"cachetool/internal/view"
	"cachetool/layout"

	"cachetool/internal/base/progress"
)

// A Volume is one volume of a source. In a tree, its Table has no entries and its TableFile no bytes.
type Volume struct {
	*view.Volume
	// Storage is that of the Table.
	Storage Storage

	source *Source
	cache  *view.Cache    // nil if files are read from their paths
	folder *layout.Volume // nil in a cache
	// configs are the config files of a cache. Detection, names and checks each read them, and they are slow to decompress.
	configs memo[uint32, *view.File]
}

// Storage is how content becomes a container.
type Storage struct {
	layout.Settings
	// Stated is set in a tree. A cache shows only its encoding, without the gzip level, and its key.
	Stated bool
}

func storageOf(f *view.File) Storage {
	return Storage{Settings: layout.Settings{Encoding: f.Container.Decrypt(f.Key).Encoding(), Key: f.Key}}
}

// VolumeIDs lists the volumes. That of the tables counts only if it holds something besides them and the master index.
func (s *Source) VolumeIDs() []uint8 {
	if s.Tree != nil {
		return s.Tree.Volumes()
	}
	return s.cache.VolumeIDs()
}

// Volumes opens these volumes, and reports the faults of them all.
func (s *Source) Volumes(ids []uint8) ([]*Volume, error) {
	var faults fault.Collector
	volumes := make([]*Volume, len(ids))
	err := parallel.ForEach(s.ctx, len(ids), func(i int) (err error) {
		volumes[i], err = s.Volume(ids[i])
		faults.Add(err)
		return nil
	})
	return volumes, cmp.Or(err, faults.Err())
}

// Volume opens a volume. It is empty if the source has no such volume.
func (s *Source) Volume(id uint8) (*Volume, error) {
	return s.volumes.get(id, func() (*Volume, error) {
		v := &Volume{Volume: &view.Volume{ID: id}, source: s}
		if s.Tree == nil {
			return v, v.readTable(s.cache)
		} else if slices.Contains(s.Tree.Volumes(), id) {
			return v, v.readFolder()
		}
		return v, nil
	})
}

func (v *Volume) readTable(cache *view.Cache) (err error) {
	v.source.mu.RLock()
	defer v.source.mu.RUnlock()
	v.cache = cache
	if v.Volume, err = cache.Volume(v.ID); err == nil && v.Table != nil {
		v.Storage = storageOf(&v.TableFile)
	}
	return err
}

func (v *Volume) readFolder() (err error) {
	s := v.source
	if v.folder, err = s.Tree.OpenVolume(v.ID); err != nil {
		return err
	}
	s.onClose(v.folder.Close)
	var faults fault.Collector
	faults.Add(s.validate(&v.folder.Listing))
	if faults.Add(v.folder.SidecarErr); faults.Err() != nil {
		return faults.Err()
	}
	s.learn(func() { v.folder.CollectKeysAndNames(&s.known.Keys, &s.known.Names) })
	v.Files = make([]uint32, len(v.folder.Files))
	for i := range v.Files {
		v.Files[i] = v.folder.Files[i].ID
	}
	switch {
	case v.ID == js5.TableVolume:
	case !v.folder.NoTable:
		v.Table = &js5.Table{Protocol: v.folder.Protocol, Revision: v.folder.Revision, Flags: v.folder.Flags}
		v.TableFile.State, v.Storage = view.Opened, Storage{v.folder.Table, true}
	case v.folder.Has(layout.TableLockedName): // a key that was given may open it, and only it knows the children
		packed, err := s.Packed([]uint8{v.ID})
		if err != nil {
			return err
		}
		return v.readTable(packed.cache)
	}
	return nil
}

// Tables returns the tables' volume with the tables and the master index among its files. A tree is built for it.
func (s *Source) Tables() (*Volume, error) {
	packed, err := s.Packed(nil)
	if err != nil {
		return nil, err
	}
	return &Volume{Volume: &view.Volume{ID: js5.TableVolume, Files: packed.Store().Files(js5.TableVolume)}, source: s, cache: packed.cache}, nil
}

// ChildBits returns how many bits of the id in a path are the child, in a flat volume of a tree, or 0.
func (s *Source) ChildBits(volume uint8) uint8 {
	if v, err := s.Volume(volume); err == nil && v.folder != nil {
		return v.folder.ChildBits
	}
	return 0
}

// Count returns how many files are listed, stored or both, and how many are stored.
func (v *Volume) Count() (files, stored int, err error) {
	if v.cache != nil {
		return len(v.Files), len(v.cache.Store.Files(v.ID)), nil
	}
	for _, id := range v.Files {
		paths, state, err := v.openPaths(id)
		if err != nil {
			return 0, 0, err
		}
		_ = paths.Close()
		if state != build.Missing && state != build.Absent {
			files, stored = files+1, stored+1
		} else if state == build.Absent && v.Table != nil {
			files++
		}
	}
	return files, stored, nil
}

// Read returns a file as it is stored, not yet decoded. It is not for a tree: see [File.Stored].
func (v *Volume) Read(id uint32) (view.File, error) { return v.cache.Read(v.Volume, id) }

// Decode opens a file that [Volume.Read] gave, with the keys that are known.
func (v *Volume) Decode(f *view.File) {
	v.source.mu.RLock()
	defer v.source.mu.RUnlock()
	v.source.known.Open(f)
}

// EachFile calls visit for every file of the volumes, on all cores. It is not for a tree.
func (s *Source) EachFile(stage string, volumes []*Volume, visit func(v *Volume, f *view.File)) error {
	views := make([]*view.Volume, len(volumes))
	for i, v := range volumes {
		views[i] = v.Volume
	}
	jobs := view.Jobs(views)
	meter := progress.Start(s.options.Progress, stage, int64(len(jobs)))
	return parallel.ForEach(s.ctx, len(jobs), func(i int) error {
		defer meter.Add(1)
		v := volumes[jobs[i].Volume]
		f, err := v.Read(v.Files[jobs[i].File])
		if err == nil {
			visit(v, &f)
		}
		return err
	})
}
