package layout

import (
	"fmt"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/tree/folder"
)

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

// Parse returns the value of an asset that has a [Contents.Codec], given what [Contents.Load] read for it.
func (c *Contents) Parse(a Asset, loaded [][]byte) (asset.Value, error) {
	parts := make([]asset.Part, len(loaded))
	for i, e := range a.Entries {
		if err := CheckGitArtifacts(loaded[i]); err != nil {
			return nil, fault.In(c.PathOf(e.Name), err)
		}
		parts[i] = asset.Part{Ext: Extension(e), Data: loaded[i]}
	}
	value, err := c.Codec(a).Parse(parts)
	return value, c.locate(a, err)
}

// EncodeValue returns the children of an asset, given its value.
func (c *Contents) EncodeValue(a Asset, value asset.Value) ([]asset.Child, error) {
	children, err := value.Encode()
	switch {
	case err != nil:
		return nil, c.locate(a, err)
	case len(children) == 0:
		return nil, fault.At(c.PartPath(a, ""), 0, "gives its file no children").WithHint("add one, or delete the file")
	case !c.Spans():
		children[0].ID = a.ID
	}
	return children, nil
}

// Pack reads one asset, and returns its children. An archive or a container that is kept whole counts as one child.
func (c *Contents) Pack(a Asset) ([]asset.Child, error) {
	loaded, err := c.Load([]Asset{a})
	if err != nil {
		return nil, err
	}
	return c.pack(a, loaded)
}

func (c *Contents) pack(a Asset, loaded [][]byte) ([]asset.Child, error) {
	if c.Codec(a) == nil {
		return []asset.Child{{ID: a.ID, Data: loaded[0]}}, nil
	}
	value, err := c.Parse(a, loaded)
	if err != nil {
		return nil, err
	}
	return c.EncodeValue(a, value)
}

// Encode turns what [Contents.Load] read into the first child of each asset, and reports every one that is at fault.
func (c *Contents) Encode(assets []Asset, loaded [][]byte) ([][]byte, error) {
	encoded := make([][]byte, len(assets))
	var faults fault.Collector
	for i, a := range assets {
		children, err := c.pack(a, loaded[:len(a.Entries)])
		if faults.Add(err); err == nil {
			encoded[i] = children[0].Data
		}
		loaded = loaded[len(a.Entries):]
	}
	return encoded, faults.Err()
}

// PartPath returns the path of the asset's entry with this extension, or else of its first.
func (c *Contents) PartPath(a Asset, ext string) string {
	return c.PathOf(a.Entries[max(0, slices.IndexFunc(a.Entries, func(e folder.Entry) bool { return Extension(e) == ext }))].Name)
}

// locate turns the extensions that a codec gives for the paths of its faults into paths.
func (c *Contents) locate(a Asset, err error) error {
	if err == nil {
		return nil
	}
	return fault.MapPaths(err, func(ext string) string { return c.PartPath(a, ext) })
}

// AssetName returns what a coded fault calls an asset: KIND/ID, or else VOLUME/FILE.
func (c *Contents) AssetName(a Asset) string {
	place := asset.Place{Volume: c.Volume.ID, File: c.File.ID, Child: a.ID, Children: len(c.Children), Name: c.File.Line.Name.Text}
	if c.Whole {
		place.Child = 0
	}
	if codec, id := c.Volume.Tree.Codecs.Identify(place); codec != nil && codec == c.Codec(a) {
		return fmt.Sprintf("%s/%d", codec.Name, id)
	}
	return c.Volume.fileName(c.File)
}
