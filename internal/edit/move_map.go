package edit

import (
	"cmp"
	"fmt"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/tree/folder"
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
	m.result.Moved = []Pair{{fmt.Sprintf("%d/%d", v.ID, from.fileID), fmt.Sprintf("%d/%d", v.ID, id)}}
	return cmp.Or(m.checkStorable(to), m.moveFile(from, to))
}

func labelOf(e folder.Entry) string { return layout.Asset{Entries: []folder.Entry{e}}.Label() }
