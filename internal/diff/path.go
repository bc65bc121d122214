package diff

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// A Version is the content of a path, if there was such a path.
type Version struct {
	Data   []byte
	Exists bool
}

// Path compares two versions of the raw asset at a path in a tree, or returns nil if they are equal.
// The tree on disk supplies the game and the codecs. Without one, the change has no Kind and is in hex.
func Path(ctx context.Context, path string, old, new Version) *Change {
	verdict, only := Modified, new.Data
	switch {
	case old.Exists == new.Exists && bytes.Equal(old.Data, new.Data):
		return nil
	case !old.Exists:
		verdict = Added
	case !new.Exists:
		verdict, only = Removed, old.Data
	}
	change, d, place := &Change{Verdict: verdict}, describer{}, asset.Place{}
	if tree, ids := treeAround(ctx, path); tree != nil {
		defer tree.Close()
		d = newDescriber(tree, tree, false)
		label := layout.Asset{Entries: []folder.Entry{{Name: filepath.Base(path)}}}.Label()
		place = asset.Place{Volume: uint8(ids[0]), File: ids[1], Children: 1, Name: label}
		isChild := len(ids) > 2 // a path in the volume's folder may be a whole archive
		if isChild {
			place.Child, place.Children = ids[2], 2
		} else if bits := tree.ChildBits(place.Volume); bits > 0 {
			place.File, place.Child, place.Children, isChild = ids[1]>>bits, ids[1]&(1<<bits-1), 2, true
		}
		change = d.start(verdict, place, isChild, label)
		if !isChild && d.describeArchive(change, place, old, new) {
			return change
		}
	}
	if verdict == Modified {
		d.describeBoth(change, place, old.Data, new.Data)
	} else {
		d.describeOne(change, place, only)
	}
	return change
}

// describeArchive reports whether it could describe the whole archive of an asset that spans its file.
// Only the tree on disk says which children that has, so a version that has more or fewer is not split.
func (d *describer) describeArchive(c *Change, place asset.Place, old, new Version) bool {
	if codec, _ := d.source.Codec(place); codec == nil || !codec.Family.SpansFile {
		return false
	}
	volume, err := d.source.Volume(place.Volume)
	if err != nil {
		return false
	}
	f, _ := volume.Open(place.File)
	if f == nil {
		return false
	}
	defer f.Close()
	var sides [2][]asset.Child
	for i, version := range [...]Version{old, new} {
		if !version.Exists {
			continue
		}
		children, err := js5.Split(version.Data, len(f.Children))
		if err != nil {
			return false
		}
		for j, data := range children {
			sides[i] = append(sides[i], asset.Child{ID: f.Children[j], Data: data})
		}
	}
	return d.describe(c, place, sides[0], sides[1])
}

// treeAround returns the tree that path lies in, and the ids of its volume, its file and perhaps its child.
func treeAround(ctx context.Context, path string) (*source.Source, []uint32) {
	var ids []uint32
	for path = strings.TrimSuffix(path, filepath.Ext(path)); len(ids) < 3; {
		digits, _, _ := strings.Cut(filepath.Base(path), "-")
		id, err := strconv.ParseUint(digits, 10, 31)
		if err != nil {
			break
		}
		ids, path = append([]uint32{uint32(id)}, ids...), filepath.Dir(path)
		if len(ids) < 2 || id > 255 {
			continue
		}
		if _, err := os.Stat(filepath.Join(path, layout.ConfigName)); err == nil {
			tree, _ := source.Open(ctx, path, source.Options{BuildCache: "off"})
			return tree, ids
		}
	}
	return nil, nil
}
