package edit

import (
	"cmp"
	"path"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/check"
	"cachetool/internal/game"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// clear removes an asset's own paths. In a folder, it leaves the user's own files.
func (t *Tree) clear(s *slot) {
	for _, e := range s.entries {
		t.staged[s.dir+"/"+e.Name] = nil
	}
	for _, a := range t.childPaths(s) {
		for _, child := range a.Entries {
			t.staged[path.Join(s.dir, s.entries[0].Name, child.Name)] = nil
		}
	}
}

// childPaths lists the children of an asset that is a folder.
func (t *Tree) childPaths(s *slot) []layout.Asset {
	if len(s.entries) == 0 || s.entries[0].Kind != folder.Subfolder {
		return nil
	}
	c, done, err := s.open()
	if t.fail(err); err != nil {
		return nil
	}
	defer done()
	return c.Assets
}

func (t *Tree) checkStorable(s *slot) error {
	switch {
	case s.volume.NoTable:
		return fault.At(s.volume.PathOf(layout.SidecarName), 0, "the volume has no table that could list %s", s.Key).WithHint("unpack again with the table's key")
	case s.ID > t.maxID(s):
		return fault.New("%s cannot be stored", s.Key).WithHint("use an id up to %d", t.maxID(s))
	case !check.WithinLimits(game.ClientOf(t.Tree.AllCodecs), &index.File{Address: js5.Address{Volume: s.volume.ID, File: s.fileID}}):
		return fault.New("the client cannot hold %s", s.Key).WithHint("use a lower id")
	}
	return nil
}

// store stages the content of a slot. Paths that it had keep their spelling, unless there is a new label.
func (t *Tree) store(s *slot, label string, c content) {
	children, err := c.Encode()
	if t.fail(cmp.Or(blame(s.Key, err), t.checkStorable(s), t.ctx.Err())) {
		return
	}
	if !s.ownsFile && isSquare(s.codec) {
		label = "" // its folder has the square's
	}
	label = cmp.Or(s.name, label, s.label())
	if t.labels[s.Key] = label; s.ownsFile {
		t.storeFile(s, label, c.parts, children)
	} else if s.noteChild(true); s.archived() {
		t.labels[s.Key] = ""
		t.storeInArchive(s, children[0].Data)
	} else if !t.fail(s.closed()) {
		t.writeParts(s, t.childStem(s, label), c.parts, children[0].Data)
	}
}

func (t *Tree) storeInArchive(s *slot, data []byte) {
	if a, err := s.archive(); !t.fail(err) {
		a.children[s.child] = data
	}
}

// stem returns the path, less its extension, that an asset gets in a folder.
func (s *slot) stem(dir string, id uint32, label string) string {
	if len(s.entries) > 0 && label == s.label() {
		return s.dir + "/" + layout.Asset{Entries: s.entries}.Stem()
	}
	return dir + "/" + layout.Stem(id, label)
}

func (t *Tree) childStem(s *slot, label string) string {
	v := s.volume
	switch {
	case v.ChildBits > 0 && (s.file == nil || s.file.Flat()):
		return s.stem(v.dir, s.fileID<<v.ChildBits|s.child, label)
	case s.file == nil:
		return s.stem(v.dir+"/"+layout.Stem(s.fileID, t.Tree.PathLabel(v.ID, s.fileID)), s.child, label)
	case s.file.Form() == layout.Split:
		return s.stem(s.dir, s.child, label)
	case len(s.entries) > 0 && len(v.children[s.fileID]) == 1:
		t.labels[s.Key] = ""
		return s.stem(s.dir, s.child, "")
	}
	// The file's one child has had the file's path, and now needs a folder.
	dir, only := v.dir+"/"+s.file.Stem(), s.contents.Children[0]
	for _, e := range s.file.Entries {
		data, staged := t.staged[v.dir+"/"+e.Name]
		if only != s.child && (!staged || data != nil) {
			t.rename(v.dir+"/"+e.Name, dir+"/"+layout.Stem(only, "")+path.Ext(e.Name))
		}
	}
	return dir + "/" + layout.Stem(s.child, label)
}

// writeParts stages an editable form, or else raw bytes, in place of the paths of a slot.
func (t *Tree) writeParts(s *slot, stem string, parts []asset.Part, raw []byte) {
	if parts == nil {
		parts = []asset.Part{{Ext: layout.RawExt, Data: raw}}
	}
	spelt := map[string]string{}
	for _, e := range s.entries {
		t.staged[s.dir+"/"+e.Name], spelt[layout.Extension(e)] = nil, path.Ext(e.Name)
	}
	for _, part := range parts {
		t.write(stem+cmp.Or(spelt[part.Ext], part.Ext), part.Data)
	}
}

func (t *Tree) storeFile(s *slot, label string, parts []asset.Part, children []asset.Child) {
	v := s.volume
	t.assignFile(s)
	t.clear(s)
	stem, ids, data := s.stem(v.dir, s.fileID, label), []uint32{0}, [][]byte{children[0].Data}
	if s.codec.Family.SpansFile {
		ids, data = nil, nil
		for _, child := range children {
			ids, data = append(ids, child.ID), append(data, child.Data)
		}
	} else if s.file != nil && len(s.file.Line.ChildIDs()) == 1 {
		ids = s.file.Line.ChildIDs()
	}
	wasLoose := s.file != nil && s.file.Form() == layout.Loose
	wasSplit := s.file != nil && s.file.Form() == layout.Split
	listed := parts == nil || !s.codec.Family.SpansFile
	if parts != nil || !wasSplit && (wasLoose || v.Whole || slices.Equal(ids, []uint32{0})) {
		t.writeParts(s, stem, parts, js5.Join(data, s.striping()))
	} else {
		listed = false
		t.writeFolder(s, stem, ids, data)
	}
	v.setChildren(s.fileID, ids, listed)
	s.relabel(label)
}

// striping returns how an archive that is kept whole is joined.
func (s *slot) striping() js5.Striping {
	if s.file != nil && s.file.Form() == layout.Loose && len(s.file.Line.ChildIDs()) > 1 {
		if content, err := s.volume.ReadFile(s.entries[0].Name); err == nil {
			return js5.StripingOf(content)
		}
	}
	return s.volume.Defaults.Striping
}

// writeFolder stages a path for each child. Those that had one keep its name.
func (t *Tree) writeFolder(s *slot, dir string, ids []uint32, data [][]byte) {
	old := layout.Listing{Assets: t.childPaths(s)}
	for i, id := range ids {
		stem := layout.Stem(id, "")
		if a := old.Asset(id); len(a.Entries) > 0 {
			stem = a.Stem()
		}
		t.write(dir+"/"+stem+layout.RawExt, data[i])
	}
}
