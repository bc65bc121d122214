package build

import (
	"cachetool/internal/asset"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// Written holds what files pack to that have just been written from a cache, so that [Tree] can find the tree's faults
// without reading them back. That build gives no containers. None of it is kept for later runs, as the references
// have no line numbers. It is safe for concurrent use.
type Written struct {
	codecs  *asset.Codecs
	results *buildcache.Cache // of this run alone
}

// NewWritten is for a tree whose AllCodecs are these.
func NewWritten(codecs *asset.Codecs) *Written {
	return &Written{codecs, buildcache.Open(buildcache.Off)}
}

// Close releases what was noted.
func (w *Written) Close() error {
	w.results.Close()
	return nil
}

func writtenKey(volume uint8, file uint32) buildcache.Key {
	return buildcache.NewKey("written").Numbers(uint32(volume), file).Key()
}

// Add notes a file whose paths hold these children, and pack to a container with this size and these sums.
func (w *Written) Add(file asset.Place, children []asset.Child, size int, sums js5.Sums) {
	if len(children) == 1 && layout.LooksLikeArchive(children[0].Data) { // whether that is a fault depends on its path
		return
	}
	res := &result{size: uint32(size), sums: sums}
	for _, child := range children {
		res.ids = append(res.ids, child.ID)
	}
	res.decodeAll(children, func(child uint32) *asset.Codec {
		file.Child = child
		return w.codecs.Decoder(file)
	})
	w.results.Put(writtenKey(file.Volume, file.File), res.marshal())
}

// result returns that of a file, or nil.
func (w *Written) result(volume uint8, file uint32) *result {
	if w != nil {
		if data, ok := w.results.Get(writtenKey(volume, file)); ok {
			return unmarshalResult(data)
		}
	}
	return nil
}
