package unpack

import (
	"context"

	"cachetool/layout"
)

// addKnownFaults lists the faults that came with the source, so that the tree packs.
func (u *unpacker) addKnownFaults(ctx context.Context) error {
	if u.config.Format == 1 {
		return nil
	}
	built, err := u.buildTree(ctx, nil)
	if err != nil {
		return err
	}
	known := built.Tree.Known
	added := known.Unknown(built.Faults())
	if len(added) == 0 {
		return nil
	}
	for _, f := range added {
		u.result.KnownFaults = append(u.result.KnownFaults, KnownFault{f.Code, f.Asset, f.Field, f.Value, f.Summary()})
	}
	u.result.Written++
	return u.writeSynced(layout.KnownFaultsName, known.With(added))
}
