package unpack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// An upgrade unpacks the tree's own cache over it, under the new format and tables. Before it changes anything, it
// saves that cache and its plan in this folder of the tree, from which an interrupted upgrade goes on.
const (
	journalName = ".cachetool-upgrade"
	planName    = "plan.json"
)

type plan struct {
	From, To layout.Config
	Tables   tables
	Decode   bool
	// Unknown are the faults that stopped the tree before. The upgrade did not cause them, so it does not accept them.
	Unknown fault.List
}

// An UpgradeResult is a [Result], with what the tree was and what it packs to.
type UpgradeResult struct {
	Result
	OldFormat int `json:"old_format"`
	OldBuild  int `json:"old_build,omitempty"`
	// Digest is that of the packed cache, both before and after.
	Digest string `json:"digest"`
}

// Upgrade brings a tree to the newest format, and gives it the built-in tables of its build, with the user's changes.
// It proves that the tree packs to the same bytes. Keys, Names, Whole, Repair, Base and DryRun are not used.
//
// If it is interrupted, the tree will not pack until Upgrade has been called again.
func Upgrade(ctx context.Context, tree string, options Options) (UpgradeResult, error) {
	options.Keys, options.Names, options.Whole, options.Repair = nil, nil, nil, false
	if _, err := game.Parse(options.Game); err != nil {
		return UpgradeResult{}, err
	}
	if _, err := os.Stat(filepath.Join(tree, layout.ConfigName)); err != nil {
		return UpgradeResult{}, fault.At(tree, 0, "is not a tree: it has no %s", layout.ConfigName).WithHint("name the folder that unpack made")
	}
	t, err := openTarget(ctx, tree)
	if err != nil {
		return UpgradeResult{}, err
	}
	defer t.close()
	u := &unpacker{Options: options, target: t, upgrading: true, buildCache: source.OpenBuildCache(options.BuildCache)}
	defer u.buildCache.Close()
	defer u.closeSource()

	u.impliedTrailer = func(a js5.Address) bool {
		f := t.oldVolumes[a.Volume].File(a.File)
		return f != nil && f.Line.FlatcacheTrailer == layout.TrailerImplied
	}
	open := u.planUpgrade
	if t.old.Unfinished {
		open = u.resumeUpgrade
	}
	if err = open(ctx); err == nil {
		u.digest, err = digestOf(ctx, u.from.Store())
	}
	if err == nil {
		err = u.run(ctx)
	}
	if _, unfinished := os.Lstat(filepath.Join(tree, layout.UnfinishedName)); errors.Is(unfinished, os.ErrNotExist) {
		u.closeSource()
		err = cmp.Or(err, safefile.RemoveAll(filepath.Join(tree, journalName)))
	}
	return UpgradeResult{u.summary(nil), u.plan.From.Format, u.plan.From.Build, u.digest}, err
}

func (u *unpacker) closeSource() {
	for _, c := range u.closers {
		_ = c.Close()
	}
	u.closers = nil
}

// A replaceable cache can give way to a copy of itself.
type replaceable struct{ store.Reader }

func (u *unpacker) readFrom(ctx context.Context, cache store.Reader) {
	u.from = source.Of(ctx, &replaceable{cache}, source.Options{Progress: u.Progress})
}

func (u *unpacker) planUpgrade(ctx context.Context) error {
	from := u.old.Config
	u.config, u.config.Format, u.config.Decode = from, layout.Format, from.Decode || u.Decode
	m := merger{base: builtinTables(from), mine: u.old.Tables, fromFormat1: from.Format == 1, warn: func(*fault.Fault) {}}
	built, err := u.buildTree(ctx, nil)
	if err != nil && u.Build != 0 && m.mine != nil { // an asset may already use what only the new build has
		m.theirs = game.Profile{Game: cmp.Or(game.Game(u.Game), from.Game), Build: u.Build}.Tables()
		if again, _ := u.buildTree(ctx, m.merge(from.Decode)); again != nil {
			built, err = again, nil
		}
	}
	if err != nil {
		return err
	}
	u.readFrom(ctx, built)
	u.from.Learn(built)
	if err := u.chooseProfile(); err != nil {
		return err
	}
	u.plan, m.newClient = plan{From: from, To: u.config, Decode: u.Decode}, from.Build != 0 && from.Profile != u.config.Profile
	u.plan.Unknown, _ = built.Tree.Classify(built.Faults())
	if m.theirs = builtinTables(u.config); m.mine != nil {
		m.cache, m.warn = u.from.Sample(), func(f *fault.Fault) {
			f.Path = filepath.Join(u.path, layout.CodecsName, f.Path)
			u.warnings.Add(f)
		}
		u.plan.Tables = m.merge(u.config.Decode)
	} else if u.config.Decode {
		u.plan.Tables = m.theirs
	}
	return nil
}

