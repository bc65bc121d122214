package iface_test

import (
	"maps"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/game"
)

// A tally counts what becomes of real assets.
type tally struct {
	exact, binary int
	refs, faults  map[string]int
}

func newTally() *tally { return &tally{refs: map[string]int{}, faults: map[string]int{}} }

func (n *tally) add(t *testing.T, codec *asset.Codec, name any, children []asset.Child) {
	value, _, err := codec.Unpack(children, nil)
	if err != nil {
		if n.binary++; n.binary <= 8 {
			t.Logf("%s %v stays binary: %v", codec.Name, name, err)
		}
		return
	}
	n.exact++
	for _, ref := range value.Refs() {
		n.refs[ref.Kind]++
	}
	for _, f := range value.(asset.Checker).Check() {
		n.faults[f.Code]++
	}
}

var (
	build1   = game.Profile{Game: game.OSRS, Build: 1}
	build206 = game.Profile{Game: game.OSRS, Build: 206}
	build240 = game.Profile{Game: game.OSRS, Build: 240}
	build530 = game.Profile{Game: game.RS2, Build: 530}
)

// The records that interfaces draw and play with are counted here too.
func TestRealCaches(t *testing.T) {
	for _, want := range []struct {
		cache  string
		client game.Profile
		kind   string
		exact  int
		refs   map[string]int
	}{
		{"osrs-1", build1, "interface", 591, map[string]int{
			// 22 of the sprites are behind the slots of inventories.
			"sprite": 9785 + 22, "font": 5489, "model": 5420, "seq": 364, "interface": 2305, "script": 1561,
			"varp": 1923, "varbit": 984, "obj": 1515, "inv": 5,
		}},
		{"osrs-1", build1, "font", 10, nil},
		{"osrs-1", build1, "texture", 55, map[string]int{"sprite": 55}},
		{"osrs-1", build1, "synth", 3827, nil},
		{"osrs-2022-client", build206, "font", 6, nil}, // it stores none of the other kinds
		{"flatcache", build240, "font", 21, nil},
		{"flatcache", build240, "texture", 214, nil},
		{"rs2-530", build530, "interface", 832, nil},
		{"rs2-530", build530, "font", 18, nil},
		{"rs2-530", build530, "material", 1, nil},
		{"rs2-530", build530, "synth", 6750, nil},
	} {
		t.Run(want.cache+"/"+want.kind, func(t *testing.T) {
			codec, got := want.client.Codecs().Named(want.kind), newTally()
			for place, children := range assettest.Files(t, want.cache, codec.Bindings[0].Volume) {
				if codec.Family.SpansFile {
					got.add(t, codec, place.File, children)
					continue
				}
				for i, child := range children {
					place.Child = child.ID
					got.add(t, codec, codec.Bindings[0].ID(place), children[i:i+1])
				}
			}
			if got.exact != want.exact || got.binary != 0 || len(got.faults) != 0 || want.refs != nil && !maps.Equal(got.refs, want.refs) {
				t.Errorf("got %+v\nwant %+v", *got, want)
			}
		})
	}
}

func TestComponentsOfAServer(t *testing.T) {
	got := newTally()
	for name, data := range assettest.Loose(t, "custom.tar.xz", "components") {
		got.add(t, build206.Codecs().Named("interface"), name, asset.One(data))
	}
	if got.exact != 147 || got.binary != 0 {
		t.Errorf("%d are exact and %d stay binary", got.exact, got.binary)
	}
}
