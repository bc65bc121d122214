package game

import (
	"maps"
	"slices"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
)

type memoryFile struct {
	name     string
	children []asset.Child
}

// A memoryCache is files by volume and id.
type memoryCache map[uint8]map[uint32]memoryFile

func (c memoryCache) Files(volume uint8) []uint32 { return slices.Sorted(maps.Keys(c[volume])) }

func (c memoryCache) Children(volume uint8, file uint32) (string, []asset.Child) {
	return c[volume][file].name, c[volume][file].children
}

func (c memoryCache) put(volume uint8, id uint32, file memoryFile) {
	if c[volume] == nil {
		c[volume] = map[uint32]memoryFile{}
	}
	c[volume][id] = file
}

// with adds copies of a child to a file.
func (c memoryCache) with(volume uint8, id uint32, copies int, hex string) memoryCache {
	file := c[volume][id]
	for range copies {
		file.children = append(file.children, asset.Child{ID: uint32(len(file.children)), Data: assettest.Hex(hex)})
	}
	c.put(volume, id, file)
	return c
}

// whole returns a cache with these config files, and those that every build has.
func whole(files ...uint32) memoryCache {
	c := memoryCache{}
	for _, file := range append(files, underlayFile, idkFile, overlayFile) {
		c.with(ConfigVolume, file, 1, "00")
	}
	return c
}

func TestDetectBuilds(t *testing.T) {
	const weight, oldSound, newSound = "4b 0001 00", "4e 0001 05 00", "4e 0001 05 03 00"
	recent := func() memoryCache { return whole(objFile, 32, 35, 38, 47) }
	for _, c := range []struct {
		name  string
		game  Game
		cache memoryCache
		want  Builds
	}{
		{"nothing", OSRS, memoryCache{}, Builds{1, 240}},
		{"no tables", RS3, recent(), Builds{}},
		{"early files", OSRS, whole(objFile), Builds{1, 139}},
		{"a server's item from a later build", OSRS, whole().with(2, objFile, 3, weight), Builds{1, 139}},
		{"a part of a cache", OSRS, memoryCache{}.with(2, objFile, 1, weight), Builds{209, 240}},
		{"one opcode among many", OSRS, recent().with(2, objFile, 5000, "0b 00").with(2, objFile, 1, weight), Builds{209, 240}},
		{"one later opcode among many", OSRS, recent().with(2, objFile, 3001, weight).with(2, objFile, 1, "03 6100 00").with(2, objFile, 3000, weight), Builds{221, 240}},
		{"padding", OSRS, recent().with(2, objFile, 9, weight+"0000"), Builds{209, 240}},
		{"a zero that could be padding", OSRS, recent().with(2, locFile, 9, oldSound+"00"), Builds{220, 240}},
		{"junk", OSRS, recent().with(2, objFile, 1, weight).with(2, objFile, 5000, "ee 00"), Builds{209, 240}},
		{"most sounds are old", OSRS, recent().with(2, locFile, 900, oldSound).with(2, locFile, 5, newSound), Builds{203, 219}},
		{"most sounds are new", OSRS, recent().with(2, locFile, 5, oldSound).with(2, locFile, 900, newSound), Builds{220, 240}},
		{"neither end reads it", OSRS, recent().with(2, 12, 1, "12 6100 00"), Builds{230, 231}},
		{"numbered maps", OSRS, recent().with(5, 12850, 2, "00"), Builds{237, 240}},
		{"configs in volume 2", RS2, whole(objFile), Builds{414, 487}},
		{"an offset for worn models", RS2, whole().with(19, 0, 9, "17 0001 05 00"), Builds{488, 500}},
		{"wide model ids", RS2, whole(32, 35, 47).with(19, 0, 9, "01 80010000 00"), Builds{681, 742}},
	} {
		if got := DetectBuilds(c.game, c.cache); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestDetectGameOf2007(t *testing.T) {
	const shadow, params = "71 0001 0002 00", "f9 00 00"
	early := func() memoryCache { return whole(locFile, npcFile, objFile) }
	for _, c := range []struct {
		name  string
		cache memoryCache
		want  Game
	}{
		{"Old School 1", early().with(2, spotanimFile, 1181, "00"), OSRS},
		{"fewer configs", early().with(2, spotanimFile, 1100, "00"), RS2},
		{"an opcode of RS2", early().with(2, npcFile, 9, shadow), RS2},
		{"an opcode of later Old School", early().with(2, npcFile, 9, params), OSRS},
	} {
		if got := Detect(upTo(15), c.cache); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSeqOfBuild226(t *testing.T) {
	for build, want := range map[int]string{226: "keyframe_set: 19660800\n", 219: "sounds:"} {
		parts, ok := assettest.Unpack(Profile{OSRS, build}.Codecs().Named("seq"), assettest.Hex("0d 012c0000 00"))
		if !ok || len(parts[0].Data) < len(want) || string(parts[0].Data[:len(want)]) != want {
			t.Errorf("build %d: got %q, want %q", build, parts, want)
		}
	}
}
