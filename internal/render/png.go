package render

import (
	"bytes"
	"image"
	"image/png"
	"sync"
)

type pngBuffers struct{ pool sync.Pool }

func (p *pngBuffers) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (p *pngBuffers) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }

var pngEncoder = png.Encoder{BufferPool: &pngBuffers{}, CompressionLevel: png.BestSpeed}

// PNG returns a picture as a PNG file, or nil if it has no pixels.
func PNG(picture image.Image) []byte {
	var out bytes.Buffer
	if picture == nil || pngEncoder.Encode(&out, picture) != nil {
		return nil
	}
	return out.Bytes()
}
