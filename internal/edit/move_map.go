package edit

import (
	"cmp"
	"fmt"
	"slices"

	"cachetool/hashing"
	"cachetool/internal/base/fault"
	"cachetool/internal/tree/folder"
	"cachetool/internal/tree/git"
	"cachetool/layout"
)

// moveMap gives a square another place or, if name is one of its paths as in map/2-l60_60, gives that file another id.
func (m *mover) moveMap(name, target string) error {
	if parts := element.FindStringSubmatch(name[len(mapKind)+1:]); parts != nil && parts[2] != "" {
		return m.renumberMapFile(name, parts[2], target)
	}
	keys, err := m.newPorter(m.Source, &Copied{}).resolve(name)
	if err != nil {
		return err
	}
	id, _, err := parseTarget(mapKind, target)
	if err != nil {
		return err
	} else if s := m.squareAt(id); s != nil {
		return fault.At(s.path(), 0, "is %s already", m.nameOf(s.Key)).WithHint("name a square that is free")
	}
	copied, err := m.Copy(m.Source, []string{name}, CopyOptions{To: target})
	if err != nil {
		return err
	}
	m.result.Moved = copied.Copied
	return m.clearSquare(keys[0].ID, nil)
}

// renumberMapFile parts two files that a merge has left with one id. Nothing refers to it, as clients go by the name.
func (m *mover) renumberMapFile(name, label, target string) error {
	from, err := m.slot(Key{Kind: "terrain"})
	if err != nil {
		return err
	}
	v := from.volume
	from.fileID, _ = parseID(name[len(mapKind)+1:])
	if from.file, from.entries = v.File(from.fileID), nil; from.file != nil && from.name != "" {
		from.entries = slices.DeleteFunc(slices.Clone(from.file.Entries), func(e folder.Entry) bool { return labelOf(e) != label })
	}
	if len(from.entries) == 0 {
		return m.noSuch(name)
	}
	id, _, err := parseTarget("file", target)
	if err != nil {
		return err
	}
	to := &slot{Key: from.Key, volume: v, fileID: id}
	if v.File(id) != nil || id > v.maxFile() {
		return fault.At(v.Path, 0, "file %d is in use, or past %d", id, v.maxFile()).WithHint("give a free id")
	}
	line, err := m.ownLine(from)
	if err = cmp.Or(err, m.checkStorable(to), m.moveFile(from, to)); err != nil {
		return err
	}
	line.ID, v.lines[id] = id, &line
	m.result.Moved = []Pair{{fmt.Sprintf("%d/%d", v.ID, from.fileID), fmt.Sprintf("%d/%d", v.ID, id)}}
	return m.restoreLine(from)
}

// restoreLine gives the file that stays its own line, if the one that they shared has gone with the other.
func (m *mover) restoreLine(moved *slot) error {
	stays := *moved
	stays.entries = slices.DeleteFunc(slices.Clone(moved.file.Entries), func(e folder.Entry) bool { return slices.Contains(moved.entries, e) })
	if len(stays.entries) == 0 {
		return nil
	}
	line, err := m.ownLine(&stays)
	moved.volume.lines[moved.fileID] = &line
	return err
}

// ownLine returns the line that has the name and key of a square's file. Of two with one id the sidecar can hold only
// one's, so the other's comes from the parent of the merge that had it.
func (t *Tree) ownLine(s *slot) (layout.Line, error) {
	v, others := s.volume, slices.DeleteFunc(slices.Clone(s.file.Entries), func(e folder.Entry) bool { return labelOf(e) == s.label() })
	if line := *s.file.Line; len(others) == 0 || line.Name.Given && line.Name.Hash == hashing.Name(s.label()) {
		return line, nil
	} else if sides := git.MergeSides(t.ctx, t.Name, v.dir+"/"+s.element(), v.dir+"/"+others[0].Name); sides != nil {
		if line, found := v.LineIn(sides[0].Read(v.dir+"/"+layout.SidecarName), s.fileID); found {
			return line, nil
		}
	}
	return layout.Line{}, fault.At(s.path(), 0, "has no line in %s, and no merge says what its key is", layout.SidecarName).
		WithHint("rename it to a free id, and give it a line there with its name and any key")
}

func labelOf(e folder.Entry) string { return layout.Asset{Entries: []folder.Entry{e}}.Label() }
