// Package golden holds the bytes that examples/cachesrc and oddities/tree pack to, and checks them in both directions.
// After a deliberate change to either tree, or to a built-in table of the example's build, run: make golden
package golden

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/game"
	"cachetool/pack"
	"cachetool/unpack"
)

var update = flag.Bool("update", false, "refresh the example's tables, and rewrite the golden caches")

// A pair is a tree, and the folder that has its cache, keys and names.
type pair struct{ tree, dir string }

var (
	example  = pair{"../examples/cachesrc", "."}
	oddities = pair{"oddities/tree", "oddities"}
	profile  = game.Profile{Game: game.OSRS, Build: 1}
)

func (p pair) cache() string { return filepath.Join(p.dir, "cache") }

func (p pair) unpackTo(t *testing.T, tree string, decode bool) string {
	must.Get(unpack.Run(t.Context(), p.cache(), tree, unpack.Options{
		Keys: []string{filepath.Join(p.dir, "keys.json")}, Names: []string{filepath.Join(p.dir, "names.txt")},
		Game: "osrs", Decode: decode, BuildCache: "off",
	}))
	return tree
}

func packed(t *testing.T, tree string) string {
	out := t.TempDir()
	must.Get(pack.Run(t.Context(), tree, out, pack.Options{BuildCache: "off"}))
	return out
}

func TestTreesPackToTheirGoldenCaches(t *testing.T) {
	if *update {
		codecs := filepath.Join(example.tree, "codecs")
		must.Do(os.RemoveAll(codecs))
		for name, table := range profile.Tables() {
			testfile.Write(t, filepath.Join(codecs, name), string(table))
		}
	}
	for _, p := range []pair{example, oddities} {
		out := packed(t, p.tree)
		if *update {
			must.Do(os.RemoveAll(p.cache()))
			must.Do(os.CopyFS(p.cache(), os.DirFS(out)))
		}
		testfile.Same(t, p.cache(), out)
	}
}

func TestGoldenCachesComeBackExactly(t *testing.T) {
	for _, p := range []pair{example, oddities} {
		testfile.Same(t, p.cache(), packed(t, p.unpackTo(t, t.TempDir(), true)))

		over := p.unpackTo(t, testfile.Copy(t, p.tree), false)
		if changed := testfile.Differences(contents(t, p.tree), contents(t, over)); len(changed) > 0 {
			t.Errorf("unpacking over %s changed %v", p.tree, changed)
		}
	}
}

// contents returns a tree's files, less those for git.
func contents(t *testing.T, tree string) map[string]string {
	files := testfile.ReadAll(t, tree)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, ".git") })
	return files
}

var (
	label   = regexp.MustCompile(`\b(\d+)-[a-z]\w*`)
	comment = regexp.MustCompile(`(?m)^[#;].*\n| +[#;] .*`)
)

// plain returns a tree's files without what only people add: comments, and labels in paths and references.
func plain(t *testing.T, tree string) map[string]string {
	files := map[string]string{}
	for name, content := range contents(t, tree) {
		switch ext := path.Ext(name); {
		case ext == ".png":
			content = testfile.Pixels(t, content)
		case ext != ".dat" && ext != ".mid" && path.Dir(name) != "codecs":
			content = label.ReplaceAllString(comment.ReplaceAllString(content, ""), "$1")
		}
		files[label.ReplaceAllString(name, "$1")] = content
	}
	return files
}

func TestGoldenCacheUnpacksToTheExample(t *testing.T) {
	if diff := cmp.Diff(plain(t, example.tree), plain(t, example.unpackTo(t, t.TempDir(), true))); diff != "" {
		t.Errorf("the example (-) is not what unpack writes (+); if only codecs/ differs, run make golden\n%s", diff)
	}
}

func TestExampleHasEveryKindAndNoKnownFault(t *testing.T) {
	files := slices.Collect(maps.Keys(plain(t, example.tree)))
	if slices.Contains(files, "known-faults.txt") {
		t.Error("the example has known faults")
	}
	for codec := range profile.Codecs().All() {
		for _, b := range codec.Bindings[:min(len(codec.Bindings), 1)] {
			dir := fmt.Sprint(b.Volume, "/")
			if b.File != asset.Any {
				dir += fmt.Sprint(b.File, "/")
			}
			if !slices.ContainsFunc(files, func(name string) bool { return strings.HasPrefix(name, dir) && path.Base(name) != "volume.yaml" }) {
				t.Errorf("the example has no %s", codec.Name)
			}
		}
	}
}

func TestIndependentReaderAgrees(t *testing.T) {
	reader := corpus.Path(t, "..", "tools", "js5ref.py")
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	for args, want := range map[string]string{
		"check cache":                              `^0 files disagree`,
		"survey cache keys.json":                   `^ +1  opened with a key$|^ +69  children$`,
		"check oddities/cache":                     `^0 files disagree`,
		"survey oddities/cache oddities/keys.json": `^ +1  archives of 3 stripes$|^ +1  opened with a key$|^ +16  children$`,
	} {
		out, err := exec.Command("python3", append([]string{"-B", reader}, strings.Fields(args)...)...).CombinedOutput()
		found := regexp.MustCompile("(?m)"+want).FindAll(out, -1)
		if err != nil || len(found) != strings.Count(want, "|")+1 || regexp.MustCompile(`damaged|stale|[012] not reproduced`).Match(out) {
			t.Errorf("%s: %v\n%s", args, err, out)
		}
	}
}
