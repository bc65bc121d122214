package game

import (
	"math"

	"cachetool/internal/asset"
)

// labels are words for ids, grouped by the builds that agree on them.
type labels []struct {
	builds mark // nil for any cache
	words  map[uint32]string
}

func (l labels) find(p Profile, id uint32) string {
	for _, group := range l {
		if word := group.words[id]; word != "" && (group.builds == nil || group.builds.covers(p)) {
			return word
		}
	}
	return ""
}

// VolumeLabel returns a word for what a volume holds, or "" where that is not certain.
func (p Profile) VolumeLabel(volume uint8) string { return volumeLabels.find(p, uint32(volume)) }

// FileLabel returns a word for what a file of the config volume holds, or "" where that is not certain.
func (p Profile) FileLabel(volume uint8, file uint32) string {
	if volume != ConfigVolume {
		return ""
	}
	return configLabels.find(p, file)
}

// PathLabel returns the label that a file with no name gets in a tree: its [Profile.FileLabel], or its map square.
func (p Profile) PathLabel(volume uint8, file uint32) string {
	const mapVolume, worldAreas = 5, 25287
	// With no build, as in format 1, nothing says that ids are squares.
	if volume != mapVolume || p.Build == 0 || namedMaps.covers(p) || p.Game != OSRS || file > math.MaxUint16 {
		return p.FileLabel(volume, file)
	}
	if file == worldAreas {
		return "world_areas"
	}
	return asset.SquareName(file)
}

var volumeLabels = labels{
	{nil, map[uint32]string{
		0: "anims", 1: "bases", 2: "config", 3: "interfaces", 4: "synths", 5: "maps", 6: "songs", 7: "models",
		8: "sprites", 9: "textures", 10: "binary", 11: "jingles", 12: "scripts", 13: "fonts", 14: "samples",
		15: "instruments",
	}},
	{mustMark("osrs"), map[uint32]string{
		16: "worldmap_old", 17: "defaults", 18: "worldmap_geography", 19: "worldmap", 20: "worldmap_ground",
		21: "dbtable_index", 22: "keyframes", 24: "gamevals",
	}},
	{mustMark("rs2, rs3"), map[uint32]string{
		16: "loc", 17: "enum", 18: "npc", 19: "obj", 20: "seq", 21: "spotanim", 23: "worldmap", 24: "quickchat",
		25: "quickchat_global", 26: "materials", 27: "particles", 29: "billboards",
		31: "shaders", 32: "loading_sprites", 33: "loading_screens", 34: "loading_sprites_raw", 35: "cutscenes",
	}},
	{mustMark("rs2 -530"), map[uint32]string{28: "libraries"}},
	{mustMark("rs2 531-, rs3"), map[uint32]string{28: "defaults", 30: "libraries"}},
	{mustMark("rs2"), map[uint32]string{22: "varbit", 36: "videos"}},
	{mustMark("rs3"), map[uint32]string{22: "struct", 40: "audio_streams", 47: "models_rt7", 48: "anims_rt7", 49: "dbtable_index"}},
}

var configLabels = labels{
	{nil, map[uint32]string{1: "underlay", 3: "idk", 4: "overlay", 5: "inv", 11: "param"}},
	{mustMark("osrs, rs2"), map[uint32]string{
		2: "hunt", 6: "loc", 7: "mesanim", 8: "enum", 9: "npc", 10: "obj", 12: "seq", 13: "spotanim", 14: "varbit",
		16: "varp", 18: "area", 19: "varc", 20: "varobj",
	}},
	{mustMark("osrs"), map[uint32]string{
		32: "hitmark", 33: "headbar", 34: "struct", 35: "mapelement", 38: "dbrow", 39: "dbtable", 47: "varclan",
		54: "varclansetting", 72: "worldentity", 73: "water",
	}},
	{mustMark("osrs -237, rs2"), map[uint32]string{15: "varcstr"}},
	{mustMark("osrs 238-"), map[uint32]string{15: "ambience", 75: "group"}},
	{mustMark("rs2"), map[uint32]string{26: "struct", 47: "varclan", 54: "varclansetting"}},
	{mustMark("rs2, rs3"), map[uint32]string{
		29: "skybox", 30: "skydecor", 31: "light", 32: "bas", 33: "cursor", 34: "mapscene", 35: "quest",
		36: "mapelement", 46: "hitmark",
	}},
	{mustMark("rs3"), map[uint32]string{69: "varbit"}},
}
