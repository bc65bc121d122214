package cli

import (
	"strings"
	"testing"

	"cachetool/internal/inspect"
)

func TestATerminalGetsTheStartOfAListAndACount(t *testing.T) {
	var references []inspect.Reference
	for _, name := range strings.Fields("a b c d a_long_name") {
		for _, field := range strings.Fields("v w x y z") {
			references = append(references, inspect.Reference{Mention: inspect.Mention{Asset: name}, Field: field})
		}
	}
	want := "\nUses 5 assets\nASSET  WHERE\na      v w x and 2 more\nb      v w x and 2 more\nand 3 more, which a pipe or --json gets\n"
	if got := string(renderReferences("Uses", references, 2)); got != want {
		t.Errorf("got %q", got)
	}
	if got := string(renderReferences("Uses", references, 0)); strings.Count(got, "v w x y z\n") != 5 {
		t.Errorf("got %q", got)
	}
}

func TestExcerptShowsTheMatch(t *testing.T) {
	long := strings.Repeat("é", 100)
	for text, want := range map[string]string{
		"a Whip":             "a Whip",
		long + "Whip" + long: "..." + long[:2*15] + "Whip" + long[:2*38] + "...",
		long + "Whip":        "..." + long[:2*56] + "Whip",
	} {
		if got := excerpt(text, "whip"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
