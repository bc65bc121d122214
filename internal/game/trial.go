package game

import (
	"iter"
	"slices"
	"sort"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/asset/iface"
	"cachetool/internal/asset/shape"
)

// A trial tries the versions of one table on a cache.
type trial struct{ versions []*version }

// A version is a table as a run of builds has it.
type version struct {
	Builds
	codecs func() *asset.Codecs // empty if those builds lack the table
	unread int                  // the sum of its fits
}

// A storedAsset is an asset, and how many of the cache's it stands for.
type storedAsset struct {
	place    asset.Place
	children []asset.Child
	weight   int
}

// fit counts padding against a version, as it may be the rest of a wider number.
func (v *version) fit(a storedAsset) shape.Fit {
	codec := v.codecs().Decoder(a.place)
	if codec == nil {
		return shape.Unread
	}
	if kind, ok := codec.Kind.(*shape.Kind); ok {
		return kind.Fit(a.children[0].Data)
	}
	value, err := codec.Decode(a.children)
	if err != nil {
		return shape.Unread
	}
	if value, ok := value.(*iface.Interface); ok && value.Padded() {
		return shape.Padded
	}
	return shape.Exact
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
	var unread []storedAsset
	exact := 0
	for a := range storedAssets(c, oldest.codecs(), newest.codecs()) {
		first := oldest.fit(a)
		// One config can rule out the oldest build, which a tree would take. For the newest a sample will do.
		if first == shape.Exact {
			if exact++; exact > sampleFrom && exact%sampleStep != 0 {
				continue
			} else if exact > sampleFrom {
				a.weight *= sampleStep
			}
		}
		if last := newest.fit(a); last != first {
			t.bisect(a, first, last)
		} else if last == shape.Unread {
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
func (t *trial) bisect(a storedAsset, first, last shape.Fit) {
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

// storedAssets yields all the configs, or a sample of the other assets, that some versions of a table are for.
func storedAssets(c Cache, versions ...*asset.Codecs) iter.Seq[storedAsset] {
	return func(yield func(storedAsset) bool) {
		var seen []asset.Binding
		for _, codecs := range versions {
			for codec := range codecs.All() {
				for _, b := range codec.Bindings {
					if slices.ContainsFunc(seen, func(s asset.Binding) bool { return samePlace(s, b) }) {
						continue
					}
					if seen = append(seen, b); !yieldBound(c, b, codec.Family.SpansFile, yield) {
						return
					}
				}
			}
		}
	}
}

func samePlace(a, b asset.Binding) bool {
	return a.Volume == b.Volume && a.File == b.File && a.Child == b.Child && a.Name == b.Name
}

func yieldBound(c Cache, b asset.Binding, spansFile bool, yield func(storedAsset) bool) bool {
	files, step := c.Files(b.Volume), 1
	if b.File != asset.Any {
		files = slices.DeleteFunc(slices.Clone(files), func(id uint32) bool { return int64(id) != b.File })
	} else if b.ChildBits == 0 {
		step = len(files)/sampleFiles | 1 // odd, as terrain and locations take turns
	}
	for i := 0; i < len(files); i += step {
		name, children := c.Children(b.Volume, files[i])
		for j, child := range children {
			a := storedAsset{asset.Place{Volume: b.Volume, File: files[i], Child: child.ID, Children: len(children), Name: name}, children[j : j+1], step}
			if spansFile {
				a.children = children
			}
			// Builds list empty configs of types that their clients do not read.
			if b.Holds(a.place) && (spansFile && j == 0 || !spansFile && len(child.Data) > 1) && !yield(a) {
				return false
			}
		}
	}
	return true
}
