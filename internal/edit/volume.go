package edit

import (
	"maps"
	"slices"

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
	// newFiles are the ids that new files have been given, by their names.
	newFiles map[string]uint32
}

// An archive is a file whose children are kept whole, in one path.
type archive struct {
	path     string
	children map[uint32][]byte
	striping js5.Striping
	changed  bool
}

// volume opens the volume that a binding is for. If the tree has none, it is one that a commit would make.
func (t *Tree) volume(b *asset.Binding) (_ *volume, err error) {
	if v := t.volumes[b.Volume]; v != nil {
		return v, nil
	}
	v := &volume{
		contents: map[uint32]*layout.Contents{}, lines: map[uint32]*layout.Line{}, children: map[uint32]map[uint32]bool{},
		archives: map[uint32]*archive{}, newFiles: map[string]uint32{},
	}
	if entries := t.Tree.Asset(uint32(b.Volume)).Entries; len(entries) > 0 {
		if v.Volume, err = t.Tree.OpenVolume(b.Volume); err != nil {
			return nil, err
		}
		if v.dir = entries[0].Name; v.SidecarErr != nil || len(v.Hazards) > 0 {
			v.close()
			return nil, append(fault.Split(v.SidecarErr), v.Hazards...)
		}
	} else {
		v.Volume = &layout.Volume{ID: b.Volume, Sidecar: layout.NewSidecar(), Tree: t.Tree}
		v.dir, v.ChildBits = layout.Stem(uint32(b.Volume), t.Tree.VolumeLabel(b.Volume)), b.ChildBits
		if b.Name != "" {
			v.Flags = js5.HasNames
		}
	}
	t.volumes[b.Volume] = v
	return v, nil
}

func (v *volume) close() {
	for _, c := range v.contents {
		_ = c.Close()
	}
	if v.Folder != nil {
		_ = v.Close()
	}
}

// open lists the paths of a file that the volume has.
func (v *volume) open(f *layout.File) (c *layout.Contents, err error) {
	if c = v.contents[f.ID]; c != nil {
		return c, nil
	} else if c, err = v.Open(f); err != nil {
		return nil, err
	}
	if v.contents[f.ID] = c; len(c.Hazards) > 0 {
		return nil, c.Hazards
	}
	return c, nil
}

// line returns a copy of a file's line, as it has been staged.
func (v *volume) line(id uint32) layout.Line {
	line := layout.Line{Settings: v.Defaults}
	if staged, edited := v.lines[id]; staged != nil {
		line = *staged
	} else if f := v.File(id); f != nil && !edited {
		line = *f.Line
	}
	line.ID, line.ChildNames = id, maps.Clone(line.ChildNames)
	return line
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
		line.Absent, line.Hidden = nil, nil
		v.lines[id] = &line
	}
}

func (v *volume) noteChild(file, child uint32, present bool) {
	if v.children[file] == nil {
		v.children[file] = map[uint32]bool{}
	}
	v.children[file][child] = present
}

// archive reads a file that is kept whole.
func (v *volume) archive(f *layout.File) (*archive, error) {
	if a := v.archives[f.ID]; a != nil {
		return a, nil
	}
	name, ids := f.Entries[0].Name, f.Line.ChildIDs()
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
	v.archives[f.ID] = a
	return a, nil
}

// finishVolume stages the archives and the sidecar, once all assets have been.
func (t *Tree) finishVolume(v *volume) error {
	for id, changes := range v.children {
		present := map[uint32]bool{}
		c := v.contents[id]
		for i := 0; c != nil && len(c.Assets) > 0 && i < len(c.Children); i++ {
			present[c.Children[i]] = true
		}
		maps.Copy(present, changes)
		maps.DeleteFunc(present, func(_ uint32, there bool) bool { return !there })
		ids, a := slices.Sorted(maps.Keys(present)), v.archives[id]
		if len(ids) == 0 {
			t.removeFile(v, v.File(id))
			continue
		}
		if v.setChildren(id, ids, a != nil); a != nil && a.changed {
			children := make([][]byte, len(ids))
			for i, child := range ids {
				children[i] = a.children[child]
			}
			t.write(a.path, js5.Join(children, a.striping))
		}
	}
	isNew := v.Folder == nil && slices.ContainsFunc(slices.Collect(maps.Keys(t.staged)), func(name string) bool { return within(name, v.dir) })
	if len(v.lines) == 0 && !isNew {
		return nil
	}
	text, err := v.EditSidecar(v.lines)
	t.write(v.dir+"/"+layout.SidecarName, text)
	return err
}

func within(name, dir string) bool { return len(name) > len(dir) && name[:len(dir)+1] == dir+"/" }

// removeFile removes what is left of a file whose assets have gone. A folder stays if the user's own files are in it.
func (t *Tree) removeFile(v *volume, f *layout.File) {
	if f == nil {
		return
	}
	for _, e := range v.Asset(f.ID).Entries {
		t.staged[v.dir+"/"+e.Name] = nil
	}
	if f.Line.InSidecar() {
		v.lines[f.ID] = nil
	}
}
