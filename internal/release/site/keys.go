package site

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"os"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
)

// Keys are kept as PEM, in the forms that OpenSSL writes.
const (
	privateLabel = "PRIVATE KEY"
	publicLabel  = "PUBLIC KEY"
)

// EncodePrivateKey returns the content of a private key's file.
func EncodePrivateKey(key ed25519.PrivateKey) []byte {
	der, _ := x509.MarshalPKCS8PrivateKey(key) // fails only for other kinds of key
	return pem.EncodeToMemory(&pem.Block{Type: privateLabel, Bytes: der})
}

// EncodePublicKey returns the content of a public key's file.
func EncodePublicKey(key ed25519.PublicKey) []byte {
	der, _ := x509.MarshalPKIXPublicKey(key) // fails only for other kinds of key
	return pem.EncodeToMemory(&pem.Block{Type: publicLabel, Bytes: der})
}

// ReadPrivateKey reads the key that signs releases.
func ReadPrivateKey(path string) (ed25519.PrivateKey, error) {
	return readKey[ed25519.PrivateKey](path, x509.ParsePKCS8PrivateKey, "private",
		"give the file that publish created, not the .pub beside it, or a new name to create a key")
}

// ReadPublicKey reads the key that checks releases.
func ReadPublicKey(path string) (ed25519.PublicKey, error) {
	return readKey[ed25519.PublicKey](path, x509.ParsePKIXPublicKey, "public",
		"give the .pub file that publish created; the private key must never reach players")
}

func readKey[Key any](path string, parse func([]byte) (any, error), kind, hint string) (none Key, _ error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return none, err
	}
	if block, _ := pem.Decode(lines.UTF8(text)); block != nil {
		parsed, err := parse(block.Bytes)
		if key, ok := parsed.(Key); ok && err == nil {
			return key, nil
		}
	}
	return none, fault.At(path, 0, "not an Ed25519 %s key", kind).WithHint("%s", hint)
}
