// Package unpack explodes a cache into a tree, or brings an existing tree up to date. Start at [Run].
//
// Every file is proved by encoding it again, so packing the tree gives back the cache's stored bytes.
package unpack

import (
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"sync"
	"sync/atomic"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/view"
	"cachetool/layout"
)

// Options adjust [Run]. An existing tree remembers Game, Whole and Decode, and the keys and names that it uses.
type Options struct {
	// Keys are XTEA key files or folders, besides a keys.json or xteas.json next to the cache.
	Keys []string
	// Names are lists of file names.
	Names []string
	// Game picks the labels: "osrs", "rs2", "rs3", or "" to tell from the cache.
	Game string
	// Whole lists volumes whose archives stay unsplit.
	Whole []uint8
	// Decode writes configs, sprites and map locations in editable forms.
	Decode bool
	// Repair drops stale table values, and gives every file the trailer that its client wants.
	Repair bool
	// Force goes ahead even if uncommitted work, or what a damaged or partial source lacks, would be lost.
	Force bool
	// BuildCache is a folder, "off", or "" for $CACHETOOL_BUILD_CACHE or else one under the user's cache folder.
	BuildCache string
	// Progress, unless nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int64)
}

// A Result counts what the tree now holds, and what it took.
type Result struct {
	Volumes int `json:"volumes"`
	// Files counts those in the tree, and Children theirs.
	Files    int `json:"files"`
	Children int `json:"children"`
	// Locked files have no key, Exact ones needed an .exact, and Stale ones disagree with their table.
	Locked int `json:"locked"`
	Exact  int `json:"exact"`
	Stale  int `json:"stale"`
	// Absent files are listed by a table and not stored.
	Absent int `json:"absent"`
	// Kept files are absent or damaged in the source, and the tree already had them.
	Kept int `json:"kept"`
	// Damaged files could not be read or decoded. Warnings names each.
	Damaged int `json:"damaged"`
	// Written and Removed count paths.
	Written  int     `json:"written"`
	Removed  int     `json:"removed"`
	Warnings []error `json:"-"`
}

// Run unpacks src, which is a cache, a tree or REV:PATH, into the folder tree.
//
// Over an existing tree it changes only what differs, and nothing at all if that would lose work that is not
// committed, or assets that a damaged or partial source lacks.
// If it is interrupted, the tree will not pack until Run has been called again.
func Run(ctx context.Context, src, tree string, options Options) (Result, error) {
	if _, err := game.Parse(options.Game); err != nil {
		return Result{}, err
	}
	from, err := source.OpenPacked(ctx, src, source.Options{BuildCache: options.BuildCache, Progress: options.Progress})
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = from.Close() }()
	u := &unpacker{Options: options}
	if u.cache, err = from.View(options.Keys, options.Names); err != nil {
		return Result{}, err
	}
	for _, id := range options.Whole {
		if !slices.Contains(u.cache.VolumeIDs(), id) {
			return Result{}, fault.At(src, 0, "has no volume %d to keep whole", id).WithHint("cachetool info lists its volumes")
		}
	}
	if u.target, err = openTarget(ctx, tree); err != nil {
		return Result{}, err
	}
	defer u.close()
	u.buildCache = source.OpenBuildCache(options.BuildCache)
	defer u.buildCache.Close()

	u.impliedTrailer = from.Traits().ImpliedTrailer
	if err = u.run(ctx); err == nil {
		u.warnings.AddAll(u.cache.Names.Unmatched())
	}
	for _, warning := range append(from.Warnings(), fault.Split(u.warnings.Err())...) {
		u.result.Warnings = append(u.result.Warnings, warning)
	}
	return u.result, err
}

type unpacker struct {
	Options
	*target
	cache *view.Cache
	// impliedTrailer is that of the source, and may be nil.
	impliedTrailer func(js5.Address) bool
	buildCache     *buildcache.Cache
	config         layout.Config
	codecs         *asset.Codecs
	volumes        []*volume
	jobs           []view.Job

	upgrading bool
	// digest is set where the tree is known to pack to the source already.
	digest string
	// incomplete is set once a file of the source has proved to be absent or damaged.
	incomplete atomic.Bool

	warnings, losses fault.Collector
	mu               sync.Mutex
	result           Result
}

