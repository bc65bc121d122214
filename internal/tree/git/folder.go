package git

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/tree/folder"
)

// maxTreeSize is room for a folder of several million entries.
const maxTreeSize = 256 << 20

// OpenFolder opens REV:PATH in the repository around the current folder. PATH counts from the top of the
// repository, as in git, or from the current folder if nothing is there.
// Closing the folder, or the end of ctx, ends its use and that of its subfolders.
// In a partial clone, only the entries at its top that matter are fetched before they are read.
func OpenFolder(ctx context.Context, spec string, matters func(name string) bool) (folder.Folder, error) {
	id, err := resolve(ctx, spec)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fault.In(spec, err)
	}
	root := &tree{pool: newPool(ctx), isRoot: true}
	if err := root.load(id); err != nil {
		root.pool.close()
		return nil, fault.In(spec, err)
	}
	root.partial = openPartialClone(ctx, root, matters)
	return root.folder(), nil
}

// A tree is a folder in git. It does not change once loaded.
type tree struct {
	pool    *pool
	partial *partialClone // nil in a whole one
	isRoot  bool          // and so owns the pool
	volume  string        // the id of the root's subfolder that this is, or is in
	data    string
	idSize  int
	// The entries are made on first use, as most large folders are opened only to see that they have a sidecar.
	entries func() []folder.Entry
	byName  func() map[string]int
	// lookedUp is set by the first look-up, which scans the data.
	lookedUp atomic.Bool
}

func (t *tree) load(id string) error {
	var data []byte
	err := t.pool.fetch([]string{id}, func(_ int, h header) ([]byte, error) {
		if err := validate(h, "tree", id, maxTreeSize); err != nil {
			return nil, err
		}
		data = make([]byte, h.size)
		return data, nil
	})
	if err != nil {
		return err
	}
	t.data, t.idSize = string(data), len(id)/2
	t.entries = sync.OnceValue(func() []folder.Entry {
		entries, _ := parseTree(t.data, t.idSize)
		return entries
	})
	t.byName = sync.OnceValue(func() map[string]int {
		byName := make(map[string]int, len(t.entries()))
		for i, entry := range t.entries() {
			byName[entry.Name] = i
		}
		return byName
	})
	return scanTree(t.data, t.idSize, func(_, _, _ string) {})
}

func validate(h header, kind, id string, limit int) error {
	switch {
	case h.kind != kind:
		return fmt.Errorf("the repository has lost %s %s; run git fsck", kind, id)
	case h.size > limit:
		return folder.ErrTooLarge
	}
	return nil
}

// id returns the object of an entry of the given kind.
func (t *tree) id(name string, kind folder.Kind) (string, error) {
	var entry folder.Entry
	if !t.lookedUp.Load() && !t.lookedUp.Swap(true) {
		_ = scanTree(t.data, t.idSize, func(mode, found, id string) { // load has checked it
			if found == name {
				entry = newEntry(mode, name, id)
			}
		})
	} else if i, found := t.byName()[name]; found {
		entry = t.entries()[i]
	}
	switch {
	case entry.Hash == "":
		return "", fs.ErrNotExist
	case entry.Kind != kind:
		return "", fs.ErrInvalid
	}
	return entry.Hash, nil
}

func (t *tree) List() ([]folder.Entry, error) { return slices.Clone(t.entries()), nil }

func (t *tree) Open(name string) (folder.Folder, error) {
	id, err := t.id(name, folder.Subfolder)
	sub := &tree{pool: t.pool, partial: t.partial, volume: cmp.Or(t.volume, id)}
	if err == nil {
		err = sub.load(id)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return sub.folder(), nil
}

func (t *tree) Read(names []string, limit int) ([][]byte, error) {
	ids := make([]string, len(names))
	for i, name := range names {
		var err error
		if ids[i], err = t.id(name, folder.File); err != nil {
			return nil, &fs.PathError{Op: "read", Path: name, Err: err}
		}
	}
	if err := t.partial.need(ids, t.volume); err != nil {
		return nil, &fs.PathError{Op: "read", Path: names[0], Err: err}
	}
	contents := make([][]byte, len(names))
	current := 0
	err := t.pool.fetch(ids, func(i int, h header) ([]byte, error) {
		current = i
		if err := validate(h, "blob", ids[i], limit); err != nil {
			return nil, err
		}
		limit -= h.size
		contents[i] = make([]byte, h.size)
		return contents[i], nil
	})
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: names[current], Err: err}
	}
	return contents, nil
}

func (t *tree) AppendStamp(dst []byte, name string) ([]byte, bool) {
	id, err := t.id(name, folder.File)
	return append(dst, id...), err == nil
}

func (t *tree) Close() error {
	if t.isRoot {
		t.pool.close()
	}
	return nil
}
