// Package site is the format of a published game: one signed [Manifest] and the objects that it names.
//
// Every later release must install a format 1 site, and docs/site-format.md is its specification.
// How a publisher groups and compresses content is not part of the format, and may change.
package site

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"cachetool/internal/store"
)

// The names in a site, and in a player's folder.
const (
	ManifestName  = "manifest"
	ObjectsFolder = "objects"
	// StateFolder holds the updater's own records. No release has a path in it.
	StateFolder = store.OwnFolder
)

// A Digest is a SHA-256 hash.
type Digest [sha256.Size]byte

// Sum returns the digest of data.
func Sum(data []byte) Digest { return sha256.Sum256(data) }

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// MarshalText writes the digest in hexadecimal.
func (d Digest) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

// UnmarshalText undoes [Digest.MarshalText].
func (d *Digest) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(d)) {
		return fmt.Errorf("%.80q is not a SHA-256 digest", text)
	}
	_, err := hex.Decode(d[:], text)
	return err
}

// IsObjectName reports whether a file in [ObjectsFolder] is named as objects are.
func IsObjectName(name string) bool {
	var d Digest
	return d.UnmarshalText([]byte(name)) == nil && d.String() == name
}
