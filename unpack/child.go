package unpack

import (
	"bytes"
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// A slot is the place of one asset in the tree: a child, or all the children of a file.
type slot struct {
	// id starts the asset's path.
	id uint32
	// codec is nil if none is worth trying. assetID is what the game calls the asset.
	codec   *asset.Codec
	assetID uint32
	place   asset.Place
	// was and now are its names in the sidecar.
	was, now string

	// old are the paths that the tree has for it, in contents. They may be none.
	old      layout.Asset
	contents *layout.Contents
}

// slotOf returns the slot of a file that has no path for each child. contents may be nil.
func (u *unpacker) slotOf(f *file, contents *layout.Contents) slot {
	s := slot{id: f.Address.File, place: f.placeOf(0), old: layout.Asset{Entries: f.oldEntries}, contents: contents}
	s.now = cmp.Or(f.line.Name.Text, u.config.PathLabel(f.Address.Volume, s.id))
	if s.was = s.now; f.old != nil && f.old.Line.Name.Text != f.line.Name.Text {
		s.was = f.old.Line.Name.Text
	}
	if f.volume.sidecar.ChildBits > 0 {
		s.old.Entries = slices.DeleteFunc(slices.Clone(s.old.Entries), layout.IsFlatChild)
		return s
	}
	// A kind that is bound to every child of every file names only a file that has one.
	if codec, id := u.codecs.Identify(s.place); codec != nil && (codec.Family.SpansFile || len(f.children) == 1 && !f.splits()) {
		s.codec, s.assetID = codec, id
	}
	return s
}

// childSlot returns the slot of a child that has a path of its own. A child is in at most one of olds.
func (u *unpacker) childSlot(f *file, child uint32, olds ...*layout.Contents) slot {
	s := slot{id: child, place: f.placeOf(child), now: f.line.ChildName(child).Text}
	if f.flat() {
		s.id |= f.Address.File << f.volume.sidecar.ChildBits
	}
	if f.old != nil {
		s.was = f.old.Line.ChildName(child).Text
	}
	if codec, id := u.codecs.Identify(s.place); codec != nil && !codec.Family.SpansFile {
		s.codec, s.assetID = codec, id
	}
	for _, contents := range olds {
		if a := contents.Asset(child); len(a.Entries) > 0 {
			s.old, s.contents = a, contents
			break
		}
	}
	return s
}

func (f *file) placeOf(child uint32) asset.Place {
	return asset.Place{Volume: f.Address.Volume, File: f.Address.File, Child: child, Children: len(f.children), Name: f.line.Name.Text}
}

// oldCodec returns the codec that reads the slot's old paths, or nil if they are raw.
func (s *slot) oldCodec() *asset.Codec {
	if s.contents == nil || len(s.old.Entries) == 0 {
		return nil
	}
	return s.contents.Codec(s.old)
}

func (s *slot) editable() bool { return s.codec != nil && len(s.codec.Family.Extensions) > 0 }

// converts reports whether old paths must be looked at afresh, even if they hold the right bytes.
// Only an explicit Decode overrides the user's choice of raw bytes, unless a new codec would claim their extension.
func (u *unpacker) converts(s *slot) bool {
	if len(s.old.Entries) == 0 || s.oldCodec() != nil {
		return false
	}
	return u.Decode && s.editable() || u.firstDecode && s.codec != nil || u.codecs.Encoder(s.place, layout.Extension(s.old.Entries[0])) != nil
}

// holds returns the size of the slot's old paths, if they pack to children, and their value if they have one.
func (s *slot) holds(children []asset.Child) (size int, value asset.Value, ok bool) {
	if s.contents == nil || len(s.old.Entries) == 0 || !s.contents.Valid(s.old) {
		return 0, nil, false
	}
	loaded, err := s.contents.Load([]layout.Asset{s.old})
	if err != nil {
		return 0, nil, false
	}
	packed := []asset.Child{{ID: children[0].ID, Data: loaded[0]}}
	if s.oldCodec() != nil {
		if value, err = s.contents.Parse(s.old, loaded); err != nil {
			return 0, nil, false
		}
		packed, _ = s.contents.EncodeValue(s.old, value)
	}
	for _, data := range loaded {
		size += len(data)
	}
	return size, value, sameChildren(packed, children)
}

// asUnpacked reports whether the slot's old path, which holds value, is YAML with nothing of the user's in it.
func (s *slot) asUnpacked(value asset.Value) bool {
	if value == nil || s.oldCodec().Family.Extensions[0] != ".yaml" {
		return false
	}
	loaded, err := s.contents.Load([]layout.Asset{s.old})
	return err == nil && bytes.Equal(loaded[0], shape.Unmarked(value.Format()[0].Data))
}

// A form is the paths that an asset is to have.
type form struct {
	stem string
	// parts is nil if the old paths hold the asset already.
	parts []asset.Part
	// codec is nil for raw bytes.
	codec *asset.Codec
}

// formOf chooses the old paths if they hold children, or else an editable form that encodes back to them,
// or else raw bytes. For an asset that spans its file, raw bytes are for the caller to write.
func (u *unpacker) formOf(f *file, s *slot, children []asset.Child) form {
	stored := 0
	for _, child := range children {
		stored += len(child.Data)
	}
	size, previous, holds := s.holds(children)
	holds = holds && f.fits(size-stored)
	if holds && u.firstLabels() && s.asUnpacked(previous) {
		holds, previous = false, nil // so that its references get their labels
	}
	if holds && !u.converts(s) {
		return form{stem: u.stem(s, "", false), codec: s.oldCodec()}
	}
	if s.editable() && (u.config.Decode || s.oldCodec() != nil) {
		value, parts, err := s.codec.Unpack(children, u.labeler(previous))
		defer asset.Release(value)
		if size = 0; err == nil {
			for _, part := range parts {
				size += len(part.Data)
			}
		}
		if err == nil && f.fits(size-stored) {
			return form{u.stem(s, value.Name(), s.oldCodec() == nil), parts, s.codec}
		}
	}
	data := children[0].Data
	ext := asset.NaturalExtension(data)
	if ext == "" || u.codecs.Encoder(s.place, ext) != nil {
		ext = layout.RawExt
	}
	return form{stem: u.stem(s, "", false), parts: []asset.Part{{Ext: ext, Data: data}}}
}

// fits takes room for an editable form that is so much larger than its bytes. Pack limits what it reads of one file.
func (f *file) fits(growth int) bool {
	if len(f.Content)+f.growth+growth > maxSource {
		return false
	}
	f.growth += growth
	return true
}

// putLoose plans a file that is one asset with one stem. It does nothing for a spanning asset that has no editable form.
func (u *unpacker) putLoose(f *file, p *paths) (stem string, ok bool) {
	s := u.slotOf(f, nil)
	if f.old != nil && f.old.Form() == layout.Loose {
		// Only a folder can fail to open.
		if contents, _ := f.volume.old.Open(f.old); contents.Spans() || len(f.children) == 1 && slices.Equal(contents.Children, f.children) && !f.splits() {
			s.contents, s.old = contents, contents.Assets[0]
		}
	}
	form := u.formOf(f, &s, asset.Children(f.children, f.Children))
	if form.codec == nil && (len(f.children) > 1 || f.splits()) {
		return "", false
	}
	f.spans = form.codec != nil && form.codec.Family.SpansFile
	f.countBinary(&s, form.codec)
	p.putForm(form, s.old.Entries)
	return form.stem, true
}

// putChildren plans a path for each child: in a flat volume's own folder, or else in the folder dir.
func (u *unpacker) putChildren(f *file, parent *paths, dir string) error {
	inFolder, flat, oldDir, err := f.openOldChildren(dir)
	if err != nil {
		return err
	}
	defer func() { _ = inFolder.Close() }()
	claimed := func(contents *layout.Contents, a layout.Asset) bool {
		_, listed := slices.BinarySearch(f.children, a.ID)
		return listed && (contents == inFolder || len(inFolder.Asset(a.ID).Entries) == 0)
	}
	// What is left over goes first, as a flat path may be about to take its name.
	for contents, in := range map[*layout.Contents]string{inFolder: oldDir, flat: ""} {
		for _, a := range contents.Assets {
			if !claimed(contents, a) {
				parent.edits = appendRemovals(parent.edits, in, a.Entries)
			}
		}
	}
	newDir := cmp.Or(oldDir, dir)
	if f.flat() {
		newDir = ""
	}
	for i, id := range f.children {
		s := u.childSlot(f, id, inFolder, flat)
		p := paths{in: &flat.Listing, dir: newDir, old: s.old.Entries, edits: parent.edits}
		if s.contents == inFolder {
			p.in, p.oldDir = &inFolder.Listing, oldDir
		}
		form := u.formOf(f, &s, []asset.Child{{ID: id, Data: f.Children[i]}})
		f.countBinary(&s, form.codec)
		p.putForm(form, s.old.Entries)
		parent.edits = appendRemovals(p.edits, p.oldDir, p.old)
	}
	parent.old = slices.DeleteFunc(slices.Clone(parent.old), func(e folder.Entry) bool {
		return e.Name == oldDir || f.volume.sidecar.ChildBits > 0 && layout.IsFlatChild(e)
	})
	if oldDir != "" && f.flat() {
		parent.edits = append(parent.edits, edit{action: prune, name: oldDir})
	} else if oldDir != "" && oldDir != dir {
		parent.edits = append(parent.edits, edit{rename, "", oldDir, []byte(dir)})
	}
	return nil
}

// openOldChildren lists the children that the tree has in a folder, preferably dir, and those that lie flat.
func (f *file) openOldChildren(dir string) (inFolder, flat *layout.Contents, oldDir string, err error) {
	inFolder, flat = &layout.Contents{}, &layout.Contents{}
	for _, e := range f.oldEntries {
		if e.Kind == folder.Subfolder && (oldDir == "" || e.Name == dir) {
			oldDir = e.Name
		}
	}
	if oldDir != "" {
		inFolder, err = openFolder(f.volume.old, f.Address.File, folder.Entry{Name: oldDir, Kind: folder.Subfolder})
	}
	if f.volume.old != nil && f.volume.sidecar.ChildBits > 0 {
		flat = f.volume.old.OpenFlat(f.Address.File)
	}
	return inFolder, flat, oldDir, err
}
