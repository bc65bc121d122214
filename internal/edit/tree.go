// Package edit adds, copies and renumbers the assets of a tree.
//
// Start at [Open]. Changes are staged in a [Tree], and [Tree.Commit] makes all of them or none.
package edit

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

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

// A Tree is a tree on disk that is open for editing. It is not safe for concurrent use.
type Tree struct {
	// Source reads the tree as it was, without what has been staged.
	*source.Source

	ctx context.Context
	// txn is nil in a dry run.
	txn *safefile.Txn
	// err is the first failure. Work goes on as if what could not be read were not there, and is never committed.
	err     error
	volumes map[uint8]*volume
	// staged holds the new bytes of paths, or nil for those that go. Paths have slashes, and count from the top.
	staged map[string][]byte
	// labels are those of the assets that have been staged, or given an id.
	labels map[Key]string
	// replaced names the assets that others take the place of.
	replaced []string
	// unproved is set by changes that could add a fault between assets. The others are spared a second index.
	unproved bool
	surveyed *survey
}

// Open opens the tree in dir and, unless it is for a dry run, locks it. The caller must close it.
func Open(ctx context.Context, dir string, options source.Options, dryRun bool) (_ *Tree, err error) {
	if _, err := os.Stat(filepath.Join(dir, layout.ConfigName)); err != nil {
		return nil, fault.At(dir, 0, "is not a tree on disk: it has no %s", layout.ConfigName).WithHint("name the folder that unpack made")
	}
	t := &Tree{ctx: ctx, volumes: map[uint8]*volume{}, staged: map[string][]byte{}, labels: map[Key]string{}, replaced: []string{}}
	if !dryRun {
		err = t.begin(dir)
	}
	if err == nil {
		t.Source, err = source.Open(source.WithOldFormatNotice(ctx, nil), dir, options)
	}
	switch {
	case err != nil:
	case t.Tree.Format < layout.Format:
		err = fault.At(dir, 0, "is a tree of format %d, whose tables do not say what refers to what", t.Tree.Format).
			WithHint("run cachetool upgrade %s first; it packs to the same bytes", dir)
	case t.Tree.AllCodecs == nil:
		err = fault.At(dir, 0, "does not say which client it is for").WithHint("run cachetool upgrade %s --game GAME --build N first", dir)
	default:
		err = t.checkNewIDs()
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// begin stops once it has finished an interrupted edit, as this may be the same one again.
func (t *Tree) begin(dir string) (err error) {
	if t.txn, err = safefile.Begin(t.ctx, dir); err == nil && t.txn.Resumed {
		return fault.At(dir, 0, "had an interrupted edit, which is now finished, so this one was not made").WithHint("run it again if it is another")
	}
	return err
}

// Close drops what was not committed, and releases the tree.
func (t *Tree) Close() {
	t.closeVolumes()
	if t.Source != nil {
		t.Source.Close()
	}
	if t.txn != nil {
		_ = t.txn.Close() // whatever it leaves, the next edit clears
	}
}

// fail keeps err if it is the first failure, and reports whether there has been one.
func (t *Tree) fail(err error) bool {
	t.err = cmp.Or(t.err, err)
	return t.err != nil
}

// failAll is [Tree.fail] for a list, which may be empty.
func (t *Tree) failAll(faults fault.List) {
	if len(faults) > 0 {
		t.fail(faults)
	}
}

func (t *Tree) pathOf(name string) string { return filepath.Join(t.Name, filepath.FromSlash(name)) }

func (t *Tree) hasPath(name string) bool {
	_, err := os.Lstat(t.pathOf(name))
	return err == nil
}

// write stages a file, which may be empty.
func (t *Tree) write(name string, data []byte) { t.staged[name] = append([]byte{}, data...) }

// rename stages the move of a file as it has been staged, or of a folder with all that is in it.
func (t *Tree) rename(from, to string) {
	info, err := os.Lstat(t.pathOf(from))
	switch {
	case err != nil:
	case info.IsDir():
		var entries []os.DirEntry
		entries, err = os.ReadDir(t.pathOf(from))
		for _, e := range entries {
			t.rename(from+"/"+e.Name(), to+"/"+e.Name())
		}
	case !info.Mode().IsRegular():
		err = fault.At(t.pathOf(from), 0, "is not a plain file").WithHint("move it out of the tree")
	case t.staged[from] != nil:
		t.staged[to] = t.staged[from]
	default:
		t.staged[to], err = os.ReadFile(t.pathOf(from))
	}
	t.staged[from] = nil
	t.fail(err)
}
