package instrument

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

var instruments, samples = assettest.Codec(Family, ""), assettest.Codec(SampleFamily, "")

var (
	// Keys 0 to 59 play synth 2, key 60 is silent, and the rest loop sample 7.
	instrumentBytes = "00 00  00 00  00  0201 00 00  3c01 00" + strings.Repeat("00", 128) + "3c" + strings.Repeat("00", 127) +
		"09 00 20  7f 3f  7f  0040 09 04  00 0000 05 06 07"
	sampleBytes = "00005622 00002b11 00000010 ffffffdf 00000002 02 aabb ff 00" + strings.Repeat("cc", 255)
	setupBytes  = "a8 16 424356 01"
)

func describe(codec *asset.Codec, digits string) (text string) {
	for _, f := range must.Get(codec.Decode(asset.One(assettest.Hex(digits)))).Fields() {
		text += f.Key + ": " + f.Value + "\n"
	}
	return text
}

func renumber(value asset.Value, by int) (refs []string) {
	for field, ref := range value.Refs() {
		refs = append(refs, fmt.Sprint(field, " ", ref.Kind, "/", ref.ID))
		ref.ID += uint32(by)
	}
	return refs
}

func TestInstrument(t *testing.T) {
	want := `volume: 128
keys.0-59: {synth: 2, loops: false, root: 60.00, volume: 128, pan: 64, envelope: 0}
keys.61-127: {sample: 7, loops: true, root: 60.00, volume: 64, pan: 64, envelope: 0}
envelopes[0]: {attack: [[0, 0], [5, 64]], release: [[0, 64], [10, 0]], decay: 0, key_scaling: [0, 0, 0], vibrato: {rate: 5, depth: 6, delay: 7}}
volume_curve: []
pan_curve: []
`
	if got := describe(instruments, instrumentBytes); got != want {
		t.Errorf("got\n%s", got)
	}
	value := must.Get(instruments.Decode(asset.One(assettest.Hex(instrumentBytes))))
	if got := fmt.Sprint(renumber(value, 100)); got != "[keys.0-59 synth/2 keys.61-127 sample/7]" {
		t.Errorf("the references are %s", got)
	}
	if got := must.Get(value.Encode())[0].Data; !bytes.Equal(got, assettest.Hex(strings.Replace(instrumentBytes, "09 00 20", "8319 00 8330", 1))) {
		t.Errorf("renumbered, it is %x", got)
	}
	renumber(value, maxSound)
	if _, err := value.Encode(); err == nil {
		t.Error("an id that does not fit is taken")
	}
}

func TestSample(t *testing.T) {
	for digits, want := range map[string]string{
		sampleBytes: "rate: 22050\nsamples: 11025\nlength: 500ms\nloop: {start: 16, end: 32, ping_pong: true}\npackets: 2\n",
		setupBytes:  "block_sizes: [256, 1024]\ncodebooks: 23\n",
	} {
		if got := describe(samples, digits); !strings.HasPrefix(got, want) {
			t.Errorf("got\n%s", got)
		}
	}
	value := must.Get(samples.Decode(asset.One(assettest.Hex(sampleBytes))))
	refs := renumber(value, 1)
	if _, err := value.Encode(); err == nil || fmt.Sprint(refs) != "[setup sample/0]" {
		t.Errorf("the set-up can move: %v", refs)
	}
}

func TestDamage(t *testing.T) {
	for codec, digits := range map[*asset.Codec]string{instruments: instrumentBytes, samples: sampleBytes} {
		data := append(assettest.Hex(digits), 0)
		for size := range len(data) + 1 {
			if _, err := codec.Decode(asset.One(data[:size])); (err == nil) != (size == len(data)-1) {
				t.Errorf("%d of %d bytes: %v", size, len(data)-1, err)
			}
		}
	}
}

func TestRealInstruments(t *testing.T) {
	for cache, want := range map[string][2]int{"osrs-1": {376, 137}, "rs2-530": {485, 147}, "osrs-2022-client": {59, 15}} {
		var read [2]int
		for i, codec := range []*asset.Codec{samples, instruments} {
			for place, children := range assettest.Files(t, cache, uint8(14+i)) {
				value, err := codec.Decode(children)
				if err != nil {
					t.Errorf("%s: %d/%d: %v", cache, place.Volume, place.File, err)
					continue
				}
				read[i]++
				assettest.CheckBytes(t, codec, children)
				renumber(value, 5000)
				if codec == instruments {
					value = must.Get(codec.Decode(must.Get(value.Encode())))
				}
				if renumber(value, -5000); !bytes.Equal(must.Get(value.Encode())[0].Data, children[0].Data) {
					t.Errorf("%s: %d/%d does not come back", cache, place.Volume, place.File)
				}
			}
		}
		if read != want {
			t.Errorf("%s: read %v, want %v", cache, read, want)
		}
	}
}

func FuzzInstrument(f *testing.F) {
	for _, digits := range []string{instrumentBytes, sampleBytes, setupBytes} {
		f.Add(assettest.Hex(digits))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, codec := range []*asset.Codec{instruments, samples} {
			assettest.CheckBytes(t, codec, asset.One(data))
			if value, err := codec.Decode(asset.One(data)); err == nil && !bytes.Equal(must.Get(value.Encode())[0].Data, data) {
				t.Fatal("the bytes changed")
			}
		}
	})
}
