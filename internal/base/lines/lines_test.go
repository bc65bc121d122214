package lines

import (
	"slices"
	"testing"
)

func TestAll(t *testing.T) {
	want := []Line{{1, "a", "; b"}, {2, "", ""}, {3, `say "c; \" ;"`, ";d"}}
	for _, text := range []string{" a ; b\n\nsay \"c; \\\" ;\" ;d", "\ufeffa; b \r\n\r\nsay \"c; \\\" ;\";d\r\n", "a; b\r\rsay \"c; \\\" ;\";d\r"} {
		if got := slices.Collect(Syntax(";").All([]byte(text))); !slices.Equal(got, want) {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestKeepComments(t *testing.T) {
	const fresh = "# heading\n  a\n  a\n  b # made\n"
	const want = "# heading\n  a\n  a # second\n  # gone\n  # mine\n  b # made\n# end\n"
	for _, old := range []string{"# heading\na\na # second\nc # gone\nb # mine\n# end", want} {
		if got := string(Hash.KeepComments([]byte(old), []byte(fresh), nil)); got != want {
			t.Errorf("got %q", got)
		}
	}
}
