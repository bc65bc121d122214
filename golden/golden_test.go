// Package golden holds the bytes that examples/cachesrc packs to, and checks them in both directions.
// After a deliberate change to the example, run: go test ./golden -update
package golden

import (
	"flag"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/testfile"
	"cachetool/pack"
	"cachetool/unpack"
)

var update = flag.Bool("update", false, "rewrite the golden cache from the example")

const (
	example = "../examples/cachesrc"
	golden  = "cache"
)

func TestExamplePacksToTheGoldenCache(t *testing.T) {
	out := t.TempDir()
	if *update {
		out = golden
	}
	if _, err := pack.Run(t.Context(), example, out, pack.Options{BuildCache: "off"}); err != nil {
		t.Fatal(err)
	}
	testfile.Same(t, golden, out)
}

func TestGoldenCacheUnpacksToTheExample(t *testing.T) {
	tree := t.TempDir()
	options := unpack.Options{Keys: []string{"keys.json"}, Names: []string{"names.txt"}, Game: "osrs", Decode: true, BuildCache: "off"}
	if _, err := unpack.Run(t.Context(), golden, tree, options); err != nil {
		t.Fatal(err)
	}
	// The example has comments, and shorter opcode tables.
	comment := regexp.MustCompile(`(?m)^#.*\n`)
	essence := func(dir string) map[string]string {
		files := testfile.ReadAll(t, dir)
		for name, text := range files {
			if strings.HasPrefix(name, "codecs/") {
				delete(files, name)
			} else if strings.HasSuffix(name, ".yaml") {
				files[name] = comment.ReplaceAllString(text, "")
			} else if strings.HasSuffix(name, ".png") {
				files[name] = testfile.Pixels(t, text) // PNG compression is Go's, and may change
			}
		}
		return files
	}
	if diff := cmp.Diff(essence(example), essence(tree)); diff != "" {
		t.Errorf("(-example +unpacked):\n%s", diff)
	}
}

func TestIndependentReaderAgrees(t *testing.T) {
	reader := corpus.Path(t, "..", "tools", "js5ref.py")
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	for args, want := range map[string]string{
		"check cache":            `^0 files disagree`,
		"survey cache keys.json": `^ +1  archives of 3 stripes$|^ +1  opened with a key$|^ +16  children$`,
	} {
		out, err := exec.Command("python3", append([]string{"-B", reader}, strings.Fields(args)...)...).CombinedOutput()
		found := regexp.MustCompile("(?m)"+want).FindAll(out, -1)
		if err != nil || len(found) != strings.Count(want, "|")+1 || regexp.MustCompile(`damaged|stale|[012] not reproduced`).Match(out) {
			t.Errorf("%s: %v\n%s", args, err, out)
		}
	}
}
