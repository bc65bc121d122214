package build

import (
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// A volume is one volume of the cache, as it is being built and read.
type volume struct {
	*layout.Volume
	made    []madeFile  // beside Files
	entries []js5.Entry // beside Files, until the table is made
	stored  []uint32
	table   []byte
}

// A madeFile is all that is needed to give a file's stored bytes.
type madeFile struct {
	key                        buildcache.Key
	trailer                    []byte
	stored, listed, compressed bool
}

func (c *Cache) maker(v *volume, f *layout.File) (Maker, error) {
	contents, err := v.Open(f)
	return Maker{Cache: c.buildCache, Tree: c.tree, Volume: v.Volume, File: f, Contents: contents}, err
}

func (c *Cache) makeFile(v *volume, i int) error {
	f, made, entry := &v.Files[i], &v.made[i], &v.entries[i]
	m, err := c.maker(v, f)
	if err != nil {
		return err
	}
	defer func() { _ = m.Contents.Close() }()
	c.warnings.AddAll(m.Contents.Warnings)
	if len(m.Contents.Faults) > 0 { // the other assets may have faults of their own to find
		c.faults.AddAll(m.Contents.Faults)
		m.Contents.Assets = slices.DeleteFunc(m.Contents.Assets, func(a layout.Asset) bool { return !m.Contents.Valid(a) })
	}

	*entry = js5.Entry{ID: f.ID, NameHash: f.Line.Name.Hash, Revision: f.Line.Revision, Children: m.Contents.Children}
	switch {
	case len(m.Contents.Assets) > 0:
		if err := c.makeStored(m, made, entry); err != nil {
			return err
		}
	case f.Line.Absent != nil:
		made.listed = true
		f.Line.Absent.Apply(&entry.Sums)
	case f.Line.InSidecar() && len(m.Contents.Faults) == 0:
		return v.NoFile(f)
	}
	if !made.listed || v.NoTable || v.SidecarErr != nil { // a sidecar at fault must not cause further faults
		return nil
	}
	c.faults.Add(v.checkIDs(m))
	return v.nameChildren(f, entry)
}

func (c *Cache) makeStored(m Maker, made *madeFile, entry *js5.Entry) error {
	p, err := m.Make()
	if err != nil {
		return err
	}
	line := m.File.Line
	*made = madeFile{key: p.key, trailer: js5.AppendTrailer(nil, line.Revision, int(line.Trailer)), stored: true, listed: true, compressed: p.Compressed}
	entry.Sums = p.Sums
	if m.File.Form() == layout.Locked {
		line.Hidden.Apply(&entry.Sums)
	}
	if line.Stale != nil {
		container, err := m.Container(p)
		if err != nil {
			return err
		}
		if line.Stale.For == layout.Fingerprint(container, line.Revision) {
			line.Stale.Sums.Apply(&entry.Sums)
			made.listed = !line.Stale.Unlisted
			if line.Stale.Trailer != nil {
				made.trailer = line.Stale.Trailer
			}
		}
	}
	if err := c.admit(js5.Address{Volume: m.Volume.ID, File: m.File.ID}, int(p.size)+len(made.trailer)); err != nil {
		return fault.In(m.Volume.FilePath(m.File), err)
	}
	return nil
}

func (v *volume) checkIDs(m Maker) error {
	limit, path, id := js5.MaxNumber(v.Protocol), "", m.File.ID
	switch children := m.Contents.Children; {
	case len(children) > js5.MaxArchive:
		return fault.At(v.FilePath(m.File), 0, "has more than %d children", js5.MaxArchive).WithHint("spread them over several files")
	case v.WideIDs:
		return nil
	case id > limit:
		path = v.FilePath(m.File)
	case len(children) > 0 && children[len(children)-1] > limit:
		path, id = v.FilePath(m.File), children[len(children)-1]
		if m.File.Form() == layout.Split {
			path = m.Contents.PathOf(m.Contents.Asset(id).Entries[0].Name)
		}
	default:
		return nil
	}
	return fault.At(path, 0, "id %d is above %d, the most that a table of protocol %d holds", id, limit, v.Protocol).
		WithHint("renumber it, or set protocol: 7 in %s if your client reads that", v.PathOf(layout.SidecarName))
}

func (v *volume) nameChildren(f *layout.File, entry *js5.Entry) error {
	if !v.Flags.Has(js5.HasNames) {
		return nil
	}
	entry.ChildNames = make([]int32, len(entry.Children))
	for i, id := range entry.Children {
		entry.ChildNames[i] = f.Line.ChildName(id).Hash
	}
	if id, ok := f.Line.StrayChildName(entry.Children); ok {
		return v.LineFault(f, "child %d of file %d has a name here, but no file", id, f.ID).WithHint("delete the name, or restore the child")
	}
	return nil
}
