package layout

import (
	"slices"

	"cachetool/internal/tree/folder"
)

// In a flat volume, which is one with child_bits, the path of a child has the game's id: its file, then so many bits
// of child. Whatever stands for a whole file keeps the file's id: a line, a folder, a .locked or an .exact.

// IsFlatChild reports whether an entry of a flat volume is a child.
func IsFlatChild(e folder.Entry) bool {
	ext := Extension(e)
	return e.Kind != folder.Subfolder && ext != LockedExt && ext != ExactExt
}

// Flat reports whether the file's entries are its children, in the folder of a flat volume.
func (f *File) Flat() bool { return f.flat }

// Label returns the label in the file's path. A flat file has none.
func (f *File) Label() string {
	if f.flat {
		return ""
	}
	return f.Asset.Label()
}

// Flatten reads a volume's paths as if its sidecar gave child_bits, for a caller that is about to make it so.
func (v *Volume) Flatten(bits uint8) {
	v.ChildBits = bits
	v.groupByFile()
	v.matchLines()
}

// OpenFlat lists the children of a file that lie in the folder of a flat volume, whatever other paths it has.
func (v *Volume) OpenFlat(id uint32) *Contents {
	f := &File{Asset: v.Asset(id), Line: &Line{}, flat: true}
	f.Entries = slices.DeleteFunc(slices.Clone(f.Entries), func(e folder.Entry) bool { return !IsFlatChild(e) })
	contents, _ := v.Open(f) // only a folder can fail to open
	return contents
}

// PathID returns the number that starts the asset's path. In a flat volume, it is not the id of its file or child.
func (a Asset) PathID() uint32 { return idOf(a.Entries[0]) }

// groupByFile gives the volume one asset for each file. Entries that stand for a whole file come before any children.
func (v *Volume) groupByFile() {
	whole, children := map[uint32][]folder.Entry{}, map[uint32][]folder.Entry{}
	var ids []uint32
	for _, a := range v.Assets {
		for _, e := range a.Entries {
			id, group := a.ID, whole
			if IsFlatChild(e) {
				id, group = a.ID>>v.ChildBits, children
			} else if e.Kind == folder.Subfolder && !v.holdsAssets(e.Name) {
				continue
			}
			ids, group[id] = append(ids, id), append(group[id], e)
		}
	}
	slices.Sort(ids)
	v.Assets = nil
	for _, id := range slices.Compact(ids) {
		v.Assets = append(v.Assets, Asset{id, append(whole[id], children[id]...)})
	}
}

// flatChildren returns the assets of a flat file, with the ids of children.
func (v *Volume) flatChildren(f *File) []Asset {
	assets := make([]Asset, 0, len(f.Entries))
	for i, e := range f.Entries {
		child := idOf(e) & (1<<v.ChildBits - 1)
		if last := len(assets) - 1; last >= 0 && assets[last].ID == child {
			assets[last].Entries = f.Entries[i-len(assets[last].Entries) : i+1 : i+1]
		} else {
			assets = append(assets, Asset{child, f.Entries[i : i+1 : i+1]})
		}
	}
	return assets
}
