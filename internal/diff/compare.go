package diff

import (
	"bytes"
	"cmp"
	"slices"
	"sync/atomic"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/view"
)

const tableKind = "table"

// batchSize is how many files' changes are held at once.
const batchSize = 256

func (j *job) compare() error {
	ids := slices.DeleteFunc(union(j.old.VolumeIDs(), j.new.VolumeIDs()), func(id uint8) bool { return j.old.SameVolume(j.new, id) })
	volumes, err := j.volumes(j.old, j.new, ids)
	if err == nil {
		err = j.eachFile(volumes, j.compareFile)
	}
	if err != nil {
		return err
	}
	var tables []*Change
	doubtful := []uint8{}
	for i, id := range ids {
		if change := j.compareTables(volumes[0][i], volumes[1][i]); change != nil {
			tables = append(tables, change)
		} else if j.old.SameSort(j.new) && !j.changed[id] && !volumes[0][i].SameTable(volumes[1][i]) {
			doubtful = append(doubtful, id)
		}
	}
	if change := j.compareMasters(); change != nil {
		tables = append(tables, change)
	}
	if len(j.changed)+len(tables) == 0 && (!j.old.SameSort(j.new) || !j.old.SameMaster(j.new)) {
		doubtful = nil // only all the stored bytes can say that nothing changed
	}
	if !j.Content && (doubtful == nil || len(doubtful) > 0) {
		more, err := j.comparePacked(doubtful)
		if err != nil {
			return err
		}
		tables = append(tables, more...)
	}
	slices.SortFunc(tables, func(a, b *Change) int { return cmp.Compare(a.File, b.File) })
	j.emit(tables...)
	return nil
}

// eachFile emits what compare finds in the files of the volumes. It carries on past faults, so that one run finds them all.
func (j *job) eachFile(volumes [2][]*source.Volume, compare func(old, new *source.Volume, id uint32) ([]*Change, error)) error {
	type task struct {
		old, new *source.Volume
		file     uint32
	}
	var tasks []task
	for i, old := range volumes[0] {
		for _, file := range union(old.Files, volumes[1][i].Files) {
			tasks = append(tasks, task{old, volumes[1][i], file})
		}
	}
	var faults fault.Collector
	var failed atomic.Bool
	meter := progress.Start(j.Progress, "comparing", int64(len(tasks)))
	var changes []*Change
	left := len(tasks)
	for batch := range slices.Chunk(tasks, batchSize) {
		found := make([][]*Change, len(batch))
		err := parallel.ForEach(j.ctx, len(batch), func(i int) (err error) {
			defer meter.Add(1)
			if t := batch[i]; !t.old.SameFile(t.new, t.file) {
				if found[i], err = compare(t.old, t.new, t.file); err != nil {
					faults.Add(err)
					failed.Store(true)
				}
			}
			return nil
		})
		changes, left = append(changes, slices.Concat(found...)...), left-len(batch)
		if err == nil && j.illustrator != nil && len(changes) < batchSize && left > 0 {
			continue // until there is enough to draw on all cores
		} else if err == nil && j.illustrator != nil && !failed.Load() {
			err = j.illustrator.illustrate(changes)
		}
		if err != nil {
			return err
		} else if !failed.Load() {
			j.emit(changes...)
		}
		changes = nil
	}
	return faults.Err()
}

func (j *job) compareFile(old, new *source.Volume, id uint32) ([]*Change, error) {
	var files [2]*source.File
	var errs [2]error
	err := parallel.ForEach(j.ctx, len(files), func(i int) error {
		if files[i], errs[i] = [...]*source.Volume{old, new}[i].Open(id); files[i] != nil && files[i].State != view.Opened {
			stored, _ := files[i].Stored() // it was read as it was opened
			j.warnOfDamage([...]*source.Source{j.old, j.new}[i], stored)
		}
		return nil
	})
	defer files[0].Close()
	defer files[1].Close()
	if err = cmp.Or(err, errs[0], errs[1]); err != nil {
		return nil, err
	}
	p := &pair{job: j, old: files[0], new: files[1]}
	changes, err := p.compare()
	if err == nil {
		p.screen(changes)
	}
	return changes, err
}

