package serve

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"os"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/js5"
)

// ReadSigner reads the RSA key that signs the master index from a PEM file, in PKCS #1 or PKCS #8.
func ReadSigner(path string) (*rsa.PrivateKey, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	key := firstRSAKey(lines.UTF8(text))
	if key == nil {
		return nil, fault.At(path, 0, "no RSA private key in PEM form, without a passphrase, is in this file").
			WithHint("openssl genrsa -out FILE 2048 makes one, and openssl rsa -in OLD -out FILE removes a passphrase")
	}
	if bits := key.N.BitLen(); bits < js5.MinSignerBits {
		return nil, fault.At(path, 0, "the key has %d bits, and a signature needs %d", bits, js5.MinSignerBits).
			WithHint("openssl genrsa -out FILE 2048 makes a larger one")
	}
	return key, nil
}

func firstRSAKey(text []byte) *rsa.PrivateKey {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if key, err := x509.ParsePKCS1PrivateKey(block.Bytes); err == nil {
			return key
		}
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(*rsa.PrivateKey); ok {
			return key
		}
	}
	return nil
}
