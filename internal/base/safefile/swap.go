package safefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A swap is the state on disk of a transaction over dir. Its folder holds the staged files in new/,
// the displaced ones in old/, and a plan whose file name says how far the swap has come.
// Every step can be repeated, so whoever comes next can finish.
type swap struct{ dir string }

// SwapFolder is in a folder while a transaction over it is unfinished.
const SwapFolder = reservedPrefix + "swap"

// The names of the plan, in order.
const (
	drafted  = "drafted.json"  // nothing is promised yet
	clearing = "clearing.json" // committed, and old files are leaving
	placing  = "placing.json"  // they are gone, and new files are arriving
)

type plan struct {
	Remove []string `json:"remove"`
	Last   []string `json:"last"`
}

func (s swap) path(name string) string    { return filepath.Join(s.dir, SwapFolder, name) }
func (s swap) newPath(name string) string { return join(s.path("new"), name) }
func (s swap) oldPath(name string) string { return join(s.path("old"), name) }

// load returns the committed plan and its phase, which is empty if there is none.
func (s swap) load() (p plan, phase string, err error) {
	for _, phase := range []string{clearing, placing} {
		f, err := open(s.path(phase))
		if isAbsent(err) {
			continue
		} else if err != nil {
			return p, "", err
		}
		data, err := io.ReadAll(f)
		err = errors.Join(err, f.Close(), json.Unmarshal(data, &p))
		for _, name := range p.Remove {
			err = errors.Join(err, checkName(name))
		}
		if err != nil {
			return p, "", fmt.Errorf("%s is damaged (delete its folder, and write %s again): %w", s.path(phase), s.dir, err)
		}
		return p, phase, nil
	}
	return p, "", nil
}

// prepare makes the plan durable, along with the staged files and folders.
func (s swap) prepare(p plan, files, folders []string) error {
	f, err := create(s.path(drafted), 0o666)
	if err != nil {
		return err
	}
	if err := errors.Join(change(func() error { return json.NewEncoder(f).Encode(p) }), f.Close()); err != nil {
		return err
	}
	return flush(append(files, f.Name()), folders)
}

func (s swap) commit(p plan) error {
	if err := Rename(s.path(drafted), s.path(clearing)); err != nil {
		return err
	}
	return s.finish(p, clearing)
}

// resume deals with what an earlier writer left.
func (s swap) resume() error {
	p, phase, err := s.load()
	if err != nil {
		return err
	} else if phase == "" {
		return s.discard()
	}
	return s.finish(p, phase)
}

func (s swap) finish(p plan, phase string) error {
	if phase == clearing {
		if err := s.clear(p); err != nil {
			// Most often another program holds a file open on Windows. Nothing new has arrived, so go back.
			if s.undo(p) != nil {
				return s.unfinished(err)
			}
			return err
		}
	}
	err := flush(nil, []string{s.path("")})
	if err == nil {
		err = s.merge(s.path("new"), p.Last)
	}
	if err == nil {
		err = remove(s.path(placing))
	}
	if err != nil {
		return s.unfinished(err)
	}
	_ = s.discard() // the swap is done, and the next writer clears what is left
	return nil
}

func (s swap) unfinished(err error) error {
	return fmt.Errorf("%s is only partly swapped in (run the command again to finish): %w", s.dir, err)
}

// clear moves aside all that is to be removed or replaced, and ends the phase.
func (s swap) clear(p plan) error {
	if err := flush(nil, []string{s.path("")}); err != nil {
		return err
	}
	arriving, err := s.moves(s.path("new"), ".")
	if err != nil {
		return err
	}
	leaving := slices.Clone(p.Remove)
	for _, name := range arriving {
		if isFolder(s.newPath(name)) { // only a removal may make way for a folder
			if target := join(s.dir, name); exists(target) && !slices.Contains(p.Remove, name) {
				return fmt.Errorf("%s is in the way of a folder", target)
			}
		} else {
			leaving = append(leaving, name)
		}
	}
	rest, last := partition(leaving, p.Last)
	for _, name := range slices.Concat(last, rest) {
		if err := s.displace(name); err != nil {
			return err
		}
	}
	if err := flush(nil, s.parents(leaving)); err != nil {
		return err
	}
	return Rename(s.path(clearing), s.path(placing))
}

// displace moves a file to old/, which is quicker than deleting it and can be undone. A folder must be empty.
func (s swap) displace(name string) error {
	target, aside := join(s.dir, name), s.oldPath(name)
	info, err := os.Lstat(target)
	if isAbsent(err) {
		return nil
	} else if err != nil {
		return err
	}
	if info.IsDir() {
		if err := mkdirAll(aside); err != nil {
			return err
		}
		return remove(target)
	}
	if err := mkdirAll(filepath.Dir(aside)); err != nil {
		return err
	}
	return Rename(target, aside)
}

func (s swap) undo(p plan) error {
	if err := s.merge(s.path("old"), p.Last); err != nil {
		return err
	}
	if err := remove(s.path(clearing)); err != nil {
		return err
	}
	// Were the plan to come back after a power cut, it must not find the staged files half deleted.
	if err := flush(nil, []string{s.path("")}); err != nil {
		return err
	}
	return s.discard()
}

// merge moves all that is below from to the same place below the folder.
func (s swap) merge(from string, lastNames []string) error {
	names, err := s.moves(from, ".")
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(partition(names, lastNames)) {
		if err := Rename(join(from, name), join(s.dir, name)); err != nil {
			return err
		}
	}
	return flush(nil, s.parents(names))
}

// moves lists the fewest renames that merge needs: a folder that does not exist yet moves whole.
func (s swap) moves(from, folder string) ([]string, error) {
	entries, err := os.ReadDir(join(from, folder))
	if err != nil && !isAbsent(err) {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		below := []string{path.Join(folder, entry.Name())}
		if entry.IsDir() && isFolder(join(s.dir, below[0])) {
			if below, err = s.moves(from, below[0]); err != nil {
				return nil, err
			}
		}
		names = append(names, below...)
	}
	return names, nil
}

// discard deletes the swap's folder, unless it is committed.
func (s swap) discard() error {
	if !exists(s.path("")) || exists(s.path(clearing)) || exists(s.path(placing)) {
		return nil
	}
	return change(func() error { return RemoveAll(s.path("")) })
}

// parents returns the folders, as far as they exist, that hold names.
func (s swap) parents(names []string) []string {
	folders := make([]string, len(names))
	for i, name := range names {
		folders[i] = join(s.dir, path.Dir(name))
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return !isFolder(folder) })
}

// partition separates the names that are, or lie in, one of lastNames.
func partition(names, lastNames []string) (rest, last []string) {
	for _, name := range names {
		if slices.ContainsFunc(lastNames, func(l string) bool { return name == l || strings.HasPrefix(name, l+"/") }) {
			last = append(last, name)
		} else {
			rest = append(rest, name)
		}
	}
	return rest, last
}
