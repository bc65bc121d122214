package edit

import (
	"cmp"
	"maps"
	"slices"

	"cachetool/hashing"
	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// newID takes the next free id of a kind.
func (t *Tree) newID(kind string, least uint32) uint32 {
	id, found := t.nextID(kind, least)
	if !found {
		t.failNoID(kind)
	}
	t.labels[Key{kind, id}] = ""
	return id
}

// nextID returns an id that is not absent, locked, still referred to or just given, from new_ids where that is set.
func (t *Tree) nextID(kind string, least uint32) (id uint32, found bool) {
	x, first := t.survey(), t.slot(Key{Kind: kind})
	if kind == "synth" || kind == vorbisSetup.Kind {
		least = max(least, 1) // synth 0 means none in a seq, and sample 0 is the set-up
	}
	partners := t.partners(kind)
	return t.idsFor(kind, t.maxID(first)).Next(t.usedIDs(first), func(id uint32) bool {
		return t.err != nil || id >= least && !x.isWanted(Key{kind, id}) && t.slot(Key{kind, id}).closed() == nil &&
			!slices.ContainsFunc(partners, func(kind string) bool {
				_, staged := t.labels[Key{kind, id}]
				return staged || t.slot(Key{kind, id}).exists()
			})
	})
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

func (t *Tree) idsFor(kind string, maxID uint32) layout.IDRange {
	ids, set := t.Tree.NewIDs[kind]
	if !set || ids.Last > maxID {
		ids.Last = maxID
	}
	return ids
}

func (t *Tree) failNoID(kind string) {
	f := fault.At(t.pathOf(layout.ConfigName), 0, "there is no free id for another %s", kind).
		WithHint("remove one, or set protocol: 7 in its %s if the client reads that", layout.SidecarName)
	if ids, set := t.Tree.NewIDs[kind]; set {
		f.WithHint("widen %s: %s under new_ids, as far as the volume's protocol allows", kind, ids)
	}
	t.fail(f)
}

// checkNewIDs refuses a misspelt kind, whose range would silently go unused.
func (t *Tree) checkNewIDs() error {
	for _, kind := range slices.Sorted(maps.Keys(t.Tree.NewIDs)) {
		if kind != mapKind && t.Kind(kind) == nil {
			return fault.At(t.pathOf(layout.ConfigName), 0, "new_ids has a range for %q, which is no kind of this tree", kind).
				WithHint("name the kind in the singular, as in obj or model")
		}
	}
	return nil
}

// maxID returns the highest id of the slot's kind that a table could list, and a server could send.
func (t *Tree) maxID(s *slot) uint32 {
	most := uint64(min(cmp.Or(game.ClientOf(t.Tree.AllCodecs).MaxIDs[s.Kind], js5.MaxID), js5.MaxID))
	if s.volume.WideIDs || s.name != "" {
		return uint32(most)
	}
	return uint32(min((uint64(js5.MaxNumber(s.volume.Protocol))+1)<<s.binding.ChildBits-1, most))
}

// usedIDs returns the ids that the assets of a slot's kind have, or have been given, in no order.
func (t *Tree) usedIDs(s *slot) (ids []uint32) {
	for key := range t.labels {
		if key.Kind == s.Kind {
			ids = append(ids, key.ID)
		}
	}
	b, v := s.binding, s.volume
	if ownsFile(s.codec, b) {
		return append(ids, v.fileIDs()...)
	} else if b.File != asset.Any {
		t.fail(s.closed())
	}
	for i := range v.Files {
		if f := &v.Files[i]; b.File == asset.Any || b.File == int64(f.ID) {
			for _, child := range t.contents(v, f).Children {
				ids = append(ids, b.ID(asset.Place{File: f.ID, Child: child}))
			}
		}
	}
	return ids
}

// assignFile gives a new map square's file an id. Nothing refers to that id, as clients go by the name.
func (t *Tree) assignFile(s *slot) {
	v := s.volume
	if s.name == "" || s.file != nil {
		return
	}
	id, found := v.newFiles[s.name]
	if !found {
		used := slices.AppendSeq(v.fileIDs(), maps.Values(v.newFiles))
		if id, found = t.idsFor(mapKind, js5.MaxNumber(v.Protocol)).Next(used, func(uint32) bool { return true }); !found {
			t.failNoID(mapKind)
		}
	}
	s.fileID, v.newFiles[s.name] = id, id
	v.editLine(id).Name = layout.Name{Text: s.name, Hash: hashing.Name(s.name), Given: true}
}
