package game

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/asset/config"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

var realCaches = []struct {
	name    string
	client  Profile
	volumes []uint8 // those that tell its build
	// unread counts the configs that do not decode, by kind.
	unread map[string]int
}{
	{"osrs-1", Profile{OSRS, 1}, upTo(15, 0, 7), nil},
	{"osrs-2022-client", Profile{OSRS, 206}, upTo(21, 16), map[string]int{"seq": 1}}, // 8127 has 291 sounds, and one byte to count them
	{"rs2-530", Profile{RS2, 530}, upTo(27, 0, 7), nil},
}

func readCache(t testing.TB, name string, volumes ...uint8) memoryCache {
	c := memoryCache{}
	for _, volume := range volumes {
		if volume != configVolume && volume != 3 && volume != 5 && volume != 12 && (volume < 16 || volume > 22) {
			c.with(volume, 0, 0, "") // it is enough that the volume is there
			continue
		}
		for place, children := range assettest.Files(t, name, volume) {
			c.put(volume, place.File, memoryFile{place.Name, children})
		}
	}
	return c
}

func configs(p Profile, c memoryCache, each func(*asset.Codec, uint32, []byte)) {
	for volume, files := range c {
		for id, file := range files {
			for _, child := range file.children {
				place := asset.Place{Volume: volume, File: id, Child: child.ID, Children: len(file.children), Name: file.name}
				if codec, id := p.Codecs().Identify(place); codec != nil && codec.Family == config.Family {
					each(codec, id, child.Data)
				}
			}
		}
	}
}

func TestRealCaches(t *testing.T) {
	for _, want := range realCaches {
		t.Run(want.name, func(t *testing.T) {
			c := readCache(t, want.name, want.volumes...)
			g := DetectGame(append(want.volumes, 0, 7), c)
			builds := DetectBuilds(g, c)
			t.Logf("%s %v", g, builds)
			if g != want.client.Game || !builds.Contains(want.client.Build) {
				t.Fatalf("got %s %v, want %v", g, builds, want.client)
			}
			total, unread, whip := map[string]int{}, map[string]int{}, false
			configs(Profile{g, builds.Oldest}, c, func(codec *asset.Codec, id uint32, data []byte) {
				total[codec.Name]++
				value, parts, err := codec.Unpack(asset.One(data), nil)
				if err != nil {
					if unread[codec.Name]++; unread[codec.Name] <= 5 {
						t.Logf("%s %d: %v: %.40x", codec.Name, id, err, data)
					}
				} else if codec.Name == "obj" && id == 4151 {
					whip = value.Name() == "Abyssal whip" && bytes.Contains(parts[0].Data, []byte("\ncost: 120001\n"))
				}
			})
			t.Log(total)
			if !maps.Equal(unread, want.unread) {
				t.Errorf("these do not decode: %v, want %v", unread, want.unread)
			}
			if !whip || len(total) < 14 {
				t.Errorf("obj 4151 is not the whip, or kinds are missing from %v", slices.Sorted(maps.Keys(total)))
			}
		})
	}
}

func BenchmarkDetectBuilds(b *testing.B) {
	for _, real := range realCaches {
		c := readCache(b, real.name, real.volumes...)
		b.Run(real.name, func(b *testing.B) {
			for b.Loop() {
				DetectBuilds(real.client.Game, c)
			}
		})
	}
}

func BenchmarkConfigs(b *testing.B) {
	c, p := readCache(b, "osrs-1", configVolume), Profile{OSRS, 1}
	b.Run("unpack", func(b *testing.B) {
		for b.Loop() {
			configs(p, c, func(codec *asset.Codec, _ uint32, data []byte) { assettest.Unpack(codec, data) })
		}
	})
	b.Run("describe", func(b *testing.B) {
		for b.Loop() {
			configs(p, c, func(codec *asset.Codec, _ uint32, data []byte) { must.Get(codec.Decode(asset.One(data))).Fields() })
		}
	})
}
