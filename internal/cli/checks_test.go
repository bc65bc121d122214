package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/diff"
	"cachetool/internal/game"
	"cachetool/internal/source"
	"cachetool/internal/verify"
)

// files are the content of a tree by path. As an edit, [gone] deletes a path.
type files map[string]string

const gone = "(gone)"

func (f files) write(t *testing.T, dir string) {
	for name, content := range f {
		if path := filepath.Join(dir, name); content == gone {
			testfile.Check(t, os.RemoveAll(path))
		} else {
			testfile.Write(t, path, content)
		}
	}
}

var emptyModel = strings.Repeat("\x00", 18)

const (
	oneFrame  = "\x00\x00\x00" // of base 0, which moves nothing
	dotSprite = "\x00\x01\xff\x00\x00\x00\x01\x00\x01\x01\x00\x00\x00\x00\x00\x01\x00\x01\x00\x01"
)

// smallGame is a whole game for Old School build 1, with no faults.
func smallGame() files {
	client := game.Profile{Game: game.OSRS, Build: 1}
	f := files{
		"cache.yaml":                "format: 2\ngame: osrs\nbuild: 1\ndecode: true\n",
		"0/0/0.dat":                 oneFrame,
		"0/0/1.dat":                 oneFrame,
		"1/0.dat":                   "\x00",
		"2/6-loc/0-door.yaml":       "name: Door\nmodels: [0]\n",
		"2/9-npc/0-cook.yaml":       "name: Cook\nmodels: [0]\nidle_anim: 0\n",
		"2/10-obj/0-note.yaml":      "model: 0\nangle_x_2d: 65535\nangle_x_2d~2: 5\n", // the client keeps only the last
		"2/10-obj/1-lamp.yaml":      "name: Lamp\nmodel: 1-lamp\nnote_link: 2-cert_lamp\n",
		"2/10-obj/2-cert_lamp.yaml": "note_link: 1-lamp\nnote_template: 0\n",
		"2/12-seq/0.yaml":           "frames: [{delay: 1, frame: 1, set: 0}]\n",
		"5/0-l50_50.txt":            "0 0 1 1 10 0\n",
		"7/0-box.dat":               emptyModel,
		"7/1-lamp.dat":              emptyModel,
	}
	for name, text := range client.Tables() {
		f["codecs/"+name] = string(text)
	}
	for volume := range 16 {
		f[fmt.Sprint(volume, "/volume.yaml")] = fmt.Sprintln("protocol: 6\nnamed:", volume == 5 || volume == 8 || volume == 10)
	}
	for volume, names := range game.ClientOf(client.Codecs()).Names {
		for id, name := range names {
			f[fmt.Sprintf("%d/%d-%s.dat", volume, id, name)] = dotSprite
		}
	}
	return f
}

