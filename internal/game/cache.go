package game

import (
	"iter"
	"slices"

	"cachetool/internal/asset"
)

// A Cache is as much of a cache as it takes to tell its build. It must be safe for concurrent use.
type Cache interface {
	// Files lists the ids of a volume's files, ascending.
	Files(volume uint8) []uint32
	// Children returns nil for a file that cannot be read. name is "" unless it is known.
	Children(volume uint8, file uint32) (name string, children []asset.Child)
}

// A StoredAsset is the bytes of an asset, and where they are.
type StoredAsset struct {
	Place    asset.Place
	Children []asset.Child

	spans  bool
	weight int // how many of the cache's it stands for
}

// StoredAssets yields the assets that any of the codecs are for. Of a kind that has a file for each asset
// it reads about so many files, evenly spread.
func StoredAssets(c Cache, files int, codecs ...*asset.Codec) iter.Seq[StoredAsset] {
	return func(yield func(StoredAsset) bool) {
		var seen []asset.Binding
		for _, codec := range codecs {
			for _, b := range codec.Bindings {
				samePlace := func(s asset.Binding) bool {
					return s.Volume == b.Volume && s.File == b.File && s.Child == b.Child && s.Name == b.Name
				}
				if slices.ContainsFunc(seen, samePlace) {
					continue
				} else if seen = append(seen, b); !yieldBound(c, files, b, codec.Family.SpansFile, yield) {
					return
				}
			}
		}
	}
}

func yieldBound(c Cache, most int, b asset.Binding, spans bool, yield func(StoredAsset) bool) bool {
	files, step := c.Files(b.Volume), 1
	if b.File != asset.Any {
		files = slices.DeleteFunc(slices.Clone(files), func(id uint32) bool { return int64(id) != b.File })
	} else if b.ChildBits == 0 {
		step = len(files)/most | 1 // odd, as terrain and locations take turns
	}
	for i := 0; i < len(files); i += step {
		name, children := c.Children(b.Volume, files[i])
		size := 1
		if spans {
			size = max(1, len(children))
		}
		for some := range slices.Chunk(children, size) {
			place := asset.Place{Volume: b.Volume, File: files[i], Child: some[0].ID, Children: len(children), Name: name}
			if b.Holds(place) && !yield(StoredAsset{place, some, spans, step}) {
				return false
			}
		}
	}
	return true
}
