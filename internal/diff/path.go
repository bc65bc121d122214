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

// Path compares two versions of the raw asset at a path in a tree, or returns nil if they are equal. One that does not exist is nil.
// The tree on disk supplies the game and the codecs. Without one, the change has no Kind and is in hex.
func Path(ctx context.Context, path string, old, new []byte) *Change {
	change, data := &Change{Verdict: verdictOf(old != nil, new != nil, Modified)}, [...][]byte{old, new}
	if change.Verdict == Modified && bytes.Equal(old, new) {
		return nil
	}
	tree, ids := treeAround(ctx, path)
	d := newDescriber(tree, tree, false)
	if tree == nil {
		d.describeBytes(change, data)
		return change
	}
	defer tree.Close()
	label := layout.Asset{Entries: []folder.Entry{{Name: filepath.Base(path)}}}.Label()
	place := asset.Place{Volume: uint8(ids[0]), File: ids[1], Children: 1, Name: label}
	if len(ids) > 2 {
		place.Child, place.Children = ids[2], 2
	} else if bits := tree.ChildBits(place.Volume); bits > 0 {
		place.File, place.Child, place.Children = ids[1]>>bits, ids[1]&(1<<bits-1), 2
	}
	isChild := place.Children > 1 // a path in the volume's folder may be a whole archive
	change = d.start(change.Verdict, place, isChild, label)
	if codec, _ := tree.Codec(place); isChild || codec == nil || !codec.Family.SpansFile {
		d.describeChild(change, place, data)
	} else if children, ok := splitArchives(tree, place, data); !ok || !d.describe(change, place, children) {
		d.describeBytes(change, data)
	}
	return change
}

// splitArchives splits the versions of a whole archive. Only the tree on disk says which children that has,
// so it fails for a version that has more or fewer.
func splitArchives(tree *source.Source, place asset.Place, data [2][]byte) (children [2][]asset.Child, ok bool) {
	volume, err := tree.Volume(place.Volume)
	if err != nil {
		return children, false
	}
	f, _ := volume.Open(place.File)
	if f == nil {
		return children, false
	}
	defer f.Close()
	for side, archive := range data {
		if archive == nil {
			continue
		}
		parts, err := js5.Split(archive, len(f.Children))
		if err != nil {
			return children, false
		}
		children[side] = asset.Children(f.Children, parts)
	}
	return children, true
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
