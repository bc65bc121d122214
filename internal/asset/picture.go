package asset

import (
	"bytes"
	"image"
	"image/png"
)

// The pool spares each small picture the making of a compressor.
var pngEncoder = png.Encoder{BufferPool: &Pool[png.EncoderBuffer]{}}

// PNG returns a picture as a PNG file, or nil if it has no pixels.
func PNG(picture image.Image) []byte {
	var out bytes.Buffer
	if picture == nil || pngEncoder.Encode(&out, picture) != nil {
		return nil
	}
	return out.Bytes()
}