func noise(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

func TestEditsThatBreakBuild1AreRefusedUntilAccepted(t *testing.T) {
	t.Parallel()
	const lamp, models = "2/10-obj/1-lamp.yaml", "7/volume.yaml"
	dot := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	dot.Set(0, 0, color.NRGBA{R: 255, A: 128})
	for _, test := range []struct {
		known, says string
		edit        files
	}{
		{"table-protocol 7 protocol 7", "volume.yaml:1: the table has protocol 7", files{models: "protocol: 7"}},
		{"unread-compression 7 compression lzma", "volume.yaml:3: file 1 has compression lzma", files{models: "protocol: 6\nfiles:\n  1: {compression: lzma}"}},
		{"unread-compression 7 table lzma", "volume.yaml:2: the table has", files{models: "protocol: 6\ntable: {compression: lzma}"}},
		{"table-column 7 digests", "volume.yaml:2: the table has the column digests", files{models: "protocol: 6\ndigests: true"}},
		{"table-column 7 lengths", "volume.yaml:2: the table has the column lengths", files{models: "protocol: 6\nlengths: true"}},
		{"file-too-large 10/9", "9-big.dat: the file is stored in 1,100,", files{"10/9-big.dat": noise(1_100_000)}},
		{"revision-too-high 7 revision", "volume.yaml:2: file 0 has revision 70000", files{models: "protocol: 6\ndefaults: {revision: 70000}"}},
		{"missing-name 8 name logo", `no file is named "logo"`, files{"8/0-logo.dat": gone}},
		{"missing-volume 15", "there is no volume 15", files{"15": gone}},
		{"sprite-alpha sprite/99 alpha", "99.yaml: the sprite has alpha", files{"8/99.png": string(asset.PNG(dot)), "8/99.yaml": "frames: [{alpha: true}]"}},
		{"undecodable obj/3", "opcode 249", files{"2/10-obj/3.dat": "\xf9\x00\x00"}},
		{"undecodable model/0", "0-box.dat: does not decode as model", files{"7/0-box.dat": ""}},
		{"undecodable model/2", "2.png: does not decode as model", files{"7/2.png": string(asset.PNG(dot))}},
		{"undecodable anim/0", "frame 1", files{"0/0/1.dat": "\x00"}},
		{"dangling-ref loc/0 models[0] model/9", "0-door.yaml:1: models[0] refers to model 9, which does not exist: a map that places", files{"2/6-loc/0-door.yaml": "models: [9]"}},
		{"dangling-ref obj/1 model model/1", "1-lamp.yaml:2: model refers to model 1", files{"7/1-lamp.dat": gone}},
		{"dangling-ref obj/3 model model/9", "3.dat: model refers to model 9", files{"2/10-obj/3.dat": "\x01\x00\x09\x00"}},
		{"dangling-ref obj/1 retextures[0].to texture/4", "would not draw", files{lamp: "retextures: [{from: -1, to: 4}]"}},
		{"dangling-ref npc/0 idle_anim seq/0", "0-cook.yaml:3: idle_anim refers to seq 0", files{"2/12-seq": gone}},
		{"dangling-ref seq/0 frames[0].set anim/0/1", "child 1 of anim 0", files{"0/0/1.dat": gone}},
		{"dangling-ref obj/1 model model/1", "hint: write 5-lamp", files{"7/1-lamp.dat": gone, "7/5-lamp.dat": emptyModel}},
		{"wrong-size texture/0 sprites[0] sprite/0", "0.yaml:2: sprites[0] is sprite 0, of 1 by 1 pixels", files{"9/0/0.yaml": "average_color: 0\nsprites: [0]\ntints: [0]"}},
		{"wrong-label obj/1 model 0-lamp", "write 1-lamp, or 0-box", files{lamp: "model: 0-lamp"}},
		{"wrong-link obj/3 note_link obj/2", "which is the note of obj 1", files{"2/10-obj/3.yaml": "note_link: 2"}},
		{"cycle obj/2 note_template obj/2", "2-cert_lamp.yaml:2: note_template is obj 2", files{"2/10-obj/2-cert_lamp.yaml": "note_link: 1\nnote_template: 2"}},
		{"cycle npc/0 multi.npcs[0] npc/0", "overflow its stack", files{"2/9-npc/0-cook.yaml": "multi: {varbit: -1, varp: -1, npcs: [0]}"}},
		{"out-of-range obj/1 angle_x_2d 2048", "1-lamp.yaml:1: angle_x_2d is 2048", files{lamp: "angle_x_2d: 2048"}},
		{"bad-length loc/0 models 5", "crashes when it joins them", files{"2/6-loc/0-door.yaml": "models: [0, 0, 0, 0, 0]"}},
		{"loc-id-too-large locations/12850 id 40000", "0-l50_50.txt:1: ", files{"2/6-loc/40000.yaml": "name: Far", "5/0-l50_50.txt": "40000 0 1 1 10 0\n"}},
		{"table-too-large 7", "the table is stored in", files{"codecs/client.yaml": "{format: 2, kind: client, places: [], max_table: 1}"}},
		{"cache-too-large", "the client deletes", files{"codecs/client.yaml": "{format: 2, kind: client, places: [], max_dat2: 5200}"}},
		{"id-too-high npc/16384", "cannot send this client npc 16384", files{"2/9-npc/16384.yaml": "name: Far"}},
		{"id-too-high 7", "file id 2 does not fit", files{"codecs/client.yaml": "{format: 2, kind: client, places: [], max_file_id: 1}", "7/2.dat": emptyModel}},
	} {
		t.Run(test.known, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			smallGame().write(t, w.path("src"))
			test.edit.write(t, w.path("src"))
			out, err := w.command("cachetool", "pack", "src", "out").CombinedOutput()
			if err == nil || !bytes.Contains(out, []byte(test.says)) {
				t.Fatalf("pack: %v\n%s", err, out)
			}
			w.run("cachetool", "verify", "--accept", "src")
			if known := testfile.Read(t, w.path("src/known-faults.txt")); !slices.Contains(strings.Split(known, "\n"), test.known) {
				t.Errorf("accepted:\n%s", known)
			}
			w.run("cachetool", "pack", "src", "out")
		})
	}
}

