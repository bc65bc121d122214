// Package store reads and writes caches in every layout, as stored bytes by address.
package store

import (
	"errors"
	"fmt"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
)

// A Reader is one unchanging version of a cache. It is safe for concurrent use, and never writes.
type Reader interface {
	// Volumes lists the volumes that exist, even if empty, in ascending order. The tables' volume is among them.
	Volumes() []uint8
	// Files lists the ids that a volume stores, damaged ones included, in ascending order. Do not modify it.
	Files(volume uint8) []uint32
	// Read returns a file's stored bytes, trailer included, for the caller to keep.
	// The error is ErrAbsent, a *DamageError, or a failure that should end the job.
	Read(js5.Address) ([]byte, error)
	Traits() Traits
	Close() error
}

// Traits are what holds for a cache as a whole.
type Traits struct {
	Layout Layout
	// Dat2m is set if volume 40 keeps its blocks in main_file_cache.dat2m.
	Dat2m bool
	// ImpliedTrailer, unless nil, reports whether a .flatcache left a file's trailer out. Real dumps mix both ways,
	// and writing that layout follows this, to give the same text.
	ImpliedTrailer func(js5.Address) bool
	// Dir is the folder in which the cache, or its archive, was found.
	Dir string
	// KeyDirs are where a key file may lie: Dir, and the folder above if that was the one given.
	KeyDirs []string
	// Warnings are what the user should hear of a cache that opened all the same.
	Warnings fault.List
}

// A Layout is a way to keep a cache in files.
type Layout string

// The layouts.
const (
	Disk      Layout = "disk"
	Flat      Layout = "flat"
	Flatcache Layout = "flatcache"
	JS5       Layout = "js5"
	Tree      Layout = "tree"
)

// ErrAbsent is returned for a file that is not stored.
var ErrAbsent = errors.New("not stored")

// A DamageError says why a stored file cannot be read. It costs that file and no other.
type DamageError struct {
	Address js5.Address
	Cause   string
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("file %s is damaged: %s", e.Address, e.Cause)
}

// IsMissing reports whether err, from [Reader.Read], concerns that file alone.
func IsMissing(err error) bool {
	_, damaged := errors.AsType[*DamageError](err)
	return damaged || errors.Is(err, ErrAbsent)
}
