package game

import "slices"

// labels are words for ids, grouped by the games that agree on them.
type labels []struct {
	games []Game
	words map[uint32]string
}

func (l labels) find(game Game, id uint32) string {
	for _, group := range l {
		if word := group.words[id]; word != "" && slices.Contains(group.games, game) {
			return word
		}
	}
	return ""
}

// VolumeLabel returns a word for what a volume holds, or "" where that is not certain.
func (p Profile) VolumeLabel(volume uint8) string { return volumeLabels.find(p.Game, uint32(volume)) }

// FileLabel returns a word for what a file of the config volume holds, or "" where that is not certain.
func (p Profile) FileLabel(volume uint8, file uint32) string {
	if volume != configVolume {
		return ""
	}
	return configLabels.find(p.Game, file)
}

var everyGame = []Game{Unknown, OSRS, RS2, RS3}

var volumeLabels = labels{
	{everyGame, map[uint32]string{
		0: "anims", 1: "bases", 2: "config", 3: "interfaces", 4: "synths", 5: "maps", 6: "songs", 7: "models",
		8: "sprites", 9: "textures", 10: "binary", 11: "jingles", 12: "scripts", 13: "fonts", 14: "samples",
		15: "instruments",
	}},
	{[]Game{OSRS}, map[uint32]string{
		16: "worldmap_old", 17: "defaults", 18: "worldmap_geography", 19: "worldmap", 20: "worldmap_ground",
		21: "dbtable_index", 22: "keyframes", 24: "gamevals",
	}},
	{[]Game{RS2, RS3}, map[uint32]string{
		16: "loc", 17: "enum", 18: "npc", 19: "obj", 20: "seq", 21: "spotanim", 23: "worldmap", 24: "quickchat",
		25: "quickchat_global", 26: "materials", 27: "particles", 28: "defaults", 29: "billboards", 30: "libraries",
		31: "shaders", 32: "loading_sprites", 33: "loading_screens", 34: "loading_sprites_raw", 35: "cutscenes",
	}},
	{[]Game{RS2}, map[uint32]string{22: "varbit", 36: "videos"}},
	{[]Game{RS3}, map[uint32]string{22: "struct", 40: "audio_streams", 47: "models_rt7", 48: "anims_rt7", 49: "dbtable_index"}},
}

// File 15 has no label in Old School, which gave it a new use in build 238.
var configLabels = labels{
	{everyGame, map[uint32]string{1: "underlay", 3: "idk", 4: "overlay", 5: "inv", 11: "param"}},
	{[]Game{OSRS, RS2}, map[uint32]string{
		2: "hunt", 6: "loc", 7: "mesanim", 8: "enum", 9: "npc", 10: "obj", 12: "seq", 13: "spotanim", 14: "varbit",
		16: "varp", 18: "area", 19: "varc", 20: "varobj",
	}},
	{[]Game{OSRS}, map[uint32]string{
		32: "hitmark", 33: "headbar", 34: "struct", 35: "mapelement", 38: "dbrow", 39: "dbtable", 47: "varclan",
		54: "varclansetting", 72: "worldentity", 73: "water",
	}},
	{[]Game{RS2}, map[uint32]string{15: "varcstr", 26: "struct"}},
	{[]Game{RS2, RS3}, map[uint32]string{
		29: "skybox", 30: "skydecor", 31: "light", 32: "bas", 33: "cursor", 34: "mapscene", 35: "quest",
		36: "mapelement", 46: "hitmark",
	}},
	{[]Game{RS3}, map[uint32]string{69: "varbit"}},
}
