package pack_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cachetool/hashing"
	"cachetool/internal/base/fault"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/pack"
)

// A tree is a copy of the example, to edit by slash paths.
type tree struct {
	t   *testing.T
	dir string
}

func newTree(t *testing.T) tree { return tree{t, testfile.Example(t)} }

func (s tree) path(name string) string    { return filepath.Join(s.dir, name) }
func (s tree) read(name string) string    { return testfile.Read(s.t, s.path(name)) }
func (s tree) write(name, content string) { testfile.Write(s.t, s.path(name), content) }
func (s tree) remove(name string)         { testfile.Check(s.t, os.RemoveAll(s.path(name))) }
func (s tree) replace(name, a, b string)  { testfile.Replace(s.t, s.path(name), a, b) }
func (s tree) move(from, to string)       { testfile.Check(s.t, os.Rename(s.path(from), s.path(to))) }

func (s tree) link(target, name string) {
	if err := os.Symlink(target, s.path(name)); err != nil {
		s.t.Skipf("cannot make symlinks here: %v", err)
	}
}

func (s tree) pack(buildCache string) pack.Result {
	s.t.Helper()
	result, err := pack.Run(s.t.Context(), s.dir, s.dir+".out", pack.Options{BuildCache: buildCache})
	testfile.Check(s.t, err)
	return result
}

func (s tree) table(volume uint8) *js5.Table {
	s.t.Helper()
	s.pack("off")
	cache, err := store.Open(s.dir + ".out")
	testfile.Check(s.t, err)
	defer func() { _ = cache.Close() }()
	stored, err := cache.Read(js5.TableAddress(volume))
	testfile.Check(s.t, err)
	table, err := js5.DecodeTable(stored)
	testfile.Check(s.t, err)
	return table
}

const (
	maps   = "5-maps/volume.yaml"
	models = "7-models/volume.yaml"
	mapKey = "[1, -2, 3, -4]"
)

func TestTheseEditsChangeNothing(t *testing.T) {
	want := newTree(t).pack("off").Digest
	everyText := func(change func(string) string) func(tree) {
		return func(s tree) {
			for name, text := range testfile.ReadAll(s.t, s.dir) {
				if strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".txt") {
					s.write(name, change(text))
				}
			}
		}
	}
	for name, edit := range map[string]func(tree){
		"CRLF":             everyText(func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }),
		"BOM":              everyText(func(text string) string { return "\uFEFF" + text }),
		"comments":         everyText(func(text string) string { return "# why\n" + strings.ReplaceAll(text, "\n", " # so\n") }),
		"no last line end": everyText(func(text string) string { return strings.TrimSuffix(text, "\n") }),
		"block style and key order": func(s tree) {
			s.write(maps, "files:\n  1:\n    key:\n      - 1\n      - -2\n      - 3\n      - -4\n    name: l50_50\n  0:\n    name: 'm50_50'\n"+
				"defaults:\n  revision: 1\nnamed: true\nrevision: 2\nprotocol: 6\n")
		},
		"upper case":   func(s tree) { s.replace(maps, "gzip", "GZIP"); s.replace(maps, "m50_50", "M50_50") },
		"unsigned key": func(s tree) { s.replace(maps, mapKey, "[1, 4294967294, 3, 4294967292]") },
		"hex key":      func(s tree) { s.replace(maps, mapKey, "[0x1, 0xFFFFFFFE, 0x00000003, -0x4]") },
		"leading zeros": func(s tree) {
			s.move("7-models/65540.dat", "7-models/0065540.dat")
			s.replace(models, "65540:", "0065540:")
			s.move("7-models", "007-models")
		},
		"upper-case extensions": func(s tree) {
			s.move("7-models/0.dat", "7-models/0.DAT")
			s.move("8-sprites/0-lantern.png", "8-sprites/0-lantern.PNG")
		},
		"labels": func(s tree) {
			s.move("5-maps/0-m50_50.dat", "5-maps/0-Town square, v1.2.dat")
			s.move("2-config/10-obj", "2-config/10")
		},
		"litter": func(s tree) {
			for _, dir := range []string{"", "7-models/", "2-config/10-obj/", "codecs/", "9-deleted/", "7-models/2-deleted/", "7-models/3/"} {
				for _, name := range []string{".DS_Store", "Thumbs.db", "desktop.ini", "README.md", "1.dat.bak", "1.dat~", "._1.dat", "1.dat.orig", "#1.dat#"} {
					s.write(dir+name, "litter")
				}
			}
		},
		"a paint program's files": func(s tree) {
			for _, name := range []string{"0-lantern.xcf", "0-lantern.PSD", "0.aseprite", "lantern.xcf"} {
				s.write("8-sprites/"+name, "layers")
			}
		},
		"the user's own files": func(s tree) { s.write("docs/plan.txt", "x"); s.write("2024-notes.txt", "x"); s.write("logo.png", "x") },
		"an .exact of other content": func(s tree) {
			s.write("7-models/0.exact", string(js5.Encode([]byte("old"), js5.Jagex(js5.Gzip))))
			s.write("7-models/9.exact", "its file was deleted")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTree(t)
			edit(s)
			if got := s.pack("off"); got.Digest != want || len(got.Warnings) > 0 {
				t.Errorf("digest %s, want %s; warnings %v", got.Digest, want, got.Warnings)
			}
		})
	}
}

