package publish

import (
	"sync"

	"github.com/klauspost/compress/zstd"

	"cachetool/internal/js5"
	"cachetool/internal/release/site"
	"cachetool/internal/release/site/audio"
)

// The share of its size that a quick trial must save before content is worth LZMA's time.
const (
	minGain = 0.01
	// Containers are compressed already. All that repeats is their headers, and players would wait longer
	// for LZMA to restore those than for the download.
	minBundleGain = 0.2
)

// encoded is a blob with its object.
type encoded struct {
	blob   site.Blob
	object []byte
}

func asIs(data []byte) encoded { return encoded{site.Blob{Content: site.ContentOf(data)}, data} }

// or returns another object for the same content, if that is smaller and proves to decode.
func (e encoded) or(codec site.Codec, object []byte) encoded {
	if len(object) >= len(e.object) {
		return e
	}
	blob := site.Blob{Content: e.blob.Content, Codec: codec, Packed: site.ContentOf(object)}
	if _, err := blob.Decode(object); err != nil {
		return e
	}
	return encoded{blob, object}
}

var trialEncoder = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, // the options are valid
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true), zstd.WithWindowSize(maxPiece))
	return encoder
})

// orLZMA spends LZMA's time only where a trial, a hundred times as fast, promises a gain.
func (e encoded) orLZMA(data []byte, gain float64) encoded {
	const tooSmallForTrial = 1024
	if len(data) > tooSmallForTrial && float64(len(trialEncoder().EncodeAll(data, nil))) > float64(len(e.object))*(1-gain) {
		return e
	}
	return e.or(site.LZMA, js5.Encode(data, js5.Jagex(js5.LZMA)))
}

func encodeGeneral(data []byte, gain float64) encoded { return asIs(data).orLZMA(data, gain) }

// encodeAudio lets LZMA win where a sound repeats exactly, or other chunks outweigh the samples.
func encodeAudio(data []byte, layout audio.Layout, offset int64) encoded {
	best := asIs(data)
	if object, err := layout.Encode(data, offset); err == nil {
		best = best.or(site.FLAC, object)
	}
	return best.orLZMA(data, minGain)
}
