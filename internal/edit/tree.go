// Package edit adds, copies and renumbers the assets of a tree.
//
// Start at [Open]. Changes are staged in a [Tree], and [Tree.Commit] makes all of them or none.
package edit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/source"
	"cachetool/layout"
)

// A Key names an asset by its kind and the id that the game uses.
type Key struct {
	Kind string
	ID   uint32
}

func (k Key) String() string { return fmt.Sprintf("%s/%d", k.Kind, k.ID) }

// A Tree is a tree on disk that is locked for editing. It is not safe for concurrent use.
type Tree struct {
	// Source reads the tree as it was, without what has been staged.
	*source.Source

	ctx     context.Context
	options source.Options
	txn     *safefile.Txn
	volumes map[uint8]*volume
	// staged holds the new bytes of paths, or nil for those that go. Paths have slashes, and count from the top.
	staged map[string][]byte
	// labels are those of the assets that have been staged, or given an id.
	labels map[Key]string
	// unproved is set by changes that could add a fault between assets. The others are spared a second index.
	unproved bool

	surveyed *survey
	referred map[string]map[uint32]bool
}

// Open locks the tree in dir, and finishes any edit that was interrupted. The caller must close it.
func Open(ctx context.Context, dir string, options source.Options) (*Tree, error) {
	if _, err := os.Stat(filepath.Join(dir, layout.ConfigName)); err != nil {
		return nil, fault.At(dir, 0, "is not a tree on disk: it has no %s", layout.ConfigName).WithHint("name the folder that unpack made")
	}
	txn, err := safefile.Begin(ctx, dir)
	if err != nil {
		return nil, err
	}
	t := &Tree{ctx: ctx, options: options, txn: txn, volumes: map[uint8]*volume{}, staged: map[string][]byte{}, labels: map[Key]string{}}
	if t.Source, err = source.Open(source.WithOldFormatNotice(ctx, nil), dir, options); err != nil {
		_ = txn.Close()
		return nil, err
	}
	if t.Tree.Format < layout.Format {
		err = fault.At(dir, 0, "is a tree of format %d, whose tables do not say what refers to what", t.Tree.Format).
			WithHint("run cachetool upgrade %s first; it packs to the same bytes", dir)
	}
	if err == nil && t.Tree.AllCodecs == nil {
		err = fault.At(dir, 0, "does not say which client it is for").WithHint("run cachetool upgrade %s --game GAME --build N first", dir)
	}
	if err = cmp.Or(err, t.checkNewIDs()); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close drops what was not committed, and releases the tree.
func (t *Tree) Close() {
	for _, v := range t.volumes {
		v.close()
	}
	t.Source.Close()
	_ = t.txn.Close() // whatever it leaves, the next edit clears
}

// Changes are the paths that an edit writes and removes, from the top of the tree and in order.
type Changes struct {
	Written []string `json:"written"`
	Removed []string `json:"removed"`
}

// Commit makes the staged changes together, unless dryRun is set, and returns them.
func (t *Tree) Commit(dryRun bool) (Changes, error) {
	for _, v := range t.volumes {
		if err := t.finishVolume(v); err != nil {
			return Changes{}, err
		}
	}
	if t.unproved {
		if err := t.verify(); err != nil {
			return Changes{}, err
		}
	}
	changes := Changes{Written: []string{}, Removed: []string{}}
	for _, name := range slices.Sorted(maps.Keys(t.staged)) {
		data := t.staged[name]
		old, err := os.ReadFile(t.pathOf(name))
		switch {
		case data != nil && (err != nil || !bytes.Equal(old, data)):
			changes.Written = append(changes.Written, name)
		case data == nil && err == nil:
			changes.Removed = append(changes.Removed, name)
		}
	}
	if dryRun {
		return changes, nil
	}
	for name, data := range t.staged {
		err := t.txn.Remove(name)
		if data != nil {
			err = t.txn.WriteFile(name, data, 0o666)
		}
		if err != nil {
			return Changes{}, err
		}
	}
	_, err := t.txn.Commit(t.ctx)
	return changes, err
}

func (t *Tree) pathOf(name string) string { return filepath.Join(t.Name, filepath.FromSlash(name)) }

func (t *Tree) hasPath(name string) bool {
	_, err := os.Lstat(t.pathOf(name))
	return err == nil
}

// write stages a file, which may be empty.
func (t *Tree) write(name string, data []byte) {
	if data == nil {
		data = []byte{}
	}
	t.staged[name] = data
}

// rename stages the move of a file as it has been staged, or of a folder with all that is in it.
func (t *Tree) rename(from, to string) error {
	info, err := os.Lstat(t.pathOf(from))
	if err != nil {
		return err
	}
	data := t.staged[from]
	switch {
	case info.IsDir():
		var entries []os.DirEntry
		entries, err = os.ReadDir(t.pathOf(from))
		for _, e := range entries {
			err = errors.Join(err, t.rename(from+"/"+e.Name(), to+"/"+e.Name()))
		}
	case !info.Mode().IsRegular():
		return fault.At(t.pathOf(from), 0, "is not a plain file").WithHint("move it out of the tree")
	default:
		if data == nil {
			data, err = os.ReadFile(t.pathOf(from))
		}
		t.write(to, data)
	}
	t.staged[from] = nil
	return err
}
