package unpack

import (
	"bytes"
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

func (f *file) placeOf(child uint32) asset.Place {
	return asset.Place{Volume: f.Address.Volume, File: f.Address.File, Child: child, Children: len(f.children), Name: f.line.Name.Text}
}

// mustRewrite reports whether a child's paths will not do, even if they hold the right bytes.
func (u *unpacker) mustRewrite(f *file, old *layout.Contents, a layout.Asset) bool {
	if old.Whole || old.Codec(a) != nil {
		return false
	}
	// Only an explicit Decode overrides the user's choice of raw bytes, unless a new codec would claim their extension.
	place := f.placeOf(a.ID)
	return u.Decode && u.codecs.Decoder(place) != nil || u.codecs.Encoder(place, layout.Extension(a.Entries[0])) != nil
}

// holds reports whether the tree's paths for a child can stay as they are, given the bytes of their entries.
func (u *unpacker) holds(f *file, old *layout.Contents, a layout.Asset, loaded [][]byte, data []byte) bool {
	if len(a.Entries) == 0 || len(loaded) != len(a.Entries) || !old.Valid(a) || u.mustRewrite(f, old, a) {
		return false
	}
	encoded, err := old.Encode([]layout.Asset{a}, loaded)
	return err == nil && bytes.Equal(encoded[0], data)
}

// form returns the parts in which a child is written: editable ones if they encode back to it, or else its bytes.
func (u *unpacker) form(f *file, child uint32, data []byte) (name string, parts []asset.Part) {
	place := f.placeOf(child)
	if codec := u.codecs.Decoder(place); codec != nil && u.config.Decode {
		if value, parts, err := codec.Unpack(asset.One(data), nil); err == nil {
			return value.Name(), parts
		}
	}
	ext := asset.NaturalExtension(data)
	if ext == "" || u.codecs.Encoder(place, ext) != nil {
		ext = layout.RawExt
	}
	return "", []asset.Part{{Ext: ext, Data: data}}
}

// putLoneChild plans a file that is its child 0, and returns its stem.
func (u *unpacker) putLoneChild(f *file, p *paths) string {
	if f.old != nil && f.old.Form() == layout.Loose && slices.Equal(f.old.Line.ChildIDs(), f.children) && u.stem(f, "") == f.old.Stem() {
		old, _ := f.volume.old.Open(f.old) // only a folder can fail to open
		if loaded, _ := old.Load(old.Assets); u.holds(f, old, old.Assets[0], loaded, f.Content) {
			p.keep(f.old.Entries)
			return f.old.Stem()
		}
	}
	assetName, parts := u.form(f, 0, f.Content)
	stem := u.stem(f, assetName)
	p.putParts(stem, parts)
	return stem
}

// putChildren plans the folder of a split file.
func (u *unpacker) putChildren(f *file, parent *paths, dir string) error {
	old := &layout.Contents{}
	i := slices.IndexFunc(f.oldEntries, func(e folder.Entry) bool { return e.Kind == folder.Subfolder && e.Name == dir })
	if i < 0 {
		i = slices.IndexFunc(f.oldEntries, func(e folder.Entry) bool { return e.Kind == folder.Subfolder })
	}
	if i >= 0 {
		if relabelled := dir; f.oldEntries[i].Name != dir {
			dir = f.oldEntries[i].Name
			defer func() { parent.edits = append(parent.edits, edit{rename, "", dir, []byte(relabelled)}) }()
		}
		var err error
		if old, err = openFolder(f.volume.old, f.line.ID, f.oldEntries[i]); err != nil {
			return err
		}
		defer func() { _ = old.Close() }()
		parent.keep(f.oldEntries[i : i+1])
	}
	previous := &layout.Line{}
	if f.old != nil {
		previous = f.old.Line
	}
	for i, id := range f.children {
		a, name := old.Asset(id), f.line.ChildName(id).Text
		relabel := outdated(a, previous.ChildName(id), f.line.ChildName(id))
		if len(a.Entries) > 0 && chooseStem(a, name, relabel) == a.Stem() {
			if loaded, _ := old.Load([]layout.Asset{a}); u.holds(f, old, a, loaded, f.Children[i]) {
				continue
			}
		}
		assetName, parts := u.form(f, id, f.Children[i])
		newlyDecoded := len(a.Entries) > 0 && old.Codec(a) == nil && a.Label() == "" && assetName != ""
		p := paths{in: &old.Listing, dir: dir, old: a.Entries, edits: parent.edits}
		p.putParts(chooseStem(a, cmp.Or(name, assetName), relabel || newlyDecoded), parts)
		parent.edits = appendRemovals(p.edits, dir, p.old)
	}
	for _, a := range old.Assets {
		if _, kept := slices.BinarySearch(f.children, a.ID); !kept {
			parent.edits = appendRemovals(parent.edits, dir, a.Entries)
		}
	}
	return nil
}
