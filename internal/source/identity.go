package source

import (
	"cmp"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/parallel"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// An Identity is all that a volume, file, child or asset can be called.
type Identity struct {
	ID uint32 `json:"id"`
	// Name is the text of NameHash, where that is known.
	Name     string `json:"name,omitempty"`
	NameHash *int32 `json:"name_hash,omitempty"`
	// Label is the one in the tree, or else the one that unpack would give.
	Label string `json:"label,omitempty"`

	// Hash is the name hash as a table holds it, even if that stands for no name.
	Hash int32 `json:"-"`
	// Title is the asset's own name, if it was decoded.
	Title string `json:"-"`
	// usual is the label that unpack would give, which works even where the user has changed it.
	usual string
}

func (s *Source) identify(volume uint8, id uint32, name layout.Name, label, usual string) Identity {
	i := Identity{ID: id, Name: name.Text, Hash: name.Hash, Label: label}
	if name.Hash != 0 && name.Hash != js5.NoName {
		if i.NameHash = new(name.Hash); i.Name == "" {
			i.Name = s.NameOf(volume, name.Hash)
		}
	}
	i.labelFrom(usual)
	return i
}

func (i *Identity) labelFrom(usual string) {
	if name := cmp.Or(i.Name, usual); name != "" {
		i.usual = layout.Label(name)
		i.Label = cmp.Or(i.Label, i.usual)
	}
}

// Identify returns what a volume is called.
func (s *Source) Identify(volume uint8) Identity {
	label, usual := "", s.KnownProfile().VolumeLabel(volume)
	if s.Tree != nil {
		label = s.Tree.Asset(uint32(volume)).Label()
	}
	if volume == js5.TableVolume {
		usual = "tables"
	}
	return s.identify(volume, uint32(volume), layout.Name{}, label, usual)
}

// Identify returns what a file is called.
func (v *Volume) Identify(file uint32) Identity {
	label, usual := "", v.source.KnownProfile().FileLabel(v.ID, file)
	if f := v.folder.File(file); f != nil {
		label = f.Label()
	}
	if v.ID == js5.TableVolume && file < js5.TableVolume {
		return v.source.Identify(uint8(file))
	} else if v.ID == js5.TableVolume && file == js5.TableVolume {
		usual = "master"
	}
	return v.source.identify(v.ID, file, v.name(file), label, usual)
}

func (v *Volume) name(file uint32) layout.Name {
	if entry := v.Table.Entry(file); entry != nil {
		return layout.Name{Hash: entry.NameHash}
	} else if f := v.folder.File(file); f != nil {
		return f.Line.Name
	}
	return layout.Name{}
}

// Child returns what a child is called, short of decoding it.
func (f *File) Child(id uint32) Identity {
	name, label := layout.Name{}, ""
	if f.paths != nil {
		label = f.paths.ChildLabel(id)
	}
	switch {
	case !f.Flags.Has(js5.HasNames):
	case f.paths != nil:
		name = f.paths.File.Line.ChildName(id)
	default:
		name.Hash = f.stored.Entry.ChildNames[f.index(id)]
	}
	return f.volume.source.identify(f.Address.Volume, id, name, label, "")
}

// A depth says which children are decoded, for the names that they hold.
type depth uint8

const (
	none depth = iota
	unlabelled
	all
)

// Describe returns what these children are called, for which it decodes them, and their bytes if the file is Opened.
func (f *File) Describe(ids []uint32) (identities []Identity, children [][]byte, err error) {
	if f.State == Opened && len(ids) > 0 {
		wanted := ids
		if len(ids) == len(f.Children) {
			wanted = nil // which also gives each of a repeated id
		}
		if children, err = f.Read(wanted); err != nil {
			return nil, nil, err
		}
	}
	identities = make([]Identity, len(ids))
	return identities, children, parallel.ForEach(f.volume.source.ctx, len(ids), func(i int) error {
		if identities[i] = f.Child(ids[i]); children != nil && f.holdsName(ids[i]) {
			if value, err := f.volume.source.Decode(f.Place(ids[i]), asset.One(children[i])); err == nil {
				identities[i].setTitle(value.Name())
			}
		}
		return nil
	})
}

func (i *Identity) setTitle(title string) {
	i.Title = title
	i.labelFrom(title)
}

func (f *File) holdsName(child uint32) bool {
	codec, _ := f.volume.source.Codec(f.Place(child))
	return codec != nil && !codec.Family.SpansFile
}

func (f *File) identities(decode depth) ([]Identity, error) {
	identities, ids := make([]Identity, len(f.Children)), []uint32{}
	for i, id := range f.Children {
		identities[i] = f.Child(id)
		if (decode == all || decode == unlabelled && identities[i].Label == "") && f.holdsName(id) {
			ids = append(ids, id)
		}
	}
	// The build cache has the names of a tree's assets, but is asked for all of a file at once.
	const many = 256
	if len(ids) > many && f.stored == nil && f.volume.source.checksItself() && f.volume.source.Tree.Build != 0 {
		listed, err := f.paths.Index()
		if err != nil {
			return nil, err
		}
		ids = slices.DeleteFunc(ids, func(id uint32) bool {
			a := listed.Asset(id)
			if a != nil && a.IsRead() {
				identities[f.index(id)].setTitle(a.Name())
			}
			return a != nil && a.IsRead()
		})
	}
	decoded, _, err := f.Describe(ids)
	for _, identity := range decoded {
		identities[f.index(identity.ID)] = identity
	}
	return identities, err
}
