package site

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
)

// A manifest's file is the header line, gzipped JSON, and the signature of both.
const (
	magic  = "cachetool site "
	header = magic + "1\n"
)

// Limits on a manifest, as stored and as JSON.
const (
	MaxManifest = 64 << 20
	maxJSON     = 256 << 20
)

// ErrSignature is returned for a manifest that was changed, or signed with another key.
var ErrSignature = errors.New("the signature does not match the key")

// Sign returns the bytes of the manifest file, which end in a signature.
func (m *Manifest) Sign(key ed25519.PrivateKey) ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	text, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	signed := bytes.NewBufferString(header)
	zipper := gzip.NewWriter(signed)
	if _, err := zipper.Write(text); err != nil {
		return nil, err
	}
	if err := zipper.Close(); err != nil {
		return nil, err
	}
	signed.Write(ed25519.Sign(key, signed.Bytes()))
	if len(text) > maxJSON || signed.Len() > MaxManifest {
		return nil, fault.New("the list of files passes the limit of %s, or %s compressed", prose.Size(maxJSON), prose.Size(MaxManifest)).
			WithHint("publish the folder as several sites")
	}
	return signed.Bytes(), nil
}

// Verify checks the signature of a manifest's file, and only then reads it.
func Verify(signed []byte, key ed25519.PublicKey) (*Manifest, error) {
	body, signature, err := cut(signed)
	if err != nil {
		return nil, err
	}
	if !ed25519.Verify(key, slices.Concat([]byte(header), body), signature) {
		return nil, ErrSignature
	}
	return parse(body)
}

// ParseTrusted reads a file that [Verify] accepted earlier, perhaps with a key that has since been replaced.
func ParseTrusted(signed []byte) (*Manifest, error) {
	body, _, err := cut(signed)
	if err != nil {
		return nil, err
	}
	return parse(body)
}

func cut(signed []byte) (body, signature []byte, err error) {
	rest, known := bytes.CutPrefix(signed, []byte(header))
	switch {
	case !known && bytes.HasPrefix(signed, []byte(magic)):
		return nil, nil, fault.New("the site is not in format 1, the only one that this cachetool reads").WithHint("get a newer cachetool")
	case !known || len(rest) < ed25519.SignatureSize:
		return nil, nil, errors.New("not a manifest that cachetool publish wrote")
	}
	end := len(rest) - ed25519.SignatureSize
	return rest[:end], rest[end:], nil
}

func parse(body []byte) (*Manifest, error) {
	var m Manifest
	var text bytes.Buffer
	unzipper, err := gzip.NewReader(bytes.NewReader(body))
	if err == nil {
		_, err = text.ReadFrom(io.LimitReader(unzipper, maxJSON))
	}
	if err == nil {
		err = json.Unmarshal(text.Bytes(), &m)
	}
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, fmt.Errorf("bad manifest: %v", err)
	}
	return &m, nil
}
