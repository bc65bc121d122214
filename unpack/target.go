package unpack

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// A target is the folder being unpacked into, and the tree that was there before, if any.
type target struct {
	path       string
	txn        *safefile.Txn
	root       *folder.Disk
	top        *outputFolder
	outputs    []*outputFolder
	old        *layout.Tree
	oldVolumes [js5.TableVolume + 1]*layout.Volume
}

// An outputFolder is the top of the tree or a volume's folder, which is made when it is first written in.
type outputFolder struct {
	name, path string
	open       func() (*folder.Disk, error)
	opened     *folder.Disk
}

func openTarget(ctx context.Context, path string) (*target, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return nil, fault.At(path, 0, "is a file").WithHint("name a new folder, or an existing tree")
	}
	txn, err := safefile.Begin(ctx, path)
	if err != nil {
		return nil, err
	}
	t := &target{path: path, txn: txn}
	if err := t.inspect(); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *target) inspect() (err error) {
	if t.root, err = folder.OpenDisk(t.path); err != nil {
		return err
	}
	if t.interrupted(mergeCommand) { // Begin has completed it, or dropped it
		if err := t.finish(); err != nil {
			return err
		}
	}
	t.top = &outputFolder{path: t.path, open: func() (*folder.Disk, error) { return t.root, nil }}
	if layout.Is(t.root) {
		if t.old, err = layout.Open(t.root, t.path); err == nil && len(t.old.Faults) > 0 {
			return t.old.Faults
		}
		return err
	}
	entries, err := t.root.List()
	// What git init or a file manager leaves does not make a folder someone else's.
	foreign := func(e folder.Entry) bool {
		return !slices.Contains([]string{".git", ".DS_Store", "Thumbs.db", "desktop.ini"}, e.Name) && !strings.HasPrefix(e.Name, ".cachetool")
	}
	if slices.ContainsFunc(entries, foreign) {
		return fault.At(t.path, 0, "is not empty, and is not a tree: it has no %s", layout.ConfigName).WithHint("name a new folder, or an existing tree")
	}
	return err
}

// openOldVolumes refuses a sidecar that it cannot read, whose keys and names would be lost, unless forced.
func (t *target) openOldVolumes(ctx context.Context, force bool) error {
	if t.old == nil {
		return nil
	}
	var faults fault.Collector
	ids := t.old.Volumes()
	err := parallel.ForEach(ctx, len(ids), func(i int) error {
		v, err := t.old.OpenVolume(ids[i])
		if err != nil {
			return err
		}
		t.oldVolumes[ids[i]] = v
		faults.AddAll(v.Unsafe)
		if v.Has(layout.SidecarName) && !force {
			faults.Add(v.SidecarErr)
		}
		return nil
	})
	faults.Add(err)
	return faults.Err()
}

func (t *target) eachOldVolume(yield func(*layout.Volume) bool) {
	for _, v := range t.oldVolumes {
		if v != nil && !yield(v) {
			return
		}
	}
}

// volumeFolder returns a volume's folder: the one it has, or a new one with this label.
func (t *target) volumeFolder(id uint8, label string) *outputFolder {
	out := &outputFolder{name: layout.Stem(uint32(id), label)}
	if t.oldVolumes[id] != nil {
		out.name = t.old.Asset(uint32(id)).Entries[0].Name
	}
	out.path = filepath.Join(t.path, out.name)
	out.open = sync.OnceValues(func() (_ *folder.Disk, err error) {
		out.opened, err = t.root.Make(out.name)
		return out.opened, err
	})
	t.outputs = append(t.outputs, out)
	return out
}

// begin marks the tree as unfinished. digest, unless "", is what the tree packs to both before and after.
func (t *target) begin(command, digest string) error {
	if t.old != nil && t.old.Unfinished {
		return nil
	}
	note := "cachetool " + command + " is writing this tree, or was interrupted. Run it again to finish.\n" + digest
	return t.writeSynced(layout.UnfinishedName, []byte(note))
}

// interrupted reports whether it was this command that left the tree unfinished.
func (t *target) interrupted(command string) bool {
	note, _ := os.ReadFile(filepath.Join(t.path, layout.UnfinishedName))
	return strings.HasPrefix(string(note), "cachetool "+command)
}

// writeSynced writes a file at the top. Unlike [safefile.WriteFile], it leaves nothing that a second try does not clear up.
func (t *target) writeSynced(name string, data []byte) error {
	for _, step := range [][]edit{
		{{create, "", stagingName, data}, {copyMode, "", stagingName, []byte(name)}},
		{{rename, "", stagingName, []byte(name)}},
	} {
		w := &writer{}
		if err := w.edit(t.top, step, nil); err != nil {
			return err
		}
		if err := w.unsynced.Sync(); err != nil {
			return failure("", err)
		}
	}
	return nil
}

func (t *target) finish() error { return failure(t.path, t.root.Remove(layout.UnfinishedName)) }

// reopen returns the tree as it now is, whether or not it is finished.
func (t *target) reopen() (*layout.Tree, error) {
	root, err := folder.OpenDisk(t.path)
	if err != nil {
		return nil, err
	}
	tree, err := layout.Open(root, t.path)
	if err != nil {
		_ = root.Close()
	}
	return tree, err
}

func (t *target) close() {
	for v := range t.eachOldVolume {
		_ = v.Close()
	}
	for _, out := range t.outputs {
		out.close()
	}
	if t.root != nil {
		_ = t.root.Close()
	}
	_ = t.txn.Close()
}

func (out *outputFolder) close() {
	if out.opened != nil {
		_ = out.opened.Close()
	}
}
