package layout

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/game"
)

func (t *Tree) loadCodecs() error {
	if !t.Has(CodecsName) {
		return t.SetTables(nil)
	}
	dir, err := t.subfolder(CodecsName)
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	entries, err := dir.Folder.List()
	if err != nil {
		return err
	}
	tables := map[string][]byte{}
	for _, e := range entries {
		if isIgnored(e.Name) {
			continue
		} else if extension(e.Name) != ".yaml" {
			t.checkUnreadTable(dir, e.Name)
			continue
		}
		if !dir.readable(e) {
			return dir.Faults
		}
		if tables[e.Name], err = dir.ReadFile(e.Name); err != nil {
			return err
		}
	}
	err = t.SetTables(tables)
	t.checkOutdatedTables(dir)
	return err
}

// SetTables makes the tree read its assets with these codec tables, given by file name.
func (t *Tree) SetTables(tables map[string][]byte) (err error) {
	defer t.addBuiltinCodecs()
	if len(tables) == 0 {
		return nil
	}
	t.Tables = tables
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		_, _ = fmt.Fprintf(digest, "%q %d %s", name, len(tables[name]), tables[name])
	}
	digest.Sum(t.CodecsDigest[:0])
	t.Codecs, err = game.Load(tables)
	return fault.MapPaths(err, (&Listing{Path: t.PathOf(CodecsName)}).PathOf)
}

func (t *Tree) addBuiltinCodecs() {
	switch {
	case t.Build == 0 || t.Game == game.Unknown:
		t.AllCodecs = t.Codecs
	case t.Tables == nil:
		t.AllCodecs = t.Profile.Codecs() // which are loaded only once
	default:
		lacking := t.Profile.Tables()
		maps.DeleteFunc(lacking, func(name string, _ []byte) bool { return t.Tables[name] != nil })
		builtin, _ := game.Load(lacking)
		t.AllCodecs = t.Codecs.Or(builtin)
	}
}