// run goes over the cache twice: to learn what would change, and then, if no work is lost, to change it.
// Edits are worked out afresh the second time, so that memory does not grow with them.
func (u *unpacker) run(ctx context.Context) error {
	if err := u.prepare(ctx); err != nil {
		return err
	}
	if u.old != nil {
		trial := &trial{resuming: u.old.Unfinished, atRisk: map[string]action{}}
		if err := u.pass(ctx, "comparing", trial); err != nil {
			return err
		}
		if !trial.changes && !trial.resuming {
			return nil
		}
		if !u.Force {
			if err := u.checkLosses(); err != nil {
				return err
			}
			if err := u.checkSaved(ctx, trial.atRisk); err != nil {
				return err
			}
		}
		u.jobs = slices.DeleteFunc(u.jobs, func(j view.Job) bool { return !u.volumes[j.Volume].outcomes[j.File].edited })
	}
	if err := u.begin(u.command(), u.digest); err != nil {
		return err
	}
	w := &writer{}
	err := u.pass(ctx, "unpacking", w)
	u.result.Written, u.result.Removed = w.written, w.removed
	if err != nil {
		return err
	}
	if err := w.unsynced.Sync(); err != nil {
		return failure("", err)
	}
	return u.finish()
}

func (u *unpacker) command() string {
	if u.upgrading {
		return "upgrade"
	}
	return "unpack"
}

// digestOfTree packs the tree as it now is on disk.
func (u *unpacker) digestOfTree(ctx context.Context) (string, error) {
	tree, err := u.reopen()
	if err != nil {
		return "", err
	}
	defer func() { _ = tree.Close() }()
	built, err := build.Tree(ctx, tree, u.buildCache, build.Options{Progress: u.Progress})
	if err != nil {
		return "", err
	}
	defer func() { _ = built.Close() }()
	return digestOf(ctx, built)
}

func digestOf(ctx context.Context, cache store.Reader) (string, error) {
	digest, err := store.Digest(ctx, cache)
	return "sha256:" + hex.EncodeToString(digest[:]), err
}

func (u *unpacker) prepare(ctx context.Context) error {
	if err := u.openOldVolumes(ctx, u.Force); err != nil {
		return err
	}
	if u.old != nil {
		u.config, u.codecs = u.old.Config, u.old.Codecs
		for _, old := range u.oldVolumes {
			if old != nil {
				old.CollectKeysAndNames(&u.cache.Keys, &u.cache.Names)
			}
		}
	}
	volumes, err := u.cache.Volumes(ctx)
	if err != nil {
		return err
	}
	u.config.Format = cmp.Or(u.config.Format, layout.Format)
	u.config.Game = cmp.Or(game.Game(u.Game), u.config.Game, view.Game(volumes))
	u.config.Dat2m = u.cache.Store.Traits().Dat2m
	if u.config.Decode = u.config.Decode || u.Decode; u.config.Decode && u.codecs == nil {
		if u.old != nil && u.old.Has(layout.CodecsName) {
			return fault.At(u.old.PathOf(layout.CodecsName), 0, "holds no tables, so nothing could be decoded").WithHint("remove the folder, to get the built-in ones")
		}
		if u.codecs, err = game.Load(u.builtinTables()); err != nil {
			return err
		}
	}
	for _, v := range volumes {
		u.volumes = append(u.volumes, u.newVolume(v))
	}
	u.jobs = view.Jobs(volumes)
	return nil
}

// pass hands every edit to the editor. Sidecars follow their files, and cache.yaml comes last.
func (u *unpacker) pass(ctx context.Context, stage string, editor editor) error {
	if err := u.installCodecs(editor); err != nil {
		return err
	}
	meter := progress.Start(u.Progress, stage, int64(len(u.jobs)))
	err := parallel.ForEach(ctx, len(u.jobs), func(i int) error {
		defer meter.Add(1)
		v := u.volumes[u.jobs[i].Volume]
		edits, err := u.planFile(v, u.jobs[i].File)
		return editor.edit(v.output, edits, err)
	})
	if err != nil {
		return err
	}
	u.result = Result{}
	err = parallel.ForEach(ctx, len(u.volumes), func(i int) error {
		edits, err := u.planVolume(u.volumes[i])
		return editor.edit(u.volumes[i].output, edits, err)
	})
	if err != nil {
		return err
	}
	for _, old := range u.oldVolumes {
		if old != nil && !slices.ContainsFunc(u.volumes, func(v *volume) bool { return v.ID == old.ID }) {
			if err := u.removeVolume(old, editor); err != nil {
				return err
			}
		}
	}
	edits, err := u.planTop()
	return editor.edit(u.top, edits, err)
}