func TestNamesStayText(t *testing.T) {
	for _, name := range []string{"no", "123", "null", "1e3", "0x10", "~"} {
		s := newTree(t)
		s.replace(maps, "m50_50", name)
		s.move("5-maps/0-m50_50.dat", "5-maps/0.dat")
		if got := s.table(5).Entry(0).NameHash; got != hashing.Name(name) {
			t.Errorf("name: %s hashed to %d", name, got)
		}
	}
}

func TestDecomposedAccentsAreTheSameText(t *testing.T) {
	var digests []string
	for _, cafe := range []string{"caf\u00e9", "cafe\u0301"} {
		s := newTree(t)
		s.replace(maps, "m50_50", cafe)
		s.move("5-maps/0-m50_50.dat", "5-maps/0.dat")
		s.replace("2-config/10-obj/5-lamp_oil.yaml", "Lamp", cafe)
		s.write("8-sprites/1-"+cafe+".dat", "")
		s.write("known-faults.txt", "undecodable sprite/1")
		digests = append(digests, s.pack("off").Digest)
	}
	if digests[0] != digests[1] {
		t.Error("the two spellings pack differently")
	}
}

func TestNewFilesTakeTheDefaultsAndTheirLabel(t *testing.T) {
	s := newTree(t)
	s.write("5-maps/7-m51_50.dat", "terrain")
	s.write("5-maps/8.dat", "terrain")
	s.write("known-faults.txt", "unnamed-map 5/8 name\n")
	table := s.table(5)
	if e := table.Entry(7); e.NameHash != hashing.Name("m51_50") || e.Revision != 1 || e.CRC != js5.CRC(js5.Encode([]byte("terrain"), js5.Jagex(js5.Gzip))) {
		t.Errorf("file 7 is %+v", e)
	}
	if e := table.Entry(8); e.NameHash != js5.NoName {
		t.Errorf("file 8 has name hash %d", e.NameHash)
	}
}