func TestFaultsInVerifyDiffAndUnpack(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	smallGame().write(t, w.path("old"))
	w.expect(w.run("cachetool", "verify", "old"), "no faults")
	w.run("cachetool", "pack", "old", "old.cache")

	smallGame().write(t, w.path("new"))
	files{"2/10-obj/3-a,b.yaml": "name: Bell\nmodel: 9\n", "7/volume.yaml": "protocol: 6\nfiles: {8: {absent: {crc: 1}}}", "2/10-obj/4.yaml": "model: 8"}.write(t, w.path("new"))
	out, err := w.command("cachetool", "verify", "new", "--format", "github").Output()
	if want := "::error title=dangling-ref,file=new/2/10-obj/3-a%2Cb.yaml,line=2::model refers to model 9, which"; err == nil || strings.Count(string(out), "::error") != 1 || !strings.HasPrefix(string(out), want) {
		t.Errorf("%v\n%s", err, out)
	}
	w.expect(w.run("cachetool", "diff", "old", "new"), "new fault: "+filepath.FromSlash("new/2/10-obj/3-a,b.yaml:2: model refers to model 9"))
	w.expect(w.run("cachetool", "diff", "old", "new", "--format", "markdown"), "#### New faults")
	if out := w.run("cachetool", "diff", "new", "old"); strings.Contains(out, "fault") {
		t.Errorf("a fault that was mended is new:\n%s", out)
	}

	w.expect(w.run("cachetool", "verify", "--accept", "new"), "accepted: ")
	w.run("cachetool", "pack", "new", "new.cache")
	w.expect(w.run("cachetool", "verify", "new.cache"), "warning: obj/3: model refers to model 9")
	var report struct{ Faults fault.List }
	testfile.Check(t, json.Unmarshal(must.Get(w.command("cachetool", "diff", "old.cache", "new.cache", "--json").Output()), &report))
	if len(report.Faults) != 1 || report.Faults[0].Asset != "obj/3" {
		t.Errorf("diff --json: %v", report.Faults)
	}
	if out, err := w.command("cachetool", "verify", "--accept", "new.cache").CombinedOutput(); err == nil || !bytes.Contains(out, []byte("only a tree")) {
		t.Errorf("%v\n%s", err, out)
	}
	for _, flag := range []string{"--decode", "--whole=2"} {
		w.run("cachetool", "unpack", "new.cache", "tree"+flag, "--game", "osrs", "--build", "1", flag)
		if known := testfile.Read(t, w.path("tree"+flag+"/known-faults.txt")); known != "dangling-ref obj/3 model model/9\n" {
			t.Errorf("%s: %s", flag, known)
		}
		w.run("cachetool", "pack", "tree"+flag, "out")
	}
}

func TestALongListOfAcceptedFaultsIsCutShort(t *testing.T) {
	t.Parallel()
	w, tree := newWorkspace(t), smallGame()
	tree.write(t, w.path("old"))
	for id := range 103 {
		tree[fmt.Sprintf("2/10-obj/%d.yaml", 10+id)] = "model: 9"
	}
	tree.write(t, w.path("src"))
	w.run("cachetool", "verify", "src", "--accept")
	w.expect(w.run("cachetool", "unpack", "src", "old", "--force"), `103 faults added.*\n(    .*dangling-ref\]\n){100}    and 3 more\n  pack lets a known fault through`)
}

