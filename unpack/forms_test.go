package unpack_test

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"cachetool/hashing"
	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/testfile"
	"cachetool/unpack"
)

// archive returns a file with these children.
func archive(id uint32, children map[uint32]string) *cachetest.File {
	f := newFile(id)
	setChildren(f, slices.Sorted(maps.Keys(children))...)
	for i, child := range f.Children {
		f.Data[i] = []byte(children[child])
	}
	return f
}

func volumeOf(id uint8, files ...*cachetest.File) *cachetest.Volume {
	v := newVolume(id)
	v.Files = files
	return v
}

func (b *bench) saveVolumes(volumes ...*cachetest.Volume) string {
	return b.save(&cacheSpec{volumes: volumes})
}

func (b *bench) replace(name, old, fresh string) {
	b.Helper()
	text := b.paths()[name]
	expectText(b, text, old)
	write(b, b.path(name), []byte(strings.Replace(text, old, fresh, 1)))
}

const (
	whip = "\x01\x00\x01\x02Whip\x00\x61\x00\x01\x00" // model 1, note 1
	note = "\x61\x00\x00\x62\x00\x02\x00"             // of obj 0, with template 2
)

func TestADerivedLabelIsGivenOnce(t *testing.T) {
	b := newBench(t)
	objs := map[uint32]string{0: whip, 1: note, 2: "\x01\x00\x02\x00", 3: "\xfe"}
	save := func() string { return b.saveVolumes(volumeOf(2, archive(10, objs)), newVolume(7, 1, 2, 3)) }
	options := unpack.Options{Game: "osrs", Decode: true, Force: true}
	result := b.unpack(save(), options)
	expect(t, "binary", result.Binary, map[string]int{"obj": 1})
	expect(t, "items", b.names("2-config/10-obj"), []string{"0-whip.yaml", "1-cert_whip.yaml", "2.yaml", "3.dat"})
	expect(t, "the whip", b.paths()["2-config/10-obj/0-whip.yaml"], "model: 1-whip\nname: Whip\nnote_link: 1-cert_whip\n")
	b.expectSettled(save(), options, result)

	// The user relabels a model, and upstream renames the item and gives it a second model.
	testfile.Check(t, os.Rename(b.path("7-models/1-whip.dat"), b.path("7-models/1-lash.dat")))
	testfile.Check(t, os.Rename(b.path("7-models/3.dat"), b.path("7-models/3-grip.dat")))
	objs[0], objs[4] = "\x01\x00\x01\x02Flail\x00\x61\x00\x01\x18\x00\x03\x00", "\x01\x00\x01\x00"
	cache := save()
	expect(t, "written", b.unpack(cache, options).Written, 2)
	expect(t, "the whip", b.paths()["2-config/10-obj/0-whip.yaml"], "model: 1-whip\nname: Flail\nnote_link: 1-cert_whip\nmale_model2: 3-grip\n")
	expect(t, "the new item", b.paths()["2-config/10-obj/4.yaml"], "model: 1-lash\n")
	b.expectPacksTo(cache)
}

func TestDecodingLaterGivesTheSameTree(t *testing.T) {
	b, direct := newBench(t), newBench(t)
	cache := b.saveVolumes(volumeOf(2, archive(10, map[uint32]string{0: whip, 1: note})), newVolume(7, 1), volumeOf(24, archive(0, map[uint32]string{0: "abyssal_whip"})))
	b.unpack(cache, unpack.Options{Game: "osrs"})
	b.unpack(cache, unpack.Options{Decode: true})
	direct.unpack(cache, unpack.Options{Game: "osrs", Decode: true})
	expect(t, "tree", b.paths(), direct.paths())
	expect(t, "items", b.names("2-config/10-obj"), []string{"0-abyssal_whip.yaml", "1-cert_abyssal_whip.yaml"})
}

func flatItems() *cachetest.Volume {
	return volumeOf(19, archive(0, map[uint32]string{0: "\x00", 5: "\x02Five\x00\x00"}), archive(5, map[uint32]string{0: "\x02Lone\x00\x00"}),
		archive(16, map[uint32]string{55: "\x02Whip\x00\x00", 56: "\xfe"}), archive(17, map[uint32]string{1: "\x00", 300: "\x00"}))
}

func TestRS2VolumesLieFlat(t *testing.T) {
	b, items := newBench(t), flatItems()
	cache, options := b.saveVolumes(items), unpack.Options{Game: "rs2", Build: 530}
	b.interrupt(cache, options)
	b.expectSettled(cache, options, b.unpack(cache, options))
	expect(t, "raw", b.names("19-obj"), []string{"0.dat", "1280.dat", "17", "4151.dat", "4152.dat", "5.dat", "volume.yaml"})
	b.unpack(cache, unpack.Options{Decode: true})
	expect(t, "decoded", b.names("19-obj"), []string{"0.yaml", "1280-lone.yaml", "17", "4151-whip.yaml", "4152.dat", "5-five.yaml", "volume.yaml"})
	b.expectPacksTo(cache)

	// A file gains a child that no id can name, and another loses one. A third repeats a child, and a fourth goes.
	items.Files = []*cachetest.File{archive(0, map[uint32]string{0: "\x00"}), archive(16, map[uint32]string{55: "\x02Whip\x00\x00", 256: "\x00"}), archive(17, map[uint32]string{1: "\x00"})}
	setChildren(items.Files[0], 4, 4)
	cache, options = b.saveVolumes(items), unpack.Options{Force: true}
	b.expectSettled(cache, options, b.unpack(cache, options))
	expect(t, "changed", b.names("19-obj"), []string{"0.locked", "16", "4353.yaml", "volume.yaml"})
	expect(t, "in a folder", b.names("19-obj/16"), []string{"256.yaml", "55-whip.yaml"})
	b.expectPacksTo(cache)
}

