package unpack

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// An edit changes one path in a folder, or in the subfolder dir of it.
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
	// makeDir only makes dir, as any edit does.
	makeDir
	// copyMode gives a file the permissions of the one named in data.
	copyMode
)

const stagingName = ".cachetool-next"

// createWhole creates a file that is never seen half written. Half a sidecar could still parse, and mislead the next try.
func createWhole(dir, name string, data []byte) []edit {
	return []edit{{create, dir, stagingName, data}, {rename, dir, stagingName, []byte(name)}}
}

// An editor takes the edits of one plan in order, or passes on the error that planning ended in.
type editor interface {
	edit(in *outputFolder, edits []edit, err error) error
}

// A writer is the editor that carries edits out.
type writer struct {
	mu                           sync.Mutex
	written, removed             int
	changedAssets, removedAssets int
	unsynced                     safefile.Batch
}

func (w *writer) edit(in *outputFolder, edits []edit, err error) error {
	if err != nil || len(edits) == 0 {
		return err
	}
	parent, err := in.open()
	if err != nil {
		return failure(filepath.Dir(in.path), err)
	}
	defer w.note(in.path, edits)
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
		case copyMode:
			dir.CopyMode(string(e.data), e.name)
		case remove:
			err = dir.Remove(e.name)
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

// note counts edits, and adds the paths that they leave to those to sync.
func (w *writer) note(top string, edits []edit) {
	w.mu.Lock()
	defer w.mu.Unlock()
	const slash = string(filepath.Separator)
	var files []string
	dir, path := "", top
	w.unsynced.AddFolder(top)
	for _, e := range edits {
		if e.dir != dir {
			dir, path = e.dir, filepath.Join(top, e.dir)
			w.unsynced.AddFolder(path)
		}
		switch name := path + slash + e.name; e.action {
		case create, overwrite:
			files = append(files, name)
		case remove:
			w.removed++
		case rename:
			i := len(files)
			for ; i > 0 && strings.HasPrefix(files[i-1]+slash, name+slash); i-- {
				files[i-1] = path + slash + string(e.data) + files[i-1][len(name):]
			}
			if i == len(files) {
				w.written, w.removed = w.written+1, w.removed+1
			}
		}
	}
	w.written += len(files)
	w.countAssets(edits)
	for _, file := range files {
		w.unsynced.AddFile(file)
	}
}

// countAssets knows an asset by its folder and id. One that only takes another form is neither changed nor removed.
func (w *writer) countAssets(edits []edit) {
	if !slices.ContainsFunc(edits, func(e edit) bool { return e.action == overwrite || e.action == remove }) {
		return
	}
	idOf := func(name string) string { return name[:len(name)-len(strings.TrimLeft(name, "0123456789"))] }
	type key struct{ dir, id string }
	done, joined := map[action]map[key]bool{create: {}, overwrite: {}, remove: {}}, map[string]bool{}
	for _, e := range edits {
		if k := (key{idOf(e.dir), idOf(e.name)}); done[e.action] != nil && k.id != "" && filepath.Ext(e.name) != layout.ExactExt {
			done[e.action][k] = true
			if e.action == create && k.dir == "" { // one path may take the place of a folder
				joined[k.id] = true
			} else if e.action == create { // or a folder that of one path
				done[create][key{id: k.dir}] = true
			}
		}
	}
	w.changedAssets += len(done[overwrite])
	for k := range done[remove] {
		if !done[overwrite][k] && !done[create][k] && !joined[k.dir] {
			w.removedAssets++
		}
	}
}

// failure words an error from the folder at path.
func failure(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.At(filepath.Join(path, cause.Path), 0, "cannot %s: %v", cause.Op, cause.Err).WithHint("put that right, then run the same command again")
	}
	return err
}
