package unpack

import (
	"context"
	"slices"

	"cachetool/internal/js5"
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
	var volumes [js5.TableVolume + 1]*volume
	for _, v := range u.volumes {
		volumes[v.ID] = v
	}
	everything := u.upgrading || u.old != nil && u.old.Unfinished
	faults, err := build.Faults(ctx, tree, u.buildCache, func(address js5.Address) bool {
		v := volumes[address.Volume]
		if everything || v == nil {
			return true
		}
		i, found := slices.BinarySearch(v.Files, address.File)
		return found && v.outcomes[i].suspect
	})
	added := tree.Known.Unknown(faults)
	if err != nil || len(added) == 0 {
		return err
	}
	for _, f := range added {
		u.result.KnownFaults = append(u.result.KnownFaults, KnownFault{f.Code, f.Asset, f.Field, f.Value, f.Summary()})
	}
	u.result.Written++
	return u.writeSynced(layout.KnownFaultsName, tree.Known.With(added))
}
