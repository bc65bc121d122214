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
	place := c.Place(a.ID)
	if c.Whole {
		place.Child = 0
	}
	if codec, id := c.Volume.Tree.Codecs.Identify(place); codec != nil && codec == c.Codec(a) {
		return fmt.Sprintf("%s/%d", codec.Name, id)
	}
	return c.Volume.fileName(c.File)
}
