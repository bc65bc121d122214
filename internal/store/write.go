package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"cachetool/internal/base/fault"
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
// It waits for any other writer of dir.
func Write(ctx context.Context, dir string, layout Layout, from Reader, report progress.Func) (Written, error) {
	format, err := formatOf(layout)
	if err != nil {
		return Written{}, err
	}
	if err := CheckOut(dir); err != nil {
		return Written{}, err
	}
	txn, err := safefile.Begin(ctx, dir)
	if err != nil {
		return Written{}, err
	}
	defer txn.Close() //nolint:errcheck // the next writer clears what is left
	if err := removeOld(txn, dir, format); err != nil {
		return Written{}, err
	}
	out, err := format.write(txn, from)
	if err != nil {
		return Written{}, err
	}
	written, err := transfer(ctx, from, layout, out, report)
	if err != nil {
		return Written{}, err
	}
	written.Changed, err = txn.Commit(ctx, format.last...)
	return written, err
}

// CheckOut refuses a place that [Write] would refuse, for callers with much to do before they write.
func CheckOut(dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return fault.At(dir, 0, "this is a file, and a cache is written into a folder").WithHint("give the cache's folder")
	}
	d, err := lookAt(dir)
	if err != nil {
		return err
	}
	switch top, err := d.list("."); {
	case errors.Is(err, fs.ErrNotExist): // another writer made it, and gave up
		return nil
	case err != nil:
		return err
	case isTree(top):
		return fault.At(dir, 0, "this folder is a tree, so a cache cannot be written into it").WithHint("choose another folder")
	case hasEntry(top, legacyName) && !hasEntry(top, dataName):
		return fault.At(dir, 0, "this folder holds a pre-JS5 cache, which would be lost").WithHint("choose another folder")
	}
	return nil
}

// removeOld has the transaction remove the cache that dir holds, and any that [Open] would prefer to the new one.
func removeOld(txn *safefile.Txn, dir string, writing *format) error {
	d, err := lookAt(dir)
	if err != nil {
		return err
	}
	top, err := d.list(".")
	if err != nil {
		return err
	}
	found, outranks := false, true
	for _, f := range formats {
		if found && !outranks {
			break
		}
		outline, isCache, err := f.outline(d, top)
		if err != nil {
			return err
		}
		// Numbered files without tables could be anything, and hide no other layout.
		isCache = isCache && (f != &flatFormat || slices.Contains(outline, tablesFolder))
		if isCache || f == writing {
			members, err := f.members(d, outline)
			if err != nil {
				return err
			}
			for _, name := range members {
				if err := txn.Remove(name); err != nil {
					return err
				}
			}
		}
		found, outranks = found || isCache, outranks && f != writing
	}
	return nil
}
