package unpack

import (
	"bytes"
	"cmp"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/build"
	"cachetool/internal/tree/folder"
	"cachetool/internal/view"
	"cachetool/layout"
)

// A file is one file of the cache, on its way into the tree.
type file struct {
	view.File
	volume *volume
	line   layout.Line
	// children are the ids that the table lists.
	children []uint32
	// old is nil if the tree does not have it. oldEntries are all its paths, whatever state they are in.
	old        *layout.File
	oldEntries []folder.Entry
	exact      bool
	// salvaged is set if the stored bytes are the tree's, as the source lacks them.
	salvaged bool
}

// planFile fills in a file's sidecar line, and returns the edits that its paths need.
func (u *unpacker) planFile(v *volume, index int) ([]edit, error) {
	id := v.Files[index]
	stored, err := u.cache.Read(v.Volume, id)
	if err != nil {
		return nil, err
	}
	f := &file{File: stored, volume: v, old: v.old.File(id), children: []uint32{0}}
	if f.Entry != nil {
		f.children = append([]uint32{}, f.Entry.Children...)
	}
	if v.old != nil {
		f.oldEntries = v.old.Asset(id).Entries
	}
	edits, err := u.planPaths(f)
	if u.Repair && f.State >= view.Locked && !u.config.AcceptsTrailer(f.Trailer, f.line.Revision) {
		f.line.Trailer = uint8(u.config.TrailerWidth(f.line.Revision))
	}
	v.record(index, f, len(edits) > 0)
	return edits, err
}

func (u *unpacker) planPaths(f *file) ([]edit, error) {
	f.line = u.startLine(f.volume, &f.File, f.old)
	if u.keep(f) {
		return nil, nil
	}
	if u.cache.Open(&f.File); f.State < view.Locked && !f.salvaged {
		u.incomplete.Store(true)
		if u.salvage(f); f.salvaged {
			return u.planPaths(f)
		}
	}
	if !f.IsStored() {
		return u.planAbsent(f)
	}
	return u.planStored(f)
}

