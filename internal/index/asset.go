package index

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/base/varint"
	"cachetool/internal/js5"
)

// A File is a file of a volume, and the assets in it.
type File struct {
	js5.Address
	Stored
	NameHash, Revision int32
	Children           []uint32
	Assets             []Asset // by ascending child
	// Entry is the file's path in the folder of its volume, and "" in a cache. InFolder is set if its children are in it.
	Entry    string
	InFolder bool

	volume *Volume
}

// Path returns the file's path in a tree, or "".
func (f *File) Path() string {
	if f.Entry == "" {
		return ""
	}
	return filepath.Join(f.volume.Path, f.Entry)
}

// An Asset is one thing in the game. It is small, as a game has very many.
type Asset struct {
	// ID is the one that the game uses. Child is 0 if the asset spans its file.
	ID, Child uint32
	File      *File
	Codec     *asset.Codec
	// Label is the one in a tree's path. Entry is the name of the asset's main path, or "" if it has only the file's.
	Label, Entry string

	// record starts with what a [Recorder] wrote of the asset.
	record varint.Reader[string]
	words  *[]string
}

// Kind returns the name of the asset's kind.
func (a *Asset) Kind() string { return a.Codec.Name }

// Spans reports whether the asset is all the children of its file.
func (a *Asset) Spans() bool { return a.Codec.Family.SpansFile }

// String returns KIND/ID.
func (a *Asset) String() string { return a.Kind() + "/" + strconv.FormatUint(uint64(a.ID), 10) }

// Path returns the asset's main path in a tree, or that of the file which holds it. It is "" in a cache.
func (a *Asset) Path() string {
	if a.Entry == "" {
		return a.File.Path()
	} else if a.File.InFolder {
		return filepath.Join(a.File.Path(), a.Entry)
	}
	return filepath.Join(a.File.volume.Path, a.Entry)
}

// LacksFrame reports whether an asset, which may be nil, is known not to have a frame.
func (a *Asset) LacksFrame(frame uint32) bool {
	return a != nil && a.IsRead() && frame >= uint32(a.Extent().Frames)
}

// A Use is a reference, and where it stands.
type Use struct {
	From  *Asset
	Field string
	asset.Ref
}

// List gives the file an asset for each child that a codec claims. name is the file's, or "".
func (f *File) List(codecs *asset.Codecs, name string) {
	place := asset.Place{Volume: f.Volume, File: f.File, Children: len(f.Children), Name: name}
	for i, child := range f.Children {
		place.Child = child
		codec, id := codecs.Identify(place)
		switch last := len(f.Assets) - 1; {
		case codec == nil:
		case codec.Family.SpansFile:
			f.Assets = []Asset{{ID: id, File: f, Codec: codec}}
			return
		case last < 0 || f.Assets[last].ID != id || f.Assets[last].Codec != codec:
			f.Assets = append(slices.Grow(f.Assets, len(f.Children)-i), Asset{ID: id, Child: child, File: f, Codec: codec})
		}
	}
}

// Asset returns the asset that holds a child, or nil.
func (f *File) Asset(child uint32) *Asset {
	i, found := slices.BinarySearchFunc(f.Assets, child, func(a Asset, child uint32) int { return cmp.Compare(a.Child, child) })
	if len(f.Assets) == 1 && f.Assets[0].Spans() {
		return &f.Assets[0]
	} else if !found {
		return nil
	}
	return &f.Assets[i]
}
