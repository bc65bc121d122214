package source

import (
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
)

// The counts were compared with those of the client's own decoders.
func TestOldSchool1HasTheClientsReferencesAndNoFault(t *testing.T) {
	s := must.Get(Open(t.Context(), corpus.Path(t, "osrs-1"), Options{BuildCache: "off"}))
	defer s.Close()
	counts := map[string]int{}
	for a := range must.Get(s.Index(nil)).All {
		for use := range a.Uses {
			counts[a.Kind()+" to "+use.Kind]++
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
	for _, f := range must.Get(s.Faults()) { // the client takes the frames of seq 1854 that are 65535 for none
		t.Error(f)
	}
}