func TestSetsOfFramesStayWhole(t *testing.T) {
	b := newBench(t)
	cache := b.saveVolumes(volumeOf(0, archive(3, map[uint32]string{0: "a", 1: "b"})))
	b.unpack(cache, unpack.Options{Game: "osrs"})
	expect(t, "raw", b.names("0-anims"), []string{"3", "volume.yaml"})
	b.unpack(cache, unpack.Options{Decode: true})
	expect(t, "decoded", b.names("0-anims"), []string{"3.dat", "volume.yaml"})
	b.expectPacksTo(cache)
}

func TestFaultsThatComeWithTheCacheBecomeKnown(t *testing.T) {
	b, s := newBench(t), newSubject()
	s.makeMap()
	s.v.Files[0].NameHash = s.f.NameHash
	first := b.unpack(b.save(s.cacheSpec), unpack.Options{})
	expectText(t, first.KnownFaults, "duplicate-name")
	write(t, b.path("known-faults.txt"), []byte("# ours\n"+b.paths()["known-faults.txt"]))

	s.v.Files[2].NameHash = s.f.NameHash
	cache := b.save(s.cacheSpec)
	later := b.unpack(cache, unpack.Options{Force: true})
	expect(t, "faults added later", len(later.KnownFaults), 1)
	expectText(t, b.paths()["known-faults.txt"], "# ours", first.KnownFaults[0].Asset, later.KnownFaults[0].Asset)
	b.expectPacksTo(cache)
}

func TestRS3GetsNoConfigsOfOldSchool(t *testing.T) {
	b := newBench(t)
	b.unpack(b.saveVolumes(volumeOf(2, archive(10, map[uint32]string{0: whip, 1: note}))), unpack.Options{Game: "rs3", Decode: true})
	expect(t, "children", b.names("2-config/10"), []string{"0.dat", "1.dat"})
}

func TestSourceTextStaysWithinWhatPackReads(t *testing.T) {
	b, objs := newBench(t), map[uint32]string{}
	for id := range uint32(20) {
		objs[id] = "\x0b\x10\x00"
	}
	const limit = 300
	unpack.LimitSource(t, limit)
	cache, options := b.saveVolumes(volumeOf(2, archive(10, objs))), unpack.Options{Game: "osrs", Decode: true}
	result, size := b.unpack(cache, options), 0
	for _, text := range testfile.ReadAll(t, b.path("2-config/10-obj")) {
		size += len(text)
	}
	if n := result.Binary["obj"]; size > limit || n == 0 || n == len(objs) {
		t.Errorf("%d bytes, with %d binary", size, n)
	}
	b.expectSettled(cache, options, result)
}

func TestCommentsOutlastAChangeAndANewName(t *testing.T) {
	b, s := newBench(t), newSubject()
	s.makeMap()
	s.f.Data[0] = []byte("\x01\x01\x28\x00\x00")
	b.unpack(b.save(s.cacheSpec), unpack.Options{Game: "osrs", Decode: true})
	old := b.paths()["5-maps/2-l50_50.txt"]
	write(t, b.path("5-maps/2-l50_50.txt"), []byte(old+"# ours\n"))
	s.f.Data[0], s.f.NameHash = bytes.Replace(s.f.Data[0], []byte{0x28}, []byte{0x29}, 1), hashing.Name("l60_60")
	cache := b.save(s.cacheSpec)
	b.unpack(cache, unpack.Options{Force: true})
	expectText(t, b.paths()["5-maps/2-l60_60.txt"], "# ours")
	b.expectPacksTo(cache)
}

func TestAnAssetThatSpansAFileChangesForm(t *testing.T) {
	b := newBench(t)
	b.tree = testfile.Copy(t, "../examples/cachesrc")
	const name = "3-interfaces/0-welcome.yaml"
	whole := b.pack()
	write(t, b.path(name), []byte("0: {type: layer, width: 5}\n"))
	one := b.pack()
	write(t, b.path(name), []byte("0: {type: layer, width: 7}\n3: {type: layer} # ours\n"))
	two := b.pack()
	odd := b.saveVolumes(volumeOf(3, archive(0, map[uint32]string{0: "\xff", 1: "\xff"})))

	for _, step := range []struct {
		cache, path, text string
		binary            int
	}{
		{one, name, "# ours", 0},
		{whole, name, "# ours", 0},
		{odd, "3-interfaces/0-welcome/1.dat", "\xff", 1},
		{two, name, "3:\n  type: layer", 0},
	} {
		options := unpack.Options{Decode: true, Force: true}
		result := b.unpack(step.cache, options)
		expect(t, "binary", result.Binary["interface"], step.binary)
		expect(t, "paths in the volume", len(b.names("3-interfaces")), 2)
		expectText(t, b.paths()[step.path], step.text)
		b.expectPacksTo(step.cache)
	}
}
