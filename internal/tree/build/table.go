package build

import (
	"bytes"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/layout"
)

// finish lists what the volume stores, and makes its table.
func (c *Cache) finish(v *volume) error {
	table := js5.Table{Protocol: v.Protocol, Revision: v.Revision, Flags: v.Flags, Entries: v.entries[:0]}
	children := 0
	for i, built := range v.built {
		if built.stored {
			v.stored = append(v.stored, v.Files[i].ID)
		}
		if built.listed {
			children += len(v.entries[i].Children)
			table.Entries = append(table.Entries, v.entries[i])
		}
	}
	v.entries = nil
	var err error
	switch {
	case v.ID == js5.TableVolume:
		if len(v.stored) > 0 && v.stored[0] <= js5.TableVolume {
			return fault.At(v.FilePath(v.File(v.stored[0])), 0, "tables and the master index are computed").WithHint("remove it")
		}
		return nil
	case v.NoTable && v.Has(layout.TableLockedName):
		v.table, err = v.lockedTable(table.Entries)
	case v.NoTable:
		return nil
	case len(table.Entries) > js5.MaxFiles || children > js5.MaxChildren:
		return fault.At(v.Path, 0, "has more than %d files or %d children", js5.MaxFiles, js5.MaxChildren).WithHint("spread them over several volumes")
	default:
		v.table, err = c.makeTable(v, &table)
	}
	if err != nil {
		return err
	}
	return fault.In(v.Path, c.admit(js5.TableAddress(v.ID), len(v.table)))
}

// lockedTable returns a table that cannot be opened, and so cannot be made to agree with an edit.
func (v *volume) lockedTable(entries []js5.Entry) ([]byte, error) {
	var fingerprint layout.FilesFingerprint
	for _, e := range entries {
		fingerprint.Add(e.ID, e.CRC, e.Revision)
	}
	if v.TableLockedFor != fingerprint.String() {
		return nil, fault.At(v.PathOf(layout.TableLockedName), 0, "cannot be opened, so it cannot follow the edits to this volume").
			WithHint("undo them and unpack again with the table's key; or remove \"table: none\" from %s, for a new table", layout.SidecarName)
	}
	return readStored(&v.Listing, layout.TableLockedName)
}

func readStored(from *layout.Listing, name string) ([]byte, error) {
	stored, err := from.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return stored, fault.In(from.PathOf(name), layout.CheckGitArtifacts(stored))
}

func (c *Cache) makeTable(v *volume, table *js5.Table) ([]byte, error) {
	content, err := table.Encode()
	if err != nil {
		return nil, fault.At(v.PathOf(layout.SidecarName), 0, "%v", err).WithHint("set protocol: 7 if your client reads that")
	}
	if v.Has(layout.TableExactName) {
		exact, err := readStored(&v.Listing, layout.TableExactName)
		if err != nil || equivalentTable(exact, &v.Table, content) {
			return exact, err
		}
	}
	key := containerKey(content, &v.Table)
	container, fresh := encode(c.buildCache, key, content, &v.Table)
	if fresh {
		c.buildCache.Put(key, container)
	}
	return container, nil
}

// equivalentTable reports whether a client would read the table in exact as it would content.
func equivalentTable(exact []byte, s *layout.Settings, content []byte) bool {
	held, ok := openExact(exact, s)
	if !ok {
		return false
	}
	table, err := js5.ParseTable(held)
	if err != nil {
		return false
	}
	tidied, err := table.Encode()
	return err == nil && bytes.Equal(tidied, content)
}

func (c *Cache) makeMaster() ([]byte, error) {
	entries, err := store.MasterEntries(c)
	if err != nil {
		return nil, err
	}
	computed := js5.EncodeMaster(c.Tree.MasterFormat, entries, nil)
	if c.Tree.Has(layout.MasterExactName) && c.Tree.MasterExactFor == layout.Fingerprint(computed, 0) {
		return readStored(&c.Tree.Listing, layout.MasterExactName)
	}
	return computed, nil
}
