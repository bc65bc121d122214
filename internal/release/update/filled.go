package update

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// A release may ship part of a cache, and leave the game's client to fill in the rest over JS5. Those files are the
// player's own. A cache that has any cannot match the release's dat2, so it is judged and rebuilt by its bundles.

// findFilledCaches plans for such caches, and returns the slots of all else.
func (u *updater) findFilledCaches(ctx context.Context, p *plan, slots []*slot) ([]*slot, error) {
	for i := range u.release.Caches {
		cache := &u.release.Caches[i]
		installed := u.installed.Cache(cache.Folder)
		within := func(s *slot) bool { return u.release.CacheOf(s.path) == cache }
		if installed == nil || !slices.ContainsFunc(slots, func(s *slot) bool { return within(s) && !s.current && !s.untouched }) {
			continue
		}
		r := u.openRebuild(cache)
		filled := r.from == cache.Folder && r.keepAdditions(installed)
		var err error
		if filled {
			err = r.recheck(ctx, u.Progress)
		}
		if err := errors.Join(err, r.Close()); err != nil {
			return nil, err
		} else if !filled {
			continue
		}
		lacksFile := slices.ContainsFunc(slots, func(s *slot) bool { return within(s) && s.info == nil })
		if lacksFile || len(r.stale) > 0 || installed.ID() != cache.ID() {
			p.merge = append(p.merge, cache)
			p.differences = append(p.differences, Difference{path.Join(cache.Folder, site.DataFile), Change})
		}
		slots = slices.DeleteFunc(slots, within)
	}
	return slots, nil
}

// stageMerged checks the cache that was rebuilt in dir, and stages it in place of the player's.
func (u *updater) stageMerged(ctx context.Context, cache *site.Cache, dir string) (err error) {
	r := newRebuild(cache)
	if r.local, err = store.Open(dir); err != nil {
		return err
	}
	if err := errors.Join(r.recheck(ctx, u.Progress), r.Close()); err != nil {
		return err
	} else if len(r.stale) > 0 {
		return fault.In(u.onDisk(cache.Folder), changedMeanwhile())
	}
	for _, old := range cacheFilesIn(u.onDisk(cache.Folder)) {
		err = errors.Join(err, u.txn.Remove(path.Join(cache.Folder, old.Name())))
	}
	for _, file := range cacheFilesIn(dir) {
		err = errors.Join(err, u.stageCopy(path.Join(cache.Folder, file.Name()), filepath.Join(dir, file.Name())))
	}
	return err
}

func (u *updater) stageCopy(name, from string) error {
	const pieceSize = 1 << 20
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	out, err := u.txn.Create(name, 0o666)
	if err != nil {
		return err
	}
	for offset := int64(0); offset < info.Size() && err == nil; offset += pieceSize {
		var data []byte
		if piece := (site.Piece{Path: from, Offset: offset, Size: min(pieceSize, info.Size()-offset)}); piece.IsHole() {
			err = out.Skip(piece.Size)
		} else if data, err = piece.Read(); err == nil {
			err = writeSparse(out, data)
		}
	}
	return errors.Join(err, out.Close())
}
