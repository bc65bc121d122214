// Package keyring reads XTEA key files in the forms that people keep, and finds the key that opens a container.
//
// A key is tested, never trusted, so zero keys, wrong keys and those of another build do no harm.
// No message of this package holds a key's value.
package keyring

import (
	"fmt"

	"cachetool/hashing"
	"cachetool/internal/js5"
	"cachetool/xtea"
)

// A Ring is a set of keys. The zero value is ready. Once it is filled, [Ring.Unlock] is safe for concurrent use.
type Ring struct {
	keys    []readyKey
	indexes map[xtea.Key]int // in keys
	guesses map[int32][]int  // indexes, by the name hash of the file that they are said to open
}

type readyKey struct {
	key    xtea.Key
	cipher xtea.Cipher
}

// maxGuesses bounds the keys that are tried first for one name. The rest are tried with all the others.
const maxGuesses = 32

// Add adds a key. nameHash is a first guess at the file that it opens.
func (r *Ring) Add(key xtea.Key, nameHash int32) {
	if key.IsZero() {
		return
	}
	if r.indexes == nil {
		r.indexes, r.guesses = map[xtea.Key]int{}, map[int32][]int{}
	}
	index, known := r.indexes[key]
	if !known {
		index = len(r.keys)
		r.indexes[key] = index
		r.keys = append(r.keys, readyKey{key, key.Cipher()})
	}
	if guesses := r.guesses[nameHash]; len(guesses) < maxGuesses {
		r.guesses[nameHash] = append(guesses, index)
	}
}

// Len returns the number of distinct keys, not counting the zero key.
func (r *Ring) Len() int { return len(r.keys) }

// Unlock returns a container's content and the key that opened it, which is zero for a plain container.
// The error is [js5.ErrLocked] if no key opens it, and another if it is plain but damaged.
func (r *Ring) Unlock(c js5.Container, nameHash int32) (content []byte, key xtea.Key, err error) {
	content, err = c.Decode(xtea.Key{})
	if err == nil {
		return content, xtea.Key{}, nil
	}
	// Keys are tried whatever the error: an encrypted container can look plain by chance.
	for _, index := range r.guesses[nameHash] {
		if content, ok := r.keys[index].open(c); ok {
			return content, r.keys[index].key, nil
		}
	}
	for i := range r.keys {
		if content, ok := r.keys[i].open(c); ok {
			return content, r.keys[i].key, nil
		}
	}
	return nil, xtea.Key{}, err
}

func (k *readyKey) open(c js5.Container) ([]byte, bool) {
	if !c.Fits(k.cipher) {
		return nil, false
	}
	content, err := c.Decode(k.key)
	return content, err == nil
}

// A listing is a key as a file lists it.
type listing struct {
	key      xtea.Key
	nameHash int32
}

// squareHash returns the name hash of the file that holds a map square's locations.
func squareHash(square uint16) int32 {
	return hashing.Name(fmt.Sprintf("l%d_%d", square>>8, square&0xFF))
}
