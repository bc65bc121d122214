package game

import (
	"slices"
	"sort"
	"sync"

	"cachetool/internal/asset"
)

// A trial tries the versions of one table on a cache.
type trial struct{ versions []*version }

// A version is a table as a run of builds has it.
type version struct {
	Builds
	codecs func() *asset.Codecs // empty if those builds lack the table
	unread int                  // the sum of its fits
}

// A fit is how well a version suits an asset. Padding counts against it, as that may be the rest of a wider number.
type fit int

const (
	fitExact fit = iota
	fitPadded
	fitUnread
)

func (v *version) fit(a StoredAsset) fit {
	codec := v.codecs().Decoder(a.Place)
	if codec == nil {
		return fitUnread
	}
	value, err := codec.Decode(a.Children)
	if err != nil {
		return fitUnread
	}
	defer asset.Release(value)
	if value, ok := value.(interface{ Padded() bool }); ok && value.Padded() {
		return fitPadded
	}
	return fitExact
}

const (
	// maxUnread is how many assets that neither end reads are tried on every version between.
	maxUnread = 256
	// After sampleFrom assets that the oldest version reads, the newest is tried on one in sampleStep.
	sampleFrom, sampleStep = 1000, 7
)

func (t *trial) run(g Game, builds Builds, c Cache, name string) {
	table := markedTables()[name]
	for _, b := range table.versions(g, builds) {
		t.versions = append(t.versions, &version{Builds: b, codecs: sync.OnceValue(func() *asset.Codecs {
			p := Profile{g, b.Oldest}
			if text := table.text(p); text != nil {
				return mustLoad(p, map[string][]byte{name: text})
			}
			return nil
		})})
	}
	if len(t.versions) == 1 && builds.Oldest < builds.Newest {
		return
	}
	oldest, newest := t.versions[0], t.versions[len(t.versions)-1]
	var unread []StoredAsset
	exact := 0
	for a := range StoredAssets(c, sampleFiles, slices.AppendSeq(slices.Collect(oldest.codecs().All()), newest.codecs().All())...) {
		if !a.spans && len(a.Children[0].Data) <= 1 { // builds list empty configs of types that their clients do not read
			continue
		}
		first := oldest.fit(a)
		// One config can rule out the oldest build, which a tree would take. For the newest a sample will do.
		if first == fitExact {
			if exact++; exact > sampleFrom && exact%sampleStep != 0 {
				continue
			} else if exact > sampleFrom {
				a.weight *= sampleStep
			}
		}
		if last := newest.fit(a); last != first {
			t.bisect(a, first, last)
		} else if last == fitUnread {
			unread = append(unread, a)
		} // and what both read, so do those between them
	}
	step := len(unread)/maxUnread + 1
	for i := 0; i < len(unread); i += step {
		for _, v := range t.versions {
			v.unread += int(v.fit(unread[i])) * unread[i].weight * step
		}
	}
}

// bisect counts an asset whose fit changes from first to last, as it does only once.
func (t *trial) bisect(a StoredAsset, first, last fit) {
	change := 1 + sort.Search(len(t.versions)-2, func(i int) bool { return t.versions[i+1].fit(a) == last })
	for i, v := range t.versions {
		if i < change {
			v.unread += int(first) * a.weight
		} else {
			v.unread += int(last) * a.weight
		}
	}
}

// sampleFiles is how many files are read of a kind that has a file for each asset.
const sampleFiles = 15
