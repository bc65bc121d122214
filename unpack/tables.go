package unpack

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/config"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/game"
	"cachetool/internal/merge"
	"cachetool/layout"
)

// tables are the text of codec tables, by file name.
type tables = map[string][]byte

func builtinTables(c layout.Config) tables {
	if c.Format == 1 {
		return game.Format1Tables()
	}
	return tableProfile(c.Profile).Tables()
}

// planTables makes codecs/ hold u.tables. A new folder appears whole or not at all.
func (u *unpacker) planTables() (edits []edit) {
	names := slices.Sorted(maps.Keys(u.tables))
	if len(names) > 0 && (u.old == nil || !u.old.Has(layout.CodecsName)) {
		const staging = ".cachetool-" + layout.CodecsName
		for _, name := range names {
			edits = append(edits, edit{create, staging, name, u.tables[name]})
		}
		return append(edits, edit{rename, "", staging, []byte(layout.CodecsName)})
	}
	// Removals go first, so that no two tables ever claim one place.
	for name := range u.oldTables {
		if u.tables[name] == nil {
			edits = append(edits, edit{action: remove, dir: layout.CodecsName, name: name})
		}
	}
	for _, name := range names {
		if old, had := u.oldTables[name]; !had {
			edits = append(edits, createWhole(layout.CodecsName, name, u.tables[name])...)
		} else if !bytes.Equal(old, u.tables[name]) {
			edits = append(edits, edit{overwrite, layout.CodecsName, name, u.tables[name]})
		}
	}
	return edits
}

// A merger brings the built-in tables of a new profile into a tree's.
type merger struct {
	// base are the built-in tables that the tree was given, mine those that it has, and theirs the new built-in ones.
	base, mine, theirs tables
	// cache is nil if the tree's assets cannot be read.
	cache game.Cache
	// warn takes faults whose paths are names of tables.
	warn func(*fault.Fault)
}

// merge returns tables that load. Where one of the user's stands in the way of a new one, the user's stays.
func (m *merger) merge(addNew bool) tables {
	merged := tables{}
	for name, mine := range m.mine {
		switch base, theirs := m.base[name], m.theirs[name]; {
		case base != nil && theirs != nil:
			merged[name] = m.mergeTable(name)
		case base == nil || !bytes.Equal(mine, base) || len(m.assetsOf(name)) > 0:
			merged[name] = mine
		}
	}
	for name, theirs := range m.theirs {
		if addNew && m.base[name] == nil && m.mine[name] == nil {
			merged[name] = theirs
		}
	}
	if _, err := game.Load(merged); err == nil {
		return merged
	}
	loading := maps.Clone(m.mine)
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		next := maps.Clone(loading)
		next[name] = merged[name]
		if _, err := game.Load(next); err == nil {
			loading = next
		} else {
			m.warn(fault.At(name, 0, "was not brought up to date: %s", fault.Split(err)[0].Problem).
				WithHint("compare it with the table that unpack --decode gives a new tree"))
		}
	}
	return loading
}

// mergeTable keeps the old reading of an opcode if assets of the tree would otherwise lose their editable form.
func (m *merger) mergeTable(name string) []byte {
	versions, kept := merge.Versions{Base: m.base[name], Ours: m.mine[name], Theirs: m.theirs[name]}, map[string]bool{}
	merged := func() []byte { return merge.Table(versions, func(path string) bool { return kept[path] }) }
	unread := func(assets [][]asset.Child) [][]asset.Child {
		codec := loadOne(name, merged())
		return slices.DeleteFunc(slices.Clone(assets), func(children []asset.Child) bool { return reads(codec, children) })
	}
	plain := merged()
	if bytes.Equal(plain, m.mine[name]) {
		return plain
	}
	old := loadOne(name, m.mine[name])
	stranded := slices.DeleteFunc(unread(m.assetsOf(name)), func(children []asset.Child) bool { return !reads(old, children) })
	if len(stranded) == 0 {
		return plain
	}
	var opcodes []string
	merge.Table(versions, func(path string) bool {
		if strings.HasPrefix(path, "opcodes/") {
			opcodes, kept[path] = append(opcodes, path), true
		}
		return false
	})
	if len(unread(stranded)) > 0 {
		return plain
	}
	opcodes = slices.DeleteFunc(opcodes, func(path string) bool {
		kept[path] = false
		kept[path] = len(unread(stranded)) > 0
		return !kept[path]
	})
	m.warn(fault.At(name, 0, "keeps opcode %s for %s, though the tree's build does not read it so",
		strings.ReplaceAll(strings.Join(opcodes, ", "), "opcodes/", ""), prose.Count(len(stranded), "asset")).
		WithHint("that is right if you have changed your client; if not, mend those assets and delete the opcode"))
	return merged()
}

func loadOne(name string, text []byte) *asset.Codec {
	codecs, _ := game.Load(tables{name: text})
	return codecs.Named(strings.TrimSuffix(name, filepath.Ext(name)))
}

func reads(codec *asset.Codec, children []asset.Child) bool {
	if codec == nil {
		return false
	}
	_, err := codec.Decode(children)
	return err == nil
}

// assetsOf returns the stored assets that one of the tree's tables is for.
func (m *merger) assetsOf(name string) (assets [][]asset.Child) {
	codec := loadOne(name, m.mine[name])
	if codec == nil || m.cache == nil {
		return nil
	}
	for _, b := range codec.Bindings {
		for _, id := range m.cache.Files(b.Volume) {
			if b.File != asset.Any && b.File != int64(id) {
				continue
			}
			// Other kinds have no opcodes, and a whole volume of one is too large to hold: one asset shows that it is in use.
			if len(assets) > 0 && codec.Family.Name != config.Family.Name {
				return assets
			}
			fileName, children := m.cache.Children(b.Volume, id)
			for i, child := range children {
				if b.Holds(asset.Place{Volume: b.Volume, File: id, Child: child.ID, Children: len(children), Name: fileName}) {
					assets = append(assets, children[i:i+1])
				}
			}
		}
	}
	return assets
}
