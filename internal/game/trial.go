package game

import (
	"slices"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
)

// A trial tries the versions of one table on a cache.
type trial struct{ versions []*version }

// A version is a table as a run of builds has it.
type version struct {
	Builds
	codecs func() *asset.Codecs // empty if those builds lack the table
	unread int
}

// A storedAsset is an asset, and how many of the cache's it stands for.
type storedAsset struct {
	place    asset.Place
	children []asset.Child
	weight   int
}

func (v *version) reads(a storedAsset) bool {
	codec := v.codecs().Decoder(a.place)
	if codec == nil {
		return false
	}
	value, err := codec.Decode(a.children)
	// Padding is as likely to be the rest of a wider number, so it is no evidence for a build.
	document, ok := value.(*shape.Document)
	return err == nil && (!ok || document.Root.Get(shape.PaddingKey) == nil)
}

// maxDisputed is how many assets are tried on every version of a table.
const maxDisputed = 256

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
	// What the oldest and the newest both read, so do those between them.
	oldest, newest := t.versions[0], t.versions[len(t.versions)-1]
	var disputed [3][]storedAsset // by which of the two fail, so that the many do not crowd out the few
	for _, a := range storedAssets(c, oldest.codecs(), newest.codecs()) {
		switch first, last := oldest.reads(a), oldest == newest || newest.reads(a); {
		case first && !last:
			disputed[0] = append(disputed[0], a)
		case !first && last:
			disputed[1] = append(disputed[1], a)
		case !first:
			disputed[2] = append(disputed[2], a)
		}
	}
	for _, assets := range disputed {
		step := len(assets)/maxDisputed + 1
		for i := 0; i < len(assets); i += step {
			for _, v := range t.versions {
				if !v.reads(assets[i]) {
					v.unread += assets[i].weight * step
				}
			}
		}
	}
}

// sampleFiles is how many files are read of a kind that has a file for each asset.
const sampleFiles = 15

// storedAssets returns all the configs, or a sample of the other assets, that one of two versions of a table is for.
func storedAssets(c Cache, versions ...*asset.Codecs) (assets []storedAsset) {
	var seen []asset.Binding
	for _, codecs := range versions {
		for codec := range codecs.All() {
			for _, b := range codec.Bindings {
				if !slices.ContainsFunc(seen, func(s asset.Binding) bool { return samePlace(s, b) }) {
					seen, assets = append(seen, b), appendBound(assets, c, b, codec.Family.SpansFile)
				}
			}
		}
	}
	return assets
}

func samePlace(a, b asset.Binding) bool {
	return a.Volume == b.Volume && a.File == b.File && a.Child == b.Child && a.Name == b.Name
}

func appendBound(assets []storedAsset, c Cache, b asset.Binding, spansFile bool) []storedAsset {
	files, step := c.Files(b.Volume), 1
	if b.File != asset.Any {
		files = slices.DeleteFunc(slices.Clone(files), func(id uint32) bool { return int64(id) != b.File })
	} else if b.ChildBits == 0 {
		step = len(files)/sampleFiles | 1 // odd, as terrain and locations take turns
	}
	for i := 0; i < len(files); i += step {
		name, children := c.Children(b.Volume, files[i])
		assets = slices.Grow(assets, len(children))
		for j, child := range children {
			a := storedAsset{asset.Place{Volume: b.Volume, File: files[i], Child: child.ID, Children: len(children), Name: name}, children[j : j+1], step}
			if spansFile {
				a.children = children
			}
			// Builds list empty configs of types that their clients do not read.
			if b.Holds(a.place) && (spansFile && j == 0 || !spansFile && len(child.Data) > 1) {
				assets = append(assets, a)
			}
		}
	}
	return assets
}
