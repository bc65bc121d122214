package source

import (
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
)

// docs/tried.md compares the counts with those of the client's own decoders.
func TestOldSchool1HasTheClientsReferencesAndOneBadSeq(t *testing.T) {
	s := must.Get(Open(t.Context(), corpus.Path(t, "osrs-1"), Options{BuildCache: "off"}))
	defer s.Close()
	counts := map[string]int{}
	for a := range must.Get(s.Index()).All {
		for use := range a.Uses {
			counts[a.Kind+" to "+use.Kind]++
		}
	}
	for pair, want := range map[string]int{
		"obj to model": 15556, "npc to model": 33666, "npc to seq": 17720, "loc to model": 33184,
		"seq to anim": 131497, "model to texture": 1689, "interface to sprite": 9807,
	} {
		if counts[pair] != want {
			t.Errorf("%s: %d, want %d", pair, counts[pair], want)
		}
	}
	faults := must.Get(s.Faults())
	for _, f := range faults {
		if f.Asset != "seq/1854" || !strings.HasSuffix(f.Value, "/65535") {
			t.Error(f)
		}
	}
	if len(faults) != 31 {
		t.Errorf("%d faults", len(faults))
	}
}