func (j *job) warnOfDamage(s *source.Source, f *view.File) {
	if f.IsDamaged() {
		j.warnings.Add(fault.At(s.Name, 0, "file %s is damaged: %v", f.Address, f.Cause).WithHint("its content was not compared"))
	}
}

func tableChange(id uint8, verdict Verdict, d differences) *Change {
	if verdict == Metadata && len(d) == 0 {
		return nil
	}
	return &Change{Volume: js5.TableVolume, File: uint32(id), Kind: tableKind, Verdict: verdict, Metadata: d}
}

func (j *job) compareTables(old, new *source.Volume) *Change {
	j.warnOfDamage(j.old, &old.TableFile)
	j.warnOfDamage(j.new, &new.TableFile)
	a, b, d := old.Table, new.Table, differences{}
	switch had, has := old.TableFile.IsStored(), new.TableFile.IsStored(); {
	case !had && has:
		return tableChange(new.ID, Added, nil)
	case had && !has:
		return tableChange(new.ID, Removed, nil)
	case a != nil && b != nil:
		d.number("protocol", int32(a.Protocol), int32(b.Protocol))
		d.number("revision", a.Revision, b.Revision)
		for bit, key := range js5.FlagNames {
			d.flag(key, a.Flags.Has(1<<bit), b.Flags.Has(1<<bit))
		}
		d.storage(&old.Storage, &new.Storage)
	case a != b || !bytes.Equal(old.TableFile.Stored, new.TableFile.Stored):
		change := tableChange(new.ID, Modified, nil)
		change.Unread = "locked or damaged"
		return change
	}
	return tableChange(new.ID, Metadata, d)
}

func (j *job) compareMasters() *Change {
	var d differences
	switch old, new := j.old.MasterIndex(), j.new.MasterIndex(); {
	case old == "" && new != "":
		return tableChange(js5.TableVolume, Added, nil)
	case old != "" && new == "":
		return tableChange(js5.TableVolume, Removed, nil)
	case j.old.Tree != nil && j.new.Tree != nil:
		d.text("master_index", old, new)
	}
	return tableChange(js5.TableVolume, Metadata, d)
}

// comparePacked compares the stored bytes of volumes that have the same content, or of everything if ids is nil.
// It emits the changes to files, and returns those to tables.
func (j *job) comparePacked(ids []uint8) (tables []*Change, err error) {
	volumes, packed, err := j.packed(ids)
	if err != nil {
		return nil, err
	}
	err = j.eachFile(volumes, func(old, new *source.Volume, id uint32) ([]*Change, error) {
		a, errA := old.Read(id)
		b, errB := new.Read(id)
		change := j.start(Metadata, asset.Place{Volume: new.ID, File: id, Children: 1, Name: new.Identify(id).Name}, false, "")
		if change.Metadata = compareStored(&a, &b, old.Flags()&new.Flags()); change.Metadata == nil {
			return nil, cmp.Or(errA, errB)
		}
		return []*Change{change}, cmp.Or(errA, errB)
	})
	for i, old := range volumes[0] {
		if !j.changed[old.ID] {
			tables = append(tables, tableChange(old.ID, Metadata, compareStored(&old.TableFile, &volumes[1][i].TableFile, 0)))
		}
	}
	if tables = slices.DeleteFunc(tables, func(c *Change) bool { return c == nil }); ids != nil || len(j.changed)+len(tables) > 0 || err != nil {
		return tables, err // the master index follows from the rest
	}
	a, errA := packed[0].Master()
	b, errB := packed[1].Master()
	if change := tableChange(js5.TableVolume, Metadata, compareStored(&a.StoredFile, &b.StoredFile, 0)); change != nil {
		tables = append(tables, change)
	}
	return tables, cmp.Or(errA, errB)
}

// packed returns these volumes of each side as they are stored, or all if ids is nil.
func (j *job) packed(ids []uint8) (volumes [2][]*source.Volume, packed [2]*source.Source, err error) {
	for i, s := range [...]*source.Source{j.old, j.new} {
		if packed[i], err = s.Packed(ids); err != nil {
			return volumes, packed, err
		}
	}
	if ids == nil {
		ids = union(packed[0].VolumeIDs(), packed[1].VolumeIDs())
	}
	volumes, err = j.volumes(packed[0], packed[1], ids)
	return volumes, packed, err
}
