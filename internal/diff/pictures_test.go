package diff

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/asset/model"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/game"
)

// smallGame writes a tree with one asset of each kind that is drawn, and makes these replacements in its text.
func smallGame(t *testing.T, color uint16, replacements ...string) string {
	profile := game.Profile{Game: game.OSRS, Build: 1}
	triangle, _, err := profile.Codecs().Named("model").Kind.(*model.Client).Encode(&model.Model{
		Vertices: []model.Vertex{{X: -40}, {X: 40, Z: 20}, {Y: -80}},
		Faces: []model.Face{
			{Corners: [3]uint16{0, 1, 2}, Color: color, Texture: model.None, Mapping: model.None},
			{Corners: [3]uint16{2, 1, 0}, Color: color, Texture: model.None, Mapping: model.None},
		},
	})
	testfile.Check(t, err)
	dir, edit := t.TempDir(), strings.NewReplacer(replacements...)
	for name, text := range profile.Tables() {
		testfile.Write(t, filepath.Join(dir, "codecs", name), string(text))
	}
	for path, text := range map[string]string{
		"cache.yaml":    "format: 2\ngame: osrs\nbuild: 1\n",
		"2/volume.yaml": "protocol: 6\n", "3/volume.yaml": "protocol: 6\n", "7/volume.yaml": "protocol: 6\n",
		"2/1/0.yaml":    "color: 0x35720a\n",
		"2/6/0.yaml":    "name: Tree\n",
		"2/9/0.yaml":    "name: Hans\nmodels: [0]\n",
		"2/10/0.yaml":   "name: Whip\nmodel: 0\nzoom_2d: 600\n",
		"2/10/1.yaml":   "name: Hat\nmodel: 1\nmale_model: {model: 0, offset: 0}\n",
		"3/0.yaml":      "0: {type: rectangle, x: 10, y: 20, width: 30, height: 40, color: 0xff0000}\n1: {type: rectangle, width: 5, height: 5}\n",
		"5/volume.yaml": "protocol: 6\nnamed: true\nfiles:\n  0: {name: m50_51}\n  1: {name: l50_51}\n",
		"5/0.terrain":   "0 1 2 u0\n2 3 4 h9 u0\n",
		"5/1.txt":       "0 0 5 6 10 0\n",
	} {
		testfile.Write(t, filepath.Join(dir, path), edit.Replace(text))
	}
	testfile.Check(t, os.WriteFile(filepath.Join(dir, "7", "0.dat"), triangle, 0o666))
	return dir
}

func sizeOfPNG(file []byte) image.Point {
	return must.Get(png.Decode(bytes.NewReader(file))).Bounds().Size()
}

func outlineUsers(c *Change) (lines []string) {
	for _, user := range c.Users.List {
		lines = append(lines, fmt.Sprint(user.Subject(), " ", user.Name, " ", user.Picture != nil && user.Picture.Pixels > 0))
	}
	return lines
}

func TestARecolouredModelShowsWhatUsesIt(t *testing.T) {
	old, new := smallGame(t, 960), smallGame(t, 22464)
	c := run(t, old, new, Options{Pictures: 10}).Changes[0]
	want := []Field{
		{Key: "colors.22464", New: "{faces: 2}", NewNote: "rgb(8, 248, 11)"}, {Key: "colors.960", Old: "{faces: 2}", OldNote: "rgb(248, 19, 8)"},
		{Key: "changed_faces", Old: "0", New: "2", NewNote: "of 2"},
	}
	if d := cmp.Diff(want, c.Fields) + cmp.Diff([]string{"obj 0 Whip true", "obj 1 Hat false", "npc 0 Hans true"}, outlineUsers(c)); d != "" {
		t.Error(d)
	}
	if c.Picture.Pixels == 0 || sizeOfPNG(c.Picture.Old) != sizeOfPNG(c.Picture.New) {
		t.Errorf("%d pixels changed", c.Picture.Pixels)
	}
	if c := run(t, old, new, Options{}).Changes[0]; c.Picture != nil || c.Users != nil {
		t.Error("pictures that nobody asked for")
	}
}

func TestAFloorShowsItsSquares(t *testing.T) {
	c := run(t, smallGame(t, 1), smallGame(t, 1, "0x35720a", "0xc02020"), Options{Pictures: 10}).Changes[0]
	if d := cmp.Diff([]string{"map 50_51  true"}, outlineUsers(c)); d != "" {
		t.Error(d)
	}
}

func TestChangedComponentsTilesAndObjectsAreMarked(t *testing.T) {
	edited := smallGame(t, 1, "x: 10", "x: 12", "h9", "h10", "5 6 10", "7 6 10")
	changes := run(t, smallGame(t, 1), edited, Options{Pictures: 10}).Changes
	tile := func(left, x, z int) image.Rectangle { return image.Rect(0, 0, 8, 8).Add(image.Pt(left+8*x, 8*(63-z))) }
	want := [][]image.Rectangle{{image.Rect(10, 20, 40, 60), image.Rect(12, 20, 42, 60)}, {tile(520, 3, 4)}, {tile(0, 5, 6), tile(0, 7, 6)}}
	for i, marks := range want {
		if d := cmp.Diff(marks, changes[i].Picture.Marks); d != "" {
			t.Errorf("%s:\n%s", changes[i].Subject(), d)
		}
	}

	// A level that has not changed is left out.
	p := run(t, smallGame(t, 1), smallGame(t, 1, "h9", "h10"), Options{Pictures: 10}).Changes[0].Picture
	if d := cmp.Diff([]int{2}, p.Levels) + cmp.Diff([]image.Rectangle{tile(0, 3, 4)}, p.Marks); d != "" || sizeOfPNG(p.New) != image.Pt(512, 512) {
		t.Error(d, sizeOfPNG(p.New))
	}
}

func TestPicturesAreBoundedByKind(t *testing.T) {
	r := run(t, smallGame(t, 1), smallGame(t, 1, "Hans", "Bob", "Whip", "Axe", "Hat", "Cap"), Options{Pictures: 1})
	var drawn []string
	for _, c := range r.Changes {
		if c.Picture != nil {
			drawn = append(drawn, c.Subject())
		}
	}
	if d := cmp.Diff([]string{"npc 0", "obj 0"}, drawn); d != "" || r.Undrawn != 1 {
		t.Error(d, r.Undrawn)
	}
}
