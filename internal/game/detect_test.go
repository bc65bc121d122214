package game

import (
	"regexp"
	"slices"
	"testing"
)

func upTo(last uint8, without ...uint8) (volumes []uint8) {
	for volume := range last + 1 {
		if !slices.Contains(without, volume) {
			volumes = append(volumes, volume)
		}
	}
	return volumes
}

func TestDetect(t *testing.T) {
	early := []uint32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25}
	recent := append(slices.Clone(early), 26, 32, 33, 34, 35, 38, 39, 47, 54, 70)
	moved := []uint32{1, 2, 3, 4, 5, 7, 11, 15, 16, 18, 19, 26, 32, 33, 34}
	for _, c := range []struct {
		name    string
		volumes []uint8
		config  []uint32
		want    Game
	}{
		{"Old School 1", upTo(15), early, OSRS},
		{"with the tables' volume", append(upTo(15), 255), early, OSRS},
		{"Old School of 2022", upTo(21, 16), recent, OSRS},
		{"its config alone", []uint8{2}, recent, OSRS},
		{"with a custom volume", append(upTo(24, 16), 40), recent, OSRS},
		{"435", upTo(12), early, RS2},
		{"443", upTo(13), early, RS2},
		{"550", upTo(28), moved, RS2},
		{"667", upTo(36), moved, RS2},
		{"RS3", upTo(49), append(slices.Clone(moved), 69), RS3},
		{"667 with custom volumes", upTo(40), moved, Unknown},
		{"a blend", upTo(28), recent, Unknown},
		{"an early config alone", []uint8{2}, early, Unknown},
		{"no config", upTo(28), nil, Unknown},
		{"another game", upTo(5), []uint32{0, 1}, Unknown},
		{"nothing", nil, nil, Unknown},
	} {
		if got := gameOfShape(c.volumes, c.config); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestLabels(t *testing.T) {
	got := []string{
		Profile{Game: Unknown}.VolumeLabel(2), Profile{Game: Unknown}.VolumeLabel(19), Profile{Game: OSRS}.VolumeLabel(19), Profile{Game: RS2}.VolumeLabel(19), Profile{Game: RS3}.VolumeLabel(22),
		Profile{Game: OSRS}.FileLabel(2, 10), Profile{Game: OSRS}.FileLabel(3, 10), Profile{Game: Unknown}.FileLabel(2, 10), Profile{Game: OSRS}.FileLabel(2, 34), Profile{Game: RS2}.FileLabel(2, 34),
		Profile{RS2, 530}.VolumeLabel(28), Profile{RS2, 667}.VolumeLabel(28), Profile{OSRS, 237}.FileLabel(2, 15), Profile{OSRS, 238}.FileLabel(2, 15),
	}
	if want := []string{"config", "", "worldmap", "obj", "struct", "obj", "", "", "struct", "mapscene", "libraries", "defaults", "varcstr", "ambience"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLabelsFitPathsAndNameOneThingEach(t *testing.T) {
	valid := regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	for _, game := range []Profile{{}, {OSRS, 1}, {OSRS, 0}, {RS2, 530}, {RS2, 0}, {RS3, 0}} {
		for _, table := range []labels{volumeLabels, configLabels} {
			seen := map[string]bool{}
			for id := range uint32(256) {
				word := table.find(game, id)
				if word != "" && (!valid.MatchString(word) || seen[word]) {
					t.Errorf("%v has a bad or repeated label %q", game, word)
				}
				seen[word] = true
			}
		}
	}
}
