package store

import (
	"context"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
)

// ReplaceOptions adjust [Replace].
type ReplaceOptions struct {
	// Keep lets the old cache supply the files that the source lists but cannot give.
	Keep bool
	// Force allows the loss of files that the source lacks through damage or absence.
	Force bool
	// Missing are volumes that the source ought to have, and has no trace of.
	Missing []uint8
	// TrailerWidth is the one with which the new cache will be read. Nil is that of an unknown game.
	TrailerWidth TrailerWidth
	Progress     progress.Func
}

// Replaced describes what [Replace] did.
type Replaced struct {
	Written
	// Absent counts the files that the tables list and the new cache does not hold. It is counted only with Keep.
	Absent int
	// Kept counts the files that came from the old cache.
	Kept int
	// Backup is the folder that holds the old cache, if that was set aside.
	Backup string
	// Unnoticed are the files that changed under the same table entry, so that clients will not download them.
	Unnoticed []js5.Address
	Warnings  fault.List
}

// Replace is [Write] for a folder whose cache may be someone's only copy. It sets aside a cache that it did not
// write, and refuses to drop files merely because the source is damaged, partial or empty.
func Replace(ctx context.Context, dir string, layout Layout, from Reader, options ReplaceOptions) (r Replaced, err error) {
	w, err := beginWrite(ctx, dir, layout)
	if err != nil {
		return r, err
	}
	defer w.txn.Close() //nolint:errcheck // the next writer clears what is left
	recorded := readReceipts(dir)
	r.Warnings = w.spareStrayFolders(recorded, from)
	old := &oldCache{open: w.openOld}
	defer old.close()

	source := withTables(from)
	if options.Keep {
		if err := source.validateLimits(); err != nil {
			return r, err
		}
	}
	kept := &filledSource{decodedTables: source, old: old}
	if options.Keep && w.oldMatch != nil {
		source = &decodedTables{Reader: kept.listFiles(), tables: source.tables}
	}
	if options.TrailerWidth == nil {
		options.TrailerWidth = wholeRevision
	}
	watcher := &editWatcher{Reader: source}
	if r.Written, err = w.stage(ctx, watcher, options.TrailerWidth, options.Progress); err != nil {
		return r, err
	}
	if options.Keep {
		r.Absent, r.Kept = source.countAbsent(r.Skipped), len(kept.addresses)
	}
	if !w.txn.Changes() {
		return r, nil
	}

	if lost := findLosses(old.get(), source, r.Skipped, options.Missing); lost != nil && !options.Force {
		return r, fault.In(dir, lost)
	}
	r.Unnoticed = watcher.unnoticed(old.get(), source)
	next := receiptOf(source, layout)
	ours := w.ownReceipt(old.get(), source, recorded, next)
	if ours == nil {
		if r.Backup, err = w.backUp(); err != nil {
			return r, err
		}
	}
	old.close() // Windows does not move a folder in which a file is open
	r.Changed, err = w.commitWith(ctx, ours, next, r.Backup != "")
	return r, err
}

// openOld returns the cache that is being replaced. One that does not open counts as empty.
func (w *writer) openOld() Reader {
	if w.oldMatch == nil {
		return Memory{}
	}
	members, err := w.oldMatch.members()
	members = slices.DeleteFunc(slices.Clone(members), w.isStray)
	if err == nil {
		w.dir.pinned, err = w.dir.versions(members)
	}
	if err != nil {
		return Memory{}
	}
	old, err := w.oldMatch.read(members)
	if err != nil {
		return Memory{}
	}
	return old
}

// An oldCache opens on first use, which most writes that change nothing never come to.
type oldCache struct {
	open  func() Reader
	cache *decodedTables
}

func (o *oldCache) get() *decodedTables {
	if o.cache == nil {
		o.cache = withTables(o.open())
	}
	return o.cache
}

func (o *oldCache) close() {
	if o.cache != nil {
		_ = o.cache.Close() // it was only read
		o.cache = nil
	}
}
