// Package xtea applies the XTEA cipher as JS5 caches do: block by block, with a plain tail.
package xtea

import (
	"encoding/binary"

	"golang.org/x/crypto/xtea" //nolint:staticcheck // weak, but it is what the format uses
)

// A Key is four words. The zero Key means "not encrypted".
type Key [4]uint32

// IsZero reports whether the key leaves data as it is.
func (k Key) IsZero() bool { return k == Key{} }

// A Cipher is a key made ready for use. The zero Cipher leaves data as it is.
type Cipher struct{ block *xtea.Cipher }

// Cipher expands the key. Keep the result to try one key on many files.
func (k Key) Cipher() Cipher {
	if k.IsZero() {
		return Cipher{}
	}
	var raw [16]byte
	for i, word := range k {
		binary.BigEndian.PutUint32(raw[4*i:], word)
	}
	block, _ := xtea.NewCipher(raw[:]) // fails only for a key of another size
	return Cipher{block}
}

// Encrypt enciphers the whole 8-byte blocks of data in place.
func (c Cipher) Encrypt(data []byte) {
	for ; c.block != nil && len(data) >= xtea.BlockSize; data = data[xtea.BlockSize:] {
		c.block.Encrypt(data, data)
	}
}

// Decrypt undoes [Cipher.Encrypt].
func (c Cipher) Decrypt(data []byte) {
	for ; c.block != nil && len(data) >= xtea.BlockSize; data = data[xtea.BlockSize:] {
		c.block.Decrypt(data, data)
	}
}
