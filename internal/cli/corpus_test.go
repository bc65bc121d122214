package cli

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/testfile"
)

// realCache returns a cache of the corpus, and a workspace that has room for its tree.
func realCache(t *testing.T, name string) (string, *workspace) {
	if testing.Short() {
		t.Skip("writes a whole tree")
	}
	t.Parallel()
	return corpus.Path(t, name), workspaceIn(t, memoryDir(t))
}

// reference runs the independent reader that comes with the corpus, and returns its output whatever its verdict.
func (w *workspace) reference(args ...string) string {
	if _, err := exec.LookPath("python3"); err != nil {
		w.t.Skip("needs python3")
	}
	out, _ := w.command("python3", append([]string{"-B", corpus.Path(w.t, "..", "tools", "js5ref.py")}, args...)...).CombinedOutput()
	return string(out)
}

func (w *workspace) expectIdentical(cache, out string) {
	w.t.Helper()
	if differences := w.differences(cache, w.path(out)); !slices.Equal(differences, []string{"keys.json"}) {
		w.t.Fatalf("%s differs from the original in %v", out, differences)
	}
}

// extensions counts the files under a folder by extension.
func (w *workspace) extensions(dir string) map[string]int {
	counts := map[string]int{}
	testfile.Check(w.t, filepath.WalkDir(w.path(dir), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != "volume.yaml" {
			counts[filepath.Ext(path)]++
		}
		return err
	}))
	return counts
}

// expectWhipToCost asks a reader that we did not write.
func (w *workspace) expectWhipToCost(out, cost string) {
	w.t.Run("outside reader", func(t *testing.T) {
		modules := os.Getenv("CACHETOOL_NODE_MODULES")
		if _, err := exec.LookPath("node"); err != nil || modules == "" {
			t.Skip("needs Node, and @abextm/cache2 in $CACHETOOL_NODE_MODULES")
		}
		command := w.command("node", "--input-type=module", "-e", `
			import { Item } from "@abextm/cache2";
			import { loadCache } from "@abextm/cache2/node";
			const item = await Item.load(await loadCache(process.argv[1]), 4151);
			console.log(item.name, item.price);`, w.path(out))
		command.Dir = modules
		if got, err := command.CombinedOutput(); string(got) != "Abyssal whip "+cost+"\n" {
			t.Errorf("%v\n%s", err, got)
		}
	})
}

func TestRealCacheComesBackIdentical(t *testing.T) {
	cache, w := realCache(t, "osrs-1")
	w.run("cachetool", "unpack", cache, "src", "--keys", filepath.Join(cache, "keys.json"))
	if counts := w.extensions("src"); counts[".exact"]+counts[".locked"] > 0 || counts[".dat"]+counts[".jpg"] != 211965 {
		t.Errorf("the tree holds %v", counts)
	}
	for _, cores := range []string{"1", "8"} {
		w.run("env", "GOMAXPROCS="+cores, "cachetool", "pack", "src", "out"+cores, "--build-cache", "off")
		w.expectIdentical(cache, "out"+cores)
	}
	w.expect(w.run("cachetool", "verify", "out1"), "no faults")

	const whip = "src/2-config/10-obj/4151.dat"
	original := testfile.Read(t, w.path(whip))
	before := "out1"
	for i, edit := range []func(){
		func() { testfile.Replace(t, w.path(whip), "\x0c\x00\x01\xd4\xc1", "\x0c\x00\x02\x49\xf0") },
		func() { testfile.Write(t, w.path("src/2-config/10-obj/30000.dat"), original) },
		func() { testfile.Check(t, os.Remove(w.path("src/2-config/10-obj/7.dat"))) },
	} {
		edit()
		after := fmt.Sprint("edited", i)
		w.run("cachetool", "pack", "src", after)
		w.expect(w.reference("check", after), `^0 files disagree`)
		w.expect(w.reference("same", before, after), `^2 of 39799 files differ \(2, 10\) \(255, 2\)`)
		before = after
	}
	w.expectWhipToCost(before, "150000")
}

// Frames stay whole here, as git takes most of a minute over them, and they are .dat files like the rest.
func TestDecodedCacheSurvivesGitWithAutocrlf(t *testing.T) {
	cache, w := realCache(t, "osrs-1")
	w.run("cachetool", "unpack", cache, "repo/src", "--decode", "--whole", "0,3")
	if sprites := w.extensions("repo/src/8-sprites"); sprites[".png"] < 99*sprites[".dat"] {
		t.Errorf("sprites are %v", sprites)
	}
	for _, args := range []string{"init -q", "add .", "commit -q -m Import", "clone -q --shared -c core.autocrlf=true . ../clone"} {
		w.run("git", append(strings.Fields("-C repo -c core.autocrlf=true -c gc.auto=0 -c core.bigFileThreshold=1 -c pack.compression=0"), strings.Fields(args)...)...)
	}
	w.run("cachetool", "pack", "clone/src", "out", "--build-cache", "off")
	w.expectIdentical(cache, "out")
	w.expect(w.run("cachetool", "unpack", cache, "clone/src"), "already up to date")

	testfile.Replace(t, w.path("clone/src/2-config/10-obj/4151-abyssal_whip.yaml"), "cost: 120001", "cost: 150000")
	w.run("cachetool", "pack", "clone/src", "out")
	w.expectWhipToCost("out", "150000")
}

func TestRealCacheWithoutKeysComesBackIdentical(t *testing.T) {
	cache, w := realCache(t, "osrs-1")
	keyless := testfile.Copy(t, cache)
	testfile.Check(t, os.Remove(filepath.Join(keyless, "keys.json")))
	w.run("cachetool", "unpack", keyless, "src", "--whole", "0,2,3")
	if counts := w.extensions("src"); counts[".locked"] != 781 || counts[".exact"] > 0 {
		t.Errorf("the tree holds %v", counts)
	}
	w.run("cachetool", "pack", "src", "out", "--build-cache", "off")
	w.expectIdentical(cache, "out")
	t.Run("takes copies from RS2", func(t *testing.T) { copyFromRS2(workspaceIn(t, w.dir)) })
}

func TestPartialCacheComesBackTheSame(t *testing.T) {
	cache, w := realCache(t, "osrs-2022-client")
	w.expect(w.run("cachetool", "unpack", cache, "src", "--decode"),
		`^Unpacked 683 files.*\n  for osrs build 205.*\n  binary: 1 seq;.*\n  1 fault added.*\n  80,734 files absent.*\n$`)
	if items := w.extensions("src/2-config/10-obj"); items[".yaml"] < 199*items[".dat"] || items[".yaml"] == 0 {
		t.Errorf("items are %v", items)
	}
	w.run("cachetool", "pack", "src", "out", "--build-cache", "off")
	w.expect(w.reference("same", cache, "out"), `^0 of 704 files differ`)
}
