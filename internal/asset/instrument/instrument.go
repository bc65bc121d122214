// Package instrument reads the instruments that play songs, and the samples that they are made of. Both stay as bytes in a tree.
package instrument

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

// Family reads tables of kind instrument.
var Family = &asset.Family{Name: "instrument", New: func(*yamldoc.Reader, asset.Table) asset.Kind { return kind{} }}

type kind struct{ asset.Binary }

const (
	keyCount = 128
	// maxBytes is more than the counts in an instrument can add up to with 128 keys.
	maxBytes = 1 << 18
	// maxSound is the highest id that fits in a zone.
	maxSound = math.MaxInt32>>2 - 1
)

type instrument struct {
	asset.Bare
	// head and tail are the bytes on either side of the sounds of the zones.
	head, tail []byte
	zones      []zone

	keys                  [keyCount]key
	volume                int64
	envelopes             []envelope
	volumeCurve, panCurve curve // by key
}

// A zone is a run of keys that play one sound.
type zone struct {
	first, last int
	// sound is 0 for silence, or else 1 more than an id followed by two bits: whether it loops, and whether it is a sample.
	sound  uint32
	stored []byte // sound, as it is written
	volume int64
	err    error
}

func (z zone) loops() bool { return (z.sound-1)&2 != 0 }

func (z zone) ref() asset.Ref {
	return asset.Ref{Kind: [2]string{"synth", "sample"}[(z.sound-1)&1], ID: (z.sound - 1) >> 2}
}

type key struct {
	root uint16 // the key at which the sound has its own pitch, in 256ths
	// A note stops the last one of its group, unless that is 0.
	group, pan, envelope byte
}

// runs yields the ranges into which stored lengths cut n things. The last takes what is left.
func runs(lengths []byte, n int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i, start := 0, 0; start < n; i++ {
			end := n
			if i < len(lengths) {
				end = min(start+int(lengths[i]), n)
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// Decode implements [asset.Kind].
func (kind) Decode(children []asset.Child) (asset.Value, error) {
	data := children[0].Data
	if len(data) > maxBytes {
		return nil, fmt.Errorf("it is over the limit of %d KiB", maxBytes>>10)
	}
	r, in := packet.NewReader(data), &instrument{}
	groupRuns := r.Terminated()
	groups := r.Bytes(len(groupRuns) + 1)
	panRuns := r.Terminated()
	pans := r.Bytes(len(panRuns) + 1)
	envelopeRuns := r.Terminated()
	envelopes := in.readCounts(&r, len(envelopeRuns)+1)
	zoneRuns := r.Terminated()
	for _, shift := range []int{0, 8} {
		var sum uint16
		for i, step := range r.Bytes(keyCount) {
			sum += uint16(step)
			in.keys[i].root += sum << shift
		}
	}

	in.head = data[:r.Offset()]
	for first, end := range runs(zoneRuns, keyCount) {
		start, sound := r.Offset(), r.Varint()
		in.zones = append(in.zones, zone{first: first, last: end - 1, sound: sound, stored: data[start:r.Offset()]})
	}
	in.tail = r.Rest()
	var sounding []*key
	for i := range in.zones {
		if z := &in.zones[i]; z.sound != 0 {
			z.volume = r.Uint(1) + 1
			for k := z.first; k <= z.last; k++ {
				sounding = append(sounding, &in.keys[k])
			}
		}
	}
	in.volume = r.Uint(1) + 1
	in.readEnvelopes(&r)
	if err := r.End(); err != nil {
		return nil, err
	}

	spread := func(lengths, values []byte, set func(*key, byte)) {
		for start, end := range runs(lengths, len(sounding)) {
			for _, k := range sounding[start:end] {
				set(k, values[0])
			}
			values = values[1:]
		}
	}
	spread(groupRuns, groups, func(k *key, value byte) { k.group = value })
	spread(panRuns, pans, func(k *key, value byte) { k.pan = (value + 16) << 2 })
	spread(envelopeRuns, envelopes, func(k *key, value byte) { k.envelope = value })
	return in, nil
}

// Encode implements [asset.Value].
func (in *instrument) Encode() ([]asset.Child, error) {
	out := slices.Clone(in.head)
	for _, z := range in.zones {
		if z.err != nil {
			return nil, z.err
		}
		out = append(out, z.stored...)
	}
	return asset.One(append(out, in.tail...)), nil
}

func keysName(first, last int) string {
	if first == last {
		return fmt.Sprint("keys.", first)
	}
	return fmt.Sprintf("keys.%d-%d", first, last)
}

// Refs implements [asset.Value].
func (in *instrument) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		for i := range in.zones {
			z := &in.zones[i]
			if z.sound == 0 {
				continue
			}
			ref := z.ref()
			more := yield(keysName(z.first, z.last), &ref)
			if ref.ID > maxSound && ref.ID != z.ref().ID {
				z.err = fault.New("an instrument cannot refer to %s %d", ref.Kind, ref.ID).WithHint("use an id up to %d", maxSound)
			} else if ref.ID != z.ref().ID {
				z.sound = (ref.ID<<2 | (z.sound-1)&3) + 1
				z.stored = packet.AppendVarint(nil, z.sound)
			}
			if !more {
				return
			}
		}
	}
}

// Fields implements [asset.Value]. Keys that are next to each other and alike share a field.
func (in *instrument) Fields() []asset.Field {
	fields := []asset.Field{{Key: "volume", Value: strconv.FormatInt(in.volume, 10)}}
	for _, z := range in.zones {
		for first, last := z.first, z.first; z.sound != 0 && last <= z.last; last++ {
			k := in.keys[last]
			if last < z.last && in.keys[last+1] == k {
				continue
			}
			text := fmt.Sprintf("{%s: %d, loops: %t, root: %.2f, volume: %d, pan: %d, envelope: %d",
				z.ref().Kind, z.ref().ID, z.loops(), float64(k.root&0x7fff)/256, z.volume, k.pan, k.envelope)
			if k.group != 0 {
				text += fmt.Sprint(", group: ", k.group)
			}
			fields, first = append(fields, asset.Field{Key: keysName(first, last), Value: text + "}"}), last+1
		}
	}
	for i, e := range in.envelopes {
		fields = append(fields, asset.Field{Key: fmt.Sprintf("envelopes[%d]", i), Value: e.String()})
	}
	return append(fields, asset.Field{Key: "volume_curve", Value: in.volumeCurve.String()}, asset.Field{Key: "pan_curve", Value: in.panCurve.String()})
}
