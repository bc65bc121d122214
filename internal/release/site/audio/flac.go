package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"
)

const (
	blockSize = 4096
	// The true rate is among the bytes that are kept, and FLAC cannot state every rate.
	nominalRate = 44100
	lengthsSize = 8
)

// Encode compresses the piece of the file that starts at offset. The result is the lengths (u32) of what lies
// before and after the samples, those bytes, and a FLAC stream.
func (l Layout) Encode(piece []byte, offset int64) ([]byte, error) {
	start, end := l.within(offset, len(piece))
	lengths := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(start)), uint32(len(piece)-end))
	out := bytes.NewBuffer(slices.Concat(lengths, piece[:start], piece[end:]))
	stride, bits := l.channels*l.width, uint8(8*l.width)
	encoder, err := flac.NewEncoder(out, &meta.StreamInfo{
		BlockSizeMin: blockSize, BlockSizeMax: blockSize, SampleRate: nominalRate,
		NChannels: uint8(l.channels), BitsPerSample: bits, NSamples: uint64((end - start) / stride),
	})
	if err != nil {
		return nil, err
	}
	encoder.EnablePredictionAnalysis(false)
	for block := range slices.Chunk(piece[start:end], blockSize*stride) {
		channels := make([][]int32, l.channels)
		for c := range channels {
			channels[c] = make([]int32, len(block)/stride)
			for i := range channels[c] {
				channels[c][i] = readSample(block[i*stride+c*l.width:], l.width)
			}
		}
		f := &frame.Frame{Header: frame.Header{
			HasFixedBlockSize: true, BlockSize: uint16(len(block) / stride), SampleRate: nominalRate, BitsPerSample: bits,
		}}
		f.Channels, f.Subframes = planFrame(channels, int(bits))
		if err := encoder.WriteFrame(f); err != nil {
			return nil, err
		}
	}
	err = encoder.Close()
	return out.Bytes(), err
}

// Decode undoes [Layout.Encode], for a piece of at most limit bytes.
func Decode(encoded []byte, limit int) (piece []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts the counts in a frame
			piece, err = nil, fmt.Errorf("bad FLAC data: %v", cause)
		}
	}()
	if len(encoded) < lengthsSize {
		return nil, io.ErrUnexpectedEOF
	}
	before, after, rest := int64(binary.BigEndian.Uint32(encoded)), int64(binary.BigEndian.Uint32(encoded[4:])), encoded[lengthsSize:]
	if before+after > int64(min(len(rest), limit)) {
		return nil, io.ErrUnexpectedEOF
	}
	stream, err := flac.New(bytes.NewReader(rest[before+after:]))
	if err != nil {
		return nil, err
	}
	piece = append(make([]byte, 0, limit), rest[:before]...)
	for len(piece)+int(after) <= limit {
		f, err := stream.ParseNext()
		if err == io.EOF {
			return append(piece, rest[before:before+after]...), nil
		} else if err != nil {
			return nil, err
		}
		for i := range int(f.BlockSize) {
			for _, channel := range f.Subframes {
				piece = appendSample(piece, channel.Samples[i], int(stream.Info.BitsPerSample)/8)
			}
		}
	}
	return nil, errors.New("the FLAC stream is too long")
}
