package inspect

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset/model"
	"cachetool/internal/base/fault"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/diff"
	"cachetool/internal/export"
	"cachetool/internal/source"
	"cachetool/internal/verify"
	"cachetool/pack"
	"cachetool/unpack"
)

var off = source.Options{BuildCache: "off"}

// treeOnly matches what only a tree knows, and its own name.
var treeOnly = regexp.MustCompile(`,"(label|path)":"[^"]*"|,"line":\d+|"layout":"\w+",("game":"\w+",)?|HEAD:tree|\btree\b|\bcache\b`)

// storedOnly matches what a tree must be compressed to tell.
var storedOnly = regexp.MustCompile(`,"(crc|stored_size)":-?\d+`)

// answer returns a result as JSON, or the problem of a fault.
func answer(result any, err error) string {
	if err != nil {
		problem, _, _ := strings.Cut(err.Error(), " (")
		return "error: " + treeOnly.ReplaceAllString(problem, "")
	}
	return treeOnly.ReplaceAllString(string(must.Get(json.Marshal(result))), "")
}

// walk returns the answers of each command for these paths, and for every volume, file, child, kind and asset.
func walk(t *testing.T, s *source.Source, paths ...string) map[string]string {
	answers := map[string]string{"info": answer(Info(s))}
	exported := func(what string) string {
		result, err := export.Run(t.Context(), s, export.Options{What: what, Out: export.Stdout, Format: "json"})
		if err != nil {
			return fmt.Sprint(len(fault.Split(err)), " faults") // which have paths in a tree
		}
		return answer(json.RawMessage(result.Data), nil)
	}
	answers["keys"] = exported("keys")
	for _, kind := range s.Kinds() {
		paths, answers["export "+kind.Name] = append(paths, kind.Name), exported(kind.Name)
	}
	for _, text := range []string{"obj/a", "obj/1", "12850", "3222,3218", "light"} {
		answers["find "+text] = answer(Find(s, text))
	}
	for paths = append(paths, ""); len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		listing, err := List(t.Context(), s, path, ListOptions{Compress: true})
		answers["ls "+path], answers["cat "+path], answers["decode "+path] = answer(listing, err), answer(Cat(s, path, false)), answer(Cat(s, path, true))
		if err != nil {
			continue
		}
		if listing.Files != nil {
			short := must.Get(List(t.Context(), s, path, ListOptions{}))
			answers["short ls "+path] = storedOnly.ReplaceAllString(answer(short, nil), "")
		}
		for _, v := range listing.Volumes {
			paths = append(paths, fmt.Sprint(v.ID))
		}
		for _, f := range listing.Files {
			paths = append(paths, fmt.Sprint(path, "/", f.ID))
		}
		for _, a := range listing.Assets {
			name := fmt.Sprint(a.Kind, "/", a.ID)
			paths, answers["refs "+name] = append(paths, name), answer(Refs(t.Context(), s, name))
		}
		for _, c := range listing.Children {
			if strings.Count(path, "/") == 1 && path[0] <= '9' {
				paths = append(paths, fmt.Sprint(path, "/", c.ID))
			}
		}
	}
	return answers
}

func absent(t *testing.T, name string) []verify.Finding {
	return must.Get(verify.Run(t.Context(), name, off)).Absent
}

func TestATreeAnswersAsItsPackedCacheDoes(t *testing.T) {
	twins := testfile.Example(t)
	items := filepath.Join(twins, "2-config", "10-obj")
	testfile.Write(t, filepath.Join(items, "60.yaml"), testfile.Read(t, filepath.Join(items, "1-brass_lantern.yaml")))
	must.Do(os.Mkdir(filepath.Join(twins, "7-models", "9"), 0o777))
	built := filepath.Join(t.TempDir(), "built")
	must.Get(unpack.Run(t.Context(), twins, built, unpack.Options{Decode: true, Game: "osrs", BuildCache: "off"}))
	frozen := must.Get(filepath.Abs(filepath.Join("..", "..", "pack", "testdata", "format1")))
	for name, from := range map[string]string{"twins": twins, "built": built, "decoded": filepath.Join(frozen, "decoded"), "irregular": filepath.Join(frozen, "irregular")} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			must.Do(os.CopyFS("tree", os.DirFS(from)))
			must.Get(pack.Run(t.Context(), "tree", "cache", pack.Options{Format: "flat", BuildCache: "off"}))
			for _, args := range []string{"init -q", "add tree", "-c user.name=a -c user.email=a@example.com commit -qm tree"} {
				must.Do(exec.Command("git", strings.Fields(args)...).Run())
			}
			for _, tree := range []string{"tree", "HEAD:tree"} {
				sources := must.Get(source.OpenAll(t.Context(), off, tree, "cache")) // for the tree's keys, names and tables
				must.Get(sources[0].Volumes(sources[0].VolumeIDs()))
				paths := []string{"config/obj/brass_lantern", "obj/brass_lantern", "obj/Lamp oil", "obj/5-anything", "obj/7", "map/50_50", "7/9"}
				got, want := walk(t, sources[0], paths...), walk(t, sources[1], paths...)
				if name == "twins" { // whose own table of items, unlike the cache's, knows no references
					for _, answers := range []map[string]string{got, want} {
						maps.DeleteFunc(answers, func(key, _ string) bool { return strings.HasPrefix(key, "refs ") })
					}
				}
				sources[0].Close()
				sources[1].Close()
				if d := cmp.Diff(want, got); d != "" || len(got) < 100 {
					t.Errorf("%d answers for %s (-cache +tree):\n%s", len(got), tree, d)
				}
				if refused := strings.Contains(got["cat obj/brass_lantern"], "1, 60"); refused != (from == twins || from == built) {
					t.Errorf("cat obj/brass_lantern: %s", got["cat obj/brass_lantern"])
				}
				if d := cmp.Diff(absent(t, "cache"), absent(t, tree)); d != "" {
					t.Errorf("verify of %s (-cache +tree):\n%s", tree, d)
				}
				for _, other := range []string{"cache", "tree"} {
					must.Get(diff.Run(t.Context(), other, tree, diff.Options{Options: off}, func(c *diff.Change) { t.Errorf("%s against %s: %+v", other, tree, c) }))
				}
			}
		})
	}
}

