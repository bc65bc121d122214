package edit

import (
	"slices"
	"strings"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/source"
)

// dot is a sprite of one pixel.
func dot(color byte) string {
	return "\x00\x01\x00\x00" + string([]byte{color}) + "\x00\x01\x00\x01\x01\x00\x00\x00\x00\x00\x01\x00\x01\x00\x01"
}

func namedSprites(t *testing.T) string {
	return newTree(t, map[string]string{
		"cache.yaml": osrs1, "8/volume.yaml": plain + "named: true\nfiles:\n  1: {name_hash: 5}\n  2: {name: moon}\n",
		"8/0-sun.dat": dot(1), "8/1-star.dat": dot(2), "8/2.dat": dot(3),
	})
}

// copyTo copies from another tree, or from the tree itself if from is "".
func copyTo(t *testing.T, dir, from string, options CopyOptions, names ...string) error {
	tree := open(t, dir)
	defer tree.Close()
	s := tree.Source
	if from != "" {
		s = must.Get(source.Open(t.Context(), from, noBuildCache))
		defer s.Close()
	}
	must.Get(tree.Copy(s, names, options))
	_, err := tree.Commit()
	return err
}

func TestCopiesInANamedVolumeGetFreeLabels(t *testing.T) {
	dir, other := namedSprites(t), newTree(t, map[string]string{
		"cache.yaml": osrs1, "8/volume.yaml": plain,
		"8/0-sun.dat": dot(4), "8/1-star.dat": dot(5), "8/2-moon.dat": dot(6), "8/3-comet.dat": dot(7), "8/4-comet.dat": dot(8),
	})
	testfile.Check(t, copyTo(t, dir, "", CopyOptions{}, "sprite/0"))
	testfile.Check(t, copyTo(t, dir, "", CopyOptions{}, "sprite/0"))
	testfile.Check(t, copyTo(t, dir, other, CopyOptions{}, "sprite/0", "sprite/1", "sprite/2", "sprite/3", "sprite/4"))
	tree := open(t, dir)
	defer tree.Close()
	var labels []string
	for _, a := range must.Get(tree.Assets("sprite"))[3:] {
		labels = append(labels, a.Label)
	}
	if want := []string{"sun_copy", "sun_copy_4", "sun_5", "star_6", "moon_7", "comet", "comet_9"}; !slices.Equal(labels, want) {
		t.Errorf("got %v, want %v", labels, want)
	}
	if faults := must.Get(tree.Faults()); len(faults) > 0 {
		t.Error(faults)
	}
}

func TestALabelThatNamesAnotherFileIsRefused(t *testing.T) {
	dir := namedSprites(t)
	before := testfile.ReadAll(t, dir)
	for options, want := range map[CopyOptions]string{
		{Label: "sun"}:          "file 3 has the name sun, and so has file 0",
		{Label: "moon"}:         "file 3 has the name moon, and so has file 2",
		{Label: "star"}:         "is labelled star, but packs under the name 5",
		{Label: "sun", To: "2"}: "is labelled sun, but packs under the name moon",
	} {
		if err := copyTo(t, dir, "", options, "sprite/1"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", options, err, want)
		}
	}
	if changed := testfile.Differences(before, testfile.ReadAll(t, dir)); len(changed) > 0 {
		t.Errorf("%v changed", changed)
	}
}