func TestAnUnknownFileIsNamedInAWarning(t *testing.T) {
	s := newTree(t)
	s.write("7-models/whip.ob2", "model")
	if warnings := s.pack("off").Warnings; len(warnings) != 1 || !strings.Contains(warnings[0].Error(), "whip.ob2: is not packed") {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestFaultsHaveAPlaceAndAHint(t *testing.T) {
	const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs\n"
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n"
	for _, test := range []struct {
		want string
		edit func(tree)
	}{
		{`volume.yaml:5: unknown key "compressn" .did you mean compression`, func(s tree) { s.replace(maps, "compression", "compressn") }},
		{`volume.yaml:3: revision is "two"`, func(s tree) { s.replace(maps, "revision: 2", "revision: two") }},
		{`volume.yaml:5: compression is "zip" .write one of none, bzip2, gzip, lzma`, func(s tree) { s.replace(maps, "gzip", "zip") }},
		{`volume.yaml:5: gzip_level is "3"`, func(s tree) { s.replace(maps, "gzip", "gzip, gzip_level: 3") }},
		{`volume.yaml:8: not an XTEA key`, func(s tree) { s.replace(maps, mapKey, "[1, 2, 3]") }},
		{`volume.yaml:8: not an XTEA key`, func(s tree) { s.replace(maps, mapKey, "[1, 2, 3, 4294967296]") }},
		{`volume.yaml:8: a file with a key must be compressed`, func(s tree) { s.replace(maps, "gzip", "none") }},
		{`volume.yaml:7: file 0 has a line here, but no file`, func(s tree) { s.remove("5-maps/0-m50_50.dat") }},
		{`volume.yaml:9: file 1 has a line here, but no file`, func(s tree) {
			s.remove("10-binary/1-greetings")
			s.write("10-binary/1-greetings/.DS_Store", "")
		}},
		{`volume.yaml:9: child 1 of file 1 has a name here`, func(s tree) { s.remove("10-binary/1-greetings/1-welsh.dat") }},
		{`volume.yaml:8: file 0 is also on line 7`, func(s tree) { s.replace(maps, "  1: {", "  00: {") }},
		{`volume.yaml:7: 5 is not the hash of "m50_50"`, func(s tree) { s.replace(maps, "m50_50", "m50_50, name_hash: 5") }},
		{`volume.yaml:9: a name in a volume whose table has none`, func(s tree) { s.replace(models, "lzma", "lzma, name: x") }},
		{`volume.yaml:3: a table of protocol 5 has no revision`, func(s tree) { s.replace(maps, "protocol: 6", "protocol: 5") }},
		{`volume.yaml:9: the volume has more than \d+ children`, func(s tree) { s.replace(models, "lzma", "lzma, children: [0-2147483647]") }},
		{`1.dat: is not an archive of the 90 children`, func(s tree) { s.replace(models, "lzma", "lzma, children: [0-89]") }},
		{`volume.yaml: is empty`, func(s tree) { s.write(maps, "") }},
		{`volume.yaml:\d: not valid YAML.*no-break space`, func(s tree) { s.replace(maps, "named: ", "named:\u00A0") }},
		{`volume.yaml:7: not valid YAML.*not tabs\)$`, func(s tree) { s.replace(maps, "  0:", "\t0:") }},
		{`volume.yaml:1: not valid YAML.*Markdown`, func(s tree) { s.write(maps, "```yaml\n"+s.read(maps)+"```\n") }},
		{`volume.yaml: is missing`, func(s tree) { s.remove(maps) }},
		{`volume.yaml:\d: not valid YAML`, func(s tree) { s.replace(maps, "m50_50}", "m50_50") }},
		{`volume.yaml:2: YAML aliases`, func(s tree) { s.write(maps, "a: &a [x, x]\nb: &b [*a, *a]\n") }},
		{`volume.yaml:9: merge conflict marker`, func(s tree) { s.write(maps, s.read(maps)+conflict) }},
		{`0.dat:2: merge conflict marker`, func(s tree) { s.write("7-models/0.dat", "text\n"+conflict) }},
		{`5-lamp_oil.yaml:1: merge conflict marker`, func(s tree) { s.write("2-config/10-obj/5-lamp_oil.yaml", conflict) }},
		{`5-lamp_oil.yaml:4: .*cost`, func(s tree) { s.replace("2-config/10-obj/5-lamp_oil.yaml", "cost: 4", "cost: 1e99") }},
		{`9.yaml:1: .*with no id .write 5-lamp_oil.$`, func(s tree) {
			s.write("codecs/link.yaml", "format: 2\nkind: config\nplaces: [{volume: 2, file: 99}]\nopcodes: {1: {to: [u16, ref: obj]}}\n")
			s.write("2-config/99/9.yaml", "to: lamp_oil\n")
		}},
		{`codecs.obj.yaml:\d+: `, func(s tree) { s.replace("codecs/obj.yaml", "i32", "i33") }},
		{`0.dat:1: a Git LFS pointer`, func(s tree) { s.write("7-models/0.dat", pointer) }},
		{`0-lantern.png:1: a Git LFS pointer`, func(s tree) { s.write("8-sprites/0-lantern.png", pointer) }},
		{`9.locked:1: a Git LFS pointer`, func(s tree) { s.write("7-models/9.locked", pointer) }},
		{`0 \(copy\).dat: has id 0, and so has 0.dat`, func(s tree) { s.write("7-models/0 (copy).dat", "x") }},
		{`0.dat: has id 0, and so has 0-sword.dat`, func(s tree) { s.write("7-models/0-sword.dat", "x") }},
		{`5.dat: has id 5, and so has 5-lamp_oil.yaml`, func(s tree) { s.write("2-config/10-obj/5.dat", "\x00") }},
		{`10.dat: has id 10, and so has 10-obj`, func(s tree) { s.write("2-config/10.dat", "x") }},
		{`7-models: has id 7, and so has 7`, func(s tree) { s.write("7/volume.yaml", "protocol: 6") }},
		{`whip.dat: is not named <id>`, func(s tree) { s.write("7-models/whip.dat", "x") }},
		{`9_whip.dat: is not named <id>`, func(s tree) { s.write("7-models/9_whip.dat", "x") }},
		{`9.dat.txt: is not named <id>`, func(s tree) { s.write("7-models/9.dat.txt", "x") }},
		{`9.ob2: nothing here reads the extension ".ob2"`, func(s tree) { s.write("7-models/9.ob2", "x") }},
		{`models: is not named <id>`, func(s tree) { s.move("7-models", "models") }},
		{`npc: is not named <id>`, func(s tree) { s.write("2-config/npc/0.dat", "x") }},
		{`9.dat: an asset outside any volume`, func(s tree) { s.write("9.dat", "x") }},
		{`7: a child cannot be a folder`, func(s tree) { s.write("0-anims/0/7/0.dat", "x") }},
		{`300: volume id 300 is above 255`, func(s tree) { s.write("300/volume.yaml", "") }},
		{`3.dat: tables and the master index are computed`, func(s tree) { s.write("255/volume.yaml", "table: none"); s.write("255/3.dat", "x") }},
		{`9.dat: a symlink`, func(s tree) { s.write("../secret", "x"); s.link("../../secret", "7-models/9.dat") }},
		{`rename it 9-rope.yaml`, func(s tree) { s.write("2-config/10-obj/9-rope.yml", "name: Rope\n") }},
		{`1.png: has id 1, and so has 1-a.png`, func(s tree) {
			for _, name := range []string{"1-a.png", "1-a.yaml", "1.png", "1.yaml"} {
				s.write("8-sprites/"+name, "")
			}
		}},
		{`9.dat: a symlink`, func(s tree) { s.link("0.dat", "7-models/9.dat") }},
		{`9: a symlink`, func(s tree) { s.link("..", "9") }},
		{`volume.yaml: a symlink`, func(s tree) { s.move(maps, "../secret"); s.link("../../secret", maps) }},
		{`70000.dat: id 70000 is above 65535.*protocol: 7`, func(s tree) { s.write("0-anims/70000.dat", "x") }},
		{`65536.dat: id 65536 is above 65535`, func(s tree) { s.write("0-anims/0/65536.dat", "x") }},
		{`4294967296.dat: the id is above 2147483647`, func(s tree) { s.write("7-models/4294967296.dat", "x") }},
		{`0-motd.dat: .*16,?777,?215`, func(s tree) { s.write("10-binary/0-motd.dat", strings.Repeat("x", store.MaxStored)) }},
		{`0.dat: takes its file past the limit of 128 MiB`, func(s tree) { testfile.Check(s.t, os.Truncate(s.path("7-models/0.dat"), js5.MaxContent+1)) }},
		{`cache.yaml:1: the tree has format 3.*upgrade`, func(s tree) { s.write("cache.yaml", "format: 3\nnovelty: true\n") }},
		{`cache.yaml:1: the tree's format is not given`, func(s tree) { s.write("cache.yaml", "game: osrs\n") }},
		{`has not finished`, func(s tree) { s.write("UNPACK-UNFINISHED", "") }},
	} {
		t.Run(test.want, func(t *testing.T) {
			s := newTree(t)
			test.edit(s)
			_, err := pack.Run(t.Context(), s.dir, s.dir+".out", pack.Options{BuildCache: "off"})
			faults := fault.Split(err)
			if len(faults) != 1 || !regexp.MustCompile(test.want).MatchString(strings.TrimPrefix(faults[0].Error(), s.dir)) || faults[0].Hint == "" {
				t.Errorf("got: %v", err)
			}
			if _, err := os.Stat(s.dir + ".out"); err == nil {
				t.Error("the output folder was made")
			}
		})
	}
}

func TestCodedFaultsStopFormat2UnlessKnownAndWarnInFormat1(t *testing.T) {
	t.Parallel()
	lock := func(s tree, container []byte, line string) {
		s.write("7-models/9.locked", string(container))
		s.write(models, s.read(models)+"  9: {"+line+"}\n")
	}
	container := js5.Encode([]byte("x"), js5.Jagex(js5.Gzip))
	copyArchive := func(striping js5.Striping) func(tree) {
		return func(s tree) {
			s.write("2-config/9.dat", string(js5.Join([][]byte{[]byte("\x00\x01\x02\x01\x00ab"), {}, []byte("c\x00")}, striping)))
		}
	}
	for _, test := range []struct {
		known string
		edit  func(tree)
	}{
		{`duplicate-name 5/7 name l50_50`, func(s tree) { s.write("5-maps/7-l50_50.txt", "") }},
		{`unnamed-map 5/7 name`, func(s tree) { s.write("5-maps/7.dat", "x") }},
		{`unnamed-map 5/7 name "my town"`, func(s tree) { s.write("5-maps/7-my town.dat", "x") }},
		{`label-not-name 5/1 label l60_60`, func(s tree) { s.move("5-maps/1-l50_50.txt", "5-maps/1-l60_60.txt") }},
		{`name-characters 5/0 name “m50_50”`, func(s tree) { s.replace(maps, "m50_50", "“m50_50”") }},
		{`name-characters 5/0 name "m50_50\u00a0"`, func(s tree) { s.replace(maps, "m50_50", "m50_50\u00a0") }},
		{`no-id 5 path l51_51.txt`, func(s tree) { s.write("5-maps/l51_51.txt", "") }},
		{`not-encoded 8/7 extension .gif`, func(s tree) { s.write("8-sprites/7.gif", "GIF89a") }},
		{`not-encoded 8/0 extension .png`, func(s tree) { s.remove("codecs/sprite.yaml"); s.remove("8-sprites/0-lantern.yaml") }},
		{`not-encoded 6/0 extension .mid`, func(s tree) { s.write("6/volume.yaml", "protocol: 6"); s.write("6/0.mid", "MThd") }},
		{`unread-table codecs path npc.yml`, func(s tree) { s.write("codecs/npc.yml", "") }},
		{`not-a-container 7/9 length 0`, func(s tree) { lock(s, nil, "") }},
		{`locked-setting 7/9 key`, func(s tree) { lock(s, container, "key: "+mapKey) }},
		{`locked-setting 7/9 compression`, func(s tree) { lock(s, container, "compression: lzma") }},
		{`archive-as-child 2/9`, copyArchive(js5.OneStripe)},
		{`archive-as-child 2/9`, copyArchive(js5.FrameStripes)},
	} {
		t.Run(test.known, func(t *testing.T) {
			s, buildCache := newTree(t), t.TempDir()
			test.edit(s)
			for range 2 {
				_, err := pack.Run(t.Context(), s.dir, s.dir+".out", pack.Options{BuildCache: buildCache})
				if faults := fault.Split(err); len(faults) != 1 || !strings.HasSuffix(faults[0].Hint, "known-faults.txt: "+test.known) {
					t.Fatalf("got: %v", err)
				}
			}
			s.write("known-faults.txt", "\uFEFF# why\r\n"+test.known+" # so\r\n")
			if warnings := s.pack(buildCache).Warnings; len(warnings) > 0 {
				t.Errorf("once known: %v", warnings)
			}
			s.replace("cache.yaml", "format: 2", "format: 1")
			if test.known == "locked-setting 7/9 key" {
				return // in format 1, that is how unpack keeps a file's last key
			}
			if warnings := s.pack(buildCache).Warnings; len(warnings) != 1 || !strings.HasPrefix(test.known, fault.Split(warnings[0])[0].Code+" ") {
				t.Errorf("in format 1: %v", warnings)
			}
		})
	}
}

func TestAFlatVolumePacksAsItsFoldersDo(t *testing.T) {
	nested, flat := newTree(t), newTree(t)
	for _, s := range []tree{nested, flat} {
		s.write("codecs/far.yaml", "format: 2\nkind: config\nplaces: [{volume: 19, child_bits: 8}]\nopcodes: {2: {name: text}}\n")
		s.write("19/volume.yaml", "protocol: 6\nfiles: {16: {revision: 9}}\n")
		s.write("19/3.locked", string(js5.Encode([]byte("x"), js5.Jagex(js5.Gzip))))
		s.write("19/4/300.dat", "\x02above the mask\x00\x00")
	}
	flat.write("19/volume.yaml", flat.read("19/volume.yaml")+"child_bits: 8\n")
	for _, id := range []int{0, 3, 4, 16, 255, 256, 4151, 4152, 4300} {
		text := fmt.Sprintln("name: Thing", id)
		nested.write(fmt.Sprintf("19/%d/%d.yaml", id>>8, id&255), text)
		flat.write(fmt.Sprintf("19/%d-thing.yaml", id), text)
	}
	if got, want := flat.pack("off").Digest, nested.pack("off").Digest; got != want {
		t.Errorf("flat %s, nested %s", got, want)
	}
	for name, want := range map[string]string{"4151.dat": "has id 4151, and so has 4151-thing.yaml", "768.dat": "is a child of file 3, and 3.locked is that whole file"} {
		flat.write("19/"+name, "")
		if _, err := pack.Run(t.Context(), flat.dir, flat.dir+".out", pack.Options{BuildCache: "off"}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", name, err)
		}
		flat.remove("19/" + name)
	}
}

func TestAMistypedKeyStaysOutOfMessages(t *testing.T) {
	const words = "-1920480496, 0x38BAF150, 951774544, -1419269290"
	for _, line := range []string{
		"{key: " + words + "}", "{key:" + words + "}", "{key:[" + words + "]}", "key " + words, "{key: '" + words + "'}",
		"{revision: '" + words + "'}", "\n    key:[" + words + "]", "{key: [" + words + "}",
	} {
		s := newTree(t)
		s.replace(maps, "{name: l50_50, key: "+mapKey+"}", line)
		_, err := pack.Run(t.Context(), s.dir, s.dir+".out", pack.Options{BuildCache: "off"})
		if err == nil && line != "{key:["+words+"]}" || regexp.MustCompile(`19204|38BAF|95177|14192`).MatchString(strings.ReplaceAll(fmt.Sprint(err), s.dir, "")) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestAllFaultsComeTogether(t *testing.T) {
	s := newTree(t)
	s.replace(maps, "named", "nmaed: true\nnamed")
	s.replace(maps, mapKey, "0")
	s.write("5-maps/x.dat", "")
	s.write("2-config/10-obj/8.yaml", "cots: 1\n")
	s.write("2-config/10-obj/9.yaml", "name: 猫\n")
	for i := range 20 {
		s.write(fmt.Sprintf("7-models/%d.bin", 100+i), "")
	}
	if _, err := pack.Run(t.Context(), s.dir, s.dir+".out", pack.Options{BuildCache: "off"}); len(fault.Split(err)) != 25 {
		t.Errorf("got: %v", err)
	}
}

func TestOutMayNotOverlapTheSource(t *testing.T) {
	s := newTree(t)
	s.link(s.dir, "../alias")
	for _, out := range []string{".", "out", "7-models/deep/out", "..", "../alias/out"} {
		if _, err := pack.Run(t.Context(), s.dir, s.path(out), pack.Options{BuildCache: "off"}); err == nil || !strings.Contains(err.Error(), "overlaps") {
			t.Errorf("%s: %v", out, err)
		}
	}
}
