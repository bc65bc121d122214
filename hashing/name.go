// Package hashing has the two hashes that JS5 needs and the standard library lacks:
// [Name], by which clients look files up, and [Whirlpool], by which they check them.
package hashing

import (
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Name returns the hash under which a table lists a file or child. Case does not matter.
func Name(name string) int32 {
	return NameWithCase(strings.ToLower(name))
}

// NameWithCase is [Name] as some cache editors compute it, without lower-casing.
func NameWithCase(name string) int32 {
	var hash int32
	for _, r := range name {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok || b == 0 {
			b = '?'
		}
		hash = hash*31 + int32(int8(b)) // Java's bytes are signed
	}
	return hash
}
