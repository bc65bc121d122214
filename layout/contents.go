package layout

import (
	"cmp"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/tree/folder"
)

// Contents are the assets of one file: a folder's children, or the file's own path as a list of one.
type Contents struct {
	Listing
	Volume *Volume
	File   *File
	// Children are the ids that the paths or the sidecar give. If the one asset [Contents.Spans], only its value knows them.
	Children []uint32
	// Whole is set if the one asset is not a child, but all of them, or their container.
	Whole bool

	// owned is set if the folder is the file's own, and not its volume's.
	owned bool
}

var onlyChild = []uint32{0}

// Open lists a file's assets. There are none if it is absent, or its folder is empty.
func (v *Volume) Open(f *File) (*Contents, error) {
	c := &Contents{
		Listing:  Listing{Folder: v.Folder, Path: v.Path},
		Children: f.Line.ChildIDs(),
		Volume:   v,
		File:     f,
	}
	switch f.Form() {
	case Absent:
		return c, nil
	case Split:
		if err := c.listChildren(f); err != nil {
			return nil, err
		}
	default:
		c.Assets = []Asset{f.Asset}
		if codec := c.encoder(0, f.Entries[0]); codec != nil && codec.Family.SpansFile {
			c.Whole, c.Children = true, nil
		} else if c.Whole = len(c.Children) != 1 || f.Form() == Locked; !c.Whole {
			c.Assets[0].ID = c.Children[0]
		}
	}
	if f.Form() == Locked && v.SidecarErr == nil {
		c.checkLockedLine()
	}
	for _, a := range c.Assets {
		c.check(a, f)
	}
	return c, nil
}

// Spans reports whether the file is one editable asset, which gives all its children.
func (c *Contents) Spans() bool { return c.Whole && c.Children == nil }

func (c *Contents) listChildren(f *File) error {
	if f.Flat() {
		c.Assets = c.Volume.flatChildren(f)
	} else if err := c.listFolder(f); err != nil {
		return err
	}
	if len(c.Assets) > 0 {
		c.Children = make([]uint32, len(c.Assets))
		for i, a := range c.Assets {
			c.Children[i] = a.ID
		}
	}
	return nil
}

func (c *Contents) listFolder(f *File) error {
	if len(f.Entries) > 1 {
		c.failShared(f.Asset, &c.Volume.Listing, 0)
	}
	sub, err := c.subfolder(f.Entries[0].Name)
	if err != nil {
		return err
	}
	c.Folder, c.Path, c.owned = sub.Folder, sub.Path, true
	if err = c.list(looksLikeAsset); err != nil {
		_ = c.Close()
		return err
	}
	c.Volume.reportOthers(&c.Listing)
	return nil
}

// Place returns where a child is, for choosing its codec.
func (c *Contents) Place(child uint32) asset.Place {
	return asset.Place{Volume: c.Volume.ID, File: c.File.ID, Child: child, Children: len(c.Children), Name: c.File.Line.Name.Text}
}

// ChildLabel returns the label in the path of a child, if it has a path of its own.
func (c *Contents) ChildLabel(id uint32) string {
	if c.File.Form() != Split {
		return ""
	}
	return c.Asset(id).Label()
}

// InFolder reports whether the assets are in a folder of the file's own.
func (c *Contents) InFolder() bool { return c.owned }

// Close releases the folder of a split file.
func (c *Contents) Close() error {
	if !c.owned {
		return nil
	}
	return c.Folder.Close()
}

// check records a fault unless the asset's extensions say how to read it.
func (c *Contents) check(a Asset, f *File) {
	if c.Valid(a) {
		c.checkUnread(a)
		return
	}
	switch e, mesh := a.Entries[0], slices.IndexFunc(a.Entries, func(e folder.Entry) bool { return isMesh(Extension(e)) }); {
	case mesh >= 0:
		target := "new-" + cmp.Or(a.Label(), "model")
		codec, id := c.Volume.Tree.AllCodecs.Identify(c.Place(a.ID))
		if len(a.Entries) > 1 && codec != nil && codec.Name == "model" { // it lies beside the model that it is to replace
			target = strconv.FormatUint(uint64(id), 10)
		}
		c.Faults = append(c.Faults, meshFault(c.Volume.Tree, c.PathOf(a.Entries[mesh].Name), target))
	case len(a.Entries) > 1 && f.Form() != Split:
		c.failShared(f.Asset, &c.Volume.Listing, a.ID)
	case len(a.Entries) > 1 && f.flat:
		c.failShared(a, &c.Volume.Listing, a.ID)
	case len(a.Entries) > 1:
		c.failShared(a, &c.Listing, a.ID)
	case e.Kind == folder.Subfolder:
		c.fail(c.PathOf(e.Name), "a child cannot be a folder").WithHint("move it out of the tree, or up into the volume")
	case Extension(e) == ".yml" && c.encoder(a.ID, folder.Entry{Name: ".yaml"}) != nil:
		c.fail(c.PathOf(e.Name), "nothing here reads the extension %q", Extension(e)).WithHint("rename it %s.yaml", a.Stem())
	default:
		c.fail(c.PathOf(e.Name), "nothing here reads the extension %q", Extension(e)).
			WithHint("name it %s if it holds the raw bytes; editable forms need a table in %s, which unpack --decode writes", RawExt, CodecsName)
	}
}

// Valid reports whether an asset is one file of raw bytes, or different parts of an editable form.
func (c *Contents) Valid(a Asset) bool {
	if ext := Extension(a.Entries[0]); len(a.Entries) == 1 && (ext == RawExt || ext == LockedExt && !c.owned || asset.IsNatural(ext)) {
		return true
	}
	for i, e := range a.Entries {
		sameKind := func(other folder.Entry) bool { return Extension(other) == Extension(e) }
		if c.codecFor(a.ID, e) == nil || slices.ContainsFunc(a.Entries[:i], sameKind) {
			return false
		}
	}
	return true
}

// Codec returns the codec that reads an asset, or nil if its one entry is the bytes themselves.
func (c *Contents) Codec(a Asset) *asset.Codec { return c.codecFor(a.ID, a.Entries[0]) }

func (c *Contents) codecFor(child uint32, e folder.Entry) *asset.Codec {
	if c.Spans() {
		child = 0
	} else if c.Whole {
		return nil
	}
	if codec := c.encoder(child, e); codec != nil && codec.Family.SpansFile == c.Spans() {
		return codec
	}
	return nil
}

func (c *Contents) encoder(child uint32, e folder.Entry) *asset.Codec {
	ext := Extension(e)
	if ext == RawExt || c.Volume == nil {
		return nil
	}
	return c.Volume.Tree.Codecs.Encoder(asset.Place{Volume: c.Volume.ID, File: c.File.ID, Child: child}, ext)
}
