package layout

import (
	"bytes"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
)

// Contents are the assets of one file: a folder's children, or the file's own path as a list of one.
type Contents struct {
	Listing
	// Children are the ids for the file's table entry.
	Children []uint32
	// Whole is set if the one asset is not a child, but the file's whole content or container.
	Whole bool

	address js5.Address
	codecs  *asset.Codecs
	owned   bool
}

var onlyChild = []uint32{0}

// Open lists a file's assets. There are none if it is absent, or its folder is empty.
func (v *Volume) Open(f *File) (*Contents, error) {
	c := &Contents{
		Listing:  Listing{Folder: v.Folder, Path: v.Path},
		Children: f.Line.ChildIDs(),
		address:  js5.Address{Volume: v.ID, File: f.ID},
		codecs:   v.tree.Codecs,
	}
	switch f.Form() {
	case Absent:
		return c, nil
	case Split:
		if err := c.listChildren(f); err != nil {
			return nil, err
		}
	default:
		c.Whole = len(c.Children) != 1 || f.Form() == Locked
		c.Assets = []Asset{f.Asset}
		if !c.Whole {
			c.Assets[0].ID = c.Children[0]
		}
	}
	for _, a := range c.Assets {
		c.check(a, f)
	}
	return c, nil
}

func (c *Contents) listChildren(f *File) error {
	if len(f.Entries) > 1 {
		c.failTwins(f.Asset)
	}
	sub, err := c.subfolder(f.Entries[0].Name)
	if err != nil {
		return err
	}
	c.Folder, c.Path, c.owned = sub.Folder, sub.Path, true
	if err := c.list(looksLikeAsset); err != nil {
		_ = c.Close()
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

// Close releases the folder of a split file.
func (c *Contents) Close() error {
	if !c.owned {
		return nil
	}
	return c.Folder.Close()
}

// check records a fault unless the asset's extensions say how to read it.
func (c *Contents) check(a Asset, f *File) {
	switch e := a.Entries[0]; {
	case c.Valid(a):
	case len(a.Entries) > 1 && !c.owned:
		c.failTwins(f.Asset)
	case len(a.Entries) > 1:
		c.failTwins(a)
	case e.Kind == folder.Subfolder:
		c.fail(c.PathOf(e.Name), "a child cannot be a folder").WithHint("move it out of the tree, or up into the volume")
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
	ext := Extension(e)
	if ext == RawExt || c.Whole || c.codecs == nil {
		return nil
	}
	return c.codecs.Encoder(asset.Place{Volume: c.address.Volume, File: c.address.File, Child: child}, ext)
}

// Load reads the entries of assets, as one list.
func (c *Contents) Load(assets []Asset) ([][]byte, error) {
	names := make([]string, 0, len(assets))
	for _, a := range assets {
		for _, e := range a.Entries {
			names = append(names, e.Name)
		}
	}
	return c.read(names)
}

// Encode turns what [Contents.Load] read into the bytes of each asset, and reports every one that is at fault.
func (c *Contents) Encode(assets []Asset, loaded [][]byte) ([][]byte, error) {
	encoded := make([][]byte, len(assets))
	var faults fault.Collector
	for i, a := range assets {
		var err error
		encoded[i], err = c.encode(a, loaded[:len(a.Entries)])
		faults.Add(err)
		loaded = loaded[len(a.Entries):]
	}
	return encoded, faults.Err()
}

func (c *Contents) encode(a Asset, loaded [][]byte) ([]byte, error) {
	codec := c.Codec(a)
	if codec == nil {
		return loaded[0], nil
	}
	parts := make([]asset.Part, len(loaded))
	for i, e := range a.Entries {
		if err := CheckGitArtifacts(loaded[i]); err != nil {
			return nil, fault.In(c.PathOf(e.Name), err)
		}
		parts[i] = asset.Part{Ext: Extension(e), Data: loaded[i]}
	}
	children, err := codec.Pack(parts)
	if err != nil {
		return nil, fault.MapPaths(err, func(ext string) string {
			return c.PathOf(a.Entries[max(0, slices.IndexFunc(parts, func(p asset.Part) bool { return p.Ext == ext }))].Name)
		})
	}
	return children[0].Data, nil
}

// CheckGitArtifacts returns a fault, with no path, if data is something that git leaves in place of a file.
func CheckGitArtifacts(data []byte) error {
	if len(data) < 1024 && bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		return fault.At("", 1, "a Git LFS pointer stands where the file should be").WithHint("install Git LFS, and run git lfs pull")
	}
	if bytes.Contains(data, []byte("\n>>>>>>> ")) && bytes.Contains(data, []byte("\n=======")) {
		return yamldoc.Conflict(data)
	}
	return nil
}
