package update

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// A release may ship part of a cache, and leave the game's client to fill in the rest over JS5. Those files are the
// player's own. A cache that has any cannot match the release's dat2, so it is judged and rebuilt by its bundles.

// findFilledCaches plans for such caches, and returns the states of all other paths.
func (u *updater) findFilledCaches(ctx context.Context, p *plan, states []*pathState) ([]*pathState, error) {
	for i := range u.release.Caches {
		cache := &u.release.Caches[i]
		installed := u.installed.Cache(cache.Folder)
		within := func(s *pathState) bool { return u.release.CacheOf(s.path) == cache }
		if installed == nil || !slices.ContainsFunc(states, func(s *pathState) bool { return within(s) && !s.current && !s.untouched }) {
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
		lacksFile := slices.ContainsFunc(states, func(s *pathState) bool { return within(s) && s.info == nil })
		if lacksFile || len(r.stale) > 0 || installed.ID() != cache.ID() {
			p.merge = append(p.merge, cache)
			p.differences = append(p.differences, Difference{path.Join(cache.Folder, store.DataName), Change})
		}
		states = slices.DeleteFunc(states, within)
	}
	return states, nil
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
	out, err := u.txn.Create(name, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(out.CopyFrom(from), out.Close())
}
