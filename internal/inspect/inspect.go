// Package inspect looks inside any source. Start at [Info], [List] or [Cat].
//
// Nothing that it returns holds a key.
package inspect

import (
	"cmp"
	"context"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/view"
	"cachetool/layout"
)

// Options are common to all three jobs.
type Options struct {
	Keys, Names []string
	BuildCache  string
	Progress    progress.Func
}

// A subject is the source being looked at. A tree is built only when, and only as far as, an answer needs it.
type subject struct {
	name    string
	options Options
	profile game.Profile

	// tree is nil for a cache. folder is the volume of it that was picked.
	tree   *layout.Tree
	folder *layout.Volume

	// These are set by load.
	source  *source.Packed
	cache   *view.Cache
	volumes []*view.Volume
}

func open(ctx context.Context, name string, options Options) (*subject, error) {
	tree, err := source.OpenTree(ctx, name)
	if err != nil {
		return nil, err
	}
	s := &subject{name: name, options: options, tree: tree}
	if tree != nil {
		s.profile = tree.Profile
	} else if err := s.load(ctx); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// load reads the tables. Of a tree it builds the volume that was picked, or else all.
func (s *subject) load(ctx context.Context) (err error) {
	if s.source != nil {
		return nil
	}
	options := source.Options{BuildCache: s.options.BuildCache, Progress: s.options.Progress}
	if s.folder != nil {
		options.Volumes = []uint8{s.folder.ID}
	}
	if s.tree == nil {
		s.source, err = source.OpenPacked(ctx, s.name, options)
	} else if s.source, err = source.Build(ctx, s.tree, options); err != nil {
		s.tree = nil // Build has closed it
	}
	if err != nil {
		return err
	}
	if s.cache, err = s.source.View(s.options.Keys, s.options.Names); err != nil {
		return err
	}
	if s.volumes, err = s.cache.Volumes(ctx); err != nil {
		return err
	}
	if s.folder == nil {
		s.profile.Game = cmp.Or(s.profile.Game, view.Game(s.volumes))
	}
	return nil
}

func (s *subject) close() {
	if s.folder != nil {
		_ = s.folder.Close()
	}
	if s.source != nil {
		_ = s.source.Close()
	} else if s.tree != nil {
		_ = s.tree.Close()
	}
}

// pickVolume finds the volume that word names, without building anything.
func (s *subject) pickVolume(word string) (uint8, error) {
	found, err := s.volumeChoices().pick(word)
	if err == nil && s.tree != nil && found.ID != js5.TableVolume {
		s.folder, err = s.tree.OpenVolume(uint8(found.ID))
	}
	return uint8(found.ID), err
}

// volume loads a volume that was picked. The tables' volume has all its files, as they are what one looks for there.
func (s *subject) volume(ctx context.Context, id uint8) (*view.Volume, error) {
	if err := s.load(ctx); err != nil {
		return nil, err
	}
	if id == js5.TableVolume {
		return &view.Volume{ID: id, Files: s.source.Files(id)}, nil
	}
	return s.volumes[slices.IndexFunc(s.volumes, func(v *view.Volume) bool { return v.ID == id })], nil
}

func (s *subject) openFile(v *view.Volume, id uint32) (*view.File, error) {
	f, err := s.cache.Read(v, id)
	s.cache.Open(&f)
	return &f, err
}

// codecs are the tree's own, or else the built-in ones.
func (s *subject) codecs() *asset.Codecs {
	if s.tree != nil && s.tree.Codecs != nil {
		return s.tree.Codecs
	}
	return game.Profile{Game: game.OSRS}.Codecs()
}

// warnings says why the files of a volume have no names or children, if its table is there and cannot be read.
func (s *subject) warnings(v *view.Volume) fault.List {
	warnings := s.source.Warnings()
	if v.Table == nil && v.TableFile.State != view.Absent {
		warnings = append(warnings, whyClosed(&v.TableFile))
	}
	return warnings
}
