package unpack

import (
	"context"

	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// addKnownFaults lists the faults that came with the source, so that the tree packs.
func (u *unpacker) addKnownFaults(ctx context.Context) error {
	if u.config.Format == 1 {
		return nil
	}
	tree, err := u.reopen()
	if err != nil {
		return err
	}
	defer func() { _ = tree.Close() }()
	// The build cache has the containers already, and learns the rest for the first pack.
	built, err := build.Tree(ctx, tree, u.buildCache, build.Options{Progress: u.Progress, AcceptFaults: true})
	if err != nil {
		return err
	}
	defer func() { _ = built.Close() }()
	added := tree.Known.Unknown(built.Faults())
	if len(added) == 0 {
		return nil
	}
	for _, f := range added {
		u.result.KnownFaults = append(u.result.KnownFaults, KnownFault{f.Code, f.Asset, f.Field, f.Value, f.Summary()})
	}
	u.result.Written++
	return u.writeSynced(layout.KnownFaultsName, tree.Known.With(added))
}
