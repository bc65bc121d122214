package unpack

import (
	"bytes"
	"fmt"
	"iter"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/config"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/yamldoc"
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
	return c.Tables()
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
	fromFormat1        bool
	// newClient is set if the tree had another build.
	newClient bool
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
		case base == nil || !bytes.Equal(mine, base) || m.inUse(name):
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

// mergeTable keeps the parts of a table without which assets of the tree would lose their editable form.
func (m *merger) mergeTable(name string) []byte {
	versions, kept := merge.Versions{Base: m.base[name], Ours: m.mine[name], Theirs: m.theirs[name]}, map[string]bool{}
	if m.newClient {
		versions.Ours = outdatedLine.ReplaceAll(versions.Ours, nil)
	}
	merged := func() []byte { return merge.Table(versions, func(path string) bool { return kept[path] }) }
	plain, old := merged(), loadOne(name, m.mine[name])
	if bytes.Equal(plain, m.mine[name]) || old == nil || len(old.Family.Extensions) == 0 {
		return plain
	}
	var unread []game.StoredAsset
	fresh := loadOne(name, plain)
	for a := range m.assetsOf(old) {
		// Format 1 gave every game the places of Old School.
		if (holds(fresh, a) || !m.fromFormat1) && m.loses(fresh, old, a) {
			unread = append(unread, a)
		}
	}
	if len(unread) == 0 {
		return plain
	}
	leavesUnread := func() bool {
		codec := loadOne(name, merged())
		return slices.ContainsFunc(unread, func(a game.StoredAsset) bool { return m.loses(codec, old, a) })
	}
	var paths []string
	merge.Table(versions, func(path string) bool {
		// Each opcode stands alone, but half of another kind's layout could misread it.
		whole := path == "places" || path == "label" || strings.Contains(path, "/") == (old.Family.Name == config.Family.Name)
		if strings.HasPrefix(path, opcodesPath) || whole && !m.fromFormat1 {
			paths, kept[path] = append(paths, path), true
		}
		return false
	})
	if leavesUnread() {
		return plain
	}
	for range 2 { // a type can go only after the opcodes that use it
		paths = slices.DeleteFunc(paths, func(path string) bool {
			kept[path] = false
			kept[path] = leavesUnread()
			return !kept[path]
		})
	}
	what, mend := describeKept(paths, plain)
	warning := fault.At(name, 0, "keeps %s for %s, though the tree's build does not read it so", what, prose.Count(len(unread), "asset"))
	if !m.newClient {
		m.warn(warning.WithHint("that is right if you have changed your client; if not, %s", mend))
		return merged()
	}
	m.warn(warning.WithHint("the tree will not pack until you %s; then delete the table's %s line", mend, asset.OutdatedKey))
	return fmt.Appendf(bytes.TrimRight(merged(), "\r\n"), "\n%s: %s\n", asset.OutdatedKey, yamldoc.Quote("unless you have changed your client, "+mend))
}

var outdatedLine = regexp.MustCompile(`(?m)^` + asset.OutdatedKey + `:.*\n?`)

const opcodesPath = "opcodes/"

// describeKept says which paths of a table were not made as they are in plain, and how to go on from there.
func describeKept(paths []string, plain []byte) (what, mend string) {
	var opcodes, switches []string
	inPlain := func(start string) bool { return bytes.Contains(plain, []byte("\n"+start)) }
	dropped := 0
	for _, path := range paths {
		if opcode, ok := strings.CutPrefix(path, opcodesPath); ok {
			if opcodes = append(opcodes, opcode); !inPlain("  " + opcode + ":") {
				dropped++
			}
		} else if on := inPlain(path + ": true"); on || !inPlain(path+":") && !strings.Contains(path, "/") {
			switches = append(switches, fmt.Sprintf("`%s: %t`", path, on))
		}
	}
	parts := strings.Join(paths, ", ")
	what = "its old " + parts
	switch {
	case len(switches) == len(paths):
		return "its old layout", "write " + strings.Join(switches, " and ") + " in the table, so that pack converts the assets"
	case len(opcodes) == len(paths):
		parts = "opcode " + strings.Join(opcodes, ", ")
		what = parts
	}
	if dropped == len(paths) {
		return what, "take " + parts + " out of the assets and the table"
	}
	return what, "make " + parts + " as in the table that unpack --decode gives a new tree of this build, and mend the assets to fit"
}

func loadOne(name string, text []byte) *asset.Codec {
	codecs, _ := game.Load(tables{name: text})
	return codecs.Named(strings.TrimSuffix(name, filepath.Ext(name)))
}

func holds(codec *asset.Codec, a game.StoredAsset) bool {
	return codec != nil && slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.Holds(a.Place) })
}

// decode returns nil if the codec does not read the asset.
func decode(codec *asset.Codec, a game.StoredAsset) asset.Value {
	if holds(codec, a) {
		if value, err := codec.Decode(a.Children); err == nil {
			return value
		}
	}
	return nil
}

// loses reports whether old reads an asset, and fresh does not. A new client may also read it as something else,
// where an opcode has another meaning and happens to have the same length.
func (m *merger) loses(fresh, old *asset.Codec, a game.StoredAsset) bool {
	now := decode(fresh, a)
	if now != nil && (!m.newClient || old.Family != config.Family) {
		return false
	}
	was := decode(old, a)
	return was != nil && (now == nil || !slices.Equal(topKeys(was), topKeys(now)))
}

func topKeys(value asset.Value) (keys []string) {
	for _, f := range value.Fields() {
		keys = append(keys, f.Key[:strings.IndexAny(f.Key+".", ".[")])
	}
	return slices.Compact(keys)
}

func (m *merger) inUse(name string) bool {
	for range m.assetsOf(loadOne(name, m.mine[name])) {
		return true
	}
	return false
}

// assetsOf yields the stored assets that a codec, which may be nil, is for.
func (m *merger) assetsOf(codec *asset.Codec) iter.Seq[game.StoredAsset] {
	if codec == nil || m.cache == nil {
		return slices.Values([]game.StoredAsset{})
	}
	return game.StoredAssets(m.cache, math.MaxInt, codec)
}
