package layout

import "cachetool/internal/asset"

// Labels returns the ids of a kind's assets by the labels in their paths. Of two with one label it gives the lower.
func (t *Tree) Labels(kind string) map[string]uint32 {
	ids := map[string]uint32{}
	codec := t.Codecs.Named(kind)
	if codec == nil { // as in a tree that holds this kind as bytes
		codec = t.Profile.Codecs().Named(kind)
	}
	for i := 0; codec != nil && i < len(codec.Bindings); i++ {
		b := &codec.Bindings[i]
		if len(t.Asset(uint32(b.Volume)).Entries) == 0 {
			continue
		}
		if v, err := t.OpenVolume(b.Volume); err == nil {
			v.addLabels(ids, b)
			_ = v.Close()
		}
	}
	return ids
}

func (v *Volume) addLabels(ids map[string]uint32, b *asset.Binding) {
	add := func(f *File, child uint32, label string) {
		place := asset.Place{Volume: v.ID, File: f.ID, Child: child, Name: f.Line.Name.Text}
		if _, taken := ids[label]; !taken && label != "" && b.Holds(place) {
			ids[label] = b.ID(place)
		}
	}
	for i := range v.Files {
		f := &v.Files[i]
		if b.File == asset.Any && b.ChildBits == 0 {
			add(f, uint32(max(b.Child, 0)), f.Label())
		} else if b.File == asset.Any || b.File == int64(f.ID) {
			if c, err := v.Open(f); err == nil {
				for _, a := range c.Assets {
					add(f, a.ID, a.Label())
				}
				_ = c.Close()
			}
		}
	}
}
