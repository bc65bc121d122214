package build

import (
	"bytes"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// A volume is one volume of the cache, as it is being built and read.
type volume struct {
	*layout.Volume
	built   []builtFile  // beside Files
	entries []js5.Entry  // beside Files, until the table is made
	indexed []index.File // beside Files, until the index is made
	stored  []uint32
	table   []byte
	// done counts the files that are built. finish is [Cache.finish], done once.
	done   atomic.Int64
	finish func() error
}

// A builtFile is all that is needed to give a file's stored bytes.
type builtFile struct {
	key                        buildcache.Key
	stored, listed, compressed bool
	// stale is set if the line's stale trailer applies.
	stale bool
}

// appendTrailer appends that of the file at an index.
func (v *volume) appendTrailer(container []byte, i int) []byte {
	line := v.Files[i].Line
	if v.built[i].stale {
		return append(container, line.Stale.Trailer...)
	}
	return js5.AppendTrailer(container, line.Revision, int(line.Trailer))
}

func (c *Cache) buildFile(v *volume, i int) error {
	f, err := Open(c.buildCache, v.Volume, &v.Files[i])
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	c.faults.AddAll(f.Faults)
	c.warnings.AddAll(f.Warnings)
	f.result = c.options.Written.result(v.ID, f.File.ID)
	s, err := f.Stored()
	if err != nil {
		v.built[i].listed = true
		f.list(&v.indexed[i], &analysis{}) // for the labels in its paths
		return err
	}
	v.built[i], v.entries[i] = builtFile{stored: s.Present, listed: s.Listed}, s.Entry
	v.built[i].stale = f.File.Line.Stale != nil && bytes.Equal(s.Trailer, f.File.Line.Stale.Trailer)
	if res := f.result; !s.Present {
		f.list(&v.indexed[i], &analysis{})
	} else {
		v.built[i].key, v.built[i].compressed = res.key, res.compressed
		f.list(&v.indexed[i], &res.analysis)
		v.indexed[i].Size = res.size + uint32(len(s.Trailer))
		c.coded.AddAll(f.codedFaults(&res.analysis, &v.indexed[i]))
		if err := c.admit(js5.Address{Volume: v.ID, File: f.File.ID}, int(v.indexed[i].Size)); err != nil {
			return fault.In(v.FilePath(f.File), err)
		}
	}
	if !s.Listed || v.NoTable || v.SidecarErr != nil { // a sidecar at fault must not cause further faults
		return nil
	}
	if line := f.File.Line; len(line.ChildNames) > 0 {
		if id, ok := line.UnusedChildName(s.Entry.Children); ok {
			c.faults.Add(v.LineFault(f.File, "child %d of file %d has a name here, but no file", id, line.ID).WithHint("delete the name, or restore the child"))
		}
	}
	return v.checkIDs(f, s.Entry.Children)
}

func (v *volume) checkIDs(f *File, children []uint32) error {
	limit, path, id := js5.MaxNumber(v.Protocol), "", f.File.ID
	switch {
	case len(children) > js5.MaxArchive:
		return fault.At(v.FilePath(f.File), 0, "has more than %d children", js5.MaxArchive).WithHint("spread them over several files")
	case v.WideIDs:
		return nil
	case id > limit:
		path = v.FilePath(f.File)
	case len(children) > 0 && children[len(children)-1] > limit:
		path, id = v.FilePath(f.File), children[len(children)-1]
		if a := f.Asset(id); f.File.Form() == layout.Split && len(a.Entries) > 0 {
			path = f.PathOf(a.Entries[0].Name)
		}
	default:
		return nil
	}
	return fault.At(path, 0, "id %d is above %d, the most that a table of protocol %d holds", id, limit, v.Protocol).
		WithHint("renumber it, or set protocol: 7 in %s if your client reads that", v.PathOf(layout.SidecarName))
}