// buildTree packs the tree as it now is on disk, whatever coded faults it has. tables, unless nil, stand in for its own.
func (u *unpacker) buildTree(ctx context.Context, tables tables) (*build.Cache, error) {
	tree, err := u.reopen()
	if err != nil {
		return nil, err
	}
	u.closers = append(u.closers, tree)
	if tables != nil {
		if err := tree.SetTables(tables); err != nil {
			return nil, err
		}
	}
	built, err := build.Tree(ctx, tree, u.buildCache, build.Options{Progress: u.Progress, AcceptFaults: true, Written: u.written})
	if err == nil {
		u.closers = append(u.closers, built)
	}
	return built, err
}

func (u *unpacker) resumeUpgrade(ctx context.Context) error {
	if !u.interrupted("upgrade") {
		return fault.At(u.path, 0, "an unpack into this tree has not finished").WithHint("run the same cachetool unpack again")
	}
	text, err := os.ReadFile(filepath.Join(u.path, journalName, planName))
	if err == nil {
		err = json.Unmarshal(text, &u.plan)
	}
	var saved store.Reader
	if err == nil {
		saved, err = store.Open(filepath.Join(u.path, journalName, "cache"))
	}
	if err != nil {
		return fault.At(u.path, 0, "its upgrade cannot go on: %v", err).WithHint("put the tree back with git, and delete %s", layout.UnfinishedName)
	}
	u.closers = append(u.closers, saved)
	if u.Build != 0 && u.Build != u.plan.To.Build || u.Decode && !u.plan.Decode {
		u.warnings.Add(fault.At(u.path, 0, "an earlier upgrade was finished first, with its own options").WithHint("run this command again"))
	}
	u.readFrom(ctx, saved)
	u.config, u.Decode = u.plan.To, u.plan.Decode
	return ctx.Err()
}

// saveJournal keeps what an interrupted upgrade needs, and makes it the source, as the tree is about to change.
func (u *unpacker) saveJournal(ctx context.Context) (err error) {
	dir := filepath.Join(u.path, journalName, "cache")
	for _, format := range []store.Layout{store.Disk, store.Flat} { // the first is faster, and the second has no limits
		if err = u.saveCache(ctx, dir, format); err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	text, err := json.Marshal(u.plan)
	return cmp.Or(err, safefile.WriteFile(filepath.Join(u.path, journalName, planName), text, 0o666))
}

func (u *unpacker) saveCache(ctx context.Context, dir string, format store.Layout) error {
	if err := safefile.RemoveAll(filepath.Dir(dir)); err != nil {
		return err
	}
	if _, err := store.Write(ctx, dir, format, u.from.Store(), u.Progress); err != nil {
		return err
	}
	saved, err := store.Open(dir)
	if err != nil {
		return err
	}
	if digest, err := digestOf(ctx, saved); digest != u.digest {
		_ = saved.Close()
		return cmp.Or(err, errors.New("the copy of the cache does not read back the same"))
	}
	u.from.Store().(*replaceable).Reader, u.closers = saved, append(u.closers, saved)
	return nil
}

func (u *unpacker) proveUpgrade(ctx context.Context) error {
	digest, err := u.digestOfTree(ctx)
	if digest == u.digest || ctx.Err() != nil {
		return ctx.Err()
	}
	return append(fault.List{fault.At(u.path, 0, "does not pack to the cache that it did before, so it is left unfinished").
		WithHint("put the tree back with git, and delete %s; the cache is in %s", layout.UnfinishedName, filepath.Join(journalName, "cache"))}, fault.Split(err)...)
}
