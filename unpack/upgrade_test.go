package unpack_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"cachetool/internal/base/fault"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/source"
	"cachetool/internal/verify"
	"cachetool/layout"
	"cachetool/pack"
	"cachetool/unpack"
)

func (b *bench) digest() string {
	b.Helper()
	return must.Get(pack.Run(b.Context(), b.tree, b.TempDir(), pack.Options{BuildCache: "off"})).Digest
}

// upgrade checks that the digest stays, and that a second upgrade finds nothing to do.
func (b *bench) upgrade(digest string, options unpack.Options) unpack.UpgradeResult {
	b.Helper()
	options.BuildCache = b.buildCache
	result := must.Get(unpack.Upgrade(b.Context(), b.tree, options))
	if len(b.outdated()) > 0 {
		b.acceptFaults()
	}
	expect(b, "digests", []string{result.Digest, b.digest()}, []string{digest, digest})
	expectText(b, b.paths()["cache.yaml"], "format: 2")
	again := must.Get(unpack.Upgrade(b.Context(), b.tree, options))
	expect(b, "paths changed by a second upgrade", again.Written+again.Removed, 0)
	return result
}

// outdated returns the tables that keep the tree from packing.
func (b *bench) outdated() (names []string) {
	for _, f := range b.verify(b.tree).PathFaults {
		if f.Code == layout.OutdatedTable {
			names = append(names, f.Value)
		}
	}
	return names
}

func (b *bench) acceptFaults() {
	must.Get(verify.Accept(b.Context(), b.tree, source.Options{BuildCache: b.buildCache}))
}

// format1 unpacks a cache as the first release did.
func (b *bench) format1(cache string, options unpack.Options) {
	b.Helper()
	write(b, b.path("cache.yaml"), []byte("format: 1\n"))
	options.Force = true
	b.unpack(cache, options)
}

func TestUpgradeKeepsTheDigest(t *testing.T) {
	for _, fixture := range []string{"decoded", "irregular"} {
		for _, decode := range []bool{false, true} {
			t.Run(fmt.Sprint(fixture, " ", decode), func(t *testing.T) {
				t.Parallel()
				b := newBench(t)
				b.tree = testfile.Copy(t, "../pack/testdata/format1/"+fixture)
				b.upgrade(b.digest(), unpack.Options{Decode: decode})
			})
		}
	}
}

func TestUpgradeOfEveryShape(t *testing.T) {
	eachShape(t, func(b *bench, s shape, _ subject, cache string) {
		if !s.large {
			b.format1(cache, unpack.Options{Game: "osrs"})
			b.upgrade(b.digest(), unpack.Options{Decode: true})
		}
	})
}

func TestAnInterruptedUpgradeEndsAsIfItNeverWas(t *testing.T) {
	start := func() *bench {
		b := newBench(t)
		b.format1(b.saveVolumes(flatItems(), volumeOf(2, archive(10, map[uint32]string{0: whip, 1: note}))), unpack.Options{Game: "rs2"})
		return b
	}
	whole, options := start(), unpack.Options{Build: 530, Decode: true}
	digest := whole.digest()
	whole.upgrade(digest, options)
	expect(t, "items", whole.names("19-obj"), []string{"0.yaml", "1280-lone.yaml", "17", "4151-whip.yaml", "4152.dat", "5-five.yaml", "volume.yaml"})

	for stop := 1; ; stop++ {
		b, calls := start(), 0
		ctx, cancel := context.WithCancel(t.Context())
		options.BuildCache, options.Progress = "off", func(string, int64, int64) {
			if _, err := os.Stat(b.path("UNPACK-UNFINISHED")); err == nil {
				if calls++; calls == stop {
					cancel()
				}
			}
		}
		_, err := unpack.Upgrade(ctx, b.tree, options)
		if cancel(); !errors.Is(err, context.Canceled) {
			expect(t, "was ever interrupted, and the error", []any{stop > 1, err}, []any{true, nil})
			return
		}
		_, err = unpack.Run(t.Context(), whole.tree, b.tree, unpack.Options{BuildCache: "off", Force: true})
		expectText(t, err, "run cachetool upgrade again")
		b.upgrade(digest, unpack.Options{})
		expect(t, "tree", b.paths(), whole.paths())
	}
}

