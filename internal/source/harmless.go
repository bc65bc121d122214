package source

import (
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/check"
	"cachetool/internal/game"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// These methods show cheaply that a change adds no coded fault, which spares checking two whole sources.
// Failing to shows nothing. They cannot see the size of the whole cache.

// SameChecks reports whether two trees have the same tables and client. It is true unless both are checked by their own.
func (s *Source) SameChecks(o *Source) bool {
	return !s.checksItself() || !o.checksItself() || s.sameCodecs(o) && s.Tree.Profile == o.Tree.Profile
}

// Harmless reports whether a file adds no fault by taking the place of old, which may be nil.
// The two differ at most in their settings, and in these children. Unless allSizes is set, it does not ask the size
// of a large archive of a tree after a small edit, as that reads and compresses all its children.
func (f *File) Harmless(old *File, children []uint32, allSizes bool) bool {
	if f == nil || old != nil && (old.Hash != f.Hash || old.Listed != f.Listed) {
		return false
	}
	for i := 0; old != nil && !slices.Equal(old.Children, f.Children) && i < len(old.Children); i++ {
		if _, kept := slices.BinarySearch(f.Children, old.Children[i]); !kept {
			return false
		}
	}
	client := game.ClientOf(f.codecs(f.Place(0)))
	if !check.WithinLimits(client, f.settings()) && (old == nil || check.WithinLimits(client, old.settings())) || !f.fits(client, old, allSizes || old == nil || !f.isSmallEdit(children)) {
		return false
	} else if f.State != Opened {
		return true
	} else if f.paths != nil && len(f.paths.Coded) > 0 {
		return false
	}
	return !slices.ContainsFunc(children, func(child uint32) bool { return !f.harmlessAsset(client, old, child) })
}

// Reworded returns the suspects whose text can have a new fault although their bytes are the same, as with a wrong label.
func (f *File) Reworded(old *File, suspects []uint32) []uint32 {
	switch {
	case len(suspects) == 0 || f.stored != nil || old.stored != nil || !f.volume.source.checksItself() || !f.volume.source.sameCodecs(old.volume.source):
		return nil
	case f.paths.Whole && !f.paths.Spans():
		return nil
	case f.paths.Whole:
		return suspects[:min(len(suspects), 1)]
	}
	return suspects
}

// Relabelled reports whether a path of a tree has another label, which can make those in references wrong.
func (f *File) Relabelled(old *File) bool {
	if f == nil || old == nil || f.paths == nil || old.paths == nil || !f.volume.source.checksItself() {
		return false
	}
	return f.Label != old.Label || !f.paths.Whole && slices.ContainsFunc(old.paths.Assets, func(was layout.Asset) bool {
		now := f.paths.Asset(was.ID)
		return len(now.Entries) > 0 && now.Label() != was.Label()
	})
}

func (f *File) settings() *index.File {
	return &index.File{Address: f.Address, Revision: f.Revision, Stored: index.Stored{Compression: f.Storage.Compression}}
}

// isSmallEdit reports whether these children are a small part of a large archive.
func (f *File) isSmallEdit(children []uint32) bool {
	const manyChildren, fewBytes = 256, 16 << 10
	if f.stored != nil || len(f.Children) <= manyChildren || len(children) == 0 || len(children) > manyChildren {
		return false
	}
	edited, err := f.Read(children)
	return err == nil && len(slices.Concat(edited...)) <= fewBytes
}

// fits reports whether the file and its table are within the client's sizes. A tree's file counts only if it is compressed.
func (f *File) fits(client *game.Client, old *File, compress bool) bool {
	v := f.volume
	table, size := len(v.TableFile.Stored), 0
	if f.stored != nil {
		size = len(f.stored.Stored)
	} else if compress && client.MaxFile > 0 {
		stored, err := f.paths.Stored()
		container, errContainer := f.paths.Container()
		if size = len(container) + len(stored.Trailer); err != nil || errContainer != nil {
			return false
		}
	}
	if v.folder != nil && (old == nil || len(f.Children) > len(old.Children)) {
		// Only a build tells the size of a tree's table. With no optional columns, little but CRCs and revisions is left of it once compressed.
		// A new name may also be another file's.
		const compressedEntry = 10
		if table = compressedEntry * len(v.Files); v.Flags() != 0 || v.Storage.Compression == js5.None {
			return false
		}
	}
	return (client.MaxFile == 0 || int64(size) <= client.MaxFile) && (client.MaxTable == 0 || int64(table) <= client.MaxTable)
}

// codecs returns those that the checks use, without detecting more of a build than the kind at p tells.
func (f *File) codecs(p asset.Place) *asset.Codecs {
	s := f.volume.source
	if s.Tree != nil && s.Tree.Format >= 2 {
		return s.Tree.AllCodecs
	} else if codec, _ := s.Codec(p); codec != nil {
		return s.profileFor(codec.Name).Codecs()
	}
	return s.KnownProfile().Codecs()
}

// validValue returns the value of an asset, or nil if it has a fault in itself.
func (f *File) validValue(codec *asset.Codec, child uint32) (value asset.Value) {
	if f.stored == nil {
		value, _, _ = f.paths.Value(child)
	}
	if value == nil {
		if children, err := f.ReadAsset(codec, child); err == nil {
			value, _ = codec.Decode(children)
		}
	}
	if value == nil || len(check.Value(value)) > 0 {
		return nil
	}
	return value
}

func (f *File) harmlessAsset(client *game.Client, old *File, child uint32) bool {
	codec, id := f.codecs(f.Place(child)).Identify(f.Place(child))
	if codec == nil {
		return true
	}
	value := f.validValue(codec, child)
	if value == nil {
		return false
	}
	var before asset.Value
	if old != nil && old.State == Opened && slices.Contains(old.Children, child) {
		before = old.validValue(codec, child)
	} else if most := client.MaxIDs[codec.Name]; most > 0 && int64(id) > most {
		return false
	} else if codec.SameID != "" && !f.volume.source.resolves(asset.Ref{Kind: codec.SameID, ID: id}) {
		return false
	}
	if client.Squares[codec.Name] != nil || asset.ValueKind(before) != asset.ValueKind(value) || index.ExtentOf(before) != index.ExtentOf(value) && old != nil {
		return false
	}
	const was, is = 1, 2
	sides := map[index.Use]int{}
	for side, v := range map[int]asset.Value{was: before, is: value} {
		if v == nil {
			continue
		}
		for field, ref := range f.volume.source.Refs(v) {
			use := index.Use{Field: field, Ref: *ref}
			use.Line = 0
			sides[use] |= side
		}
	}
	for use, side := range sides {
		if side == was|is || use.Unsure {
			continue
		} else if check.Follows(client, codec.Name, use) || side == is && !f.volume.source.resolves(use.Ref) {
			return false
		}
	}
	return true
}

// resolves reports whether a reference has its target, under the label that it gives.
func (s *Source) resolves(ref asset.Ref) bool {
	if s.Kind(ref.Kind) == nil && !strings.HasPrefix(ref.Kind, asset.FrameOf) {
		return true // as with RS2's textures, which nothing checks
	}
	target, _ := s.Asset(ref.Kind, ref.ID)
	if target == nil || ref.Label != "" && ref.Label != target.Label {
		return false
	} else if !ref.HasChild {
		return true
	}
	f, _ := target.volume.Open(target.Place.File)
	defer f.Close()
	return f != nil && slices.Contains(f.Children, ref.Child)
}
