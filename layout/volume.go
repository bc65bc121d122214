package layout

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/keyring"
	"cachetool/internal/names"
	"cachetool/internal/tree/folder"
)

// A Volume is an open volume folder.
type Volume struct {
	ID uint8
	Sidecar
	// SidecarErr is why volume.yaml could not be understood. The Sidecar is then not to be relied on.
	SidecarErr error
	Files      []File // by ascending id
	Listing
	Tree *Tree

	freeIDs sync.Map // the ids that hints offer, by folder and shared id
}

// A File is one file of a volume: what its paths are, and what the sidecar says of it.
type File struct {
	Asset
	// Exact is the entry of the file's .exact, if it has one.
	Exact *folder.Entry
	// Line is never nil. Files that the sidecar does not mention share one.
	Line *Line

	flat, namedByLabel bool
}

// Form is how a tree holds a file.
type Form uint8

// The forms.
const (
	// Absent has no path: the table lists the file, and the cache does not store it.
	Absent Form = iota
	// Loose is a lone child, or an archive that is kept whole.
	Loose
	// Split has a path for each child: in a folder of its own, or in a flat volume.
	Split
	// Locked is a container that could not be opened.
	Locked
)

// Form returns how the tree holds the file.
func (f *File) Form() Form {
	switch {
	case len(f.Entries) == 0:
		return Absent
	case f.flat || f.Entries[0].Kind == folder.Subfolder:
		return Split
	case Extension(f.Entries[0]) == LockedExt:
		return Locked
	}
	return Loose
}

// OpenVolume lists one of [Tree.Volumes] and reads its sidecar. It fails only if the folder cannot be read.
func (t *Tree) OpenVolume(id uint8) (*Volume, error) {
	listing, err := t.subfolder(t.Asset(uint32(id)).Entries[0].Name)
	if err != nil {
		return nil, err
	}
	v := &Volume{ID: id, Sidecar: NewSidecar(), Listing: *listing, Tree: t}
	if err := v.list(looksLikeAsset, SidecarName, TableExactName, TableLockedName); err != nil {
		_ = v.Close()
		return nil, err
	}
	v.SidecarErr = fault.In(v.PathOf(SidecarName), v.readSidecar())
	v.reportOthers(&v.Listing)
	if v.ChildBits > 0 {
		v.groupByFile()
	}
	v.matchLines()
	if v.SidecarErr == nil && v.Flags.Has(js5.HasNames) {
		v.checkNames()
	}
	return v, nil
}

func (v *Volume) readSidecar() error {
	if !v.Has(SidecarName) {
		return missingSidecar("is missing")
	}
	text, err := v.ReadFile(SidecarName)
	if err == nil {
		v.Sidecar, err = parseSidecar(text, sidecarContext{v.Tree.Format, v.ID, &v.Tree.budget})
	}
	if js5.OverBudget(err) { // which sidecar crosses the limit is a matter of timing
		return fault.At(v.Tree.Path, 0, "%v", err).WithHint("shorten the ranges under children: in each %s", SidecarName)
	}
	if err == nil && v.ChildBits > 0 && v.Tree.Format < 2 {
		return fault.New("a tree of format 1 has no child_bits").WithHint("run cachetool upgrade, or remove it")
	}
	return err
}

// matchLines pairs the paths with the sidecar's lines. Both are in order of id.
func (v *Volume) matchLines() {
	plain := &Line{Settings: v.Defaults}
	v.Files = make([]File, 0, len(v.Assets))
	for assets, lines := v.Assets, v.Lines; len(assets)+len(lines) > 0; {
		f := File{Line: plain}
		if len(lines) > 0 && (len(assets) == 0 || lines[0].ID <= assets[0].ID) {
			f.ID, f.Line, lines = lines[0].ID, &lines[0], lines[1:]
		}
		if len(assets) > 0 && (f.Line == plain || assets[0].ID == f.ID) {
			f.Asset, assets = assets[0], assets[1:]
		}
		v.separateExact(&f)
		f.flat = v.ChildBits > 0 && len(f.Entries) > 0 && IsFlatChild(f.Entries[0])
		if f.Form() == Absent && f.Line.Absent == nil {
			if f.Line != plain {
				v.Faults = append(v.Faults, v.NoFile(&f))
			}
			continue // an .exact alone describes content that has gone
		}
		if v.Flags.Has(js5.HasNames) && !f.Line.Name.Given {
			line := *f.Line
			line.Name = nameFromLabel(f.Label())
			f.Line, f.namedByLabel = &line, true
		}
		v.Files = append(v.Files, f)
	}
}

func nameFromLabel(label string) Name {
	if label == "" {
		return Name{Hash: js5.NoName, Given: true}
	}
	return nameOf(label)
}

func (v *Volume) separateExact(f *File) {
	if i := slices.IndexFunc(f.Entries, func(e folder.Entry) bool { return Extension(e) == ExactExt }); i >= 0 {
		f.Exact = &f.Entries[i]
		f.Entries = slices.Concat(f.Entries[:i], f.Entries[i+1:])
	}
}

// NoFile is the fault of a sidecar line whose file has no path.
func (v *Volume) NoFile(f *File) *fault.Fault {
	return v.LineFault(f, "file %d has a line here, but no file", f.ID).WithHint("delete the line, or restore the file")
}

// LineFault returns a fault on the sidecar's line for f.
func (v *Volume) LineFault(f *File, format string, args ...any) *fault.Fault {
	return fault.At(v.PathOf(SidecarName), f.Line.number, format, args...)
}

// FilePath returns the path of a file, for messages.
func (v *Volume) FilePath(f *File) string {
	if f.Form() == Absent {
		return v.PathOf(SidecarName)
	}
	return v.PathOf(f.Entries[0].Name)
}

// Index returns where in Files the file with this id is.
func (v *Volume) Index(id uint32) (int, bool) {
	return sort.Find(len(v.Files), func(i int) int { return cmp.Compare(id, v.Files[i].ID) })
}

// File returns the file with this id, or nil. A nil volume has none.
func (v *Volume) File(id uint32) *File {
	if v == nil {
		return nil
	}
	if i, found := v.Index(id); found {
		return &v.Files[i]
	}
	return nil
}

// CollectKeysAndNames adds the keys and names in the sidecar to those that are known, even where a line's file has gone.
func (v *Volume) CollectKeysAndNames(keys *keyring.Ring, book *names.Book) {
	// A map's name is left out, or it would be given to a file of another volume that shares its hash.
	addName := func(name Name) {
		if known, _ := book.Lookup(v.ID, name.Hash); name.Text != "" && name.Text != known {
			book.Add(name.Text)
		}
	}
	keys.Add(v.Table.Key, js5.NoName)
	keys.Add(v.Defaults.Key, js5.NoName)
	for i := range v.Lines {
		line := &v.Lines[i]
		keys.Add(line.Key, line.Name.Hash)
		addName(line.Name)
		for _, id := range slices.Sorted(maps.Keys(line.ChildNames)) {
			addName(line.ChildNames[id])
		}
	}
	for i := range v.Files {
		addName(v.Files[i].Line.Name) // it may come from a label
	}
}
