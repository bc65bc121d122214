package source

import (
	"cmp"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// A Volume is one volume of a source. In a tree, its Table has no entries and its TableFile no bytes.
type Volume struct {
	ID uint8
	// Table is nil if there is none that can be read. TableFile says why, and Storage is how it is stored.
	Table     *js5.Table
	TableFile StoredFile
	Storage   Storage
	// Files are the ids that are listed, stored or both, ascending.
	Files []uint32

	source *Source
	store  store.Reader   // nil if files are read from their paths
	folder *layout.Volume // nil in a cache
	// configs are the config files of a cache. Detection, names and checks each read them, and they are slow to decompress.
	configs memo[uint32, *StoredFile]
}

// Flags returns those of the volume's table, or none.
func (v *Volume) Flags() js5.Flags {
	if v.Table == nil {
		return 0
	}
	return v.Table.Flags
}

// Storage is how content becomes a container.
type Storage struct {
	layout.Settings
	// Stated is set in a tree. A cache shows only its encoding, without the gzip level, and its key.
	Stated bool
}

// VolumeIDs lists the volumes. That of the tables counts only if it holds something besides them and the master index.
func (s *Source) VolumeIDs() []uint8 {
	if s.Tree != nil {
		return s.Tree.Volumes()
	}
	return s.storedVolumeIDs()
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
		v := &Volume{ID: id, source: s}
		if s.Tree == nil {
			return v, v.readTable(s.store)
		} else if slices.Contains(s.Tree.Volumes(), id) {
			return v, v.readFolder()
		}
		return v, nil
	})
}

func (v *Volume) readFolder() (err error) {
	s := v.source
	if v.folder, err = s.Tree.OpenVolume(v.ID); err != nil {
		return err
	}
	s.onClose(func() { _ = v.folder.Close() })
	s.mu.Lock()
	s.folders[v.ID] = v.folder
	s.mu.Unlock()
	var faults fault.Collector
	faults.Add(s.validate(&v.folder.Listing))
	if faults.Add(v.folder.SidecarErr); faults.Err() != nil {
		return faults.Err()
	}
	s.Learn(v.folder)
	v.Files = make([]uint32, len(v.folder.Files))
	for i := range v.Files {
		v.Files[i] = v.folder.Files[i].ID
	}
	switch {
	case v.ID == js5.TableVolume:
	case !v.folder.NoTable:
		v.Table = &js5.Table{Protocol: v.folder.Protocol, Revision: v.folder.Revision, Flags: v.folder.Flags}
		v.TableFile.State, v.Storage = Opened, Storage{v.folder.Table, true}
	case v.folder.Has(layout.TableLockedName): // a key that was given may open it, and only it knows the children
		packed, err := s.Packed([]uint8{v.ID})
		if err != nil {
			return err
		}
		return v.readTable(packed.store)
	}
	return nil
}

// Tables returns the tables' volume with the tables and the master index among its files. A tree is built for it.
func (s *Source) Tables() (*Volume, error) {
	packed, err := s.Packed(nil)
	if err != nil {
		return nil, err
	}
	return &Volume{ID: js5.TableVolume, Files: packed.store.Files(js5.TableVolume), source: s, store: packed.store}, nil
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
	if v.store != nil {
		return len(v.Files), len(v.store.Files(v.ID)), nil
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
