package layout

import (
	"testing"

	"cachetool/internal/base/fault"
	"cachetool/internal/dev/must"
)

func TestKnownFaultsKeepTheirCommentsAndOrder(t *testing.T) {
	known := must.Get(parseKnownFaults([]byte("# top\r\nm obj/2\r\n\r\n# why\r\nb\tobj/1  name \"a b\" # so\r\n# end")))
	got := string(known.With(fault.List{{Subject: fault.Subject{Code: "c", Asset: "5/1", Value: "#"}}, {Subject: fault.Subject{Code: "m", Asset: "obj/2"}}}))
	if want := "# top\n# why\nb obj/1 name \"a b\" # so\nc 5/1 \"\" \"#\"\nm obj/2\n# end\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
	for _, line := range []string{"a b c d e", `a b "c`, "<<<<<<< a\n=======\n>>>>>>> b\n"} {
		if _, err := parseKnownFaults([]byte(line)); err == nil {
			t.Errorf("took %q", line)
		}
	}
}

// FuzzKnownFaults checks that any fault is known once its line has been written.
func FuzzKnownFaults(f *testing.F) {
	f.Add("", "a b")
	f.Add("\"", "\xff\n\u00a0")
	f.Add("#", "\\")
	f.Fuzz(func(t *testing.T, field, value string) {
		faults := fault.List{{Subject: fault.Subject{Code: "code", Asset: "obj/1", Field: field, Value: value}}}
		text := KnownFaults{}.With(faults)
		if known, err := parseKnownFaults(text); err != nil || len(known.Unknown(faults)) > 0 {
			t.Errorf("%q: %v", text, err)
		}
	})
}
