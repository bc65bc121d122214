package diff

import (
	"context"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/game"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// A treeSide is a tree on disk or in git. Nothing in it is compressed unless only a container can answer.
type treeSide struct {
	*job
	tree    *layout.Tree
	volumes []*layout.Volume
	built   *build.Cache
}

func (s *treeSide) volumeIDs() []uint8    { return s.tree.Volumes() }
func (s *treeSide) game() game.Game       { return s.tree.Game }
func (s *treeSide) codecs() *asset.Codecs { return s.tree.Codecs }

func (s *treeSide) sameVolume(other side, id uint8) bool {
	o, ok := other.(*treeSide)
	return ok && s.tree.CodecsDigest == o.tree.CodecsDigest && sameInGit(s.tree.Asset(uint32(id)), o.tree.Asset(uint32(id)))
}

func (s *treeSide) load(ctx context.Context, ids []uint8) ([]*volume, error) {
	var faults fault.Collector
	faults.Add(s.validate(&s.tree.Listing))
	s.volumes = make([]*layout.Volume, len(ids))
	volumes := make([]*volume, len(ids))
	faults.Add(parallel.ForEach(ctx, len(ids), func(i int) (err error) {
		if !slices.Contains(s.volumeIDs(), ids[i]) {
			volumes[i] = &volume{file: func(uint32) (file, error) { return nil, nil }}
		} else if s.volumes[i], err = s.tree.OpenVolume(ids[i]); err == nil {
			faults.Add(s.validate(&s.volumes[i].Listing))
			faults.Add(s.volumes[i].SidecarErr)
			volumes[i], err = s.volume(s.volumes[i])
		}
		return err
	}))
	s.collecting.Lock()
	defer s.collecting.Unlock()
	for _, v := range s.volumes {
		if v != nil {
			v.CollectKeysAndNames(&s.known.Keys, &s.known.Names)
		}
	}
	return volumes, faults.Err()
}

// validate passes on a folder's warnings, and returns its faults.
func (j *job) validate(l *layout.Listing) error {
	j.warnings.AddAll(l.Warnings)
	if len(l.Faults) == 0 {
		return nil
	}
	return l.Faults
}

func (s *treeSide) volume(from *layout.Volume) (v *volume, err error) {
	v = &volume{files: make([]uint32, len(from.Files))}
	for i := range from.Files {
		v.files[i] = from.Files[i].ID
	}
	v.file = func(id uint32) (file, error) {
		if f := from.File(id); f != nil {
			return &treeFile{File: f, side: s, volume: from}, nil
		}
		return nil, nil
	}
	if !from.NoTable {
		v.table = &table{from.Protocol, from.Revision, from.Flags, storage{from.Table, true}}
	} else if from.Has(layout.TableLockedName) {
		v.sealedTable, err = from.ReadFile(layout.TableLockedName)
	}
	return v, err
}

func (s *treeSide) packed(ctx context.Context, volumes []uint8) (_ store.Reader, err error) {
	s.built, err = build.Tree(ctx, s.tree, s.buildCache(), build.Options{Volumes: volumes, Progress: s.Progress})
	return s.built, err
}

func (s *treeSide) close() {
	if s.built != nil {
		_ = s.built.Close()
	}
	for _, v := range s.volumes {
		if v != nil {
			_ = v.Close()
		}
	}
	_ = s.tree.Close()
}
