// Package golden holds the bytes that examples/cachesrc packs to, and checks them in both directions.
// After a deliberate change to the example, run: go test ./golden -update
package golden

import (
	"flag"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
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
	options := unpack.Options{Keys: []string{"keys.json"}, Names: []string{"names.txt"}, Game: "osrs", Decode: true, BuildCache: "off"}
	tree, out := t.TempDir(), t.TempDir()
	must.Get(unpack.Run(t.Context(), golden, tree, options))
	must.Get(pack.Run(t.Context(), tree, out, pack.Options{BuildCache: "off"}))
	testfile.Same(t, golden, out)

	tree, options.Decode = testfile.Copy(t, example), false
	must.Get(unpack.Run(t.Context(), golden, tree, options))
	changed := testfile.Differences(testfile.ReadAll(t, example), testfile.ReadAll(t, tree))
	if changed = slices.DeleteFunc(changed, func(path string) bool { return strings.HasPrefix(path, ".git") }); len(changed) > 0 {
		t.Errorf("unpacking over the example changed %v", changed)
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
