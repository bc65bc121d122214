package unpack

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A stage is the editor that gathers edits in memory, for one transaction.
type stage struct {
	top string
	// files are by slash path, and nil for one that goes.
	files  map[string][]byte
	pruned []string
}

func (s *stage) edit(in *outputFolder, edits []edit, err error) error {
	for _, e := range edits {
		dir := path.Join(in.name, e.dir)
		switch name := path.Join(dir, filepath.ToSlash(e.name)); e.action {
		case create, overwrite:
			s.files[name] = append([]byte{}, e.data...)
		case remove:
			s.files[name] = nil
		case prune:
			s.pruned = append(s.pruned, name)
		case rename:
			err = cmp.Or(err, s.rename(name, path.Join(dir, filepath.ToSlash(string(e.data)))))
		}
	}
	return err
}

// rename moves a file, or all that is in a folder.
func (s *stage) rename(from, to string) error {
	top := os.DirFS(s.top)
	err := fs.WalkDir(top, from, func(name string, e fs.DirEntry, err error) error {
		switch _, staged := s.files[name]; {
		case staged:
			return nil
		case err == nil && e.IsDir():
			s.pruned = append(s.pruned, name)
		case err == nil:
			s.files[name], err = fs.ReadFile(top, name)
		}
		return err
	})
	for _, name := range slices.Collect(maps.Keys(s.files)) {
		if data := s.files[name]; data != nil && strings.HasPrefix(name+"/", from+"/") {
			s.files[name], s.files[to+name[len(from):]] = nil, data
			if _, err := fs.Stat(top, name); err != nil {
				delete(s.files, name)
			}
		}
	}
	return err
}

func (s *stage) paths() (written, removed []string) {
	written, removed = []string{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		if s.files[name] == nil {
			removed = append(removed, name)
		} else {
			written = append(written, name)
		}
	}
	return written, removed
}

// mergeCommand marks a tree in which a transaction may be half done. Whoever opens it next completes that.
const mergeCommand = "unpack --base"

func (t *target) commit(ctx context.Context, s *stage) (err error) {
	written, removed := s.paths()
	for _, name := range written {
		err = cmp.Or(err, t.txn.WriteFile(name, s.files[name], 0o666))
	}
	for _, name := range slices.Concat(removed, s.pruned) {
		err = cmp.Or(err, t.txn.Remove(name))
	}
	if err != nil {
		return err
	}
	if err := t.begin(mergeCommand, ""); err != nil {
		return err
	}
	if _, err := t.txn.Commit(ctx); err != nil {
		return err
	}
	return t.finish()
}
