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
	// Folder and Entry give the file's path in a tree, and ChildFolder holds its children if they have paths.
	Folder, Entry, ChildFolder string

	valueKinds map[uint32]string // of the source's params
}

// Path returns the file's path in a tree, or "".
func (f *File) Path() string { return filepath.Join(f.Folder, f.Entry) }

// An Asset is one thing in the game.
type Asset struct {
	Kind string
	// ID is the one that the game uses. Child is 0 if the asset Spans its file.
	ID, Child uint32
	File      *File
	Codec     *asset.Codec
	// Label is the one in a tree's path. Name is the asset's own, as an item has.
	Label, Name string
	// Entry is the name of the asset's main path in its file's ChildFolder, or "" if it has only the file's.
	Entry string
	// Spans is set if the asset is all the children of its file.
	Spans bool
	// Read is set if the asset was parsed or decoded, so that its name and references are known.
	Read bool
	Extent

	// record starts with the references and then the texts, as a [Recorder] wrote them.
	record varint.Reader[string]
	words  *[]string
}

// String returns KIND/ID.
func (a *Asset) String() string { return a.Kind + "/" + strconv.FormatUint(uint64(a.ID), 10) }

// Path returns the asset's main path in a tree, or that of the file which holds it. It is "" in a cache.
func (a *Asset) Path() string {
	if a.Entry == "" {
		return a.File.Path()
	}
	return filepath.Join(a.File.ChildFolder, a.Entry)
}

// LacksFrame reports whether an asset, which may be nil, is known not to have a frame.
func (a *Asset) LacksFrame(frame uint32) bool { return a != nil && a.Read && frame >= uint32(a.Frames) }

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
			f.Assets = []Asset{{Kind: codec.Name, ID: id, File: f, Codec: codec, Spans: true}}
			return
		case last < 0 || f.Assets[last].ID != id || f.Assets[last].Kind != codec.Name:
			f.Assets = append(slices.Grow(f.Assets, len(f.Children)-i), Asset{Kind: codec.Name, ID: id, Child: child, File: f, Codec: codec})
		}
	}
}

// Asset returns the asset that holds a child, or nil.
func (f *File) Asset(child uint32) *Asset {
	i, found := slices.BinarySearchFunc(f.Assets, child, func(a Asset, child uint32) int { return cmp.Compare(a.Child, child) })
	if len(f.Assets) == 1 && f.Assets[0].Spans {
		return &f.Assets[0]
	} else if !found {
		return nil
	}
	return &f.Assets[i]
}
