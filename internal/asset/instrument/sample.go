package instrument

import (
	"fmt"
	"hash/crc32"
	"iter"
	"slices"
	"time"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// SampleFamily reads tables of kind sample.
var SampleFamily = &asset.Family{Name: "sample", New: func(*yamldoc.Reader, asset.Table) asset.Kind { return sampleKind{} }}

type sampleKind struct{ asset.Binary }

const maxSampleBytes = 64 << 20

// A sample is Vorbis packets without their headers, or else the set-up that stands for those of every sample.
type sample struct {
	asset.Bare
	data    []byte
	fields  []asset.Field
	isSetup bool
	// setup is the id of the set-up, which clients take to be 0.
	setup uint32
}

func (s *sample) add(key string, value any) {
	s.fields = append(s.fields, asset.Field{Key: key, Value: fmt.Sprint(value)})
}

// Decode implements [asset.Kind].
func (sampleKind) Decode(children []asset.Child) (asset.Value, error) {
	data := children[0].Data
	if len(data) > maxSampleBytes {
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxSampleBytes>>20)
	}
	// The mark that starts a Vorbis codebook would give a sample a length of over a billion.
	s := &sample{data: data, isSetup: len(data) >= 5 && string(data[2:5]) == "BCV"}
	if s.isSetup {
		s.add("block_sizes", fmt.Sprintf("[%d, %d]", 1<<(data[0]&0x0f), 1<<(data[0]>>4)))
		s.add("codebooks", int(data[1])+1)
		return s, nil
	}

	r := packet.NewReader(data)
	rate, count, loopStart, loopEnd, packets := r.Uint(4), r.Uint(4), r.Int(4), r.Int(4), r.Uint(4)
	for i := int64(0); i < packets && !r.Failed(); i++ {
		size := 0
		for part := 255; part == 255; size += part {
			part = int(r.Uint(1))
		}
		r.Bytes(size)
	}
	if err := r.End(); err != nil {
		return nil, err
	}
	s.add("rate", rate)
	s.add("samples", count)
	s.add("length", (time.Duration(count) * time.Second / time.Duration(max(rate, 1))).Round(time.Millisecond))
	s.add("loop", fmt.Sprintf("{start: %d, end: %d, ping_pong: %t}", loopStart, max(loopEnd, ^loopEnd), loopEnd < 0))
	s.add("packets", packets)
	return s, nil
}

// Fields implements [asset.Value].
func (s *sample) Fields() []asset.Field {
	return slices.Concat(s.fields, []asset.Field{{Key: "checksum", Value: fmt.Sprintf("0x%08x", crc32.ChecksumIEEE(s.data))}})
}

// Encode implements [asset.Value].
func (s *sample) Encode() ([]asset.Child, error) {
	if s.setup != 0 {
		return nil, fault.New("a sample cannot have its Vorbis set-up in sample %d, as clients decode them all with sample 0", s.setup).
			WithHint("leave sample 0 where it is, and copy samples only between caches in which it is the same")
	}
	return asset.One(s.data), nil
}

// Refs implements [asset.Value]. With any other set-up, a sample would play as noise.
func (s *sample) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		if ref := (asset.Ref{Kind: "sample", ID: s.setup}); !s.isSetup {
			yield("setup", &ref)
			s.setup = ref.ID
		}
	}
}
