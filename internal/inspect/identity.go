package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/js5"
	"cachetool/internal/view"
	"cachetool/layout"
)

func identify(id uint32, name layout.Name, label, usual string) Identity {
	i := Identity{ID: id, Name: name.Text, usual: layout.Label(cmp.Or(name.Text, usual))}
	i.Label = cmp.Or(label, i.usual)
	if name.Given && name.Hash != 0 && name.Hash != js5.NoName {
		i.NameHash = &name.Hash
	}
	return i
}

func (s *subject) lookUp(volume uint8, hash int32) layout.Name {
	text, _ := s.cache.Names.Lookup(volume, hash)
	return layout.Name{Text: text, Hash: hash, Given: true}
}

func (s *subject) identifyVolume(id uint8) Identity {
	label, usual := "", s.profile.VolumeLabel(id)
	if s.tree != nil {
		label = s.tree.Asset(uint32(id)).Label()
	}
	if id == js5.TableVolume {
		usual = "tables"
	}
	return identify(uint32(id), layout.Name{}, label, usual)
}

func (s *subject) volumeChoices() choices {
	var ids []uint8
	if s.tree != nil {
		ids = s.tree.Volumes()
	} else {
		ids = s.cache.VolumeIDs()
	}
	c := choices{noun: "volume", owner: s.name, lister: s.name}
	for _, id := range slices.Compact(append(ids, js5.TableVolume)) {
		c.all = append(c.all, s.identifyVolume(id))
	}
	return c
}

func (s *subject) identifyFile(v *view.Volume, id uint32) Identity {
	switch {
	case v.ID == js5.TableVolume && id < js5.TableVolume:
		return s.identifyVolume(uint8(id))
	case js5.Address{Volume: v.ID, File: id} == js5.MasterAddress:
		return identify(id, layout.Name{}, "", "master")
	}
	var name layout.Name
	if entry := v.Table.Entry(id); entry != nil {
		name = s.lookUp(v.ID, entry.NameHash)
	}
	var label string
	if f := s.folder.File(id); f != nil {
		label = f.Label()
		if f.Line.Name.Text != "" && f.Line.Name.Hash == name.Hash { // two names can share a hash
			name = f.Line.Name
		}
	}
	return identify(id, name, label, s.profile.FileLabel(v.ID, id))
}

func (s *subject) fileChoices(v *view.Volume) choices {
	c := choices{noun: "file", owner: fmt.Sprint("volume ", v.ID), lister: fmt.Sprint(s.name, " ", v.ID)}
	for _, id := range v.Files {
		c.all = append(c.all, s.identifyFile(v, id))
	}
	return c
}

// childChoices are in the order of f.Children.
func (s *subject) childChoices(f *view.File, file Identity) (choices, error) {
	c := choices{noun: "child", owner: "file " + f.Address.String(), lister: s.name + " " + f.Address.String()}
	paths := &layout.Contents{}
	if inTree := s.folder.File(file.ID); inTree != nil && inTree.Form() == layout.Split {
		var err error
		if paths, err = s.folder.Open(inTree); err != nil {
			return c, err
		}
		defer func() { _ = paths.Close() }()
	}
	entry := cmp.Or(f.Entry, &js5.Entry{Children: []uint32{0}})
	for i, id := range entry.Children {
		var name layout.Name
		if entry.ChildNames != nil {
			name = s.lookUp(f.Address.Volume, entry.ChildNames[i])
		}
		var ownName string
		place := asset.Place{Volume: f.Address.Volume, File: file.ID, Child: id, Children: len(entry.Children), Name: file.Name}
		if codec := s.codecs().Decoder(place); codec != nil && f.State == view.Opened {
			if value, err := codec.Decode(asset.One(f.Children[i])); err == nil {
				ownName = value.Name()
			}
		}
		c.all = append(c.all, identify(id, name, paths.Asset(id).Label(), ownName))
	}
	return c, nil
}
