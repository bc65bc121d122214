package asset

import "testing"

func TestOnlyASquaresNameGivesItsID(t *testing.T) {
	b := Binding{File: Any, Child: Any, Name: "m*_*"}
	for name, want := range map[string]uint32{"m50_50": 50<<8 | 50, "m0_255": 255, "m50_300": 7, "m_town": 7} {
		if got := b.ID(Place{File: 7, Name: name}); got != want {
			t.Errorf("%s has id %d, want %d", name, got, want)
		}
	}
}
