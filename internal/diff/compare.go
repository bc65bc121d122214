package diff

import (
	"bytes"
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/source"
)

const tableKind = "table"

// openVolumes opens these volumes on both sides. Trees go first, as a cache may need their keys to read its tables.
func openVolumes(sources [2]*source.Source, ids []uint8) (volumes [2][]*source.Volume, _ error) {
	var faults fault.Collector
	for _, trees := range []bool{true, false} {
		faults.Add(onBothSides(true, func(side int) (err error) {
			if (sources[side].Tree != nil) == trees {
				volumes[side], err = sources[side].Volumes(ids)
			}
			return err
		}))
	}
	return volumes, faults.Err()
}

func (j *job) compare() error {
	ids := slices.DeleteFunc(union(j.old.VolumeIDs(), j.new.VolumeIDs()), func(id uint8) bool { return j.old.SameVolume(j.new, id) })
	volumes, err := openVolumes(j.sides(), ids)
	stored := volumes
	if err == nil && !j.sameSort && !j.Content { // the build cache then spares reading what is the same
		_, stored, err = j.packed(nil, ids)
	}
	if err == nil {
		err = j.eachFile(volumes, stored, j.compareFile)
	}
	if err != nil {
		return err
	}
	var doubtful []uint8
	for i, id := range ids {
		if old, new := volumes[0][i], volumes[1][i]; !j.compareTables(old, new) && !j.changed[id] && (!j.sameSort || !old.SameTable(new)) {
			doubtful = append(doubtful, id)
		}
	}
	j.compareMasters()
	switch {
	case j.Content:
	case !j.sameSort || len(j.changed)+len(j.tables) == 0 && !j.old.SameMaster(j.new):
		err = j.comparePacked(nil, doubtful)
	case doubtful != nil:
		err = j.comparePacked(doubtful, doubtful)
	}
	if err == nil {
		j.emit(slices.SortedFunc(slices.Values(j.tables), func(a, b *Change) int { return cmp.Compare(a.File, b.File) })...)
	}
	return err
}

// packed builds some volumes of each side that is a tree, or all if build is nil, and opens some of them.
func (j *job) packed(build, open []uint8) (packed [2]*source.Source, volumes [2][]*source.Volume, err error) {
	for side, s := range j.sides() {
		if packed[side], err = s.Packed(build); err != nil {
			return packed, volumes, err
		}
	}
	volumes, err = openVolumes(packed, open)
	return packed, volumes, err
}

func (j *job) warnOfDamage(side int, f *source.StoredFile) {
	if f.IsDamaged() {
		j.warnings.Add(fault.At(j.sides()[side].Name, 0, "file %s is damaged: %v", f.Address, f.Cause).WithHint("its content was not compared"))
	}
}

// addTable reports whether the table has changed.
func (j *job) addTable(id uint8, had, has bool, d differences) bool {
	change := &Change{Volume: js5.TableVolume, File: uint32(id), Kind: tableKind, Verdict: verdictOf(had, has, Metadata), Metadata: d}
	if had == has && d == nil {
		return false
	}
	j.tables = append(j.tables, change)
	return true
}

func (j *job) compareTables(old, new *source.Volume) (changed bool) {
	j.warnOfDamage(0, &old.TableFile)
	j.warnOfDamage(1, &new.TableFile)
	had, has := old.TableFile.IsStored(), new.TableFile.IsStored()
	var d differences
	if a, b := old.Table, new.Table; a != nil && b != nil {
		d.number("protocol", int32(a.Protocol), int32(b.Protocol))
		d.number("revision", a.Revision, b.Revision)
		for bit, key := range js5.FlagNames {
			d.flag(key, a.Flags.Has(1<<bit), b.Flags.Has(1<<bit))
		}
		d.storage(&old.Storage, &new.Storage)
	} else if had == has && (a != b || !bytes.Equal(old.TableFile.Stored, new.TableFile.Stored)) {
		j.tables = append(j.tables, &Change{Volume: js5.TableVolume, File: uint32(new.ID), Kind: tableKind, Verdict: Modified, Unread: "locked or damaged"})
		return true
	}
	return j.addTable(new.ID, had, has, d)
}

func (j *job) compareMasters() {
	var d differences
	old, new := j.old.MasterIndex(), j.new.MasterIndex()
	if old != "" && new != "" && j.old.Tree != nil && j.new.Tree != nil {
		d.text("master_index", old, new)
	}
	j.addTable(js5.TableVolume, old != "", new != "", d)
}

// comparePacked compares the stored bytes of volumes that have the same content, and of the master index if all is built.
func (j *job) comparePacked(build, ids []uint8) error {
	packed, volumes, err := j.packed(build, ids)
	if err == nil {
		err = j.eachFile(volumes, volumes, j.comparePackedFile)
	}
	if err != nil {
		return err
	}
	for i, id := range ids {
		if !j.changed[id] {
			j.addTable(id, true, true, compareStored(&volumes[0][i].TableFile, &volumes[1][i].TableFile, 0))
		}
	}
	if build != nil || len(j.changed)+len(j.tables) > 0 {
		return nil // the master index follows from the rest
	}
	old, errOld := packed[0].Master()
	new, errNew := packed[1].Master()
	j.addTable(js5.TableVolume, true, true, compareStored(&old.StoredFile, &new.StoredFile, 0))
	return cmp.Or(errOld, errNew)
}

func (j *job) comparePackedFile(t *task) error {
	old, errOld := t.volumes[0].Read(t.file)
	new, errNew := t.volumes[1].Read(t.file)
	if d := compareStored(&old, &new, t.volumes[0].Flags()&t.volumes[1].Flags()); d != nil {
		v := t.volumes[1]
		change := j.start(Metadata, asset.Place{Volume: v.ID, File: t.file, Children: 1, Name: v.Identify(t.file).Name}, false, "")
		change.Metadata = d
		t.emit(change)
	}
	return cmp.Or(errOld, errNew)
}
