package store

import (
	"maps"
	"slices"

	"cachetool/internal/js5"
)

// FileIDs lists a cache's files by volume, in ascending order. It is half of a [Reader].
type FileIDs map[uint8][]uint32

// Volumes implements [Reader].
func (ids FileIDs) Volumes() []uint8 { return slices.Sorted(maps.Keys(ids)) }

// Files implements [Reader].
func (ids FileIDs) Files(volume uint8) []uint32 { return ids[volume] }

// A catalog lists a cache's files, each with the location L that its layout needs to read it.
type catalog[L any] map[uint8]*listing[L]

type listing[L any] struct {
	ids       []uint32
	locations []L
}

// add records a file. Ids must ascend.
func (l *listing[L]) add(id uint32, location L) {
	l.ids, l.locations = append(l.ids, id), append(l.locations, location)
}

// volume returns a listing, and makes the volume exist.
func (c catalog[L]) volume(volume uint8) *listing[L] {
	if c[volume] == nil {
		c[volume] = &listing[L]{}
	}
	return c[volume]
}

func (c catalog[L]) Volumes() []uint8 { return slices.Sorted(maps.Keys(c)) }

func (c catalog[L]) Files(volume uint8) []uint32 {
	if l := c[volume]; l != nil {
		return l.ids
	}
	return nil
}

func (c catalog[L]) find(address js5.Address) (location L, ok bool) {
	ids := c.Files(address.Volume)
	i, found := int(address.File), int64(address.File) < int64(len(ids)) && ids[address.File] == address.File
	if !found { // most volumes have no gaps
		i, found = slices.BinarySearch(ids, address.File)
	}
	if found {
		return c[address.Volume].locations[i], true
	}
	return location, false
}