func TestUpgradeKeepsWhatIsTheUsers(t *testing.T) {
	b := newBench(t)
	objs := map[uint32]string{0: whip, 1: note, 2: "\x4b\x00\x09\x00"} // build 1 has no weight
	b.format1(b.saveVolumes(volumeOf(2, archive(10, objs), archive(32, map[uint32]string{0: "\x00", 1: "\x00"}))), unpack.Options{Game: "osrs", Decode: true})
	const ownTable = "format: 1\nkind: config\nplaces: [{volume: 2, file: 32}]\nopcodes: {1: {ours: u8}}\n"
	write(t, b.path("codecs/splat.yaml"), []byte(ownTable))
	b.replace("codecs/obj.yaml", "  249:", "  248: {glow: u8} # our client\n  249:")
	b.replace("codecs/obj.yaml", "{cost: i32}", "{price: i32}")
	b.replace("2-config/10-obj/0-whip.yaml", "name: Whip", "name: 'Whip' # ours\nglow: 0x10\nprice: 5")
	write(t, b.path(".gitattributes"), []byte("* -text\r\n*.png filter=lfs\r\n*.exact binary\r\n"))
	write(t, b.path(".gitignore"), []byte("/out\n"))
	before := b.paths()

	result := b.upgrade(b.digest(), unpack.Options{Build: 1})
	after := b.paths()
	for name, text := range before {
		if strings.HasPrefix(name, "2-config/") || name == "codecs/splat.yaml" {
			expect(t, name, after[name], text)
		}
	}
	expectText(t, after["codecs/obj.yaml"], "format: 2", "248: {glow: u8} # our client", "{price: i32}", "weight")
	expectText(t, result.Warnings, "keeps opcode 75 for 1 asset")
	expect(t, "has an opcode that nothing uses and build 1 lacks", strings.Contains(after["codecs/obj.yaml"], "148: {"), false)
	expectText(t, after[".gitattributes"], "*.yaml text=auto eol=lf", "lines.\n*.png filter=lfs\n")
	expectText(t, after[".gitignore"], "/out\n# Start")

	// The new build has a table for the place that the user's own has, and an opcode that an asset already uses.
	b.replace("2-config/10-obj/1.yaml", "note_link", "placeholder_link")
	result = must.Get(unpack.Upgrade(t.Context(), b.tree, unpack.Options{Build: 220, BuildCache: b.buildCache}))
	expectText(t, result.Warnings, "hitmark.yaml: was not brought up to date")
	expectText(t, b.paths()["codecs/obj.yaml"], "glow", "price", "148: {")
	expect(t, "digest", b.digest(), result.Digest)
}

func TestUpgradeWillNotDropUncommittedComments(t *testing.T) {
	b := newBench(t)
	b.format1(b.saveVolumes(volumeOf(19, archive(5, map[uint32]string{0: "\x00"}))), unpack.Options{Game: "rs2"})
	write(t, b.path("codecs/obj.yaml"), []byte("format: 1\nkind: config\nplaces: [{volume: 19}]\nopcodes: {11: {stackable: flag}}\n"))
	testfile.Check(t, os.Remove(b.path("19-obj/5.dat")))
	write(t, b.path("19-obj/5.yaml"), []byte("stackable: true # ours\n"))
	before := b.paths()
	b.replace("codecs/obj.yaml", "{volume: 19}", "{volume: 19, child_bits: 8}")
	before["codecs/obj.yaml"] = b.paths()["codecs/obj.yaml"]
	_, err := unpack.Upgrade(t.Context(), b.tree, unpack.Options{Build: 530, BuildCache: b.buildCache})
	expectText(t, err, "5.yaml: is not saved in git", "--force")
	expect(t, "tree", b.paths(), before)
}

func TestUpgradeToAnotherLayoutKeepsTheText(t *testing.T) {
	b := newBench(t)
	b.tree = testfile.Copy(t, "../examples/cachesrc")
	before, digest := b.paths(), b.digest()
	result := b.upgrade(digest, unpack.Options{Build: 237})
	expectText(t, result.Warnings, "terrain.yaml: keeps its old layout for 1 asset", "texture.yaml: keeps its old type", "interface.yaml: keeps its old types")
	var hints []string
	for _, warning := range result.Warnings {
		hints = append(hints, fault.Split(warning)[0].Hint)
	}
	expectText(t, hints, "write `wide: true` in the table", "write `switches: true` and `longs: true` in the table")
	after := b.paths()
	for name, text := range before {
		if !strings.HasPrefix(name, "codecs/") && name != "cache.yaml" && name != layout.KnownFaultsName {
			expect(t, name, after[name], text)
		}
	}

	// Doing as the hints say gives what the new client reads.
	b.replace("codecs/terrain.yaml", "places:", "wide: true\nplaces:")
	b.replace("codecs/script.yaml", "places:", "switches: true\nlongs: true\nplaces:")
	expect(t, "binary", newBench(t).unpack(b.pack(), unpack.Options{Game: "osrs", Build: 237, Decode: true}).Binary, map[string]int{"interface": 1, "texture": 1})
}

