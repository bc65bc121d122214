package audio

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func chunk(name string, body []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
}

func formatChunk(format, channels, width int, extension ...byte) []byte {
	body, _ := binary.Append(nil, binary.LittleEndian, []uint16{uint16(format), uint16(channels), 24000, 0, 0, 0, uint16(channels * width), uint16(8 * width)})
	return chunk("fmt ", append(body, extension...))
}

func wav(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

// A signal gives each sample, from -1 to 1.
type signal func(i, channel int) float64

func samples(s signal, count, channels, width int) (data []byte) {
	for i := range count * channels {
		peak := float64(int(1) << (8*width - 1))
		data = appendSample(data, int32(min(s(i/channels, i%channels)*peak, peak-1)), width)
	}
	return data
}

func tone(i, channel int) float64 { return 0.7 * math.Sin(float64(i)/(37+float64(channel)/100)) }

// roundTrip cuts a file into pieces, and returns their encoded size.
func roundTrip(t *testing.T, file []byte, pieceSize int) (size int, isWAV bool) {
	t.Helper()
	layout, ok := Find(bytes.NewReader(file), int64(len(file)))
	for offset := 0; ok && offset < len(file); offset += pieceSize {
		piece := file[offset:min(offset+pieceSize, len(file))]
		encoded, err := layout.Encode(piece, int64(offset))
		if err != nil {
			t.Fatal(err)
		}
		if decoded, err := Decode(encoded, len(piece)); err != nil || !bytes.Equal(decoded, piece) {
			t.Fatalf("%+v: the piece at %d does not come back: %v", layout, offset, err)
		}
		size += len(encoded)
	}
	return size, ok
}

func TestEveryShapeComesBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, s := range map[string]signal{
		"tone":     tone,
		"silence":  func(int, int) float64 { return 0 },
		"noise":    func(int, int) float64 { return 2*random.Float64() - 1 },
		"extremes": func(i, c int) float64 { return float64((i+c)%2*2 - 1) },
		"click":    func(i, _ int) float64 { return -float64(i % 1000 / 999) },
		"coarse":   func(i, c int) float64 { return math.Round(tone(i, c)*50) / 64 },
		"twins":    func(i, _ int) float64 { return tone(i, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			for width := 1; width <= maxWidth; width++ {
				for _, channels := range []int{1, 2, 6} {
					for _, count := range []int{0, 1, 5, blockSize + 3} {
						data := append(samples(s, count, channels, width), 7) // with part of one more sample
						file := wav(chunk("JUNK", []byte("odd")), formatChunk(formatPCM, channels, width), chunk("data", data), chunk("LIST", []byte("x")))
						for _, pieceSize := range []int{len(file), 10007} {
							if _, ok := roundTrip(t, file, pieceSize); !ok {
								t.Fatal("not seen as a WAV")
							}
						}
					}
				}
			}
		})
	}
}

func TestSoundShrinksWhereverItIsCut(t *testing.T) {
	extensible := []byte{22, 0, 24, 0, 3, 0, 0, 0, formatPCM, 0}
	for _, file := range [][]byte{
		wav(formatChunk(formatPCM, 2, 2), chunk("data", samples(tone, 50000, 2, 2))),
		wav(formatChunk(formatExtensible, 2, 3, extensible...), chunk("data", samples(tone, 50000, 2, 3))),
		append(wav(formatChunk(formatPCM, 1, 2), chunk("data", nil)), samples(tone, 50000, 1, 2)...),
	} {
		if size, ok := roundTrip(t, file, 65537); !ok || size > len(file)/3 {
			t.Errorf("%d bytes became %d (a WAV: %v)", len(file), size, ok)
		}
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	data := chunk("data", make([]byte, 64))
	for name, file := range map[string][]byte{
		"text": []byte("RIFF is a container"), "no format": wav(data), "no data": wav(formatChunk(formatPCM, 1, 2)),
		"float": wav(formatChunk(3, 1, 4), data), "32 bits": wav(formatChunk(formatPCM, 1, 4), data), "no channels": wav(formatChunk(formatPCM, 0, 2), data),
	} {
		if _, ok := roundTrip(t, file, len(file)); ok {
			t.Errorf("%s: taken for PCM", name)
		}
	}
}

func FuzzWAV(f *testing.F) {
	for width := 1; width <= maxWidth; width++ {
		f.Add(wav(formatChunk(formatPCM, 2, width), chunk("data", samples(tone, 40, 2, width))), uint8(100))
	}
	f.Fuzz(func(t *testing.T, file []byte, pieceSize uint8) { roundTrip(t, file, 16+int(pieceSize)) })
}

func FuzzDecode(f *testing.F) {
	seed, _ := Layout{start: 4, end: 164, channels: 2, width: 2}.Encode(samples(tone, 42, 2, 2), 0)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, encoded []byte) {
		if piece, err := Decode(encoded, 1000); err == nil && len(piece) > 1000 {
			t.Errorf("%d bytes pass the limit", len(piece))
		}
	})
}
