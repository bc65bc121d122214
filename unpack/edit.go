package unpack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/tree/folder"
	"cachetool/internal/tree/git"
)

// An edit changes one path in a place, or in the subfolder dir of it.
type edit struct {
	action    action
	dir, name string
	data      []byte
}

type action uint8

const (
	create action = iota
	overwrite
	remove
	// prune removes a folder, unless the user's own files are still in it.
	prune
	// rename gives a path the name in data.
	rename
)

// An editor takes the edits of one plan in order, or passes on the error that planning ended in.
type editor interface {
	edit(in *outputFolder, edits []edit, err error) error
}

// A trial is the editor that changes nothing, and notes what would be lost.
type trial struct {
	resuming bool

	mu      sync.Mutex
	changes bool
	atRisk  []string
}

func (t *trial) edit(in *outputFolder, edits []edit, err error) error {
	var atRisk []string
	for _, e := range edits {
		if e.action == remove || e.action == overwrite && !t.isOurOwn(in, e) {
			atRisk = append(atRisk, path.Join(in.name, e.dir, e.name))
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.changes, t.atRisk = t.changes || len(edits) > 0, append(t.atRisk, atRisk...)
	return err
}

// isOurOwn recognises a file that an interrupted unpack had begun to write.
func (t *trial) isOurOwn(in *outputFolder, e edit) bool {
	if !t.resuming {
		return false
	}
	begun, err := os.ReadFile(filepath.Join(in.path, e.dir, e.name))
	return err == nil && bytes.HasPrefix(e.data, begun)
}

// validate fails unless git could give back every file at risk.
func (t *trial) validate(ctx context.Context, tree string) error {
	lost, err := git.Unrecoverable(ctx, tree, t.atRisk)
	if len(lost) == 0 || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	hint, problem := "commit your work first", "is not saved in git"
	if errors.Is(err, git.ErrNoRepository) {
		hint = "the tree is in no git repository: commit it to one first"
	} else if err != nil {
		hint, problem = "mend this ("+fault.Split(err)[0].Problem+")", "may not be saved in git"
	}
	faults := fault.List{fault.New("unpack would overwrite or delete %s that git could not give back, so it changed nothing", prose.Count(len(lost), "file")).
		WithHint("%s, or pass --force to lose what is listed", hint)}
	slices.Sort(lost)
	for _, name := range lost {
		faults = append(faults, fault.At(filepath.Join(tree, name), 0, "%s", problem))
	}
	return faults
}

// A writer is the editor that carries edits out.
type writer struct{ written, removed atomic.Int64 }

func (w *writer) edit(in *outputFolder, edits []edit, err error) error {
	if err != nil || len(edits) == 0 {
		return err
	}
	parent, err := in.open()
	if err != nil {
		return failure(filepath.Dir(in.path), err)
	}
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && edits[n].dir == edits[0].dir {
			n++
		}
		if err := w.editFolder(parent, in.path, edits[:n]); err != nil {
			return err
		}
		edits = edits[n:]
	}
	return nil
}

// editFolder carries out edits that share a dir.
func (w *writer) editFolder(dir *folder.Disk, path string, edits []edit) (err error) {
	if name := edits[0].dir; name != "" {
		if dir, err = dir.Make(name); err != nil {
			return failure(path, err)
		}
		defer func() { _ = dir.Close() }()
		path = filepath.Join(path, name)
	}
	for _, e := range edits {
		switch e.action {
		case create, overwrite:
			err = dir.Write(e.name, e.data)
			w.written.Add(1)
		case remove:
			err = dir.Remove(e.name)
			w.removed.Add(1)
		case prune:
			_ = dir.Remove(e.name)
		case rename:
			err = dir.Rename(e.name, string(e.data))
		}
		if err != nil {
			return failure(path, err)
		}
	}
	return nil
}

// failure words an error from the folder at path.
func failure(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.At(filepath.Join(path, cause.Path), 0, "cannot %s: %v", cause.Op, cause.Err).WithHint("put that right, then run the same command again")
	}
	return err
}
