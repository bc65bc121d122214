package diff

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/game"
	"cachetool/internal/source"
	"cachetool/internal/store"
)

// packed returns smallGame as a cache, with these files added, whatever its faults.
func packed(t *testing.T, files ...map[string]string) string {
	tree, dir := smallGame(t, 1), t.TempDir()
	for _, some := range files {
		for path, text := range some {
			testfile.Write(t, filepath.Join(tree, path), text)
		}
	}
	s := must.Get(source.Open(t.Context(), tree, source.Options{BuildCache: "off"}))
	defer s.Close()
	must.Get(store.Write(t.Context(), dir, store.Disk, must.Get(s.Packed(nil)).Store(), nil))
	return dir
}

// Only part of the old cache is decoded, which must be enough to know its faults again.
func TestFaultsThatTheOldCacheHadAreNotNew(t *testing.T) {
	had := map[string]string{
		"2/10/2.yaml": "note_link: 3\nnote_template: 0\n", "2/10/3.yaml": "note_link: 2\nnote_template: 0\n", // a cycle
		"2/10/4.yaml":    "note_link: 2\n", // a wrong link
		"7/5.dat":        "no model",
		"2/9/40000.yaml": "name: Far\n",
		"7/volume.yaml":  "protocol: 6\nfiles:\n  6: {compression: lzma}\n",
		"4/volume.yaml":  "protocol: 6\nfiles:\n  0: {compression: none}\n",
		"4/0.dat":        strings.Repeat("\x00", 1_000_001),
	}
	had["7/6.dat"] = testfile.Read(t, filepath.Join(smallGame(t, 1), "7", "0.dat"))
	added := map[string]string{"2/9/1.yaml": "models: [77]\n"}
	options, new := Options{Options: source.Options{Game: game.OSRS}}, packed(t, had, added)
	for old, want := range map[string][]string{
		packed(t, had): {"dangling-ref npc/1"},
		packed(t): {
			"cycle obj/3", "dangling-ref npc/1", "file-too-large 4/0", "id-too-high npc/40000", "undecodable model/5", "undecodable synth/0",
			"unread-compression 7", "wrong-link obj/4",
		},
	} {
		var got []string
		for _, f := range run(t, old, new, options).Faults {
			got = append(got, f.Code+" "+f.Asset)
		}
		if d := cmp.Diff(want, slices.Sorted(slices.Values(got))); d != "" {
			t.Error(d)
		}
	}
}

func TestASmallEditThatTakesAnArchivePastTheLimitIsAFault(t *testing.T) {
	const name = "Whip with a name that is long enough to take the archive of all the items past the limit"
	trees := [...]string{smallGame(t, 1), smallGame(t, 1, "Whip", name)}
	for _, tree := range trees {
		testfile.Write(t, filepath.Join(tree, "2/volume.yaml"), "protocol: 6\nfiles:\n  10: {compression: none}\n")
		path := filepath.Join(tree, "codecs/client.yaml")
		testfile.Write(t, path, strings.Replace(string(must.Get(os.ReadFile(path))), "max_file: 1000000", "max_file: 100", 1))
	}
	if faults := run(t, trees[0], trees[1], Options{}).Faults; len(faults) != 1 || faults[0].Code != "file-too-large" || faults[0].Asset != "2/10" {
		t.Error(faults)
	}
}

func TestALargeArchiveIsSizedForALargeEditOrADownload(t *testing.T) {
	tree := func(name string) string {
		tree := smallGame(t, 1, "Whip", name)
		for id := 10; id < 310; id++ {
			testfile.Write(t, filepath.Join(tree, fmt.Sprintf("2/10/%d.yaml", id)), "cost: 1\n")
		}
		testfile.Write(t, filepath.Join(tree, "2/volume.yaml"), "protocol: 6\nfiles:\n  10: {compression: none}\n")
		testfile.Replace(t, filepath.Join(tree, "codecs/client.yaml"), "max_file: 1000000", "max_file: 3200")
		return tree
	}
	old := tree("Whip")
	for length, options := range map[int]Options{500: {Download: true}, 20000: {}} {
		if faults := run(t, old, tree(strings.Repeat("W", length)), options).Faults; len(faults) != 1 || faults[0].Code != "file-too-large" {
			t.Error(length, faults)
		}
	}
}

func TestANewFileThatTakesATablePastTheLimitIsAFault(t *testing.T) {
	trees := [...]string{smallGame(t, 1), smallGame(t, 1)}
	for i, tree := range trees {
		testfile.Write(t, filepath.Join(tree, "10/volume.yaml"), "protocol: 6\n")
		for id := range 1 + 100*i {
			testfile.Write(t, filepath.Join(tree, fmt.Sprintf("10/%d.dat", id)), fmt.Sprint(id))
		}
		path := filepath.Join(tree, "codecs/client.yaml")
		testfile.Write(t, path, strings.Replace(string(must.Get(os.ReadFile(path))), "max_table: 500000", "max_table: 300", 1))
	}
	if faults := run(t, trees[0], trees[1], Options{}).Faults; len(faults) != 1 || faults[0].Code != "table-too-large" {
		t.Error(faults)
	}
}
