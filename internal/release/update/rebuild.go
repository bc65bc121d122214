package update

import (
	"context"
	"os"
	"path"
	"slices"

	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// A rebuild makes the release's cache from the player's, in whatever order and state that is, and from downloads.
type rebuild struct {
	*overlay
	members [][]js5.Address
	stale   []int // the bundles that the overlay cannot make yet
	// from is the folder of the player's cache, or empty if there is none.
	from string
}

func newRebuild(cache *site.Cache) *rebuild {
	r := &rebuild{overlay: newOverlay(cache), members: cache.Members()}
	for i := range cache.Bundles {
		r.stale = append(r.stale, i)
	}
	return r
}

// openRebuild starts from the player's cache, if there is one.
func (u *updater) openRebuild(cache *site.Cache) *rebuild {
	r := newRebuild(cache)
	folders := []string{cache.Folder}
	for _, old := range u.installed.Caches { // the release may have moved it
		folders = append(folders, old.Folder)
	}
	for _, folder := range folders {
		if _, err := os.Stat(u.onDisk(path.Join(folder, store.DataName))); err != nil {
			continue
		}
		if local, err := store.Open(u.onDisk(folder)); err == nil { // one that cannot be opened is just of no use
			r.local, r.from = local, folder
			break
		}
	}
	return r
}

// findStaleBundles narrows the stale bundles to those that neither the player's cache nor cheaper patches supply.
func (u *updater) findStaleBundles(ctx context.Context, r *rebuild) (err error) {
	if r.spool, err = os.CreateTemp(u.onDisk(scratchFolder), "spool"); err != nil || r.from == "" {
		return err
	}
	if err := r.recheck(ctx, u.Progress); err != nil {
		return err
	}
	patches := u.patchesFor(r)
	if len(patches) == 0 || downloadSize(patches) >= downloadSize(r.staleBlobs()) {
		return nil
	}
	// A patch only saves bundles, so one that cannot be had is no reason to stop.
	if u.download(ctx, "downloading changes", patches) != nil {
		return ctx.Err()
	}
	if err := u.addDownloads(ctx, r, patches); err != nil {
		return err
	}
	return r.recheck(ctx, u.Progress)
}

func (u *updater) patchesFor(r *rebuild) []site.Blob {
	old := u.installed.Cache(r.from)
	if old == nil {
		return nil
	}
	installed := old.ID()
	for i, patch := range slices.Backward(r.cache.Patches) {
		if patch.Base == installed {
			return site.PatchBlobs(r.cache.Patches[i:])
		}
	}
	return nil
}

func downloadSize(blobs []site.Blob) (size int64) {
	for _, blob := range blobs {
		size += blob.Object().Size
	}
	return size
}

func (r *rebuild) staleBlobs() []site.Blob {
	blobs := make([]site.Blob, len(r.stale))
	for i, bundle := range r.stale {
		blobs[i] = r.cache.Bundles[bundle].Blob
	}
	return blobs
}

func (r *rebuild) recheck(ctx context.Context, report progress.Func) error {
	meter := progress.Start(report, "comparing the cache", int64(len(r.stale)))
	made := make([]bool, len(r.cache.Bundles))
	err := parallel.ForEach(ctx, len(r.stale), func(i int) error {
		made[r.stale[i]] = r.canMake(r.stale[i])
		meter.Add(1)
		return nil
	})
	r.stale = slices.DeleteFunc(r.stale, func(bundle int) bool { return made[bundle] })
	return err
}

func (r *rebuild) canMake(bundle int) bool {
	records, err := site.MakeBundle(r, r.members[bundle])
	return err == nil && site.Sum(records) == r.cache.Bundles[bundle].SHA256
}

// addDownloads puts downloaded bundles or patches over the player's cache. All hold current files, so order does not matter.
func (u *updater) addDownloads(ctx context.Context, r *rebuild, blobs []site.Blob) error {
	return parallel.ForEach(ctx, len(blobs), func(i int) error {
		records, err := u.downloaded(blobs[i])
		if err != nil {
			return err
		}
		return r.add(records)
	})
}

// finishRebuild writes the cache in a scratch folder, which it returns.
func (u *updater) finishRebuild(ctx context.Context, r *rebuild) (dir string, _ error) {
	if err := u.addDownloads(ctx, r, r.staleBlobs()); err != nil {
		return "", err
	}
	dir = r.spool.Name() + ".cache"
	_, err := store.Write(ctx, dir, store.Disk, r, u.Progress)
	return dir, err
}
