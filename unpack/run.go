package unpack

import (
	"cmp"
	"context"
	"encoding/hex"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cachetool/internal/asset"
	"cachetool/internal/asset/label"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// An unpacker carries out one unpack or upgrade.
type unpacker struct {
	Options
	*target
	from       *source.Source
	buildCache *buildcache.Cache
	closers    []io.Closer
	// stated is what the source says that it is for, if it is a tree.
	stated game.Profile
	// impliedTrailer is that of the source, and may be nil.
	impliedTrailer func(js5.Address) bool

	upgrading bool
	plan      plan
	// config, tables and codecs are what the tree is to have, and the old ones what it has on disk.
	config, oldConfig layout.Config
	tables, oldTables tables
	codecs            *asset.Codecs
	builds            *Builds
	// written spares a new tree from being read back. It is nil if there was a tree before.
	written *build.Written
	// firstDecode is set if the tree is to be decoded, and was not before.
	firstDecode bool
	labels      func() *label.Set
	volumes     []*volume
	jobs        []source.Job

	// digest is set where the tree is known to pack to the source already.
	digest string
	// incomplete is set once a file of the source has proved to be absent or damaged.
	incomplete       atomic.Bool
	warnings, losses fault.Collector
	mu               sync.Mutex
	result           Result
}

// planUnpack settles the config and the tables, as far as the source is not needed for that.
func (u *unpacker) planUnpack() error {
	if u.old != nil && u.old.Unfinished && u.interrupted("upgrade") {
		return fault.At(u.path, 0, "an upgrade of this tree has not finished").WithHint("run cachetool upgrade again")
	}
	if u.old != nil {
		u.plan.From, u.plan.Tables = u.old.Config, u.old.Tables
	}
	u.config = u.plan.From
	u.config.Format, u.config.Decode = cmp.Or(u.config.Format, layout.Format), u.config.Decode || u.Decode
	u.config.Dat2m = u.from.Store().Traits().Dat2m
	return nil
}

// run goes over the cache twice: to learn what would change, and then, if no work is lost, to change it.
// Edits are worked out afresh the second time, so that memory does not grow with them.
func (u *unpacker) run(ctx context.Context) error {
	if u.old != nil {
		if err := source.CheckSparse(ctx, u.old); err != nil {
			return err
		}
	}
	if err := u.prepare(ctx); err != nil {
		return err
	}
	if u.old != nil {
		if changes, err := u.try(ctx); err != nil || !changes {
			if err == nil && u.upgrading {
				return u.addKnownFaults(ctx)
			}
			return err
		}
	}
	if u.upgrading && !u.old.Unfinished {
		if err := u.saveJournal(ctx); err != nil {
			return err
		}
	}
	if err := u.begin(u.command(), u.digest); err != nil {
		return err
	}
	w := &writer{}
	err := u.pass(ctx, "unpacking", w)
	u.result.Written, u.result.Removed = w.written, w.removed
	u.result.ChangedAssets, u.result.RemovedAssets = w.changedAssets, w.removedAssets
	if err != nil {
		return err
	}
	var syncing errgroup.Group // the disk catches up while the tree is checked
	syncing.Go(func() error { return failure("", w.unsynced.Sync()) })
	u.warnOfNewerCache()
	u.volumes, u.jobs, u.labels = nil, nil, nil // the check needs as much memory again
	u.from.Forget()
	if u.upgrading {
		err = u.proveUpgrade(ctx)
	}
	if err = cmp.Or(err, u.addKnownFaults(ctx), syncing.Wait()); err != nil {
		return err
	}
	return u.finish()
}

// try is the first pass. It leaves the jobs that change something.
func (u *unpacker) try(ctx context.Context) (changes bool, err error) {
	trial := &trial{resuming: u.old.Unfinished, atRisk: map[string]action{}}
	if err := u.pass(ctx, "comparing", trial); err != nil || !trial.changes && !trial.resuming {
		return false, err
	}
	if !u.Force {
		if err := u.checkLosses(); err != nil {
			return false, err
		}
		if err := u.checkSaved(ctx, trial.atRisk); err != nil {
			return false, err
		}
	}
	u.jobs = slices.DeleteFunc(slices.Clone(u.jobs), func(j source.Job) bool { return !u.volume(j.Volume.ID).outcomes[j.File].edited })
	return true, nil
}

func (u *unpacker) command() string {
	if u.upgrading {
		return "upgrade"
	}
	return "unpack"
}

func (u *unpacker) digestOfTree(ctx context.Context) (string, error) {
	built, err := u.buildTree(ctx, nil)
	if err != nil {
		return "", err
	}
	return digestOf(ctx, built)
}

func digestOf(ctx context.Context, cache store.Reader) (string, error) {
	digest, err := store.Digest(ctx, cache)
	return "sha256:" + hex.EncodeToString(digest[:]), err
}

func (u *unpacker) prepare(ctx context.Context) (err error) {
	u.firstDecode, u.tables = u.Decode && !u.plan.From.Decode, u.plan.Tables
	if u.old != nil {
		u.oldConfig, u.oldTables = u.old.Config, u.old.Tables
	}
	// An upgrade reads the old paths as the new tree would, and so keeps those that still give the right bytes.
	if u.upgrading {
		u.old.Config = u.config
		if err := u.old.SetTables(u.tables); err != nil {
			return err
		}
	}
	if err := u.openOldVolumes(ctx, u.Force); err != nil {
		return err
	}
	for old := range u.eachOldVolume {
		u.from.Learn(old)
	}
	sources, err := u.from.Volumes(u.from.VolumeIDs())
	if err != nil {
		return err
	}
	if !u.upgrading {
		if err := u.chooseProfile(); err != nil {
			return err
		}
	}
	if err := u.loadCodecs(); err != nil {
		return err
	}
	for _, from := range sources {
		v := u.newVolume(from)
		if v.sidecar.ChildBits > 0 && slices.Contains(u.Whole, v.ID) {
			return fault.At(v.output.path, 0, "has a path for each asset by its id, so it cannot be kept whole").WithHint("delete the folder first")
		}
		u.volumes = append(u.volumes, v)
	}
	jobs := source.Jobs(sources)
	u.jobs, u.labels = jobs, sync.OnceValue(func() *label.Set { return u.collectLabels(ctx, jobs) })
	return nil
}

// volume returns the source's volume with this id, or nil.
func (u *unpacker) volume(id uint8) *volume {
	if i := slices.IndexFunc(u.volumes, func(v *volume) bool { return v.ID == id }); i >= 0 {
		return u.volumes[i]
	}
	return nil
}

// loadCodecs gives the built-in tables to a tree that is to be decoded, and has none.
func (u *unpacker) loadCodecs() error {
	if u.old != nil {
		u.codecs = u.old.Codecs
	}
	if u.config.Decode && u.codecs == nil {
		if u.old != nil && u.old.Has(layout.CodecsName) {
			return fault.At(u.old.PathOf(layout.CodecsName), 0, "holds no tables, so nothing could be decoded").WithHint("remove the folder, to get the built-in ones")
		}
		u.tables = builtinTables(u.config)
	} else if u.old != nil {
		return nil
	}
	tree := &layout.Tree{Config: u.config}
	err := tree.SetTables(u.tables)
	if u.codecs = tree.Codecs; u.old == nil {
		u.written = build.NewWritten(tree.AllCodecs)
		u.closers = append(u.closers, u.written)
	}
	return err
}

// pass hands every edit to the editor. Sidecars follow their files, and cache.yaml comes last.
func (u *unpacker) pass(ctx context.Context, stage string, editor editor) error {
	if err := editor.edit(u.top, u.planTables(), nil); err != nil {
		return err
	}
	err := u.from.Each(stage, u.jobs, func(from *source.Volume, file int) error {
		v := u.volume(from.ID)
		edits, err := u.planFile(v, file)
		return editor.edit(v.output, edits, err)
	})
	if err != nil {
		return err
	}
	u.result = Result{Binary: map[string]int{}, KnownFaults: []KnownFault{}}
	err = parallel.ForEach(ctx, len(u.volumes), func(i int) error {
		edits, err := u.planVolume(u.volumes[i])
		return editor.edit(u.volumes[i].output, edits, err)
	})
	if err != nil {
		return err
	}
	for old := range u.eachOldVolume {
		if u.volume(old.ID) == nil {
			if err := u.removeVolume(old, editor); err != nil {
				return err
			}
		}
	}
	edits, err := u.planTop()
	return editor.edit(u.top, edits, err)
}
