package terrain_test

import (
	"maps"
	"path"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/game"
)

type counts map[string]int

// A tally counts, by kind, the map files that come back exactly and those that do not.
type tally struct {
	exact, rest counts
	text        int
}

func (c *tally) add(t *testing.T, p game.Profile, place asset.Place, children []asset.Child) {
	codec := p.Codecs().Decoder(place)
	if codec == nil {
		return
	}
	_, parts, err := codec.Unpack(children, nil)
	if err != nil {
		if c.rest[codec.Name]++; c.rest[codec.Name] < 10 {
			t.Logf("%s: %v", place.Name, err)
		}
		return
	}
	c.exact[codec.Name]++
	c.text += len(parts[0].Data)
}

func (c *tally) want(t *testing.T, exact, rest counts) {
	t.Logf("%d bytes of text", c.text)
	if !maps.Equal(c.exact, exact) || !maps.Equal(c.rest, rest) {
		t.Errorf("%v come back and %v do not, want %v and %v", c.exact, c.rest, exact, rest)
	}
}

func newTally() *tally { return &tally{exact: counts{}, rest: counts{}} }

func TestRealCaches(t *testing.T) {
	for _, c := range []struct {
		name        string
		client      game.Profile
		exact, rest counts
	}{
		{"osrs-1", game.Profile{Game: game.OSRS, Build: 1}, counts{"locations": 926, "terrain": 926}, nil},
		{"rs2-530", game.Profile{Game: game.RS2, Build: 530}, counts{"locations": 1155, "terrain": 1229, "underwater_locations": 597, "underwater_terrain": 597}, nil},
		{"loose/custom-configs.tar.gz", game.Profile{Game: game.OSRS, Build: 225}, counts{"locations": 16}, counts{"locations": 6}}, // those place objects outside their squares
	} {
		t.Run(c.name, func(t *testing.T) {
			count := newTally()
			for place, children := range assettest.Files(t, c.name, 5) {
				count.add(t, c.client, place, children)
			}
			count.want(t, c.exact, c.rest)
		})
	}
}

func TestWideTerrain(t *testing.T) {
	count := newTally()
	for name, data := range assettest.Loose(t, "osrs-225.tar.xz", "maps") {
		count.add(t, game.Profile{Game: game.OSRS, Build: 225}, asset.Place{Volume: 5, Name: path.Base(name)}, asset.One(data))
	}
	count.want(t, counts{"locations": 243, "terrain": 296}, nil)
}
