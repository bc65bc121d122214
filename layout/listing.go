package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
)

// A Listing is one folder of a tree, with its entries sorted out by id.
type Listing struct {
	Folder folder.Folder
	// Path is what messages call the folder.
	Path   string
	Assets []Asset // by ascending id
	// Faults are the paths that keep the tree from packing, and Warnings those that pack leaves out.
	Faults, Warnings fault.List
	// Coded are the faults that leave the bytes defined. [Tree.Classify] says what comes of them.
	Coded fault.List
	// Unsafe are the faults that make the folder unsafe to write in as well.
	Unsafe fault.List

	// others are the entries that are neither assets nor ignored.
	fixed, others []folder.Entry
	labels        map[string]bool // of the assets, once they are needed
}

// An Asset is the entries of a folder that share an id: one, or a sprite's two.
type Asset struct {
	ID      uint32
	Entries []folder.Entry
}

// Label returns the label in the asset's path.
func (a Asset) Label() string {
	if len(a.Entries) == 0 {
		return ""
	}
	_, rest := cutID(a.Entries[0])
	return strings.TrimPrefix(rest, "-")
}

// Stem returns the asset's path without its extension, as the user wrote it.
func (a Asset) Stem() string {
	digits, rest := cutID(a.Entries[0])
	return digits + rest
}

// rival returns the index of the first entry that is not a part of the same path as the first, or -1.
func (a Asset) rival() int {
	return slices.IndexFunc(a.Entries, func(e folder.Entry) bool { return stemOf(e) != a.Stem() })
}

// Close releases the folder.
func (l *Listing) Close() error { return l.Folder.Close() }

// Has reports whether the folder holds an entry with one of the fixed names.
func (l *Listing) Has(name string) bool {
	return slices.ContainsFunc(l.fixed, func(e folder.Entry) bool { return e.Name == name })
}

// Asset returns the asset with this id. It has no entries if there is none.
func (l *Listing) Asset(id uint32) Asset {
	if i, found := slices.BinarySearchFunc(l.Assets, id, func(a Asset, id uint32) int { return cmp.Compare(a.ID, id) }); found {
		return l.Assets[i]
	}
	return Asset{ID: id}
}

func (l *Listing) fail(path, format string, args ...any) *fault.Fault {
	f := fault.At(path, 0, format, args...)
	l.Faults = append(l.Faults, f)
	return f
}

func (l *Listing) failDuplicate(a Asset) {
	first, second := a.Entries[0], a.Entries[max(1, a.rival())]
	problem := fmt.Sprintf("has id %d, and so has %s", idOf(second), first.Name)
	if idOf(first) != idOf(second) { // in a flat volume
		problem = fmt.Sprintf("is a child of file %d, and %s is that whole file", a.ID, first.Name)
	}
	l.fail(l.PathOf(second.Name), "%s", problem).WithHint("delete one, or give it an id of its own")
}

func (l *Listing) subfolder(name string) (*Listing, error) {
	sub, err := l.Folder.Open(name)
	return &Listing{Folder: sub, Path: l.PathOf(name)}, l.explain(err)
}

// holds reports whether a subfolder has an entry whose name passes test. One that cannot be listed might.
func (l *Listing) holds(name string, test func(name string) bool) bool {
	sub, err := l.Folder.Open(name)
	if err != nil {
		return startsWithDigit(name)
	}
	defer func() { _ = sub.Close() }()
	entries, err := sub.List()
	return err != nil || slices.ContainsFunc(entries, func(e folder.Entry) bool { return test(e.Name) })
}

// holdsAssets is false for what git leaves of a deleted folder, so that a checkout packs as a fresh clone does.
func (l *Listing) holdsAssets(name string) bool {
	return l.holds(name, func(name string) bool {
		return !isIgnored(name) && (extension(name) == "" || looksLikeAsset(l, folder.Entry{Name: name}))
	})
}

func (l *Listing) readable(e folder.Entry) bool {
	switch e.Kind {
	case folder.Link: // even one within the tree: git on Windows checks it out as a file that holds the target's name
		l.fail(l.PathOf(e.Name), "a symlink, which may leave the tree and does not survive every checkout").WithHint("put a copy of its target in its place")
	case folder.Special:
		l.fail(l.PathOf(e.Name), "neither a file nor a folder").WithHint("remove it")
	default:
		return true
	}
	l.Unsafe = append(l.Unsafe, l.Faults[len(l.Faults)-1])
	return false
}

// list sorts the folder's entries into fixed names, assets, those to ignore and the rest.
func (l *Listing) list(isAsset func(*Listing, folder.Entry) bool, fixed ...string) error {
	entries, err := l.Folder.List()
	if err != nil {
		return l.explain(err)
	}
	order := make([]uint64, 0, len(entries)) // the id, then the entry's index: integers sort fastest
	var misnamed []folder.Entry
	for i, e := range entries {
		switch {
		case slices.Contains(fixed, e.Name):
			if !l.readable(e) {
				return l.Faults
			}
			l.fixed = append(l.fixed, e)
		case isIgnored(e.Name):
		case !isAsset(l, e):
			l.others = append(l.others, e)
		case l.readable(e):
			digits, rest := cutID(e)
			if id, err := strconv.ParseUint(digits, 10, 31); err == nil && (rest == "" || rest[0] == '-') {
				order = append(order, id<<32|uint64(i))
			} else {
				misnamed = append(misnamed, e)
			}
		}
	}
	slices.Sort(order)
	sorted := make([]folder.Entry, len(order))
	l.Assets = make([]Asset, 0, len(order))
	for start, i := 0, 0; i < len(order); i++ {
		sorted[i] = entries[uint32(order[i])]
		if id := order[i] >> 32; i+1 == len(order) || order[i+1]>>32 != id {
			l.Assets = append(l.Assets, Asset{uint32(id), l.withoutEmptyFolders(sorted[start : i+1 : i+1])})
			start = i + 1
		}
	}
	for _, e := range misnamed {
		l.failMisnamed(e)
	}
	return nil
}

func (l *Listing) withoutEmptyFolders(entries []folder.Entry) []folder.Entry {
	if len(entries) == 1 {
		return entries
	}
	slices.SortFunc(entries, func(a, b folder.Entry) int { return cmp.Compare(a.Name, b.Name) })
	first := entries[0]
	entries = slices.DeleteFunc(entries, func(e folder.Entry) bool { return e.Kind == folder.Subfolder && !l.holdsAssets(e.Name) })
	if len(entries) == 0 {
		return append(entries, first)
	}
	return entries
}

func (l *Listing) failMisnamed(e folder.Entry) {
	digits, rest := cutID(e)
	id, err := strconv.ParseUint(digits, 10, 31)
	sameID := l.Asset(uint32(id))
	switch {
	case e.Kind == folder.Subfolder && !l.holdsAssets(e.Name):
	case err == nil && len(sameID.Entries) > 0:
		l.failDuplicate(Asset{sameID.ID, []folder.Entry{sameID.Entries[0], e}})
	case err != nil && digits != "" && (rest == "" || rest[0] == '-'):
		l.fail(l.PathOf(e.Name), "the id is above %d", js5.MaxID).WithHint("renumber it")
	default:
		l.fail(l.PathOf(e.Name), "is not named <id> or <id>-<label>").WithHint("rename it, as in 42-label%s, or move it out of the tree", Extension(e))
	}
}
