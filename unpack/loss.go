package unpack

import (
	"bytes"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/layout"
)

// useTreeCopy deals with a file that the source lacks or has damaged. It puts the tree's copy in its place
// if that is the one that the table lists, and otherwise notes that the tree would lose its copy.
func (u *unpacker) useTreeCopy(f *file) {
	if f.old == nil || f.old.Form() == layout.Absent || f.Entry == nil && f.State == source.Absent {
		return
	}
	container, _ := u.packOld(f, nil)
	if container != nil && bytes.Equal(container, f.Container) {
		return
	}
	if container == nil || f.Entry == nil || !isListed(container, f.old.Line, f.Entry) {
		problem := "does not store it"
		if f.IsDamaged() {
			problem = "has it damaged"
		}
		u.losses.Add(fault.At(f.volume.old.FilePath(f.old), 0, "would be lost: the source %s", problem))
		return
	}
	if f.IsDamaged() {
		u.warnings.Add(fault.New("file %s is damaged: %v", f.Address, f.Cause).WithHint("the tree's copy was kept"))
	}
	stored := js5.AppendTrailer(container, f.Entry.Revision, int(f.old.Line.Trailer))
	f.StoredFile = source.StoredFile{
		Address: f.Address, Entry: f.Entry, State: source.Closed,
		Stored: stored, Container: stored[:len(container)], Trailer: stored[len(container):],
	}
	f.fromTree = true
}

// isListed reports whether entry has the CRC that the tree gives to a container.
func isListed(container []byte, line *layout.Line, entry *js5.Entry) bool {
	sums := js5.Sums{CRC: js5.CRC(container)}
	if line.Stale != nil && sums.CRC != entry.CRC && line.Stale.For == layout.Fingerprint(container, line.Revision) {
		line.Stale.Sums.Apply(&sums)
	}
	return sums.CRC == entry.CRC
}

// checkLosses fails if the tree would lose something because the source is damaged, partial or empty.
func (u *unpacker) checkLosses() error {
	var dropped []*layout.Volume
	var shared int
	for old := range u.eachOldVolume {
		v := u.volume(old.ID)
		if v == nil {
			dropped = append(dropped, old)
			continue
		}
		shared++
		if v.Table == nil && (v.hasOldSidecar() && !old.NoTable || len(v.Files) == 0 && len(old.Files) > 0) {
			u.losses.Add(fault.At(old.Path, 0, "would lose its table: the source has none that can be read"))
		}
	}
	// A game does drop a volume now and then, but only a whole source can be believed about that.
	if len(dropped) >= shared || u.incomplete.Load() {
		for _, old := range dropped {
			u.losses.Add(fault.At(old.Path, 0, "would be lost: the source has no volume %d", old.ID))
		}
	}
	if master, err := u.from.Master(); err == nil && master.IsDamaged() && u.old.Has(layout.MasterExactName) && !master.IsStored() {
		u.losses.Add(fault.At(u.old.PathOf(layout.MasterExactName), 0, "would be lost: the source has it damaged"))
	}
	losses := u.losses.List()
	if len(losses) == 0 {
		return nil
	}
	return slices.Insert(losses, 0, fault.New("the source is damaged, partial or empty, and lacks what the tree has, so unpack changed nothing").
		WithHint("unpack a complete cache, or pass --force to lose what is listed"))
}