func TestATreeDoesNotPackForANewClientInTheOldLayout(t *testing.T) {
	b := newBench(t)
	b.tree = testfile.Copy(t, "../examples/cachesrc")
	upgrade := func(build int) {
		must.Get(unpack.Upgrade(t.Context(), b.tree, unpack.Options{Build: build, BuildCache: b.buildCache}))
	}
	digest := b.digest()
	upgrade(220)
	expect(t, "outdated", b.outdated(), []string{"interface.yaml", "script.yaml", "terrain.yaml"})
	upgrade(0)
	expect(t, "after another upgrade", b.outdated(), []string{"interface.yaml", "script.yaml", "terrain.yaml"})
	upgrade(1)
	expect(t, "back at build 1", b.digest(), digest)

	upgrade(220)
	table, _, _ := strings.Cut(b.paths()["codecs/terrain.yaml"], "outdated:")
	write(t, b.path("codecs/terrain.yaml"), []byte(table+"wide: true\n"))
	expect(t, "once terrain is converted", b.outdated(), []string{"interface.yaml", "script.yaml"})
}

// Build 230 gives the sounds of a seq another opcode, reads these bytes as keyframes, and labels a seq by a key that came with it.
func TestUpgradeKeepsTheTextOfAConfigWhoseOpcodeHasMoved(t *testing.T) {
	b := newBench(t)
	b.tree = testfile.Copy(t, "../examples/cachesrc")
	write(t, b.path("2-config/12-seq/9.yaml"), []byte("sounds: [{sound: none}, {sound: none}, {sound: none}]\n"))
	result := b.upgrade(b.digest(), unpack.Options{Build: 230})
	expectText(t, result.Warnings, "seq.yaml: keeps opcode 13, 14 for 1 asset", "make opcode 13, 14 as in the table")
	expect(t, "binary", result.Binary, map[string]int{})
}

func TestUpgradeNamesATypeThatTheBuildHasChanged(t *testing.T) {
	b := newBench(t)
	b.unpack(b.saveVolumes(volumeOf(19, archive(0, map[uint32]string{0: "\x01\x90\x00\x00"}))), unpack.Options{Game: "rs2", Build: 667, Decode: true})
	expectText(t, b.upgrade(b.digest(), unpack.Options{Build: 742}).Warnings, "obj.yaml: keeps its old types/model for 1 asset", "make types/model as in the table")
}

func TestUpgradeKeepsTheTextOfConfigsThatTheBuildHasMoved(t *testing.T) {
	b := newBench(t)
	b.unpack(b.saveVolumes(volumeOf(2, archive(10, map[uint32]string{0: whip, 1: note}))), unpack.Options{Game: "rs2", Build: 480, Decode: true})
	expectText(t, b.upgrade(b.digest(), unpack.Options{Build: 530}).Warnings, "obj.yaml: keeps its old places for 2 assets")
	expect(t, "items", b.names("2-config/10-obj"), []string{"0-whip.yaml", "1-cert_whip.yaml"})
}

func TestUpgradeGivesAFormat1TreeItsLabels(t *testing.T) {
	b := newBench(t)
	b.format1(b.saveVolumes(volumeOf(2, archive(10, map[uint32]string{0: "\x02Old\x00" + whip, 1: note})), newVolume(7, 1)), unpack.Options{Game: "osrs", Decode: true})
	b.replace("2-config/10-obj/1.yaml", "note_link: 0", "note_link: 0x0")
	b.upgrade(b.digest(), unpack.Options{Decode: true})
	paths := b.paths()
	expect(t, "as unpack left it", paths["2-config/10-obj/0-whip.yaml"], "name: Old # unused: the game takes name~2\nmodel: 1-whip\nname~2: Whip\nnote_link: 1-cert_whip\n")
	expect(t, "edited", paths["2-config/10-obj/1-cert_whip.yaml"], "note_link: 0x0\nnote_template: 2\n")
	expect(t, "models", b.names("7-models"), []string{"1-whip.dat", "volume.yaml"})
}
