package edit

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/render"
)

func move(t *testing.T, dir, name string, id uint32) *Moved {
	t.Helper()
	tree := open(t, dir)
	defer tree.Close()
	moved, err := tree.Move(name, fmt.Sprint(id))
	testfile.Check(t, err)
	_, err = tree.Commit()
	testfile.Check(t, err)
	return moved
}

func triangle(color byte) string {
	return "\x00\x01\x03\x01\x40\x41\x41" + string([]byte{color, 0x40}) + "\x72\x0e\x0e\x00\x03\x00\x01\x00\x00\x00\x00\x00\x00\x00\x02\x00\x01\x00\x00\x00\x03"
}

// mixedTree has references in every form that a tree can hold them in.
func mixedTree(t *testing.T) string {
	frame := func(base byte) []byte { return []byte{0, base, 1, 1, 0x45} }
	spotanims := js5.Join([][]byte{[]byte("\x01\x00\x01\x02\x00\x00\x00"), []byte("\x01\x00\x02\x00")}, 0)
	return newTree(t, map[string]string{
		"cache.yaml":       osrs1 + "decode: true\n",
		"known-faults.txt": "dangling-ref obj/2 male_head model/77 # upstream's\ndangling-ref seq/0 frames[1].set anim/1/5\n",
		"0/volume.yaml":    plain + "files:\n  # the walk\n  0: {children: [0-1]}\n",
		"0/0.dat":          string(js5.Join([][]byte{frame(0), frame(1)}, 0)),
		"0/1-run/0.dat":    string(frame(1)),
		"0/1-run/notes.md": "too fast",
		"1/volume.yaml":    plain,
		"1/0.dat":          "\x01\x01\x01\x00",
		"1/1.dat":          "\x01\x02\x01\x00",
		"2/volume.yaml":    plain + "files:\r\n  13:\r\n    children: [0-1]\r\n",
		"2/1/0.yaml":       "color: 0x408020\n",
		"2/1/1.yaml":       "color: 0x804020\n",
		"2/6/0.yaml":       "models: [1, 0x0, 1]\n",
		"2/6/1-rock.dat":   "\x05\x01\x00\x02\x00",
		"2/10/0-a.yaml":    "\ufeffmodel: 0 # 0\r\nzoom_2d: 500\r\nnote_link: 1-b\r\nstack1: {count: 0, obj: 0}\r\n",
		"2/10/1-b.yaml":    "note_link: '0-a'\nnote_template: 2",
		"2/10/2.yaml":      "model: 1\nzoom_2d: 500\nmale_head: 77\n",
		"2/12/0.yaml":      "frames:\n  - {delay: 1, frame: 1, set: 0}\n  - {delay: 1, frame: 5, set: 1}\nright_hand: 0\n",
		"2/12/1.yaml":      "priority: 1\n",
		"2/13.dat":         string(spotanims),
		"5/volume.yaml":    plain + "named: true\n",
		"5/0-m1_1.terrain": "0 * * u0\r\n0 1 1 u1 # mud\r\n0 1 0 u1\r\n",
		"5/1-l1_1.txt":     "1 0 1 1 10 1\n0 0 9 1 10 0\n",
		"7/volume.yaml":    plain + "files:\n  0: {revision: 0x10}\n  2: {revision: 3}\n",
		"7/0.dat":          triangle(0x11),
		"7/1-b.DAT":        triangle(0x55),
		"7/2.dat":          triangle(0x99),
	})
}

func TestMoveChangesNoPictureAndIsUndone(t *testing.T) {
	dir, random := mixedTree(t), rand.New(rand.NewPCG(1, 2))
	before, now := testfile.ReadAll(t, dir), map[Key]uint32{}
	var keys []Key
	for _, kind := range []string{"anim", "base", "underlay", "loc", "obj", "seq", "spotanim", "model"} {
		keys = append(keys, Key{kind, 0}, Key{kind, 1})
	}
	keys = append(keys, Key{"obj", 2})
	pictures := func() (all []any) {
		tree := open(t, dir)
		defer tree.Close()
		if faults := tree.Tree.Known.Unknown(must.Get(tree.Faults())); len(faults) > 0 {
			t.Fatal(faults)
		}
		for _, key := range []Key{{"obj", 0}, {"obj", 1}, {"loc", 0}, {"loc", 1}, {"spotanim", 1}, {"terrain", 257}} {
			all = append(all, must.Get(render.New(tree.Source).Draw(key.Kind, max(now[key], key.ID))).Image)
		}
		return all
	}
	want := pictures()
	for i, at := range random.Perm(len(keys)) {
		now[keys[at]] = uint32(100 + i)
		move(t, dir, keys[at].String(), now[keys[at]])
		if !reflect.DeepEqual(pictures(), want) {
			t.Fatalf("moving %s changed a picture", keys[at])
		}
	}
	for _, at := range random.Perm(len(keys)) {
		move(t, dir, Key{keys[at].Kind, now[keys[at]]}.String(), keys[at].ID)
	}
	before["2/6/0.yaml"] = "models: [1, 0, 1]\n"                              // a rewritten number is decimal
	before["2/volume.yaml"] = plain + "files:\r\n  13: {children: [0-1]}\r\n" // and a rewritten line is one line
	after := testfile.ReadAll(t, dir)
	for _, name := range testfile.Differences(before, after) {
		t.Errorf("%s was %q, and is %q", name, before[name], after[name])
	}
}

func TestMoveInFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("model: 0 # ours\r\n"))
	dir := newTree(t, map[string]string{
		"cache.yaml": osrs1 + "decode: true\n", "2/volume.yaml": plain, "2/10/0.yaml": utf16, "2/10/1.yaml": "{model: 0, cost: 0}",
		"7/volume.yaml": "{protocol: 6, files: {0: {revision: 2}}} # by hand\n", "7/0.dat": triangle(0),
	})
	move(t, dir, "model/0", 5)
	for name, want := range map[string]string{"2/10/0.yaml": "model: 5 # ours\r\n", "2/10/1.yaml": "{model: 5, cost: 0}", "7/volume.yaml": "  5: {revision: 2}"} {
		if got := testfile.Read(t, filepath.Join(dir, name)); !strings.Contains(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestMoveNamesWhatItCannotBeSureOf(t *testing.T) {
	dir := newTree(t, map[string]string{
		"cache.yaml": osrs1 + "decode: true\n", "known-faults.txt": "dangling-ref loc/1 multi.locs[0] loc/9\n",
		"2/volume.yaml": plain, "2/6/4.yaml": "name: Tree\n", "2/6/1.yaml": "multi: {varbit: -1, varp: -1, locs: [9]}\n",
		"5/volume.yaml": plain + "named: true\nfiles:\n  0: {name: l1_1, absent: {crc: 1}}\n",
	})
	if moved := move(t, dir, "loc/tree", 9); len(moved.Unread) != 1 || moved.Unread[0].Asset != "map/1_1" || len(moved.Adopted) != 1 || moved.Adopted[0].Asset != "loc/1" {
		t.Errorf("got %+v", moved)
	}
}

func TestMoveRefusesAnIDThatAReferenceCannotHave(t *testing.T) {
	refused := func(dir, name, id, want string) {
		tree := open(t, dir)
		defer tree.Close()
		if _, err := tree.Move(name, id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s to %s: got %v, want %s", name, id, err, want)
		}
	}
	for name, seq := range map[string]string{"2/12/0.yaml": "sounds: [{sound: 5}]\n", "2/12/0.dat": "\x0d\x01\x00\x05\x00\x00"} {
		dir := newTree(t, map[string]string{"cache.yaml": osrs1 + "decode: true\n", "2/volume.yaml": plain, name: seq, "4/volume.yaml": plain, "4/5.dat": silence})
		refused(dir, "synth/5", "0", "0 would mean none in sound")
	}
	dir := newTree(t, map[string]string{
		"cache.yaml": rs2530, "codecs/locations.yaml": "format: 2\nkind: locations\nplaces: [{volume: 5, name: l*}]\n",
		"5/volume.yaml": plain + "named: true\n", "5/0-l1_1.txt": "5 0 0 0 10 0\n", "16/volume.yaml": "protocol: 7\nchild_bits: 8\n", "16/5.dat": "\x00",
	})
	refused(dir, "loc/5", "16777216", "id is out of range")
}

const silence = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"

func TestMoveTakesASynthsWholeFile(t *testing.T) {
	dir := newTree(t, map[string]string{
		"cache.yaml": osrs1, "4/volume.yaml": plain + "files:\n  0: {revision: 2}\n", "4/0-a.dat": silence, "4/1/0.dat": silence, "4/1/1.dat": "recorded",
	})
	move(t, dir, "synth/0", 7)
	move(t, dir, "synth/1", 8)
	want := map[string]string{
		"cache.yaml": osrs1, "4/volume.yaml": plain + "files:\n  7: {revision: 2}\n", "4/7-a.dat": silence, "4/8/0.dat": silence, "4/8/1.dat": "recorded",
	}
	if got := testfile.ReadAll(t, dir); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestMoveBetweenTheFilesOfAFlatVolume(t *testing.T) {
	dir := newTree(t, map[string]string{
		"cache.yaml": rs2530, "19/volume.yaml": plain + "child_bits: 8\nfiles:\n  1: {revision: 2}\n", "19/3.dat": "\x61\x01\x00\x00", "19/256-b.dat": named("B"),
	})
	move(t, dir, "obj/256", 600)
	want := map[string]string{"cache.yaml": rs2530, "19/volume.yaml": plain + "child_bits: 8\n", "19/3.dat": "\x61\x02\x58\x00", "19/600-b.dat": named("B")}
	if got := testfile.ReadAll(t, dir); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}
