package game

import "slices"

const configVolume = 2

// Detect tells the game from the volumes that have tables and the files that volume 2 lists.
//
// Old School began as a copy of an RS2 build of 2007, so the RS2 builds that have volumes 0 to 15 and no more
// come out as OSRS. Their labels are the same.
func Detect(volumes []uint8, configFiles []uint32) Game {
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
	const loc, npc, obj, hitmark, rs3Varbit = 6, 9, 10, 32, 69
	var highest uint8
	for _, volume := range volumes {
		if volume != 255 {
			highest = max(highest, volume)
		}
	}

	switch {
	case lists(loc) && lists(npc) && lists(obj):
		switch {
		case hasVolumes(16, 26): // more than Old School has, so a blend of the two
			return Unknown
		case lists(hitmark), highest == 15 && hasVolumes(0, 15):
			return OSRS
		case highest == 12 && hasVolumes(0, 12):
			return RS2
		}
	case !lists(loc) && !lists(npc) && !lists(obj) && hasVolumes(16, 22): // RS2 488 gave them volumes of their own
		switch {
		case highest <= 36 && !lists(rs3Varbit):
			return RS2
		case highest > 36 && lists(rs3Varbit):
			return RS3
		}
	}
	return Unknown
}
