package export

import (
	"maps"
	"slices"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/source"
)

func TestTheFilesOfSquaresAreNamedByPlace(t *testing.T) {
	s := must.Get(source.Open(t.Context(), "../../examples/cachesrc", source.Options{BuildCache: "off"}))
	defer s.Close()
	for _, kind := range []string{"map", "terrain", "locations"} {
		out := t.TempDir()
		must.Get(Run(t.Context(), s, Options{What: kind, Out: out, Format: "png"}))
		if got := slices.Collect(maps.Keys(testfile.ReadAll(t, out))); !slices.Equal(got, []string{"50_50.png"}) {
			t.Errorf("%s gave %v", kind, got)
		}
	}
}