// Refs reads as few assets as it can, and must miss nothing by that.
func TestRefsAgreeWithTheWholeIndex(t *testing.T) {
	tree := testfile.Copy(t, filepath.Join("..", "..", "examples", "cachesrc"))
	s := must.Get(source.Open(t.Context(), tree, off))
	textured := must.Get(s.Load("model", 0)).(*model.Stored)
	textured.Model().Faces[0].Texture = 0
	data, _, err := s.Kind("model").Kind.(*model.Client).Encode(textured.Model())
	must.Do(err)
	s.Close()
	testfile.Write(t, filepath.Join(tree, "7-models", "20.dat"), string(data))
	s = must.Get(source.Open(t.Context(), tree, off))
	defer s.Close()
	x, fromModels := must.Get(s.Index(nil)), 0
	for a := range x.All {
		refs := must.Get(Refs(t.Context(), s, a.String()))
		users := distinct(slices.Values(x.UsedBy(a.Kind(), a.ID)))
		if uses := distinct(a.Uses); len(refs.Uses) != len(uses) || len(refs.UsedBy) != len(users) {
			t.Errorf("%s has %d uses and %d users, and refs gives %+v", a, len(uses), len(users), refs)
		} else if a.Kind() == "model" {
			fromModels += len(uses)
		}
	}
	if fromModels == 0 {
		t.Error("no model uses anything")
	}
}

// The names of a large file come from the build cache, which must follow edits.
func TestListingFollowsAnEdit(t *testing.T) {
	tree, options := testfile.Example(t), source.Options{BuildCache: t.TempDir()}
	testfile.Replace(t, filepath.Join(tree, "cache.yaml"), "game: osrs", "game: osrs\nbuild: 140")
	for _, name := range []string{"Rope", "Whip"} {
		for id := 100; id < 400; id++ {
			testfile.Write(t, filepath.Join(tree, "2-config", "10-obj", fmt.Sprint(id, ".yaml")), fmt.Sprint("name: ", name, id))
		}
		s := must.Get(source.Open(t.Context(), tree, options))
		assets := must.Get(List(t.Context(), s, "obj", ListOptions{})).Assets
		if s.Close(); len(assets) != 303 || assets[302].Name != name+"399" || assets[302].Label != strings.ToLower(name)+"399" {
			t.Errorf("the last of %d is %+v", len(assets), assets[len(assets)-1])
		}
	}
}

// Whatever is compressed goes into the build cache.
func TestOnlyTheStoredFormOfATreeIsCompressed(t *testing.T) {
	tree := testfile.Example(t)
	for path, compresses := range map[string]bool{"": false, "2/10": false, "obj": false, "obj/lamp_oil": false, "maps/l50_50": false, "0/0": false, "models": false, "config": false, "maps": false, "7": true} {
		buildCache := t.TempDir()
		s := must.Get(source.Open(t.Context(), tree, source.Options{BuildCache: buildCache}))
		if must.Get(List(t.Context(), s, path, ListOptions{Compress: compresses})); strings.Contains(path, "/") {
			must.Get(Cat(s, path, false))
		}
		s.Close()
		if saved := must.Get(os.ReadDir(buildCache)); len(saved) > 0 != compresses {
			t.Errorf("%q left %v", path, saved)
		}
	}
}
