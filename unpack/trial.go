package unpack

import (
	"bytes"

	"context"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/tree/git"
	"cachetool/layout"
)

// A trial is the editor that changes nothing, and notes what would be lost.
type trial struct {
	resuming bool

	mu      sync.Mutex
	changes bool
	atRisk  map[string]action // by slash path
}

func (t *trial) edit(in *outputFolder, edits []edit, err error) error {
	atRisk := map[string]action{}
	for _, e := range edits {
		switch name := path.Join(in.name, e.dir, e.name); {
		case e.action == remove, e.action == overwrite && !t.isOurOwn(in, e):
			atRisk[name] = e.action
		case e.action == create && atRisk[name] == remove && t.isOurOwn(in, e):
			delete(atRisk, name)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.changes = t.changes || len(edits) > 0
	maps.Copy(t.atRisk, atRisk)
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

// checkSaved fails unless git's last commit, or the source itself, could give back every file at risk.
func (u *unpacker) checkSaved(ctx context.Context, atRisk map[string]action) error {
	lost, err := git.Unrecoverable(ctx, u.path, slices.Sorted(maps.Keys(atRisk)), isText)
	if len(lost) > 0 && u.packsToSource(ctx) {
		lost = slices.DeleteFunc(lost, func(name string) bool {
			return !u.editedSinceBegun(name) && (atRisk[name] != remove || !u.mayHoldComments(name))
		})
	}
	if len(lost) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	hint, problem := "commit your work first", "is not saved in git"
	if errors.Is(err, git.ErrNoRepository) {
		hint = "the tree is in no git repository: commit it to one first"
	} else if err != nil {
		hint, problem = "mend this ("+fault.Split(err)[0].Problem+")", "may not be saved in git"
	}
	faults := fault.List{fault.New("%s would overwrite or delete %s that no commit could give back, so it changed nothing", u.command(), prose.Count(len(lost), "file")).
		WithHint("%s, or pass --force to lose what is listed", hint)}
	for _, name := range lost {
		faults = append(faults, fault.At(filepath.Join(u.path, name), 0, "%s", problem))
	}
	return faults
}

// packsToSource reports whether the tree packs to the source, or did when an interrupted run began.
// Only its forms can then change, and their comments move with them.
func (u *unpacker) packsToSource(ctx context.Context) bool {
	if u.upgrading {
		return true
	}
	digest, err := digestOf(ctx, u.from.Store())
	if err != nil {
		return false
	}
	if u.old.Unfinished {
		note, _ := u.old.ReadFile(layout.UnfinishedName)
		return bytes.Contains(note, []byte(digest))
	}
	if packed, _ := u.digestOfTree(ctx); packed == digest {
		u.digest = digest
	}
	return u.digest != ""
}

func (u *unpacker) editedSinceBegun(name string) bool {
	begun, err := os.Lstat(filepath.Join(u.path, layout.UnfinishedName))
	info, _ := os.Lstat(filepath.Join(u.path, name))
	return err == nil && info != nil && info.ModTime().After(begun.ModTime())
}

// mayHoldComments leaves out codec tables, which are removed only if they are as they were built in.
func (u *unpacker) mayHoldComments(name string) bool {
	if !isText(name) || path.Dir(name) == layout.CodecsName {
		return false
	}
	text, err := os.ReadFile(filepath.Join(u.path, name))
	return err != nil || bytes.ContainsAny(text, "#;")
}
