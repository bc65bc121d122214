package asset

import (
	"bytes"
	"image"
	_ "image/gif" // for image.Decode
	_ "image/jpeg"
	"image/png"

	_ "golang.org/x/image/webp" // browsers save it under any extension

	"cachetool/internal/base/fault"
)

// MaxPixels bounds a picture, and so the memory that a small file can ask for.
const MaxPixels = 1 << 24

// ReadArtwork decodes a PNG, a JPEG, a WebP, or the first frame of a GIF.
func ReadArtwork(data []byte) (image.Image, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil {
		if int64(header.Width)*int64(header.Height) > MaxPixels {
			return nil, fault.New("the picture is too large: %d x %d", header.Width, header.Height).
				WithHint("keep it within %d pixels, such as 4096 x 4096", MaxPixels)
		}
		var picture image.Image
		if picture, _, err = image.Decode(bytes.NewReader(data)); err == nil {
			return picture, nil
		}
	}
	return nil, fault.New("cannot read the picture: %v", err).WithHint("save it as PNG; if Git LFS holds it, run git lfs pull")
}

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
