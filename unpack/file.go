package unpack

import (
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// A file is one file of the cache, on its way into the tree.
type file struct {
	source.StoredFile
	volume *volume
	line   layout.Line
	// children are the ids that the table lists.
	children []uint32
	// old is nil if the tree does not have it. oldEntries are all its paths, whatever state they are in.
	old        *layout.File
	oldEntries []folder.Entry
	exact      bool
	// fromTree is set if the stored bytes are the tree's, as the source lacks them.
	fromTree bool
	// spans is set if one editable asset holds all the children.
	spans bool
	// grows is set if users add children to it, so that even a lone child 0 gets a folder.
	grows bool
	// growth is how much larger its paths are than its content.
	growth int
	// binary counts, by kind, the assets that could be editable and are not.
	binary map[string]int
}

// maxSource is how much pack reads for one file. Tests lower it.
var maxSource = js5.MaxContent

func newFile(v *volume, stored source.StoredFile) *file {
	f := &file{StoredFile: stored, volume: v, old: v.old.File(stored.Address.File), children: []uint32{0}}
	if f.Entry != nil {
		f.children = append([]uint32{}, f.Entry.Children...)
	}
	if v.old != nil {
		f.oldEntries = v.old.Asset(stored.Address.File).Entries
	}
	f.grows = !v.sidecar.Whole && (f.old == nil || f.old.Form() != layout.Loose) && v.codecs.NumbersChildren(f.placeOf(0))
	return f
}

// planFile fills in a file's sidecar line, and returns the edits that its paths need.
func (u *unpacker) planFile(v *volume, index int) ([]edit, error) {
	id := v.Files[index]
	stored, err := v.Read(id)
	if err != nil {
		return nil, err
	}
	f := newFile(v, stored)
	edits, err := u.planPaths(f)
	if u.Repair && f.State >= source.Locked && !u.config.AcceptsTrailer(f.Trailer, f.line.Revision) {
		f.line.Trailer = uint8(u.config.TrailerWidth(f.line.Revision))
	}
	v.record(index, f, len(edits) > 0)
	return edits, err
}

func (u *unpacker) planPaths(f *file) ([]edit, error) {
	f.line = u.startLine(f.volume, &f.StoredFile, f.old)
	if u.keep(f) {
		return nil, nil
	}
	if f.volume.Decode(&f.StoredFile); f.State < source.Locked && !f.fromTree {
		u.incomplete.Store(true)
		if u.useTreeCopy(f); f.fromTree {
			return u.planPaths(f)
		}
	}
	if !f.IsStored() {
		return u.planAbsent(f)
	}
	return u.planStored(f)
}

func (u *unpacker) planAbsent(f *file) ([]edit, error) {
	if f.State == source.Unreadable {
		u.warnOfDamage(&f.StoredFile)
	}
	if f.Entry != nil {
		sums := layout.Differences(f.Entry.Sums, js5.Sums{})
		f.line.Absent, f.line.Children = &sums, f.children
		// A key may be the user's only copy, and a later cache can bring the file back.
		if f.old != nil && f.volume.hasOldSidecar() && !f.old.Line.Key.IsZero() {
			f.line.Encoding, f.line.Key = f.old.Line.Encoding, f.old.Line.Key
			f.noteForm(false)
		}
	}
	return removeEntries(f.volume.old, f.line.ID, f.oldEntries)
}

func (u *unpacker) warnOfDamage(f *source.StoredFile) {
	hint := "its bytes are kept as " + layout.LockedExt
	if !f.IsStored() {
		hint = "it was left out"
	}
	u.warnings.Add(fault.New("file %s is damaged: %v", f.Address, f.Cause).WithHint("%s", hint))
}

// distinct reports whether children can each have a path.
func distinct(children []uint32) bool {
	return len(children) > 0 && len(slices.Compact(slices.Clone(children))) == len(children)
}

// splits reports whether the file, if it is not one editable asset, has a path for each child.
func (f *file) splits() bool {
	if s := &f.volume.sidecar; len(f.children) > 1 || s.ChildBits > 0 {
		return (!s.Whole || s.ChildBits > 0) && distinct(f.children)
	}
	return len(f.children) == 1 && (f.children[0] != 0 || f.grows)
}

// flat reports whether the file's children lie in the volume's own folder.
func (f *file) flat() bool {
	bits := f.volume.sidecar.ChildBits
	return bits > 0 && len(f.children) > 0 && f.children[len(f.children)-1]>>bits == 0 && f.Address.File <= js5.MaxID>>bits
}

// countBinary counts an asset that could be editable, if it was written with no codec.
func (f *file) countBinary(s *slot, codec *asset.Codec) {
	if codec == nil && s.editable() {
		if f.binary == nil {
			f.binary = map[string]int{}
		}
		f.binary[s.codec.Name]++
	}
}

// noteForm records which settings matter to an opened file.
func (f *file) noteForm(split bool) {
	f.line.Traits |= layout.Opened
	if f.line.Compression == js5.Gzip {
		f.line.Traits |= layout.Gzipped
	}
	if !split {
		f.line.Children = f.children
	} else if len(f.children) > 1 {
		f.line.Traits |= layout.Striped
	}
}

func (u *unpacker) planStored(f *file) ([]edit, error) {
	sums := f.Sums(f.volume.sidecar.Flags)
	u.noteStale(f.volume, &f.StoredFile, &f.line, sums)
	// In a flat volume, a .dat is always a child.
	if f.State == source.Opened && (f.volume.sidecar.ChildBits == 0 || f.splits()) {
		return u.planOpened(f, sums)
	}
	if f.State == source.Undecodable {
		u.warnOfDamage(&f.StoredFile)
	}
	f.line.Children = f.children
	u.keepLastKey(f)
	if hidden := layout.Differences(js5.Sums{ContentCRC: sums.ContentCRC, ContentLength: sums.ContentLength}, js5.Sums{}); !hidden.Empty() {
		f.line.Hidden = &hidden
	}
	p := f.newPaths()
	s := u.slotOf(f, nil)
	p.putRaw(u.stem(&s, "", false), layout.LockedExt, f.Container)
	return f.finish(p)
}

// putContent plans the paths for an opened file's children, and returns the stem of the file's own.
func (u *unpacker) putContent(f *file, p *paths) (stem string, err error) {
	s, loose := u.slotOf(f, nil), false
	if len(f.children) == 1 && !f.splits() || u.maySpan(f, &s) {
		stem, loose = u.putLoose(f, p)
	}
	if !loose {
		f.countBinary(&s, nil)
		if stem = u.stem(&s, "", false); f.splits() {
			err = u.putChildren(f, p, stem)
		} else {
			p.putRaw(stem, layout.RawExt, f.Content)
		}
	}
	return stem, err
}

func (u *unpacker) planOpened(f *file, sums js5.Sums) ([]edit, error) {
	p := f.newPaths()
	stem, err := u.putContent(f, p)
	joined, content, assets := f.splits() || f.spans, f.Content, [][]byte{f.Content}
	if joined && len(f.Children) > 1 {
		f.line.Striping, assets = js5.StripingOf(f.Content), f.Children
		content = js5.Join(f.Children, f.line.Striping)
	}
	var previous *layout.Settings
	if f.old != nil {
		previous = &f.old.Line.Settings
	}
	// Pack refuses conflict markers and LFS pointers unless the original container held them.
	f.exact = !u.findEncoding(&f.line.Settings, &f.StoredFile, content, previous) ||
		slices.ContainsFunc(assets, func(data []byte) bool { return layout.CheckGitArtifacts(data) != nil })
	f.noteForm(joined)
	if f.exact {
		p.putRaw(stem, layout.ExactExt, f.Container)
	} else if u.written != nil && f.line.Stale == nil {
		u.written.Add(f.placeOf(0), asset.Children(f.children, f.Children), len(f.Container), sums)
	}
	edits, finishErr := f.finish(p)
	return edits, cmp.Or(err, finishErr)
}

// maySpan reports whether it is worth trying to write a file as one editable asset.
func (u *unpacker) maySpan(f *file, s *slot) bool {
	if !s.editable() || !s.codec.Family.SpansFile || !distinct(f.children) || f.volume.sidecar.Whole && len(f.children) > 1 {
		return false
	}
	return u.Decode || !u.upgrading || f.old != nil && f.old.Form() == layout.Loose
}
