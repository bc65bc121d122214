package game

import (
	"bytes"
	"maps"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/asset/config"
	"cachetool/internal/dev/assettest"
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
		if volume != ConfigVolume && volume != 3 && volume != 5 && volume != 12 && (volume < 16 || volume > 22) {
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
			g := Detect(append(want.volumes, 0, 7), c)
			builds := DetectBuilds(g, c)
			t.Logf("%s %v", g, builds)
			if g != want.client.Game || !builds.Contains(want.client.Build) {
				t.Fatalf("got %s %v, want %v", g, builds, want.client)
			}
			p := Profile{g, builds.Oldest}
			if total, unread := unpackConfigs(t, p, c); !maps.Equal(unread, want.unread) || len(total) < 15 {
				t.Errorf("of %v, these do not decode: %v, want %v", total, unread, want.unread)
			}
			obj := p.Codecs().Named("obj")
			file, child := obj.Bindings[0].Locate(4151)
			value, parts, err := obj.Unpack(asset.One(c[obj.Bindings[0].Volume][file].children[child].Data), nil)
			if err != nil || value.Name() != "Abyssal whip" || !bytes.Contains(parts[0].Data, []byte("\ncost: 120001\n")) {
				t.Errorf("obj 4151 is not the whip, at its price: %q, %v", parts, err)
			}
		})
	}
}

func unpackConfigs(t *testing.T, p Profile, c memoryCache) (total, unread map[string]int) {
	total, unread = map[string]int{}, map[string]int{}
	configs(p, c, func(codec *asset.Codec, id uint32, data []byte) {
		total[codec.Name]++
		if _, _, err := codec.Unpack(asset.One(data), nil); err != nil {
			if unread[codec.Name]++; unread[codec.Name] <= 10 {
				t.Logf("%s %d: %v: %.60x", codec.Name, id, err, data)
			}
		}
	})
	return total, unread
}

// A server team's own configs, most of which its tools padded with zeros.
func TestCustomConfigs(t *testing.T) {
	c := readCache(t, "loose/custom-configs.tar.gz", ConfigVolume)
	builds := DetectBuilds(OSRS, c)
	total, unread := unpackConfigs(t, Profile{OSRS, builds.Oldest}, c)
	// Two npcs have stray bytes, two seqs have more sounds than a byte counts, and six seqs are other files.
	if want := map[string]int{"npc": 2, "seq": 8}; !maps.Equal(unread, want) || len(total) != 10 {
		t.Errorf("builds %v: of %v, these do not decode: %v, want %v", builds, total, unread, want)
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
