package site

import (
	"crypto/sha256"
	"errors"
	"path"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// Limits on a cache. Players spool its patches, and list its addresses in memory.
const (
	MaxPatches    = 16
	MaxCacheFiles = 1 << 23
)

// A Cache is a JS5 cache, published by its stored files and rebuilt by the player in canonical order.
type Cache struct {
	Folder string `json:"folder"` // "." for the top
	// Files are the dat2 and idx files after rebuilding. Their pieces have no objects.
	Files []File `json:"files"`
	// Source identifies the publisher's own dat2 and idx files, which may be in another order.
	Source  Digest   `json:"source"`
	Dat2m   bool     `json:"dat2m,omitempty"`
	Volumes []Volume `json:"volumes"`
	// Bundles hold every address of Volumes, in order.
	Bundles []Bundle `json:"bundles,omitempty"`
	// Patches lead here from earlier releases, oldest first. They only ever save downloading bundles.
	Patches []Patch `json:"patches,omitempty"`
}

// A Volume lists the ids that are stored, as runs of how many to skip and how many to take.
type Volume struct {
	ID   uint8       `json:"id"`
	Runs [][2]uint32 `json:"runs,omitempty"`
}

// A Bundle is the records of Count neighbouring files. Players make it from the cache that they have, if they can.
type Bundle struct {
	Count int `json:"count"`
	Blob
}

// A Patch is the records that changed in the release after Base, and have not changed since.
type Patch struct {
	Base Digest `json:"base"` // a [Cache.ID]
	Blob Blob   `json:"blob,omitzero"`
}

// NewVolume lists ids, which ascend.
func NewVolume(id uint8, files []uint32) Volume {
	v := Volume{ID: id}
	var next uint32
	for i, file := range files {
		if i == 0 || file != next {
			v.Runs = append(v.Runs, [2]uint32{file - next, 0})
		}
		v.Runs[len(v.Runs)-1][1]++
		next = file + 1
	}
	return v
}

// Files returns the volume's ids.
func (v Volume) Files() []uint32 {
	var files []uint32
	var next uint32
	for _, run := range v.Runs {
		next += run[0]
		for range run[1] {
			files, next = append(files, next), next+1
		}
	}
	return files
}

// Addresses returns the addresses of all stored files, in order.
func (c *Cache) Addresses() []js5.Address {
	var addresses []js5.Address
	for _, volume := range c.Volumes {
		for _, file := range volume.Files() {
			addresses = append(addresses, js5.Address{Volume: volume.ID, File: file})
		}
	}
	return addresses
}

// Members returns the addresses in each bundle.
func (c *Cache) Members() [][]js5.Address {
	addresses := c.Addresses()
	members := make([][]js5.Address, len(c.Bundles))
	for i, bundle := range c.Bundles {
		members[i], addresses = addresses[:bundle.Count], addresses[bundle.Count:]
	}
	return members
}

// ID identifies the cache's content.
func (c *Cache) ID() Digest {
	hash := sha256.New()
	for _, bundle := range c.Bundles {
		hash.Write(bundle.SHA256[:])
	}
	return Digest(hash.Sum(nil))
}

// Blobs returns all that the cache keeps in objects.
func (c *Cache) Blobs() []Blob {
	blobs := PatchBlobs(c.Patches)
	for _, bundle := range c.Bundles {
		blobs = append(blobs, bundle.Blob)
	}
	return blobs
}

// PatchBlobs returns the blobs of those patches that later ones have not emptied.
func PatchBlobs(patches []Patch) []Blob {
	var blobs []Blob
	for _, patch := range patches {
		if patch.Blob != (Blob{}) {
			blobs = append(blobs, patch.Blob)
		}
	}
	return blobs
}

func (c *Cache) check() error {
	if !slices.ContainsFunc(c.Files, func(f File) bool { return path.Base(f.Path) == store.DataName }) || len(c.Patches) > MaxPatches {
		return errors.New("it has no dat2, or too many patches")
	}
	for _, file := range c.Files {
		if path.Dir(file.Path) != c.Folder || !IsCacheFile(file.Path) {
			return errors.New(file.Path + " cannot be part of it")
		}
	}
	var count int64
	for i, volume := range c.Volumes {
		if i > 0 && volume.ID <= c.Volumes[i-1].ID {
			return errors.New("the volumes are out of order")
		}
		var end int64
		for _, run := range volume.Runs {
			end, count = end+int64(run[0])+int64(run[1]), count+int64(run[1])
		}
		if end > js5.MaxID+1 {
			return errors.New("an id is too high")
		}
	}
	if count > MaxCacheFiles {
		return errors.New("it stores too many files")
	}
	for _, bundle := range c.Bundles {
		if bundle.Count <= 0 || int64(bundle.Count) > count {
			return errors.New("a bundle holds files that are not listed")
		}
		count -= int64(bundle.Count)
	}
	if count != 0 {
		return errors.New("some files are in no bundle")
	}
	return nil
}