func (u *unpacker) planAbsent(f *file) ([]edit, error) {
	if f.State == view.Unreadable {
		u.warnOfDamage(&f.File)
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

func (u *unpacker) warnOfDamage(f *view.File) {
	hint := "its bytes are kept as " + layout.LockedExt
	if !f.IsStored() {
		hint = "it was left out"
	}
	u.warnings.Add(fault.New("file %s is damaged: %v", f.Address, f.Cause).WithHint("%s", hint))
}

// splits reports whether the file belongs in a folder. A child id that repeats cannot be a path.
func (f *file) splits() bool {
	if len(f.children) <= 1 {
		return len(f.children) == 1 && f.children[0] != 0
	}
	return !f.volume.sidecar.Whole && len(slices.Compact(slices.Clone(f.children))) == len(f.children)
}

// keep reports whether the tree's paths already pack to the file's container, and need no new form or label.
// With a warm build cache that is known without decoding or reading anything.
func (u *unpacker) keep(f *file) bool {
	v, old := f.volume, f.old
	// Only a fresh look can tell whether an .exact is still needed.
	if old == nil || old.Exact != nil || f.State != view.Closed || v.old.Flags != v.sidecar.Flags || f.changesNames() {
		return false
	}
	form := old.Form()
	if split := form == layout.Split; !split && form != layout.Loose || len(f.children) > 1 && split != f.splits() {
		return false
	}
	container, sums := u.packOld(f, func(contents *layout.Contents) bool {
		return slices.Equal(contents.Children, f.children) &&
			!slices.ContainsFunc(contents.Assets, func(a layout.Asset) bool { return u.mustRewrite(f, contents, a) })
	})
	if container == nil || !bytes.Equal(container, f.Container) {
		return false
	}
	f.State = view.Opened
	u.keepEncoding(&f.line, &f.File, old.Line)
	f.noteForm(form == layout.Split)
	u.noteStale(v, &f.File, &f.line, sums)
	return true
}

// packOld returns the container that a file's paths pack to, or nil if they do not, or if suits turns them down.
func (u *unpacker) packOld(f *file, suits func(*layout.Contents) bool) ([]byte, js5.Sums) {
	contents, err := f.volume.old.Open(f.old)
	if err != nil {
		return nil, js5.Sums{}
	}
	defer func() { _ = contents.Close() }()
	if len(contents.Faults) > 0 || len(contents.Assets) == 0 || suits != nil && !suits(contents) {
		return nil, js5.Sums{}
	}
	maker := build.Maker{Cache: u.buildCache, Tree: u.old, Volume: f.volume.old, File: f.old, Contents: contents}
	product, err := maker.Make()
	if err != nil {
		return nil, js5.Sums{}
	}
	container, _ := maker.Container(product)
	return container, product.Sums
}

// changesNames reports whether the file or a child has another name than in the tree, or one that is newly known.
func (f *file) changesNames() bool {
	for _, names := range []map[uint32]layout.Name{f.line.ChildNames, f.old.Line.ChildNames} {
		for id := range names {
			if f.line.ChildName(id).Text != f.old.Line.ChildName(id).Text {
				return true
			}
		}
	}
	return f.line.Name.Text != f.old.Line.Name.Text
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
	u.noteStale(f.volume, &f.File, &f.line, sums)
	if f.State == view.Opened {
		return u.planOpened(f)
	}
	if f.State == view.Undecodable {
		u.warnOfDamage(&f.File)
	}
	f.line.Children = f.children
	u.keepLastKey(f)
	if hidden := layout.Differences(js5.Sums{ContentCRC: sums.ContentCRC, ContentLength: sums.ContentLength}, js5.Sums{}); !hidden.Empty() {
		f.line.Hidden = &hidden
	}
	p := f.newPaths()
	p.put(u.stem(f, ""), layout.LockedExt, f.Container)
	return f.finish(p)
}

func (u *unpacker) planOpened(f *file) ([]edit, error) {
	split, content, assets := f.splits(), f.Content, [][]byte{f.Content}
	if split && len(f.Children) > 1 {
		f.line.Striping, assets = js5.StripingOf(f.Content), f.Children
		content = js5.Join(f.Children, f.line.Striping)
	}
	var previous *layout.Settings
	if f.old != nil {
		previous = &f.old.Line.Settings
	}
	// Pack takes bytes that look like git's leavings only where an .exact vouches for them.
	f.exact = !u.findEncoding(&f.line.Settings, &f.File, content, previous) ||
		slices.ContainsFunc(assets, func(data []byte) bool { return layout.CheckGitArtifacts(data) != nil })
	f.noteForm(split)

	p := f.newPaths()
	var stem string
	var err error
	switch {
	case split:
		stem = u.stem(f, "")
		err = u.putChildren(f, p, stem)
	case len(f.children) == 1:
		stem = u.putLoneChild(f, p)
	default:
		stem = u.stem(f, "")
		p.put(stem, layout.RawExt, f.Content)
	}
	if f.exact {
		p.put(stem, layout.ExactExt, f.Container)
	}
	edits, finishErr := f.finish(p)
	return edits, cmp.Or(err, finishErr)
}

// stem returns a file's path without an extension. assetName is the name that its content gives it, if any.
func (u *unpacker) stem(f *file, assetName string) string {
	name := cmp.Or(f.line.Name.Text, u.config.FileLabel(f.Address.Volume, f.line.ID), assetName)
	old := layout.Asset{ID: f.line.ID, Entries: f.oldEntries}
	return chooseStem(old, name, f.old != nil && outdated(old, f.old.Line.Name, f.line.Name))
}

// outdated reports whether a path's label, or its lack of one, came from a name that has now changed.
func outdated(old layout.Asset, was, now layout.Name) bool {
	return was.Text != now.Text && old.Label() == layout.Label(was.Text)
}

// chooseStem keeps the stem that the tree has, which may be the user's choice, unless told to relabel it.
func chooseStem(old layout.Asset, name string, relabel bool) string {
	if len(old.Entries) == 0 || relabel && old.Label() != layout.Label(name) {
		return layout.Stem(old.ID, layout.Label(name))
	}
	return old.Stem()
}
