package safefile

import (
	"io/fs"
	"os"
	"path"
	"slices"
)

// A View reads a folder as its last committed [Txn] has it, even if the swap was cut short or is under way.
// It never writes. A transaction that commits later shows in part, so a reader that may race with one
// takes a second View when it is done, and checks that the files are still the same.
type View struct {
	swap
	pending bool
	removed map[string]bool
}

// NewView returns the view of dir, which need not exist.
func NewView(dir string) (*View, error) {
	v := &View{swap: swap{dir}, removed: map[string]bool{}}
	p, phase, err := v.load()
	v.pending = phase != ""
	if phase == clearing {
		for _, name := range p.Remove {
			v.removed[name] = true
		}
	}
	return v, err
}

// Pending reports whether a swap is under way, or was cut short.
func (v *View) Pending() bool { return v.pending }

// Open opens a file for reading, in a way that does not hinder its replacement.
func (v *View) Open(name string) (*os.File, error) { return resolve(v, name, open) }

// Stat describes a file or folder, following links.
func (v *View) Stat(name string) (fs.FileInfo, error) { return resolve(v, name, os.Stat) }

// resolve tries the staged file first, because that is the direction in which files move.
func resolve[T any](v *View, name string, use func(path string) (T, error)) (T, error) {
	if v.pending {
		if staged, err := use(v.newPath(name)); !isAbsent(err) || v.removed[name] {
			return staged, err
		}
	}
	return use(join(v.dir, name))
}

// ReadDir lists a folder ("." for the top) in no particular order, without this package's own files.
func (v *View) ReadDir(folder string) ([]fs.DirEntry, error) {
	var staged []fs.DirEntry
	isStaged := false
	if v.pending {
		var err error
		staged, err = readDir(v.newPath(folder))
		if isStaged = err == nil; !isStaged && !isAbsent(err) {
			return nil, err
		}
	}
	entries, err := readDir(join(v.dir, folder))
	if err != nil && (!isAbsent(err) || !isStaged) {
		return nil, err
	}
	replaced := map[string]bool{}
	for _, entry := range staged {
		replaced[entry.Name()] = true
	}
	return append(slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return replaced[e.Name()] || IsReserved(e.Name()) || len(v.removed) > 0 && v.removed[path.Join(folder, e.Name())]
	}), staged...), nil
}

// readDir is [os.ReadDir] without the sorting.
func readDir(path string) ([]fs.DirEntry, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // read only
	return f.ReadDir(-1)
}
