package edit

import (
	"maps"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// A volume is one of the tree's, with what has been staged for its sidecar and archives.
// Unlike a source's, it opens although two paths share an id, as that is for mv to mend.
type volume struct {
	*layout.Volume
	dir      string
	contents map[uint32]*layout.Contents
	// lines are those that change. Nil removes one.
	lines map[uint32]*layout.Line
	// children says, by file, which children come (true) and go.
	children map[uint32]map[uint32]bool
	archives map[uint32]*archive
	// newFiles are the ids that the files of new map squares have been given, by their names.
	newFiles map[string]uint32
	// renamed is set if a file has a new name, or a new label that could be taken for one.
	renamed bool
}

// An archive is a file whose children are kept whole, in one path.
type archive struct {
	path     string
	children map[uint32][]byte
	striping js5.Striping
}

// volume opens the volume that a binding is for. If the tree has none, it is one that a commit would make.
func (t *Tree) volume(b *asset.Binding) *volume {
	if v := t.volumes[b.Volume]; v != nil {
		return v
	}
	v := &volume{
		Volume: &layout.Volume{ID: b.Volume, Sidecar: layout.NewSidecar(), Tree: t.Tree},
		dir:    layout.Stem(uint32(b.Volume), t.Tree.VolumeLabel(b.Volume)),

		contents: map[uint32]*layout.Contents{}, lines: map[uint32]*layout.Line{}, children: map[uint32]map[uint32]bool{},
		archives: map[uint32]*archive{}, newFiles: map[string]uint32{},
	}
	if t.volumes[b.Volume], v.ChildBits = v, b.ChildBits; b.Name != "" {
		v.Flags = js5.HasNames
	}
	if entries := t.Tree.Asset(uint32(b.Volume)).Entries; len(entries) > 0 {
		opened, err := t.Tree.OpenVolume(b.Volume)
		if t.fail(err); err == nil {
			v.Volume, v.dir = opened, entries[0].Name
			t.failAll(append(fault.Split(v.SidecarErr), v.Unsafe...))
		}
	}
	return v
}

func (t *Tree) closeVolumes() {
	for _, v := range t.volumes {
		for _, c := range v.contents {
			_ = c.Close()
		}
		if v.Folder != nil {
			_ = v.Close()
		}
	}
	clear(t.volumes)
}

// contents lists the paths of a file that the volume has.
func (t *Tree) contents(v *volume, f *layout.File) *layout.Contents {
	if v.contents[f.ID] == nil {
		c, err := v.Open(f)
		if t.fail(err); err != nil {
			return &layout.Contents{}
		}
		v.contents[f.ID] = c
		t.failAll(c.Unsafe)
	}
	return v.contents[f.ID]
}

func (v *volume) fileIDs() (ids []uint32) {
	for i := range v.Files {
		ids = append(ids, v.Files[i].ID)
	}
	return ids
}

// named returns the file whose name has this hash, or nil.
func (v *volume) named(hash int32) *layout.File {
	if i := slices.IndexFunc(v.Files, func(f layout.File) bool { return f.Line.Name.Hash == hash }); i >= 0 {
		return &v.Files[i]
	}
	return nil
}

// line returns a copy of a file's line, as it has been staged.
func (v *volume) line(id uint32) *layout.Line {
	line := layout.Line{Settings: v.Defaults}
	if staged, edited := v.lines[id]; staged != nil {
		line = *staged
	} else if f := v.File(id); f != nil && !edited {
		line = *f.Line
	}
	line.ID, line.ChildNames = id, maps.Clone(line.ChildNames)
	return &line
}

// editLine stages a file's line, for the caller to change.
func (v *volume) editLine(id uint32) *layout.Line {
	v.lines[id] = v.line(id)
	return v.lines[id]
}

// setChildren makes a file's line agree with its children. listed is set if no paths show them.
func (v *volume) setChildren(id uint32, children []uint32, listed bool) {
	line := v.line(id)
	before, names := line.ChildIDs(), len(line.ChildNames)
	if line.Children = nil; listed {
		line.Children = children
	}
	maps.DeleteFunc(line.ChildNames, func(child uint32, _ layout.Name) bool { return !slices.Contains(children, child) })
	if !slices.Equal(before, line.ChildIDs()) || names != len(line.ChildNames) || line.Absent != nil || line.Hidden != nil {
		line.Absent, line.Hidden, v.lines[id] = nil, nil, line
	}
}

// noteChild stages the coming or going of the slot's child.
func (s *slot) noteChild(present bool) {
	if s.volume.children[s.fileID] == nil {
		s.volume.children[s.fileID] = map[uint32]bool{}
	}
	s.volume.children[s.fileID][s.child] = present
}

// archive reads the file of a slot, which is kept whole.
func (s *slot) archive() (*archive, error) {
	v, name, ids := s.volume, s.file.Entries[0].Name, s.file.Line.ChildIDs()
	if a := v.archives[s.fileID]; a != nil {
		return a, nil
	}
	content, err := v.ReadFile(name)
	if err != nil {
		return nil, err
	}
	children, err := js5.Split(content, len(ids))
	if err != nil {
		return nil, fault.At(v.PathOf(name), 0, "is not an archive of %d children: %v", len(ids), err).WithHint("correct children in %s", layout.SidecarName)
	}
	a := &archive{path: v.dir + "/" + name, children: map[uint32][]byte{}, striping: v.Defaults.Striping}
	if len(ids) > 1 {
		a.striping = js5.StripingOf(content)
	}
	for i, id := range ids {
		a.children[id] = children[i]
	}
	v.archives[s.fileID] = a
	return a, nil
}

// finishVolume stages the archives and the sidecar, once all assets have been.
func (t *Tree) finishVolume(v *volume) {
	for id, present := range v.children {
		if c := v.contents[id]; c != nil && len(c.Assets) > 0 {
			for _, child := range c.Children {
				if _, noted := present[child]; !noted {
					present[child] = true
				}
			}
		}
		maps.DeleteFunc(present, func(_ uint32, there bool) bool { return !there })
		ids, a := slices.Sorted(maps.Keys(present)), v.archives[id]
		if len(ids) == 0 {
			t.removeFile(v, id)
		} else if v.setChildren(id, ids, a != nil); a != nil {
			children := make([][]byte, len(ids))
			for i, child := range ids {
				children[i] = a.children[child]
			}
			t.write(a.path, js5.Join(children, a.striping))
		}
	}
	isInside := func(name string) bool { return strings.HasPrefix(name, v.dir+"/") }
	if len(v.lines) > 0 || v.Folder == nil && slices.ContainsFunc(slices.Collect(maps.Keys(t.staged)), isInside) {
		text, err := v.EditSidecar(v.lines)
		t.write(v.dir+"/"+layout.SidecarName, text)
		t.fail(err)
	}
}

// removeFile removes what is left of a file whose assets have gone. A folder stays if the user's own files are in it.
func (t *Tree) removeFile(v *volume, id uint32) {
	for _, e := range v.Asset(id).Entries {
		t.staged[v.dir+"/"+e.Name] = nil
	}
	if f := v.File(id); f != nil && f.Line.InSidecar() {
		v.lines[id] = nil
	}
}
