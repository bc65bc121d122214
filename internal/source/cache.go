package source

import (
	"errors"
	"slices"

	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// This file reads a source that is a cache: its tables, and its files as they are stored.

// Store returns the stored bytes of a cache, or of what [Source.Packed] gave. It is nil for a tree.
func (s *Source) Store() store.Reader { return s.store }

func (s *Source) storedVolumeIDs() []uint8 {
	ids := slices.DeleteFunc(slices.Clone(s.store.Volumes()), func(id uint8) bool { return id == js5.TableVolume })
	for _, file := range s.store.Files(js5.TableVolume) {
		if file != js5.TableVolume {
			ids = append(ids, uint8(min(file, js5.TableVolume)))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// readTable fails only for what should end the job. TableFile tells of a table that cannot be read.
func (v *Volume) readTable(from store.Reader) (err error) {
	v.store, v.Files = from, slices.Clone(from.Files(v.ID))
	if v.ID == js5.TableVolume {
		v.Files = slices.DeleteFunc(v.Files, func(file uint32) bool { return file <= js5.TableVolume })
		return nil
	}
	f, budget := &v.TableFile, &v.source.budget
	if *f, err = readStored(from, js5.TableAddress(v.ID), nil); err != nil || f.State != Closed {
		return err
	} else if err := budget.ReserveContent(v.ID, f.Container); err != nil {
		return err
	}
	if v.Decode(f); f.State == Locked { // no CRC shows that it is intact, and Jagex encrypts no table
		f.State, f.Cause = Undecodable, errors.New("the table is garbled, or needs a key that was not given")
	}
	if f.State != Opened {
		return nil
	}
	if v.Table, err = budget.ParseTable(v.ID, f.Content); js5.OverBudget(err) {
		return err
	} else if err != nil {
		f.State, f.Cause = Undecodable, err
		return nil
	}
	for i := range v.Table.Entries {
		v.Files = append(v.Files, v.Table.Entries[i].ID)
	}
	slices.Sort(v.Files)
	v.Files, v.Storage = slices.Compact(v.Files), f.storage()
	return nil
}

// Read returns a file as it is stored, for [Volume.Decode] to open. It is not for a tree: see [File.Stored].
func (v *Volume) Read(id uint32) (StoredFile, error) {
	return readStored(v.store, js5.Address{Volume: v.ID, File: id}, v.Table.Entry(id))
}

func readStored(from store.Reader, address js5.Address, entry *js5.Entry) (StoredFile, error) {
	f := StoredFile{Address: address, Entry: entry}
	stored, err := from.Read(address)
	if damage, ok := errors.AsType[*store.DamageError](err); ok {
		f.State, f.Cause = Unreadable, errors.New(damage.Cause)
	} else if err == nil {
		f.setStored(stored)
	} else if !errors.Is(err, store.ErrAbsent) {
		return f, err
	}
	return f, nil
}

// Decode opens a file that is Closed, with the keys that are known, and leaves any other as it is.
func (v *Volume) Decode(f *StoredFile) {
	if f.State != Closed {
		return
	}
	v.source.mu.RLock()
	defer v.source.mu.RUnlock()
	nameHash, children := js5.NoName, 1
	if f.Entry != nil {
		nameHash, children = f.Entry.NameHash, len(f.Entry.Children)
	}
	if f.Content, f.Key, f.Cause = v.source.keys.Unlock(f.Container, nameHash); f.Cause == nil {
		f.Children, f.Cause = js5.Split(f.Content, children)
	}
	switch {
	case f.Cause == nil && f.failsTableCRC() && f.failsGzipCRC():
		// Editors leave one or the other wrong. Both together mean that the bytes have changed since.
		f.State, f.Cause = Undecodable, errors.New("neither the table's CRC nor the one in its gzip footer agrees with it")
	case f.Cause == nil:
		f.State = Opened
	case !errors.Is(f.Cause, js5.ErrLocked):
		f.State = Undecodable
	case f.failsTableCRC():
		// Only the CRC tells encryption from a garbled header.
		f.State, f.Cause = Undecodable, errors.New("it does not open, and its CRC is not the table's")
	default:
		f.State = Locked
	}
}

// A Job is one file of a volume, as an index of its Files.
type Job struct {
	Volume *Volume
	File   int
}

// Jobs lists every file for parallel work. Archives go first: a large one must not be the last thing running.
func Jobs(volumes []*Volume) []Job {
	var archives, others []Job
	for _, v := range volumes {
		for i, id := range v.Files {
			if entry := v.Table.Entry(id); entry != nil && len(entry.Children) > 1 {
				archives = append(archives, Job{v, i})
			} else {
				others = append(others, Job{v, i})
			}
		}
	}
	return append(archives, others...)
}

// Each does jobs on all cores, and reports its progress as a stage of this name.
func (s *Source) Each(stage string, jobs []Job, work func(v *Volume, file int) error) error {
	meter := progress.Start(s.options.Progress, stage, int64(len(jobs)))
	return parallel.ForEach(s.ctx, len(jobs), func(i int) error {
		defer meter.Add(1)
		return work(jobs[i].Volume, jobs[i].File)
	})
}

// EachFile calls visit for every file of a cache's volumes, as [Volume.Read] gives it.
func (s *Source) EachFile(stage string, volumes []*Volume, visit func(v *Volume, f *StoredFile)) error {
	return s.Each(stage, Jobs(volumes), func(v *Volume, i int) error {
		f, err := v.Read(v.Files[i])
		if err == nil {
			visit(v, &f)
		}
		return err
	})
}
