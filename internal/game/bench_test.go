package game_test

import (
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/check"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
	"cachetool/internal/game"
	"cachetool/internal/index"
)

var completeCaches = []struct {
	name    string
	client  game.Profile
	volumes uint8
}{{"osrs-1", game.Profile{Game: game.OSRS, Build: 1}, 16}, {"rs2-530", game.Profile{Game: game.RS2, Build: 530}, 28}}

type sample struct {
	children []asset.Child
	parts    []asset.Part // nil if it stays as bytes
}

func anyLabel(string, uint32) string { return "some_label" }

func examine(records *index.Recorder, value asset.Value) {
	records.Add(0, value)
	_ = check.Value(value)
	asset.Release(value)
}

// paths are what the commands ask of a codec for each asset.
var paths = []struct {
	name string
	run  func(*asset.Codec, sample, *index.Recorder)
}{
	{"check", func(codec *asset.Codec, s sample, records *index.Recorder) {
		if value, err := codec.Decode(s.children); err == nil {
			examine(records, value)
		}
	}},
	{"pack", func(codec *asset.Codec, s sample, records *index.Recorder) {
		if s.parts != nil {
			value := must.Get(codec.Parse(s.parts))
			must.Get(value.Encode())
			examine(records, value)
		}
	}},
	{"unpack", func(codec *asset.Codec, s sample, _ *index.Recorder) {
		if s.parts != nil {
			value, _, _ := codec.Unpack(s.children, anyLabel)
			asset.Release(value)
		}
	}},
}

func samplesOf(t testing.TB, cache string, client game.Profile, volumes uint8) map[*asset.Codec][]sample {
	samples := map[*asset.Codec][]sample{}
	for volume := range volumes {
		for place, children := range assettest.Files(t, cache, volume) {
			for len(children) > 0 {
				place.Child = children[0].ID
				own, codec := children[:1], client.Codecs().Decoder(place)
				if codec != nil && codec.Family.SpansFile {
					own = children
				}
				if children = children[len(own):]; codec != nil {
					_, parts, _ := codec.Unpack(own, anyLabel)
					samples[codec] = append(samples[codec], sample{own, parts})
				}
			}
		}
	}
	return samples
}

// BenchmarkCodecs takes every asset of a cache along each path, by kind.
func BenchmarkCodecs(b *testing.B) {
	for _, cache := range completeCaches {
		b.Run(cache.name, func(b *testing.B) {
			samples := samplesOf(b, cache.name, cache.client, cache.volumes)
			for _, path := range paths {
				for codec := range cache.client.Codecs().All() {
					if samples[codec] == nil {
						continue
					}
					b.Run(path.name+"/"+codec.Name, func(b *testing.B) {
						b.ReportAllocs()
						for b.Loop() {
							var records index.Recorder
							for _, s := range samples[codec] {
								path.run(codec, s, &records)
							}
						}
					})
				}
			}
		})
	}
}
