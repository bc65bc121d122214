package unpack

import (
	"bytes"
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/layout"
)

// A volume is one volume of the cache, on its way into the tree.
type volume struct {
	*source.Volume
	output *outputFolder
	old    *layout.Volume // nil if the tree does not have it
	// flattened is set if old is read as flat, though its sidecar does not say so.
	flattened bool
	// codecs decide which files are folders. They are nil in format 1.
	codecs   *asset.Codecs
	repair   bool
	sidecar  layout.Sidecar
	outcomes []outcome // beside Files
}

// An outcome is what became of one file.
type outcome struct {
	state                   source.State
	exact, edited, fromTree bool
	traits                  layout.Traits
	crc, revision           int32
	binary                  map[string]int
	// line is nil if the sidecar has nothing to say of the file.
	line *layout.Line
}

func (u *unpacker) newVolume(from *source.Volume) *volume {
	v := &volume{Volume: from, old: u.oldVolumes[from.ID], repair: u.Repair, sidecar: layout.NewSidecar(), outcomes: make([]outcome, len(from.Files))}
	v.output = u.volumeFolder(v.ID, u.config.VolumeLabel(v.ID))
	if u.config.Format > 1 {
		v.codecs = u.codecs
	}
	s := &v.sidecar
	if s.ChildBits = u.childBits(from, v.old); v.old != nil && v.old.ChildBits != s.ChildBits {
		v.old.Flatten(s.ChildBits)
		v.flattened = true
	}
	s.Whole = slices.Contains(u.Whole, v.ID) || v.old != nil && v.old.Whole || (u.Decode || !v.hasOldSidecar()) && u.staysWhole(v.ID)
	if s.NoTable = v.Table == nil; !s.NoTable {
		s.Protocol, s.Revision, s.Flags = v.Table.Protocol, v.Table.Revision, v.Table.Flags
		s.WideIDs = slices.ContainsFunc(v.Table.Entries, func(e js5.Entry) bool {
			return e.ID > js5.MaxNumber(s.Protocol) || len(e.Children) > 0 && e.Children[len(e.Children)-1] > js5.MaxNumber(s.Protocol)
		})
	}
	return v
}

// listing returns the volume's old folder, or nil.
func (v *volume) listing() *layout.Listing {
	if v.old == nil {
		return nil
	}
	return &v.old.Listing
}

// hasOldSidecar reports whether the tree had a sidecar whose choices are worth keeping.
func (v *volume) hasOldSidecar() bool { return v.old != nil && v.old.SidecarErr == nil }

// planVolume returns the edits that are left once the volume's files are done.
func (u *unpacker) planVolume(v *volume) (edits []edit, err error) {
	add := func(more []edit, failure error) { edits, err = append(edits, more...), cmp.Or(err, failure) }
	if v.old != nil {
		for _, a := range v.old.Assets {
			if _, kept := slices.BinarySearch(v.Files, a.ID); !kept {
				add(removeEntries(v.old, a.ID, a.Entries))
			}
		}
	}
	exact, locked := u.describeTable(v)
	add(planFixed(v.listing(), layout.TableExactName, exact))
	add(planFixed(v.listing(), layout.TableLockedName, locked))
	add(v.planSidecar())
	u.count(v, exact != nil)
	return edits, err
}

// describeTable sets the sidecar's table settings. Where those cannot give the table's bytes, it returns them.
func (u *unpacker) describeTable(v *volume) (exact, locked []byte) {
	f := &v.TableFile
	if v.Table == nil {
		if f.State != source.Absent {
			u.warnOfDamage(f)
		}
		if f.IsStored() {
			locked = append([]byte{}, f.Stored...)
			var fingerprint layout.FilesFingerprint
			for i, o := range v.outcomes {
				if o.state >= source.Closed {
					fingerprint.Add(v.Files[i], o.crc, o.revision)
				}
			}
			v.sidecar.TableLockedFor = fingerprint.String()
		}
		return nil, locked
	}
	var previous *layout.Settings
	if v.hasOldSidecar() {
		previous = &v.old.Table
	}
	reproduced := u.findEncoding(&v.sidecar.Table, f, f.Content, previous)
	content, err := v.Table.Encode()
	tidy := err == nil && bytes.Equal(content, f.Content) && len(f.Trailer) == 0
	if tidy && reproduced || !tidy && u.Repair {
		return nil, nil
	}
	return f.Stored, nil
}