// randomEdit changes one asset or setting. Ids are spread so that the items fill several batches of the build cache.
func randomEdit(r *rand.Rand, tree files) files {
	id := func() int { return r.IntN(4) * []int{1, 1, 70}[r.IntN(3)] }
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	label := func() string { return pick("", "", "-box", "-lamp") }
	edit := files{}
	put := func(folder string, id int, rest, content string) {
		stem := fmt.Sprint(folder, "/", id)
		for name := range tree {
			if strings.HasPrefix(name, stem+".") || strings.HasPrefix(name, stem+"-") {
				edit[name] = gone
			}
		}
		if r.IntN(5) > 0 {
			edit[stem+rest] = content
		}
	}
	switch r.IntN(9) {
	case 0, 1:
		put("7", id(), label()+".dat", pick(emptyModel, emptyModel, "x"))
	case 2, 3:
		put("2/10-obj", id(), ".yaml", pick(fmt.Sprint("model: ", id(), label()), fmt.Sprint("cost: ", id()), "angle_x_2d: 5000"))
	case 4:
		put("2/10-obj", id(), ".yaml", fmt.Sprint("note_link: ", id(), pick("", fmt.Sprint("\nnote_template: ", id()))))
	case 5:
		put("2/10-obj", id(), ".dat", pick("\x00", "\x01\x00\x02\x00", "\xf9"))
	case 6:
		put("0/0", 1+id(), ".dat", pick(oneFrame, "\x00\x07\x00", ""))
	case 7:
		edit["cache.yaml"] = "format: 2\ngame: osrs\nbuild: " + pick("1", "200")
		edit["codecs/client.yaml"] = pick(gone, string(game.Profile{Game: game.OSRS, Build: 1}.Tables()["client.yaml"]))
	case 8:
		edit["7/volume.yaml"] = pick("protocol: 6", "protocol: 7", "protocol: 6\ndefaults: {revision: 70000}")
	}
	return edit
}

func TestCheckingAfterEditsIsCheckingFromScratch(t *testing.T) {
	t.Parallel()
	r, tree := rand.New(rand.NewPCG(15, 1)), smallGame()
	dir, previous, warm := t.TempDir(), t.TempDir(), source.Options{BuildCache: t.TempDir()}
	tree.write(t, dir)
	tree.write(t, previous)
	codes, before := map[string]bool{}, map[fault.Subject]bool{}
	for step := range 120 {
		edit := randomEdit(r, tree)
		edit.write(t, dir)
		maps.Copy(tree, edit)
		maps.DeleteFunc(tree, func(_, content string) bool { return content == gone })
		if step == 40 {
			time.Sleep(2100 * time.Millisecond) // until the stamps are trusted
		}
		got := must.Get(verify.Run(t.Context(), dir, warm)).PathFaults
		want := must.Get(verify.Run(t.Context(), dir, source.Options{BuildCache: "off"})).PathFaults
		if got.Error() != want.Error() {
			t.Fatalf("step %d, %q:\n%v\nfrom scratch:\n%v", step, edit, got, want)
		}

		// A diff that has changes reports what they add, however little of the trees it looks at.
		changes, after := 0, map[fault.Subject]bool{}
		result := must.Get(diff.Run(t.Context(), previous, dir, diff.Options{Options: warm}, func(*diff.Change) { changes++ }))
		for _, f := range want {
			after[f.Subject], codes[f.Code] = true, true
			reported := slices.ContainsFunc(result.Faults, func(other *fault.Fault) bool { return other.Subject == f.Subject })
			if reported == before[f.Subject] && f.Code != "wrong-label" && changes > 0 {
				t.Fatalf("step %d, %q: diff reports %v: %v", step, edit, reported, f)
			}
		}
		before = after
		edit.write(t, previous)
	}
	if len(codes) < 7 || codes[""] {
		t.Errorf("the edits gave only %v", codes)
	}
}
