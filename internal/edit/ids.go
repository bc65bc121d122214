package edit

import (
	"maps"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// mapKind is what users call the assets of a map square together. In new_ids it stands for the ids of their files.
const mapKind = "map"

// NewID takes the next free id of a kind, from new_ids where that is set.
// It is none that is absent, locked or still referred to, or that an earlier call gave.
func (t *Tree) NewID(kind string) (uint32, error) { return t.newIDFrom(kind, 0) }

func (t *Tree) newIDFrom(kind string, least uint32) (uint32, error) {
	used, err := t.usedIDs(kind)
	if err != nil {
		return 0, err
	}
	referred, err := t.referredIDs(kind)
	if err != nil {
		return 0, err
	}
	id, found := idsFor(t.Tree, kind, t.maxID(kind)).Next(used, func(id uint32) bool {
		s, err := t.slot(Key{kind, id})
		meansNone := id == 0 && kind == "synth" // in a seq
		return id >= least && !referred[id] && !meansNone && err == nil && s.closed() == nil && t.partnerIsFree(s.Key)
	})
	if !found {
		return 0, noIDLeft(t.Tree, kind)
	}
	t.labels[Key{kind, id}] = ""
	return id, nil
}

// partners returns the kinds whose assets are tied to one of this kind by having its id, as a font is to its glyphs.
func (t *Tree) partners(kind string) (kinds []string) {
	for _, codec := range t.Kinds() {
		if codec.SameID == kind {
			kinds = append(kinds, codec.Name)
		} else if codec.Name == kind && codec.SameID != "" {
			kinds = append(kinds, codec.SameID)
		}
	}
	return kinds
}

func (t *Tree) partnerIsFree(key Key) bool {
	return !slices.ContainsFunc(t.partners(key.Kind), func(kind string) bool {
		s, err := t.slot(Key{kind, key.ID})
		_, staged := t.labels[Key{kind, key.ID}]
		return err != nil || staged || s.exists()
	})
}

func idsFor(tree *layout.Tree, kind string, maxID uint32) layout.IDRange {
	ids, set := tree.NewIDs[kind]
	if !set || ids.Last > maxID {
		ids.Last = maxID
	}
	return ids
}

func noIDLeft(tree *layout.Tree, kind string) error {
	f := fault.At(tree.PathOf(layout.ConfigName), 0, "there is no free id for another %s", kind)
	if ids, set := tree.NewIDs[kind]; set {
		return f.WithHint("widen %s: %s under new_ids, as far as the volume's protocol allows", kind, ids)
	}
	return f.WithHint("remove one, or set protocol: 7 in its %s if the client reads that", layout.SidecarName)
}

// checkNewIDs refuses a misspelt kind, whose range would silently go unused.
func (t *Tree) checkNewIDs() error {
	for _, kind := range slices.Sorted(maps.Keys(t.Tree.NewIDs)) {
		if kind != mapKind && t.Kind(kind) == nil {
			return fault.At(t.Tree.PathOf(layout.ConfigName), 0, "new_ids has a range for %q, which is no kind of this tree", kind).
				WithHint("name the kind in the singular, as in obj or model")
		}
	}
	return nil
}

func (v *volume) maxFile() uint32 { return js5.MaxNumber(v.Protocol) }

// maxID returns the highest id that a table could list.
func (t *Tree) maxID(kind string) uint32 {
	_, b, v, err := t.binding(kind)
	if err != nil || v.WideIDs || b.Name != "" {
		return js5.MaxID
	}
	return uint32(min((uint64(v.maxFile())+1)<<b.ChildBits-1, js5.MaxID))
}

func (v *volume) fileIDs() []uint32 {
	ids := make([]uint32, len(v.Files))
	for i := range v.Files {
		ids[i] = v.Files[i].ID
	}
	return ids
}

// usedIDs returns the ids that a kind's assets have, or have been given, in no order.
func (t *Tree) usedIDs(kind string) (ids []uint32, err error) {
	codec, b, v, err := t.binding(kind)
	if err != nil {
		return nil, err
	} else if b.Name != "" {
		return nil, fault.New("a map square has a place, not an id to take").WithHint("name the square, as in map/60_60")
	}
	for key := range t.labels {
		if key.Kind == kind {
			ids = append(ids, key.ID)
		}
	}
	if ownsFile(codec, b) {
		return append(ids, v.fileIDs()...), nil
	}
	for i := range v.Files {
		f := &v.Files[i]
		if b.File != asset.Any && b.File != int64(f.ID) {
			continue
		}
		c, err := v.open(f)
		if err != nil {
			return nil, err
		} else if b.File != asset.Any && f.Form() != layout.Split && f.Form() != layout.Loose {
			return nil, (&slot{Key: Key{kind, 0}, volume: v, file: f, fileID: f.ID}).closed()
		}
		for _, child := range c.Children {
			ids = append(ids, b.ID(asset.Place{File: f.ID, Child: child}))
		}
	}
	return ids, nil
}
