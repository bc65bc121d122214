package edit

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
)

var noBuildCache = source.Options{BuildCache: "off"}

const (
	osrs1  = "format: 2\ngame: osrs\nbuild: 1\n"
	rs2530 = "format: 2\ngame: rs2\nbuild: 530\n"
	plain  = "protocol: 6\n"
)

// newTree writes a tree, which gets the tables of its build if it has a .yaml asset or says decode.
func newTree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "src")
	for name, text := range files {
		testfile.Write(t, filepath.Join(dir, name), text)
	}
	if config := files["cache.yaml"]; strings.Contains(config, "decode") {
		profile := game.Profile{Game: game.OSRS, Build: 1}
		if strings.HasPrefix(config, rs2530) {
			profile = game.Profile{Game: game.RS2, Build: 530}
		}
		for name, text := range profile.Tables() {
			testfile.Write(t, filepath.Join(dir, "codecs", name), string(text))
		}
	}
	return dir
}

func open(t *testing.T, dir string) *Tree {
	t.Helper()
	tree, err := Open(t.Context(), dir, noBuildCache, false)
	testfile.Check(t, err)
	return tree
}

func named(name string) string { return "\x02" + name + "\x00\x00" }

func TestPutAndRemoveInEveryForm(t *testing.T) {
	whole := string(js5.Join([][]byte{[]byte(named("A")), []byte(named("B"))}, 0))
	for name, test := range map[string]struct {
		files   map[string]string
		id      uint32
		written []string
	}{
		"folder": {map[string]string{"cache.yaml": osrs1, "2/volume.yaml": plain, "2/10/0.dat": named("A"), "2/10/4.dat": named("B")}, 5, []string{"2/10/5-new.dat"}},
		"decoded": {
			map[string]string{"cache.yaml": osrs1 + "decode: true\n", "2/volume.yaml": plain, "2/10/0.yaml": "name: A\n", "2/10/1.yaml": "note_link: 2\n"},
			3, []string{"2/10/3-new.yaml"},
		},
		"whole":      {map[string]string{"cache.yaml": osrs1, "2/volume.yaml": plain + "files:\n  10: {children: [0, 7]} # items\n", "2/10.dat": whole}, 8, []string{"2/10.dat", "2/volume.yaml"}},
		"lone child": {map[string]string{"cache.yaml": osrs1, "2/volume.yaml": plain, "2/10-obj.dat": named("A")}, 1, []string{"2/10-obj/0.dat", "2/10-obj/1-new.dat"}},
		"no volume":  {map[string]string{"cache.yaml": osrs1 + "new_ids: {obj: 20-29}\n"}, 20, []string{"2-config/10-obj/20-new.dat", "2-config/volume.yaml"}},
		"flat": {
			map[string]string{"cache.yaml": rs2530, "19/volume.yaml": plain + "child_bits: 8\nfiles:\n  1: {absent: {crc: 1}}\n", "19/255.dat": named("A")},
			512, []string{"19/512-new.dat"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newTree(t, test.files)
			before := testfile.ReadAll(t, dir)
			tree := open(t, dir)
			key := Key{"obj", tree.newID("obj", 0)}
			tree.put(key, key, "new", must.Get(tree.Kind("obj").Decode(asset.One([]byte(named("New"))))))
			changes := must.Get(tree.Commit())
			tree.Close()
			if key.ID != test.id || !slices.Equal(changes.Written, test.written) {
				t.Fatalf("%s in %v, want id %d in %v", key, changes.Written, test.id, test.written)
			}

			tree = open(t, dir)
			defer tree.Close()
			if got := must.Get(tree.Load("obj", key.ID)).Name(); got != "New" {
				t.Errorf("it reads back as %q", got)
			}
			tree.remove(tree.slot(key))
			must.Get(tree.Commit())
			if left := testfile.Differences(before, testfile.ReadAll(t, dir)); len(left) > 0 && name != "lone child" && name != "no volume" {
				t.Errorf("removing it leaves %v changed", left)
			}
		})
	}
}
