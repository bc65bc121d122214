package site

import (
	"errors"
	"fmt"

	"cachetool/internal/js5"
	"cachetool/internal/release/site/audio"
	"cachetool/xtea"
)

// MaxBlob bounds one blob, and so the memory that handling it takes.
const MaxBlob = 32 << 20

// Content identifies some bytes by their size and hash.
type Content struct {
	Size   int64  `json:"size"`
	SHA256 Digest `json:"sha256"`
}

// ContentOf returns the size and hash of data.
func ContentOf(data []byte) Content { return Content{int64(len(data)), Sum(data)} }

// A Codec is how content is compressed into its object.
type Codec string

// The codecs.
const (
	AsIs Codec = ""
	LZMA Codec = "lzma"
	FLAC Codec = "flac"
)

// A Blob is content, and the way to get it from a site.
type Blob struct {
	Content
	Codec Codec `json:"codec,omitempty"`
	// Packed is the content after the codec, if there is one.
	Packed Content `json:"packed,omitzero"`
}

// Object identifies the site's file. It is named by its own digest, so that a name never changes its
// meaning in a CDN, and so that no decoder sees a byte that the signature does not cover.
func (b Blob) Object() Content {
	if b.Codec == AsIs {
		return b.Content
	}
	return b.Packed
}

// Decode returns the blob's content from its object.
func (b Blob) Decode(object []byte) (content []byte, err error) {
	if ContentOf(object) != b.Object() {
		return nil, fmt.Errorf("object %s is damaged", b.Object().SHA256)
	}
	switch b.Codec {
	case AsIs:
		return object, nil
	case LZMA:
		content, err = decodeLZMA(object, b.Size)
	case FLAC:
		content, err = audio.Decode(object, int(b.Size))
	}
	if err == nil && ContentOf(content) != b.Content {
		err = errors.New("it does not hold what the manifest says")
	}
	if err != nil {
		return nil, fmt.Errorf("object %s: %w", b.Packed.SHA256, err)
	}
	return content, nil
}

func decodeLZMA(object []byte, size int64) ([]byte, error) {
	container, _, err := js5.Cut(object)
	if err != nil {
		return nil, err
	}
	if container.Compression() != js5.LZMA || int64(container.ContentLength()) != size {
		return nil, errors.New("not an LZMA container of the right size")
	}
	return container.Decode(xtea.Key{})
}

func (b Blob) check() error {
	switch {
	case b.Codec != AsIs && b.Codec != LZMA && b.Codec != FLAC:
		return fmt.Errorf("unknown codec %q", b.Codec)
	case b.Size > MaxBlob || b.Object().Size <= 0 || b.Object().Size > b.Size:
		return fmt.Errorf("object %s has an impossible size", b.Object().SHA256)
	}
	return nil
}
