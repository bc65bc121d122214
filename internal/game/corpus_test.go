package game

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"cachetool/hashing"
	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/keyring"
	"cachetool/internal/store"
)

type sample struct {
	codec *asset.Codec
	place asset.Place
	data  []byte
}

// samples returns the stored children of a real cache that have a codec, by volume.
func samples(t testing.TB, name string) map[uint8][]sample {
	dir := corpus.Path(t, name)
	cache := must.Get(store.Open(dir))
	var keys keyring.Ring
	if err := keys.LoadBeside(dir); err != nil {
		t.Fatal(err)
	}
	names := map[int32]string{}
	for square := range 1 << 16 {
		name := fmt.Sprintf("l%d_%d", square>>8, square&255)
		names[hashing.Name(name)] = name
	}
	found := map[uint8][]sample{}
	for _, volume := range []uint8{2, 5, 8} {
		for _, entry := range must.Get(js5.DecodeTable(must.Get(cache.Read(js5.TableAddress(volume))))).Entries {
			stored, err := cache.Read(js5.Address{Volume: volume, File: entry.ID})
			if store.IsMissing(err) {
				continue
			}
			container, _, _ := js5.Cut(must.Get(stored, err))
			content, _, err := keys.Unlock(container, entry.NameHash)
			if errors.Is(err, js5.ErrLocked) {
				continue
			}
			for i, data := range must.Get(js5.Split(must.Get(content, err), len(entry.Children))) {
				place := asset.Place{Volume: volume, File: entry.ID, Child: entry.Children[i], Children: len(entry.Children), Name: names[entry.NameHash]}
				if codec := builtin.Decoder(place); codec != nil {
					found[volume] = append(found[volume], sample{codec, place, data})
				}
			}
		}
	}
	if err := cache.Close(); err != nil {
		t.Fatal(err)
	}
	return found
}

func TestRealCachesDecode(t *testing.T) {
	if testing.Short() {
		t.Skip("reads whole caches")
	}
	for _, name := range []string{"osrs-1", "osrs-2022-client"} {
		total, decoded := map[string]int{}, map[string]int{}
		for _, volume := range samples(t, name) {
			for _, s := range volume {
				total[s.codec.Name]++
				if _, ok := assettest.Unpack(s.codec, s.data); ok {
					decoded[s.codec.Name]++
				}
			}
		}
		if len(total) < 15 {
			t.Errorf("%s has only %v", name, total)
		}
		for kind, count := range total {
			t.Logf("%s: %d of %d of kind %s decode", name, decoded[kind], count, kind)
			if decoded[kind]*1000 < count*995 {
				t.Errorf("%s: too few of kind %s decode", name, kind)
			}
		}
	}
}

func TestRealItem(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a whole cache")
	}
	for _, s := range samples(t, "osrs-1")[2] {
		if s.place.File == 10 && s.place.Child == 4151 {
			if value, parts, err := s.codec.Unpack(asset.One(s.data), nil); err == nil && value.Name() == "Abyssal whip" && bytes.Contains(parts[0].Data, []byte("\ncost: 120001\n")) {
				return
			}
		}
	}
	t.Error("obj 4151 is not the whip, at its price")
}

func BenchmarkCodecs(b *testing.B) {
	all := samples(b, "osrs-1")
	for volume, name := range map[uint8]string{2: "configs", 5: "locations", 8: "sprites"} {
		forms := make([][]asset.Part, len(all[volume]))
		for i, s := range all[volume] {
			forms[i], _ = assettest.Unpack(s.codec, s.data)
		}
		run := func(job string, work func(i int, s sample)) {
			b.Run(name+"/"+job, func(b *testing.B) {
				for b.Loop() {
					for i, s := range all[volume] {
						work(i, s)
					}
				}
			})
		}
		run("decode", func(_ int, s sample) { assettest.Unpack(s.codec, s.data) })
		run("encode", func(i int, s sample) { must.Get(s.codec.Pack(forms[i])) })
		run("describe", func(_ int, s sample) { must.Get(s.codec.Decode(asset.One(s.data))).Fields() })
	}
}
