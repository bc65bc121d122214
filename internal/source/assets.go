package source

import (
	"cmp"
	"iter"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// An Asset is one thing in the game. Its ID is the one that the game uses. Do not modify it.
type Asset struct {
	Identity
	Kind string
	// Place is where it is. Child is not to be relied on if WholeFile is set.
	Place asset.Place
	// WholeFile is set if the asset has its file to itself, as a model or an interface does.
	WholeFile bool

	volume  *Volume
	archive *File // nil unless the file holds many assets
}

// Assets lists the assets of a kind by ascending id, absent and locked ones included. An unknown kind has none.
// Nothing is decoded, so there is no Title, and no Label but from a path or a name hash. Do not modify the list.
func (s *Source) Assets(kind string) ([]*Asset, error) {
	return s.assets.get(kind, func() ([]*Asset, error) { return s.listAssets(kind, none, asset.Any) })
}

// NamedAssets is [Source.Assets] with the names that the children of archives hold, for which it decodes them.
func (s *Source) NamedAssets(kind string) ([]*Asset, error) {
	return s.listAssets(kind, all, asset.Any)
}

// Asset returns the asset with this id, or nil.
func (s *Source) Asset(kind string, id uint32) (*Asset, error) {
	var assets []*Asset
	var err error
	if codec := s.Kind(kind); codec != nil && slices.ContainsFunc(codec.Bindings, func(b asset.Binding) bool { return b.Name != "" }) {
		assets, err = s.Assets(kind) // only the names tell where it is
	} else {
		assets, err = s.listAssets(kind, none, int64(id))
	}
	if i, found := slices.BinarySearchFunc(assets, id, func(a *Asset, id uint32) int { return cmp.Compare(a.ID, id) }); found {
		return assets[i], nil
	}
	return nil, err
}

// Load returns the value of an asset, for the caller to keep or change. It is nil if there is no such asset.
func (s *Source) Load(kind string, id uint32) (asset.Value, error) {
	a, err := s.Asset(kind, id)
	if a == nil {
		return nil, err
	}
	return a.Value()
}

// listAssets looks only at the place of one id, unless that is [asset.Any].
func (s *Source) listAssets(kind string, decode depth, only int64) (assets []*Asset, err error) {
	codec := s.Kind(kind)
	for i := 0; codec != nil && i < len(codec.Bindings); i++ {
		b := &codec.Bindings[i]
		v, err := s.Volume(b.Volume)
		if err != nil {
			return nil, err
		}
		files, file, child := v.Files, b.File, int64(asset.Any)
		if only != asset.Any {
			f, c := b.Locate(uint32(only))
			file, child = int64(f), int64(c)
		}
		if file != asset.Any {
			files = narrow(files, uint32(file))
		}
		for _, file := range files {
			var found []*Asset
			if codec.Family.SpansFile || b.File == asset.Any && b.ChildBits == 0 {
				found, err = v.fileAsset(file, b.Child)
			} else {
				found, err = v.childAssets(file, child, decode)
			}
			if err != nil {
				return nil, err
			}
			for _, a := range found {
				if !b.Holds(a.Place) {
					continue
				} else if there, _ := s.Codec(a.Place); there != nil && there.Name == kind {
					a.Kind, a.ID = kind, b.ID(a.Place)
					assets = append(assets, a)
				}
			}
		}
	}
	slices.SortStableFunc(assets, func(a, b *Asset) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(assets, func(a, b *Asset) bool { return a.ID == b.ID && a.Place == b.Place }), nil
}

// narrow returns those of some ascending ids that equal id.
func narrow(ids []uint32, id uint32) []uint32 {
	start, _ := slices.BinarySearch(ids, id)
	end := start
	for end < len(ids) && ids[end] == id {
		end++
	}
	return ids[start:end]
}

// fileAsset returns a file, or one child of it unless that is [asset.Any], as an asset that has no kind yet.
func (v *Volume) fileAsset(file uint32, child int64) ([]*Asset, error) {
	children := []uint32{0}
	if entry := v.Table.Entry(file); entry != nil {
		children = entry.Children
	} else if f := v.folder.File(file); f != nil && f.Form() != layout.Split {
		children = f.Line.ChildIDs()
	} else if f != nil {
		paths, state, err := v.openPaths(file)
		if err != nil {
			return nil, err
		} else if _ = paths.Close(); state == build.Missing {
			return nil, nil
		}
		children = paths.Contents.Children
	}
	if len(children) == 0 || child != asset.Any && !slices.Contains(children, uint32(child)) {
		return nil, nil
	}
	a := &Asset{Identity: v.Identify(file), WholeFile: child == asset.Any || len(children) == 1, volume: v}
	if a.Place = (asset.Place{Volume: v.ID, File: file, Child: children[0], Children: len(children), Name: a.Name}); child != asset.Any {
		a.Place.Child = uint32(child)
	}
	return []*Asset{a}, nil
}

// childAssets returns a child of a file, or each if that is [asset.Any], as an asset that has no kind yet. The file stays open.
func (v *Volume) childAssets(file uint32, child int64, decode depth) ([]*Asset, error) {
	f, err := v.source.archives.get(js5.Address{Volume: v.ID, File: file}, func() (*File, error) {
		f, err := v.Open(file)
		v.source.onClose(f.Close)
		return f, err
	})
	if f == nil {
		return nil, err
	}
	var identities []Identity
	if child == asset.Any {
		identities, err = f.identities(decode)
	} else if len(narrow(f.Children, uint32(child))) > 0 {
		identities = []Identity{f.Child(uint32(child))}
	}
	assets := make([]*Asset, len(identities))
	for i, identity := range identities {
		assets[i] = &Asset{Identity: identity, Place: f.Place(identity.ID), volume: v, archive: f}
	}
	return assets, err
}

// Path returns the asset's main path in a tree, or that of the file which holds it. It is "" if there is none.
func (a *Asset) Path() string {
	if f := a.archive; f != nil && f.paths != nil && !f.paths.Whole {
		if entries := f.paths.Asset(a.Place.Child).Entries; len(entries) > 0 {
			return f.paths.PathOf(entries[0].Name)
		}
	}
	if f := a.volume.folder.File(a.Place.File); f != nil && len(f.Entries) > 0 {
		return a.volume.folder.FilePath(f)
	}
	return ""
}

// UnreadableError is the error for an asset that is absent, locked, damaged or does not decode, unlike that for a mistake in its text.
type UnreadableError struct{ *fault.Fault }

func (u UnreadableError) Unwrap() error { return u.Fault }

// Children returns the asset's bytes.
func (a *Asset) Children() (children []asset.Child, err error) {
	err = a.read(func(f *File, codec *asset.Codec, child uint32) error {
		children, err = f.ReadAsset(codec, child)
		return err
	})
	return children, err
}

// Value returns the asset, for the caller to keep or change. If a tree holds its editable form, it is parsed from that.
func (a *Asset) Value() (asset.Value, error) { return a.value(true) }

// Peek is [Asset.Value] for callers that need no labels or line numbers. In a partial clone it decodes the asset's bytes,
// which the build cache may have.
func (a *Asset) Peek() (asset.Value, error) { return a.value(a.volume.source.remote() == nil) }

func (a *Asset) value(parse bool) (value asset.Value, err error) {
	err = a.read(func(f *File, codec *asset.Codec, child uint32) error {
		if f.stored == nil && parse {
			if value, _, err = f.paths.Value(child); value != nil || err != nil {
				return err
			}
		}
		children, err := f.ReadAsset(codec, child)
		if err != nil {
			return err
		} else if value, err = f.volume.source.Decode(a.Place, children); err != nil {
			return UnreadableError{fault.At(a.Path(), 0, "%s/%d does not decode: %v", a.Kind, a.ID, err)}
		}
		return nil
	})
	return value, err
}

func (a *Asset) read(read func(f *File, codec *asset.Codec, child uint32) error) (err error) {
	f, child := a.archive, a.Place.Child
	if f == nil {
		if f, err = a.volume.Open(a.Place.File); err != nil {
			return err
		}
		defer f.Close()
	}
	switch {
	case f == nil || len(f.Children) == 0:
		return UnreadableError{fault.At(a.Path(), 0, "%s/%d is empty", a.Kind, a.ID)}
	case f.State != Opened:
		return UnreadableError{f.WhyClosed()}
	case a.WholeFile && !slices.Contains(f.Children, child):
		child = f.Children[0]
	}
	return read(f, a.volume.source.Kind(a.Kind), child)
}

// Refs is [asset.Value.Refs], with each [asset.ParamValue] given its kind by the source's params, or else left out.
func (s *Source) Refs(value asset.Value) iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		for field, ref := range value.Refs() {
			if ref.Kind == asset.ParamValue {
				ref.Kind, ref.Child = s.valueKind(ref.Child), 0
			}
			if ref.Kind != "" && !yield(field, ref) {
				return
			}
		}
	}
}

func (s *Source) valueKind(param uint32) string {
	kind, _ := s.params.get(param, func() (string, error) {
		value, err := s.Load("param", param)
		return asset.ValueKind(value), err
	})
	return kind
}