// planSidecar leaves the old text alone, in whatever style it is, if it says the same.
func (v *volume) planSidecar() ([]edit, error) {
	s := &v.sidecar
	if !v.hasOldSidecar() {
		s.Defaults = layout.CommonSettings(v.lines)
		return planYAML(v.listing(), layout.SidecarName, s.Render(v.lines))
	}
	s.Defaults = v.old.Defaults
	if v.repair {
		s.Defaults.Trailer = layout.CommonSettings(v.lines).Trailer
	}
	text := s.Render(v.lines)
	// A line is left over if its file has gone, whether now or before.
	leftOver := slices.ContainsFunc(v.old.Lines, func(l layout.Line) bool {
		_, kept := slices.BinarySearch(v.Files, l.ID)
		return !kept || v.old.File(l.ID) == nil
	})
	if !leftOver && !v.flattened && bytes.Equal(v.old.Render(v.oldLines), text) {
		return nil, nil
	}
	return planYAML(v.listing(), layout.SidecarName, text)
}

// record keeps what the sidecar and the summary need of a file. Most lines turn out to be the old defaults.
func (v *volume) record(index int, f *file, edited bool) {
	o := outcome{state: f.State, exact: f.exact, edited: edited, fromTree: f.fromTree, binary: f.binary, traits: f.line.Traits, revision: f.line.Revision}
	if v.Table == nil { // for the fingerprint of a table that cannot be opened
		o.crc = js5.CRC(f.Container)
	}
	if (f.IsStored() || f.Entry != nil) && (!v.hasOldSidecar() || v.repair || f.line.Differs(&v.old.Defaults)) {
		o.line = new(f.line)
	}
	v.outcomes[index] = o
}

func (v *volume) lines(yield func(*layout.Line) bool) {
	for _, o := range v.outcomes {
		if o.line != nil && !yield(o.line) {
			return
		}
	}
}

// oldLines yields what the tree said of each file, as far as that matters to the file as it now is.
func (v *volume) oldLines(yield func(*layout.Line) bool) {
	var line layout.Line
	for _, f := range v.old.Files {
		line = *f.Line
		line.ID = f.ID
		if i, found := slices.BinarySearch(v.Files, f.ID); found {
			line.Traits = v.outcomes[i].traits
		}
		if !yield(&line) {
			return
		}
	}
}

func (u *unpacker) count(v *volume, exactTable bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	r := &u.result
	add := func(count *int, wanted bool) {
		if wanted {
			*count++
		}
	}
	r.Volumes++
	add(&r.Exact, exactTable)
	add(&r.Damaged, v.TableFile.IsDamaged())
	for i, o := range v.outcomes {
		add(&r.Files, o.state >= source.Closed)
		add(&r.Absent, o.state == source.Absent)
		add(&r.Locked, o.state == source.Locked)
		add(&r.Damaged, o.state == source.Unreadable || o.state == source.Undecodable)
		add(&r.Exact, o.exact)
		add(&r.Kept, o.fromTree)
		for kind, n := range o.binary {
			if u.config.Decode {
				r.Binary[kind] += n
			}
		}
		add(&r.Stale, o.line != nil && o.line.Stale != nil)
		if entry := v.Table.Entry(v.Files[i]); entry != nil && o.state >= source.Closed {
			r.Children += len(entry.Children)
		}
	}
}

func (u *unpacker) removeVolume(old *layout.Volume, editor editor) error {
	output := u.volumeFolder(old.ID, "")
	for _, a := range old.Assets {
		edits, err := removeEntries(old, a.ID, a.Entries)
		if err := editor.edit(output, edits, err); err != nil {
			return err
		}
	}
	for _, name := range []string{layout.TableExactName, layout.TableLockedName, layout.SidecarName} {
		edits, err := planFixed(&old.Listing, name, nil)
		if err := editor.edit(output, edits, err); err != nil {
			return err
		}
	}
	if output.opened != nil { // Windows cannot remove a folder that is open
		output.close()
		_ = old.Close()
	}
	return editor.edit(u.top, []edit{{action: prune, name: output.name}}, nil)
}
