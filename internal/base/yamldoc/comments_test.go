package yamldoc

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestKeepComments(t *testing.T) {
	const old = `# about the file

# about a
a: 1 # beside a
files: # beside files
  # about 1
  01: {name: "# text"} # beside 1
  # about 2
  2: {x: 1} # beside 2
  3:
    # inside 3
    x: 1 # beside x
  4: {}
# at the end
`
	const fresh = "a: 2\nfiles:\n  0: {x: 1}\n  1: {x: 1}\n  3: {x: 2}\n  4: {x: 1}\n"
	const want = `# about the file
# about a
a: 2 # beside a
files: # beside files
  0: {x: 1}
  # about 1
  1: {x: 1} # beside 1
  # about 2
  # beside 2
  # inside 3
  3: {x: 2} # beside x
  4: {x: 1}
# at the end
`
	for _, from := range []string{old, "\uFEFF" + strings.ReplaceAll(old, "\n", "\r\n"), want} {
		if diff := cmp.Diff(want, string(KeepComments([]byte(from), []byte(fresh)))); diff != "" {
			t.Error(diff)
		}
	}
	if got := string(KeepComments([]byte("# only\n"), []byte("a: 1\n"))); got != "# only\na: 1\n" {
		t.Errorf("from comments alone: %q", got)
	}
	if got := string(KeepComments([]byte("a: 1 # last\n"), nil)); got != "# last\n" {
		t.Errorf("into an empty text: %q", got)
	}
}
