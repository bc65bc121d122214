package unpack

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/merge"
	"cachetool/layout"
)

// The indexes of the three versions of an asset.
const (
	base = iota
	ours
	theirs
)

// versions are the children of one asset. Those of a side that lacks it are nil.
type versions = [3][]asset.Child

// decoder returns the codec for a child. A tree with no tables is still merged by meaning, with the built-in ones.
func (f *fileMerge) decoder(child uint32, children int) *asset.Codec {
	codecs := f.codecs
	if codecs == nil {
		codecs = f.config.Codecs()
	}
	return codecs.Decoder(asset.Place{Volume: f.address.Volume, File: f.address.File, Child: child, Children: children, Name: f.line.Name.Text})
}

// mergeSpanning reports false unless the file is one asset, and was merged as one.
func (f *fileMerge) mergeSpanning(v versions) ([]asset.Child, bool) {
	codec := f.decoder(0, len(v[ours]))
	if codec == nil || !codec.Family.SpansFile {
		return nil, false
	}
	var paths layout.Asset
	if f.ours.Spans() {
		paths = f.ours.Assets[0]
	}
	return f.mergeAsset(v, codec, paths)
}

func (f *fileMerge) mergeEachChild(sides versions) (merged []asset.Child) {
	byID := map[uint32]versions{}
	for side, children := range sides {
		for i, child := range children {
			v := byID[child.ID]
			v[side] = children[i : i+1]
			byID[child.ID] = v
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		v, codec := byID[id], f.decoder(id, len(sides[ours]))
		if codec != nil && codec.Family.SpansFile {
			codec = nil
		}
		var paths layout.Asset
		if !f.ours.Whole {
			paths = f.ours.Asset(id)
		}
		children, ok := f.mergeAsset(v, codec, paths)
		if merged = append(merged, children...); ok {
			continue
		}
		name := fmt.Sprintf("%s/%d", f.address, id)
		if len(paths.Entries) > 0 {
			name = f.relative(f.ours.PathOf(paths.Entries[0].Name))
		}
		f.conflict(name, clash(v), false)
	}
	return merged
}

// clash words a conflict.
func clash(v versions) string {
	switch {
	case v[ours] == nil:
		return deletedInTree
	case v[theirs] == nil:
		return deletedInSource
	case v[base] == nil:
		return "added on both sides (cachetool mv can give the tree's another id first)"
	}
	return "changed on both sides"
}

const (
	deletedInTree   = "deleted in the tree, and changed in the source"
	deletedInSource = "changed in the tree, and deleted in the source"
)

// mergeAsset returns the children that an asset's paths are to hold, or ours and false for a conflict with no markers.
// If the paths are text, it plans their edit itself, and returns ours.
func (f *fileMerge) mergeAsset(v versions, codec *asset.Codec, paths layout.Asset) ([]asset.Child, bool) {
	if sameChildren(v[base], v[theirs]) || sameChildren(v[ours], v[theirs]) {
		return v[ours], true
	}
	var written *asset.Part
	if len(paths.Entries) == 1 && isText(paths.Entries[0].Name) && f.ours.Codec(paths) != nil {
		if text, err := f.ours.ReadFile(paths.Entries[0].Name); err == nil {
			written, codec = &asset.Part{Ext: layout.Extension(paths.Entries[0]), Data: text}, f.ours.Codec(paths)
		}
	}
	untouched := sameChildren(v[base], v[ours])
	if codec != nil && v[ours] != nil && v[theirs] != nil && (written != nil || !untouched) {
		switch text, children := f.mergeText(v, codec, written); {
		case written == nil && children != nil:
			return children, true
		case written != nil && (children != nil || text != nil && !untouched):
			name := f.relative(f.ours.PathOf(paths.Entries[0].Name))
			dir, file := path.Split(strings.TrimPrefix(name, f.volume.output.name+"/"))
			if !sameChildren(children, v[ours]) {
				f.edits = append(f.edits, edit{overwrite, strings.TrimSuffix(dir, "/"), file, text})
			}
			if children == nil {
				f.conflict(name, clash(v), true)
			}
			return v[ours], true
		}
	}
	if untouched {
		return v[theirs], true
	}
	return v[ours], false
}

// mergeText returns text with markers and no children for a conflict, and neither if a side has no text form.
// written is the tree's own text, or nil.
func (f *fileMerge) mergeText(v versions, codec *asset.Codec, written *asset.Part) (text []byte, children []asset.Child) {
	var labels asset.Labeler
	if written != nil {
		previous, _ := codec.Parse([]asset.Part{*written})
		labels = f.labeler(previous)
	}
	var texts [3][]byte
	var ext string
	for side, children := range v {
		if children == nil {
			continue
		}
		_, parts, err := codec.Unpack(children, labels)
		if err != nil || len(parts) != 1 || !isText(parts[0].Ext) {
			return nil, nil
		}
		if ext, texts[side] = parts[0].Ext, parts[0].Data; side == base && len(texts[base]) == 0 {
			texts[base] = []byte("\n") // no text at all would mean that both sides added it
		}
	}
	// The tree's own spelling is kept if it can be. But 0x10 for 16 is no change, nor is a comment, and neither may conflict.
	spellings := [][]byte{texts[ours]}
	if written != nil {
		spellings = [][]byte{written.Data, codec.KeepComments(ext, written.Data, texts[ours]), texts[ours]}
	}
	untouched := sameChildren(v[base], v[ours])
	var best merge.Result
	for i, spelling := range spellings {
		isBare := i == 2
		sides := merge.Versions{Base: texts[base], Ours: spelling, Theirs: texts[theirs]}
		result := merge.Conflict(sides)
		if untouched || merge.Understands(ext) || sameJumps(texts) {
			result = merge.Merge(ext, sides, 0)
		}
		if result.Clean() {
			if isBare {
				result.Text = codec.KeepComments(ext, written.Data, result.Text)
			}
			if children = pack(codec, asset.Part{Ext: ext, Data: result.Text}, v[ours][0].ID); children != nil && (!untouched || sameChildren(children, v[theirs])) {
				return result.Text, children
			}
			result = merge.Conflict(sides)
		}
		if !isBare && result.Conflicts > 0 && result.Conflicts < cmp.Or(best.Conflicts, result.Conflicts+1) {
			best = result
		}
	}
	return best.Text, nil
}

var jumpLine = regexp.MustCompile(`.*LABEL\d.*`)

// sameJumps reports whether the lines of a script can be merged. Its labels are numbered afresh on each side, so one
// that is added or removed changes what the others mean.
func sameJumps(texts [3][]byte) bool {
	jumps := func(side int) []string { return jumpLine.FindAllString(string(texts[side]), -1) }
	return texts[base] != nil && slices.Equal(jumps(base), jumps(ours)) && slices.Equal(jumps(base), jumps(theirs))
}

// pack returns nil for a part that has faults. id is that of an asset which is one child.
func pack(codec *asset.Codec, part asset.Part, id uint32) []asset.Child {
	children, err := codec.Pack([]asset.Part{part})
	if err != nil || len(children) == 0 {
		return nil
	}
	if !codec.Family.SpansFile {
		children[0].ID = id
	}
	return children
}
