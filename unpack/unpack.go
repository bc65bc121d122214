// Package unpack explodes a cache into a tree, or brings an existing tree up to date. Start at [Run].
//
// Every file is proved by encoding it again, so packing the tree gives back the cache's stored bytes.
package unpack

import (
	"cmp"
	"context"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/game"
	"cachetool/internal/source"
	"cachetool/layout"
)

// Options adjust [Run]. An existing tree remembers Game, Build, Whole and Decode, and the keys and names that it uses.
type Options struct {
	// Keys are XTEA key files or folders, besides a keys.json or xteas.json next to the cache.
	Keys []string
	// Names are lists of file names.
	Names []string
	// Game is "osrs", "rs2", "rs3", or "" to tell from the cache.
	Game string
	// Build is that of the client which the tree is for, or 0 for the oldest that reads the most of the cache.
	Build int
	// Whole lists volumes whose archives stay unsplit.
	Whole []uint8
	// Decode writes assets in editable forms.
	Decode bool
	// Repair drops stale table values, and gives every file the trailer that its client wants.
	Repair bool
	// Force goes ahead even if uncommitted work, or what a damaged or partial source lacks, would be lost.
	Force bool
	// Base, unless "", is the cache that the source was made from. Only what differs between the two is then merged
	// into the tree. DryRun, which needs Base, changes nothing.
	Base   string
	DryRun bool
	// BuildCache is a folder, "off", or "" for $CACHETOOL_BUILD_CACHE or else one under the user's cache folder.
	BuildCache string
	// Progress, unless nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int64)
}

// A Result counts what the tree now holds, and what it took.
type Result struct {
	// New is set if there was no tree before.
	New    bool   `json:"-"`
	Format int    `json:"format"`
	Game   string `json:"game,omitempty"`
	Build  int    `json:"build,omitempty"`
	// Builds, if Build was told from the cache, are those that read the most of it.
	Builds *Builds `json:"builds,omitempty"`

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
	// Binary counts, by kind, the assets of a decoded tree that have an editable form in general, and are held as bytes.
	Binary map[string]int `json:"binary"`
	// KnownFaults are those that were added to known-faults.txt.
	KnownFaults []KnownFault `json:"known_faults"`
	// Written and Removed count paths.
	Written int `json:"written"`
	Removed int `json:"removed"`
	// ChangedAssets and RemovedAssets count those that the tree had.
	ChangedAssets int `json:"changed_assets"`
	RemovedAssets int `json:"removed_assets"`
	// Merged is set with [Options.Base]. Written and Removed are then the only counts.
	Merged   *Merged `json:"merged,omitempty"`
	Warnings []error `json:"-"`
}

// A KnownFault is bad content that came with the cache, and so does not stop pack.
type KnownFault struct {
	Code    string `json:"code"`
	Asset   string `json:"asset"`
	Field   string `json:"field,omitempty"`
	Value   string `json:"value,omitempty"`
	Problem string `json:"problem"`
}

// Run unpacks src, which is a cache, a tree or REV:PATH, into the folder tree.
//
// Over an existing tree it changes only what differs, and nothing at all if that would lose work that is not
// committed, or assets that a damaged or partial source lacks.
// If it is interrupted, the tree will not pack until Run has been called again.
// A conflict with [Options.Base] is no error: see [Merged].
func Run(ctx context.Context, src, tree string, options Options) (Result, error) {
	_, err := game.Parse(options.Game)
	if err = cmp.Or(err, options.checkBase()); err != nil {
		return Result{}, err
	}
	from, err := options.open(ctx, src, options.Names)
	if err != nil {
		return Result{}, err
	}
	defer from.Close()
	u := &unpacker{Options: options, from: from, buildCache: from.BuildCache()}
	u.buildCache.Preload()
	for _, id := range options.Whole {
		if !slices.Contains(from.VolumeIDs(), id) {
			return Result{}, fault.At(src, 0, "has no volume %d to keep whole", id).WithHint("cachetool info lists its volumes")
		}
	}
	if u.target, err = openTarget(ctx, tree); err != nil {
		return Result{}, err
	}
	defer u.close()
	defer u.closeSource()

	if from.Built != nil {
		u.stated = from.Built.Tree.Profile
		u.incomplete.Store(len(from.Built.Tree.EmptyVolumes) > 0)
	}
	u.impliedTrailer = from.Store().Traits().ImpliedTrailer
	if err = u.planUnpack(); err == nil && u.Base != "" {
		err = u.runThreeWay(ctx)
	} else if err == nil {
		err = u.run(ctx)
	}
	u.warnings.AddAll(from.UnmatchedNames())
	return u.summary(from.Warnings()), err
}

// open opens a source as a cache, with its keys.
func (o *Options) open(ctx context.Context, name string, names []string) (*source.Source, error) {
	s, err := source.OpenPacked(ctx, name, source.Options{Keys: o.Keys, Names: names, BuildCache: o.BuildCache, Progress: o.Progress})
	if err != nil {
		return nil, err
	} else if err := s.LoadKeysAndNames(); err != nil {
		s.Close()
		return nil, err
	} else if s.Built != nil {
		s.Learn(s.Built)
	}
	return s, nil
}

func (u *unpacker) summary(warnings fault.List) Result {
	r := u.result
	r.Format, r.Game, r.Build, r.Builds, r.New = u.config.Format, string(u.config.Game), u.config.Build, u.builds, u.old == nil || !u.old.Has(layout.ConfigName)
	for _, warning := range append(warnings, u.warnings.List()...) {
		r.Warnings = append(r.Warnings, warning)
	}
	return r
}
