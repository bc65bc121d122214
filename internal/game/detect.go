package game

import "slices"

// ConfigVolume holds the configs of every game.
const ConfigVolume = 2

// Files of the config volume.
const (
	underlayFile, idkFile, overlayFile    = 1, 3, 4
	locFile, npcFile, objFile             = 6, 9, 10
	spotanimFile, hitmarkFile, varbitsRS3 = 13, 32, 69
)

// Detect tells the game of a cache that has tables for these volumes.
func Detect(volumes []uint8, c Cache) Game {
	configFiles := c.Files(ConfigVolume)
	g := gameOfShape(volumes, configFiles)
	if g == OSRS && !slices.Contains(configFiles, hitmarkFile) && isRS2Of2007(c) {
		return RS2
	}
	return g
}

// isRS2Of2007 tells the RS2 builds that have the volumes of early Old School, which began as a copy of build 468.
// Those before it have fewer configs, and those after it have opcodes that Old School never had.
func isRS2Of2007(c Cache) bool {
	const spotanimsIn468 = 1181
	if _, spotanims := c.Children(ConfigVolume, spotanimFile); len(spotanims) > spotanimsIn468/2 && len(spotanims) <= spotanimsIn468 {
		return len(spotanims) < spotanimsIn468
	}
	unread := func(g Game, builds Builds) int {
		return slices.Min(countUnread(g, builds, c, []string{"npc.yaml", "overlay.yaml", "spotanim.yaml"}))
	}
	asOSRS := unread(OSRS, Builds{1, 1})
	return asOSRS > 0 && unread(RS2, Builds{487, 487}) < min(asOSRS, unread(OSRS, OSRS.Builds()))
}

// gameOfShape tells the game from the volumes that have tables and the files that volume 2 lists.
//
// Old School began as a copy of an RS2 build of 2007, so the RS2 builds that have volumes 0 to 15 and no more
// come out as OSRS.
func gameOfShape(volumes []uint8, configFiles []uint32) Game {
	if len(volumes) == 0 || len(configFiles) == 0 {
		return Unknown
	}
	hasVolumes := func(first, last uint8) bool {
		for volume := first; volume <= last; volume++ {
			if !slices.Contains(volumes, volume) {
				return false
			}
		}
		return true
	}
	lists := func(file uint32) bool { return slices.Contains(configFiles, file) }
	var highest uint8
	for _, volume := range volumes {
		if volume != 255 {
			highest = max(highest, volume)
		}
	}

	switch {
	case lists(locFile) && lists(npcFile) && lists(objFile):
		switch {
		case hasVolumes(16, 26): // more than Old School has, so a blend of the two
			return Unknown
		case lists(hitmarkFile), highest == 15 && hasVolumes(0, 15):
			return OSRS
		case highest >= 11 && highest < 15 && hasVolumes(0, highest):
			return RS2
		}
	case !lists(locFile) && !lists(npcFile) && !lists(objFile) && hasVolumes(16, 22): // RS2 488 gave them volumes of their own
		switch {
		case highest <= 36 && !lists(varbitsRS3):
			return RS2
		case highest > 36 && lists(varbitsRS3):
			return RS3
		}
	}
	return Unknown
}
