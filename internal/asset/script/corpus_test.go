package script_test

import (
	"fmt"
	"iter"
	"regexp"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/game"
)

// A tally is what became of some scripts.
type tally struct {
	exact, rest int
	// unnamed counts the instructions that are written as numbers, and faulty the scripts that Check objects to.
	unnamed, faulty int
}

var unnamed = regexp.MustCompile(`(?m)^   \d+`)

func (want tally) check(t *testing.T, p game.Profile, scripts iter.Seq2[string, []byte]) {
	var got tally
	for name, data := range scripts {
		value, parts, err := p.Codecs().Named("script").Unpack(asset.One(data), nil)
		if err != nil {
			if got.rest++; got.rest < 10 {
				t.Logf("%s: %v", name, err)
			}
			continue
		}
		got.exact++
		got.unnamed += len(unnamed.FindAllIndex(parts[0].Data, -1))
		if faults := value.(asset.Checker).Check(); faults != nil {
			got.faulty++
			t.Logf("%s: %v", name, faults)
		}
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func stored(t testing.TB, cache string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for place, children := range assettest.Files(t, cache, 12) {
			if !yield(fmt.Sprint(place.File), children[0].Data) {
				return
			}
		}
	}
}

func TestRealScripts(t *testing.T) {
	for _, c := range []struct {
		cache  string
		client game.Profile
		want   tally
	}{
		{"osrs-1", game.Profile{Game: game.OSRS, Build: 1}, tally{exact: 209}},
		{"rs2-530", game.Profile{Game: game.RS2, Build: 530}, tally{exact: 2063, unnamed: 73}},
	} {
		t.Run(c.cache, func(t *testing.T) { c.want.check(t, c.client, stored(t, c.cache)) })
	}
	t.Run("custom", func(t *testing.T) {
		// A line feed has been added to the other nine, which no client could read.
		tally{exact: 623, rest: 9, unnamed: 4}.check(t, game.Profile{Game: game.OSRS, Build: 225}, assettest.Loose(t, "custom.tar.xz", "scripts"))
	})
}
