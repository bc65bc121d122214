// Package index lists the assets of a source, and the references between them. Start at [Index].
//
// It reads nothing itself. A tree's build fills it from the build cache, and a cache is decoded: see source.Source.Index.
package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"cachetool/hashing"
	"cachetool/internal/asset"
	"cachetool/internal/js5"
)

// An Index is safe for concurrent use. Do not modify what it returns.
type Index struct {
	// Codecs are those that say which assets there are.
	Codecs  *asset.Codecs
	Volumes []*Volume // by ascending id

	kinds map[string]*Kind
}

// A Volume is what the checks need of a table, and its files.
type Volume struct {
	ID uint8
	// Table has no entries. It is nil if the volume has none that can be read.
	Table     *js5.Table
	TableFile Stored
	Files     []File // by ascending id
	// Path is that of the folder in a tree.
	Path string
	// Locate returns where a tree sets a key of the volume or, unless it is nil, of a file. It is nil in a cache.
	Locate func(f *File, key string) (path string, line int)

	valueKinds map[uint32]string // of the source's params
}

// Stored is how a file or a table is stored.
type Stored struct {
	// Size counts the trailer. It is 0 if the file is absent, or was not compressed.
	Size        uint32
	Compression js5.Compression
}

// A Kind is the assets of one kind.
type Kind struct {
	Assets []*Asset // by ascending id
	// Complete is set if a table says which assets exist. Otherwise one that is not here may still be in the game.
	Complete bool

	byID []*Asset // nil if the ids are too far apart

	labelling sync.Once // most runs never ask for a label
	byLabel   map[string][]*Asset
}

// A Skip picks the assets that an index need not read, which is most of its cost. A nil Skip picks none.
type Skip func(codec *asset.Codec, id uint32) bool

// File reports whether every child of the file at p belongs to an asset that is skipped.
func (skip Skip) File(codecs *asset.Codecs, p asset.Place, children []uint32) bool {
	if skip == nil {
		return false
	}
	for _, p.Child = range children {
		if codec, id := codecs.Identify(p); codec == nil || !skip(codec, id) {
			return false
		} else if codec.Family.SpansFile {
			break
		}
	}
	return len(children) > 0
}

// New indexes volumes whose files are filled.
func New(codecs *asset.Codecs, volumes []*Volume) *Index {
	x := &Index{Codecs: codecs, Volumes: volumes, kinds: map[string]*Kind{}}
	for codec := range codecs.All() {
		if len(codec.Bindings) > 0 {
			x.kinds[codec.Name] = &Kind{Complete: slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool {
				v := x.Volume(b.Volume)
				return v != nil && v.Table != nil
			})}
		}
	}
	var codec *asset.Codec
	var kind *Kind
	valueKinds := map[uint32]string{}
	for _, v := range volumes {
		v.valueKinds = valueKinds
		for i := range v.Files {
			v.Files[i].volume = v
			for j := range v.Files[i].Assets {
				a := &v.Files[i].Assets[j]
				if a.Codec != codec {
					codec, kind = a.Codec, x.kinds[a.Kind()]
				}
				kind.Assets = append(kind.Assets, a)
			}
		}
	}
	for _, kind := range x.kinds {
		kind.sort()
	}
	for _, param := range x.Kind("param").Assets {
		valueKinds[param.ID], _ = param.splitRefs()
	}
	return x
}

func (k *Kind) sort() {
	slices.SortStableFunc(k.Assets, func(a, b *Asset) int { return cmp.Compare(a.ID, b.ID) })
	if n := len(k.Assets); n > 0 && uint64(k.Assets[n-1].ID) < 16*uint64(n) {
		k.byID = make([]*Asset, k.Assets[n-1].ID+1)
		for _, a := range slices.Backward(k.Assets) {
			k.byID[a.ID] = a
		}
	}
}

// Asset returns the asset with this id, or nil.
func (k *Kind) Asset(id uint32) *Asset {
	if uint64(id) < uint64(len(k.byID)) {
		return k.byID[id]
	} else if i, found := slices.BinarySearchFunc(k.Assets, id, func(a *Asset, id uint32) int { return cmp.Compare(a.ID, id) }); found {
		return k.Assets[i]
	}
	return nil
}

// Labelled returns the assets that have a label, by ascending id.
func (k *Kind) Labelled(label string) []*Asset {
	k.labelling.Do(func() {
		k.byLabel = map[string][]*Asset{}
		for _, a := range k.Assets {
			if a.Label != "" {
				k.byLabel[a.Label] = append(k.byLabel[a.Label], a)
			}
		}
	})
	return k.byLabel[label]
}

// Kinds returns the names of the kinds, in order.
func (x *Index) Kinds() []string { return slices.Sorted(maps.Keys(x.kinds)) }

var noKind Kind

// Kind returns the assets of a kind, absent and locked ones included. An unknown kind has none.
func (x *Index) Kind(name string) *Kind { return cmp.Or(x.kinds[name], &noKind) }

// Asset returns the asset with this id, or nil.
func (x *Index) Asset(kind string, id uint32) *Asset { return x.Kind(kind).Asset(id) }

// Sheet returns the sprite whose frames are the ids of a kind that starts with [asset.FrameOf], or nil.
func (x *Index) Sheet(kind string) *Asset {
	name, ok := strings.CutPrefix(kind, asset.FrameOf)
	if !ok {
		return nil
	}
	hash, sprites := hashing.Name(name), x.Kind("sprite").Assets
	if i := slices.IndexFunc(sprites, func(a *Asset) bool { return a.File.NameHash == hash }); i >= 0 {
		return sprites[i]
	}
	return nil
}

// Volume returns the volume with this id, or nil.
func (x *Index) Volume(id uint8) *Volume {
	if i, found := slices.BinarySearchFunc(x.Volumes, id, func(v *Volume, id uint8) int { return cmp.Compare(v.ID, id) }); found {
		return x.Volumes[i]
	}
	return nil
}

// All yields every asset, by kind and id.
func (x *Index) All(yield func(*Asset) bool) {
	for _, name := range x.Kinds() {
		for _, a := range x.kinds[name].Assets {
			if !yield(a) {
				return
			}
		}
	}
}

// UsedBy returns the references to an id, whether or not it exists. It reads every reference: for many ids, range over [Index.All].
func (x *Index) UsedBy(kind string, id uint32) (uses []Use) {
	var sprite *Asset
	if kind == "sprite" {
		sprite = x.Asset(kind, id)
	}
	for a := range x.All {
		for use := range a.Uses {
			if use.ID == id && use.Kind == kind {
				uses = append(uses, use)
			} else if name, isFrame := strings.CutPrefix(use.Kind, asset.FrameOf); isFrame && sprite != nil && hashing.Name(name) == sprite.File.NameHash {
				use.Kind, use.ID, use.Child, use.HasChild = kind, id, use.ID, true
				uses = append(uses, use)
			}
		}
	}
	return uses
}
