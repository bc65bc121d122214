package unpack

import (
	"context"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/check"
	"cachetool/layout"
)

// addKnownFaults lists the faults that came with the source, so that the tree packs.
// An outdated table is for the user to settle, as are the faults that stopped the tree before an upgrade.
func (u *unpacker) addKnownFaults(ctx context.Context) error {
	if u.config.Format == 1 {
		return nil
	}
	built, err := u.buildTree(ctx, nil)
	if err != nil {
		return err
	}
	known := built.Tree.Known
	unknown := known.Unknown(built.Faults())
	added := check.Added(u.plan.Unknown, unknown)
	if left := len(unknown) - len(added); left > 0 {
		u.warnings.Add(fault.At(u.path, 0, "will not pack, for %s that it had before", prose.Count(left, "fault")).WithHint("cachetool verify lists them"))
	}
	added = slices.DeleteFunc(added, func(f *fault.Fault) bool { return f.Code == layout.OutdatedTable })
	if len(added) == 0 {
		return nil
	}
	for _, f := range added {
		u.result.KnownFaults = append(u.result.KnownFaults, KnownFault{f.Code, f.Asset, f.Field, f.Value, f.Summary()})
	}
	u.result.Written++
	return u.writeSynced(layout.KnownFaultsName, known.With(added))
}
