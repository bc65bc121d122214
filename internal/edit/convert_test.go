package edit

import (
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
				p.outlineOf(from, key.Kind, value)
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
