package safefile

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Txn is a set of changes to one folder, which happen together at [Txn.Commit] or not at all.
// Names are slash-separated and stay below the folder. Many goroutines may stage files at once.
type Txn struct {
	// Resumed is set if [Begin] completed an interrupted transaction.
	Resumed bool

	swap
	lock    io.Closer
	created []string // the folders that Begin made, deepest first

	mu       sync.Mutex
	writing  map[*File]bool
	staged   map[string]bool     // files
	folders  map[string]bool     // staged too
	kept     map[string][]string // names that are already as they should be, by their lower case
	removals []string
	err      error
}

// Begin takes the [Lock] of dir, and completes or clears what an interrupted transaction left there.
// The caller must call [Txn.Close].
func Begin(ctx context.Context, dir string) (*Txn, error) {
	t := &Txn{swap: swap{dir}, writing: map[*File]bool{}, staged: map[string]bool{}, folders: map[string]bool{}, kept: map[string][]string{}}
	for at := filepath.Clean(dir); !exists(at) && at != filepath.Dir(at); at = filepath.Dir(at) {
		t.created = append(t.created, at)
	}
	var err error
	if t.lock, err = Lock(ctx, dir); err != nil {
		return nil, err
	}
	_, phase, _ := t.load()
	t.Resumed = phase != ""
	if err := t.resume(); err != nil {
		return nil, errors.Join(err, t.lock.Close())
	}
	return t, nil
}

// Create starts the new content of a file, whose folders are made as needed. A name is created at most once.
// A file that exists keeps its mode, as far as perm allows. The owner must be able to read and write under perm.
func (t *Txn) Create(name string, perm fs.FileMode) (*File, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	f := &File{txn: t, name: name, perm: perm}
	f.openOld()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.writing[f] = true
	return f, nil
}

// WriteFile stages a whole file.
func (t *Txn) WriteFile(name string, data []byte, perm fs.FileMode) error {
	f, err := t.Create(name, perm)
	if err != nil {
		return err
	}
	_, _ = f.Write(data) // Close reports it
	return f.Close()
}

// Copy stages a copy of a file, with its mode, as it was before the transaction.
func (t *Txn) Copy(from, to string) error {
	info, err := os.Stat(join(t.dir, from))
	if err != nil {
		return err
	}
	f, err := t.Create(to, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	f.modeOf = info
	f.err = f.CopyFrom(join(t.dir, from))
	return f.Close()
}

// ScratchFolder makes a folder for the caller's own work. It goes with the transaction, even one that is killed.
func (t *Txn) ScratchFolder() (string, error) {
	if err := mkdirAll(t.path("")); err != nil {
		return "", err
	}
	return os.MkdirTemp(t.path(""), "scratch")
}

// Changes reports whether a commit would alter the folder. All files must be closed.
func (t *Txn) Changes() bool { return len(t.folders) > 0 || len(t.neededRemovals()) > 0 }

// Mkdir makes sure of a folder, even if nothing is put in it.
func (t *Txn) Mkdir(name string) error {
	if err := checkName(name); err != nil {
		return err
	} else if !isFolder(join(t.dir, name)) {
		return t.stageFolder(name)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.keep(name)
	return nil
}

// Remove removes a file, or a folder if the other removals leave it empty.
// It does nothing to a name that is missing, or that the transaction creates.
func (t *Txn) Remove(name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.removals = append(t.removals, name)
	return nil
}

// Commit syncs the staged files and swaps them in, and reports whether anything differed. All files must be closed.
//
// Every old file leaves before any new one arrives, so other programs never see two versions mixed.
// The names in last, files or folders, leave first and arrive last: give those without which the rest is not read.
// Once the swap has begun, ctx no longer stops it.
func (t *Txn) Commit(ctx context.Context, last ...string) (changed bool, err error) {
	if len(t.writing) > 0 {
		return false, errors.New("safefile: commit with a file still open")
	} else if err := cmp.Or(t.err, ctx.Err()); err != nil {
		return false, err
	}
	p := plan{Remove: t.neededRemovals(), Last: last}
	if len(t.folders) == 0 && len(p.Remove) == 0 {
		return false, nil
	}
	if err := t.stageFolder("."); err != nil {
		return false, err
	}
	var files []string
	for name := range t.staged {
		files = append(files, t.newPath(name))
	}
	folders := []string{t.path(""), t.dir}
	for name := range t.folders {
		folders = append(folders, t.newPath(name))
	}
	for _, created := range t.created {
		folders = append(folders, filepath.Dir(created))
	}
	if err := t.prepare(p, files, folders); err != nil {
		return false, err
	} else if err := ctx.Err(); err != nil {
		return false, err
	}
	if err := t.commit(p); err != nil {
		return false, err
	}
	t.created = nil
	return true, nil
}

// Close drops whatever was not committed, and releases the lock.
func (t *Txn) Close() error {
	if t.lock == nil {
		return nil
	}
	for f := range t.writing {
		_ = f.release()
	}
	clear(t.writing)
	err := t.discard()
	removeEmpty(t.created)
	err = errors.Join(err, t.lock.Close())
	if !lockIsFolder {
		removeEmpty(t.created)
	}
	t.lock = nil
	return err
}

func removeEmpty(folders []string) {
	for _, folder := range folders {
		_ = os.Remove(folder)
	}
}

// neededRemovals leaves out what would change nothing, and puts a folder after its content.
func (t *Txn) neededRemovals() []string {
	needed := map[string]bool{}
	for _, name := range slices.Backward(slices.Sorted(slices.Values(t.removals))) {
		if t.staged[name] || t.Keeps(name) {
			continue
		}
		info, err := os.Lstat(join(t.dir, name))
		if isAbsent(err) {
			continue
		}
		if err == nil && info.IsDir() {
			entries, err := os.ReadDir(join(t.dir, name))
			if err != nil || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !needed[name+"/"+e.Name()] }) {
				continue
			}
		}
		needed[name] = true
	}
	names := slices.Sorted(maps.Keys(needed))
	slices.Reverse(names)
	return names
}

// Keeps reports whether a name was written just as it already is. All files must be closed.
// It also knows a kept file by another spelling, where the file system ignores case.
func (t *Txn) Keeps(name string) bool {
	spellings := t.kept[strings.ToLower(name)]
	return slices.Contains(spellings, name) || slices.ContainsFunc(spellings, func(kept string) bool {
		a, errA := os.Lstat(join(t.dir, name))
		b, errB := os.Lstat(join(t.dir, kept))
		return errA == nil && errB == nil && os.SameFile(a, b)
	})
}

func (t *Txn) keep(name string) {
	key := strings.ToLower(name)
	t.kept[key] = append(t.kept[key], name)
}

func (t *Txn) stageFolder(name string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.folders[name] {
		return nil
	}
	if err := mkdirAll(t.newPath(name)); err != nil {
		return err
	}
	for ; !t.folders[name]; name = path.Dir(name) {
		t.folders[name] = true
	}
	return nil
}

func (t *Txn) stage(f *File) (*os.File, error) {
	if err := t.stageFolder(path.Dir(f.name)); err != nil {
		return nil, err
	}
	return createReplacement(t.newPath(f.name), f.perm, f.modeOf)
}

// forget reports whether f was still being written.
func (t *Txn) forget(f *File) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer delete(t.writing, f)
	return t.writing[f]
}

func (t *Txn) record(f *File) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case f.err != nil:
		t.err = cmp.Or(t.err, f.err)
	case f.staged != nil:
		t.staged[f.name] = true
	default:
		t.keep(f.name)
	}
}
