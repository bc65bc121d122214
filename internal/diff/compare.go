package diff

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
)

const tableKind = "table"

// batchSize is how many files' changes are held at once.
const batchSize = 256

// compareVolumes carries on past the faults of a tree, so that one run finds them all.
func (j *job) compareVolumes(ctx context.Context, ids []uint8, old, new []*volume, emit func(*Change)) error {
	type task struct {
		volume int
		file   uint32
	}
	var tasks []task
	var tables []*Change
	for i, id := range ids {
		for _, file := range union(old[i].files, new[i].files) {
			tasks = append(tasks, task{i, file})
		}
		if change := compareTables(id, old[i], new[i]); change != nil {
			tables = append(tables, change)
		}
	}
	var faults fault.Collector
	var failed atomic.Bool
	meter := progress.Start(j.Progress, "comparing", int64(len(tasks)))
	for batch := range slices.Chunk(tasks, batchSize) {
		found := make([][]*Change, len(batch))
		err := parallel.ForEach(ctx, len(batch), func(i int) (err error) {
			defer meter.Add(1)
			t := batch[i]
			if found[i], err = j.compareFile(ctx, js5.Address{Volume: ids[t.volume], File: t.file}, old[t.volume], new[t.volume]); err != nil {
				faults.Add(err)
				failed.Store(true)
			}
			return nil
		})
		if err != nil {
			return err
		} else if !failed.Load() {
			emitAll(slices.Concat(found...), emit)
		}
	}
	if !failed.Load() {
		emitAll(tables, emit)
	}
	return faults.Err()
}

func emitAll(changes []*Change, emit func(*Change)) {
	for _, c := range changes {
		emit(c)
	}
}

func compareTables(id uint8, old, new *volume) *Change {
	change := &Change{Volume: js5.TableVolume, File: uint32(id), Kind: tableKind}
	had, has := old.table != nil || old.sealedTable != nil, new.table != nil || new.sealedTable != nil
	switch {
	case !had && has:
		change.Verdict = Added
	case had && !has:
		change.Verdict = Removed
	case old.table != nil && new.table != nil:
		a, b, d := old.table, new.table, differences{}
		d.number("protocol", int32(a.protocol), int32(b.protocol))
		d.number("revision", a.revision, b.revision)
		for bit, key := range js5.FlagNames {
			d.flag(key, a.flags.Has(1<<bit), b.flags.Has(1<<bit))
		}
		if d.storage(&a.storage, &b.storage); len(d) == 0 {
			return nil
		}
		change.Verdict, change.Metadata = Metadata, d
	case bytes.Equal(old.sealedTable, new.sealedTable):
		return nil
	default:
		change.Verdict, change.Unread = Modified, "locked or damaged"
	}
	return change
}

func (j *job) compareFile(ctx context.Context, address js5.Address, old, new *volume) ([]*Change, error) {
	a, err := old.file(address.File)
	if err != nil {
		return nil, err
	}
	b, err := new.file(address.File)
	if err != nil || a != nil && a.same(b) {
		return nil, err
	}
	p := pair{job: j, address: address}
	defer p.close()
	files, opened := [...]file{a, b}, [...]**openFile{&p.old, &p.new}
	var errs [2]error
	err = parallel.ForEach(ctx, len(files), func(i int) error {
		if files[i] != nil {
			*opened[i], errs[i] = files[i].open()
		}
		return nil
	})
	if err = cmp.Or(err, errs[0], errs[1]); err != nil {
		return nil, err
	}
	return p.compare(ctx)
}
