package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/check"
	"cachetool/internal/store"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/git"
	"cachetool/layout"
)

// Changes are what an edit does. Paths count from the top of the tree, and are in order.
type Changes struct {
	Written []string `json:"written"`
	Removed []string `json:"removed"`
	// Replaced are assets. Backup is the folder that keeps those of their paths which git could not give back, or "".
	Replaced []string `json:"replaced"`
	Backup   string   `json:"backup,omitempty"`
}

// Commit makes the staged changes together, unless this is a dry run, and returns them.
func (t *Tree) Commit() (Changes, error) {
	for _, v := range t.volumes {
		if t.finishVolume(v); v.renamed && t.err == nil {
			t.fail(t.verifyNames(v))
		}
	}
	if t.err != nil || t.unproved && t.fail(t.verify()) {
		return Changes{}, t.err
	}
	changes := Changes{Written: []string{}, Removed: []string{}, Replaced: t.replaced}
	var lost []string
	for _, name := range slices.Sorted(maps.Keys(t.staged)) {
		data := t.staged[name]
		old, err := os.ReadFile(t.pathOf(name))
		switch {
		case data != nil && (err != nil || !bytes.Equal(old, data)):
			changes.Written = append(changes.Written, name)
		case data == nil && err == nil:
			changes.Removed = append(changes.Removed, name)
		default:
			continue
		}
		if err == nil && len(t.replaced) > 0 {
			lost = append(lost, name)
		}
	}
	if t.txn == nil {
		return changes, nil
	}
	if lost != nil {
		changes.Backup = t.backUp(lost)
	}
	for name, data := range t.staged {
		if data == nil {
			t.fail(t.txn.Remove(name))
		} else {
			t.fail(t.txn.WriteFile(name, data, 0o666))
		}
	}
	if t.err == nil {
		_, t.err = t.txn.Commit(t.ctx)
	}
	return changes, t.err
}

// backUp stages copies of those paths that the last commit does not have, unless an earlier backup has them.
// It returns their folder, or "".
func (t *Tree) backUp(paths []string) (dir string) {
	if paths, _ = git.Unrecoverable(t.ctx, t.Name, paths, func(string) bool { return false }); len(paths) == 0 {
		return ""
	}
	isNew := func(name string) bool { return !safefile.SameContent(t.pathOf(name), t.pathOf(dir+"/"+name)) }
	for n := 1; dir == "" || t.hasPath(dir); n++ {
		if dir = fmt.Sprint(store.OwnFolder, "/backup-", n); !slices.ContainsFunc(paths, isNew) {
			return t.pathOf(dir)
		}
	}
	t.write(store.OwnFolder+"/.gitignore", []byte("*\n"))
	for _, name := range paths {
		t.fail(t.txn.Copy(name, dir+"/"+name))
	}
	return t.pathOf(dir)
}

// verify refuses staged changes that would add a fault.
// Files that were broken before may stay so, or none could be replaced while there were two.
func (t *Tree) verify() error {
	t.closeVolumes()
	t.surveyed = nil
	runtime.GC() // so that the second index takes the memory of the first
	after, err := t.openStaged()
	if err != nil {
		return err
	}
	staged, broken := build.Index(t.ctx, after, t.BuildCache(), nil)
	if staged == nil {
		return broken
	}
	found, err := check.Index(t.ctx, staged)
	if found = after.Known.Unknown(found); err != nil || len(found) == 0 && broken == nil {
		return err
	}
	x := t.partialSurvey()
	isNew := func(f *fault.Fault) bool {
		return !slices.ContainsFunc(x.broken, func(old *fault.Fault) bool { return old.Path == f.Path && old.Problem == f.Problem })
	}
	if len(x.twins) > 0 { // what they hide would seem to be missing
		return nil
	} else if slices.ContainsFunc(fault.Split(broken), isNew) {
		return broken
	}
	before, err := check.Index(t.ctx, x.Index)
	return cmp.Or(err, t.refuse(check.Added(before, found)))
}

// openStaged returns the tree as it would be after a commit.
func (t *Tree) openStaged() (*layout.Tree, error) {
	return layout.Open(newOverlay(t.Tree.Folder, t.staged), t.Name)
}

// refuse returns the error for the faults that the staged changes would add, or nil if there are none.
func (t *Tree) refuse(added fault.List) error {
	if len(added) == 0 {
		return nil
	}
	return append(fault.List{fault.At(t.Name, 0, "was not changed, as it would then have these faults")}, added...)
}
