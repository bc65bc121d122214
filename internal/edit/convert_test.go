package edit

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"cachetool/internal/check"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/source"
)

func TestRealConfigsConvert(t *testing.T) {
	if testing.Short() {
		t.Skip("reads whole caches")
	}
	for _, test := range []struct{ from, to string }{{"rs2-530", osrs1}, {"osrs-2022-client", osrs1}, {"osrs-2022-client", rs2530}} {
		from := must.Get(source.Open(t.Context(), corpus.Path(t, test.from), noBuildCache))
		tree := open(t, newTree(t, map[string]string{"cache.yaml": test.to}))
		p, count := tree.newPorter(from), 0
		for _, codec := range tree.Kinds() {
			assets := must.Get(from.Assets(codec.Name))
			for i := 0; codec.Family.Name == "config" && i < len(assets); i += 7 {
				key := Key{codec.Name, assets[i].ID}
				if _, err := assets[i].Value(); err != nil {
					continue
				}
				value, _, err := p.convert(key)
				if count++; err != nil {
					t.Errorf("%s of %s: %v", key, test.from, err)
					continue
				}
				p.outlineOf(from, key, value)
				if children, err := value.Encode(); err != nil {
					t.Errorf("%s of %s: %v", key, test.from, err)
				} else if _, faults := check.Decode(codec, children); faults != nil {
					t.Errorf("%s of %s: %v", key, test.from, faults)
				}
			}
		}
		if count < 1000 {
			t.Errorf("only %d configs of %s", count, test.from)
		}
		tree.Close()
		from.Close()
	}
}

func TestTheFirstSongOfATreeBringsTheSetUpAsSample0(t *testing.T) {
	dir := newTree(t, map[string]string{"cache.yaml": osrs1})
	testfile.Check(t, copyTo(t, dir, "../../examples/cachesrc", CopyOptions{}, "song/0"))
	tree := open(t, dir)
	defer tree.Close()
	if got := []string{tree.label("sample", 0), tree.label("sample", 1)}; !slices.Equal(got, []string{"setup", "pluck"}) {
		t.Errorf("the samples are %v", got)
	}
}

// wantFiles checks the text of some paths of a tree.
func wantFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got := testfile.Read(t, filepath.Join(dir, name)); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestANoteThatAloneHasTheLinkComesWithItsItem(t *testing.T) {
	from := newTree(t, map[string]string{
		"cache.yaml": osrs1 + "decode: true\n", "2/volume.yaml": plain,
		"2/10/5.yaml": "name: Whip\n", "2/10/6.yaml": "note_link: 5\nnote_template: 7\n", "2/10/7.yaml": "cost: 2\n",
	})
	for _, name := range []string{"obj/5", "obj/6"} {
		dir := newTree(t, map[string]string{"cache.yaml": osrs1 + "decode: true\n"})
		testfile.Check(t, copyTo(t, dir, from, CopyOptions{}, name))
		item, note := "0-whip", "1-cert_whip"
		if name == "obj/6" {
			item, note = "1-whip", "0-cert_whip"
		}
		wantFiles(t, dir, map[string]string{
			"2-config/10-obj/" + item + ".yaml": "name: Whip\nnote_link: " + note + "\n",
			"2-config/10-obj/" + note + ".yaml": "note_link: " + item + "\nnote_template: 2-note_template\n",
		})
		// Each tree now has what the other does, though only one links both ways.
		for to, from := range map[string]string{dir: from, from: dir} {
			before := testfile.ReadAll(t, to)
			testfile.Check(t, copyTo(t, to, from, CopyOptions{}, "obj/whip"))
			if changed := testfile.Differences(before, testfile.ReadAll(t, to)); len(changed) > 0 {
				t.Errorf("another copy changed %v", changed)
			}
		}
	}
}

func TestTheOffsetsOfWornModelsConvert(t *testing.T) {
	old := newTree(t, map[string]string{
		"cache.yaml": osrs1 + "decode: true\n", "2/volume.yaml": plain, "7/volume.yaml": plain, "7/0.dat": triangle(1),
		"2/10/0.yaml": "male_model: {model: 0, offset: 0}\nfemale_model: {model: 0, offset: 6}\n",
	})
	late := newTree(t, map[string]string{
		"cache.yaml": rs2530 + "decode: true\n", "19/volume.yaml": plain + "child_bits: 8\n", "7/volume.yaml": plain, "7/0.dat": triangle(1),
		"19/0.yaml": "female_model: {model: 0}\nmale_model: {model: 0}\nmale_offset: {x: 3, y: 4, z: 0}\nfemale_offset: {x: 0, y: -11, z: 0}\n",
	})
	testfile.Check(t, copyTo(t, late, old, CopyOptions{}, "obj/0"))
	wantFiles(t, late, map[string]string{"19/1.yaml": "male_model: {model: 0}\nfemale_model: {model: 0}\nfemale_offset: {x: 0, y: 6, z: 0}\n"})

	from, tree := must.Get(source.Open(t.Context(), late, noBuildCache)), open(t, old)
	defer from.Close()
	defer tree.Close()
	got := must.Get(tree.Copy(from, []string{"obj/0"}, CopyOptions{})).Dropped
	if want := []Dropped{{"obj/0", "male_offset.x"}, {"obj/0", "female_offset"}}; !slices.Equal(got, want) {
		t.Errorf("dropped %v, want %v", got, want)
	}
	must.Get(tree.Commit())
	wantFiles(t, old, map[string]string{"2/10/1.yaml": "female_model: {model: 0, offset: 0}\nmale_model: {model: 0, offset: 4}\n"})
}

func TestHooksFollowTheirOwnInterface(t *testing.T) {
	// The last two arguments would be a component that the interface lacks, and one of another interface.
	text := func(id int) string {
		return fmt.Sprintf("3:\n  type: layer\n  on_load: {script: 0, args: [%d, %d, %d]}\n", id<<16|3, 5<<16|4, 6<<16|3)
	}
	files := func(name, content string) map[string]string {
		return map[string]string{
			"cache.yaml": osrs1 + "decode: true\n", "3/volume.yaml": plain, name: content,
			"12/volume.yaml": plain, "12/0.dat": "\x00\x00\x15\x00\x00\x00\x00\x01\x00\x03\x00\x00\x00\x03\x00\x00",
		}
	}
	dir, other := newTree(t, files("3/5.yaml", text(5))), newTree(t, files("3/1.yaml", "0:\n  type: layer\n"))
	testfile.Check(t, copyTo(t, other, dir, CopyOptions{}, "interface/5"))
	wantFiles(t, other, map[string]string{"3/2.yaml": text(2)})
	testfile.Check(t, copyTo(t, dir, "", CopyOptions{To: "8-box"}, "interface/5"))
	if moved := move(t, dir, "interface/5", 9); len(moved.Rewritten) != 1 || len(moved.Unsure) != 2 {
		t.Errorf("got %+v", moved)
	}
	wantFiles(t, dir, map[string]string{"3/8-box.yaml": text(8), "3/9.yaml": text(9)})
}
