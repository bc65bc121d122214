package store

import (
	"context"
	"errors"
	"slices"

	"cachetool/internal/base/progress"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

// Written describes the cache that [Write] left.
type Written struct {
	Files int   // tables included
	Bytes int64 // stored bytes
	// Digest is the SHA-256 of each file's volume (1 byte), id (4), length (4) and stored bytes, tables first.
	// It is the same in every layout that keeps the bytes.
	Digest [32]byte
	// Changed is false if the folder held exactly this already, and so was not touched.
	Changed bool
	// Skipped are the files that the source could not give.
	Skipped []*DamageError
}

// A sink writes one layout. It is given the tables' volume first, and then the others, all in ascending order.
type sink interface {
	begin(volume uint8) error
	// put returns the stored bytes that the layout will give back.
	put(address js5.Address, stored []byte) ([]byte, error)
	end(volume uint8) error
	close() error
}

// Write replaces the cache in dir, all at once or not at all. Other files there stay.
// It waits for any other writer of dir. Where the old cache may be of value, use [Replace].
func Write(ctx context.Context, dir string, layout Layout, from Reader, report progress.Func) (Written, error) {
	w, err := beginWrite(ctx, dir, layout)
	if err != nil {
		return Written{}, err
	}
	defer w.txn.Close() //nolint:errcheck // the next writer clears what is left
	written, err := w.stage(ctx, from, wholeRevision, report)
	if err != nil {
		return Written{}, err
	}
	written.Changed, err = w.txn.Commit(ctx, w.format.last...)
	return written, err
}

// A writer holds the lock of a folder whose cache it is about to replace.
type writer struct {
	dir    *directory
	format *format
	txn    *safefile.Txn
	// old names the files and folders that make way for the new cache.
	old []string
	// oldMatch is nil if they do not amount to a cache.
	oldMatch *match
	// strays are numbered folders that only look like volumes of a flat cache.
	strays []string
}

func beginWrite(ctx context.Context, dir string, layout Layout) (*writer, error) {
	format, err := formatOf(layout)
	if err != nil {
		return nil, err
	}
	if err := CheckOut(dir); err != nil {
		return nil, err
	}
	w := &writer{format: format}
	if w.txn, err = safefile.Begin(ctx, dir); err != nil {
		return nil, err
	}
	if w.dir, err = openDirectory(dir); err == nil {
		err = w.findOld()
	}
	if err != nil {
		return nil, errors.Join(err, w.txn.Close())
	}
	return w, nil
}

// findOld lists the cache that the folder holds, and any that [Open] would prefer to the new one.
func (w *writer) findOld() error {
	top, err := w.dir.list(".")
	if err != nil {
		return err
	}
	outranks := true
	for _, f := range formats {
		if w.oldMatch != nil && !outranks {
			break
		}
		topNames, isCache, err := f.listTop(w.dir, top)
		if err != nil {
			return err
		}
		// Numbered files without tables could be anything, and hide no other layout.
		isCache = isCache && (f != &flatFormat || f == w.format || slices.Contains(topNames, tablesFolder))
		found := &match{w.dir, f, topNames}
		if isCache || f == w.format {
			members, err := found.members()
			if err != nil {
				return err
			}
			w.old = append(w.old, members...)
		}
		if isCache && w.oldMatch == nil {
			w.oldMatch = found
		}
		outranks = outranks && f != w.format
	}
	return nil
}

// stage puts the removal of the old cache, and all of the new one, in the transaction.
func (w *writer) stage(ctx context.Context, from Reader, width TrailerWidth, report progress.Func) (Written, error) {
	for _, name := range w.old {
		if err := w.txn.Remove(name); err != nil {
			return Written{}, err
		}
	}
	out, err := w.format.write(w.txn, from, width)
	if err != nil {
		return Written{}, err
	}
	return transfer(ctx, from, w.format.layout, out, report)
}
