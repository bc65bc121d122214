package edit

import (
	"errors"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// moveMap gives a square another place or, if name is one of its paths as in map/2-l60_60, gives that file another id.
func (m *mover) moveMap(name, target string) error {
	if file, label, _, ok := parseElement(cutKind(mapKind, name)); ok && label != "" {
		return m.renumberMapFile(name, file, label, target)
	}
	assets, err := m.Resolve(name)
	if err != nil {
		return err
	}
	id, err := parseSquare(target)
	if err != nil {
		return err
	} else if old := m.square(id); old != nil {
		return fault.At(old[0].path(), 0, "is %s already", m.nameOf(old[0].Key)).WithHint("name a square that is free")
	}
	for _, a := range assets {
		_, err := a.Value()
		if unreadable, ok := errors.AsType[source.UnreadableError](err); ok {
			return fault.At(m.Name, 0, "%s cannot be moved: %s", name, unreadable.Problem).
				WithHint("unpack a cache that has the square into the tree, with --keys if it is locked")
		}
	}
	copied, err := m.Copy(m.Source, []string{name}, CopyOptions{To: target})
	if err != nil {
		return err
	}
	m.result.Moved = copied.Copied
	left, err := strays(m.Source, assets[0])
	for _, file := range left {
		m.result.Unread = append(m.result.Unread, Place{Asset: file, Path: m.square(assets[0].ID)[0].volume.Path})
	}
	for _, s := range m.square(assets[0].ID) {
		m.remove(s)
	}
	return err
}

// renumberMapFile parts two files that a merge has left with one id. Nothing refers to it, as clients go by the name.
func (m *mover) renumberMapFile(name string, file uint32, label, target string) (err error) {
	from := m.slot(Key{Kind: "terrain"})
	v, to := from.volume, new(*from)
	if from.fileID, from.file, from.entries = file, v.File(file), nil; from.file != nil && from.name != "" {
		from.entries = slices.DeleteFunc(slices.Clone(from.file.Entries), func(e folder.Entry) bool { return labelOf(e) != label })
	}
	if len(from.entries) == 0 {
		return m.noSuch(name)
	} else if to.fileID, _, err = parseTarget("file", target); err != nil {
		return err
	} else if most := js5.MaxNumber(v.Protocol); v.File(to.fileID) != nil || to.fileID > most {
		return fault.At(v.Path, 0, "file %d is in use, or past %d", to.fileID, most).WithHint("give a free id")
	}
	m.result.Moved = []Pair{{from.address(), to.address()}}
	m.moveFile(from, to)
	return m.checkStorable(to)
}

func labelOf(e folder.Entry) string { return layout.Asset{Entries: []folder.Entry{e}}.Label() }
