package build

import (
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/js5"
	"cachetool/layout"
)

// Written holds what files pack to that have just been written from a cache, so that [Tree] can find the tree's faults
// without reading them back. That build gives no containers. Nothing here goes to the build cache, as the references
// have no line numbers. It is safe for concurrent use.
type Written struct {
	// Codecs are the tree's AllCodecs.
	Codecs *asset.Codecs

	products sync.Map // by address
}

// Add notes a file whose paths hold these children, and pack to a container with this size and these sums.
func (w *Written) Add(file asset.Place, children []asset.Child, size int, sums js5.Sums) {
	if len(children) == 1 && layout.LooksLikeArchive(children[0].Data) { // whether that is a fault depends on its path
		return
	}
	p := &product{size: uint32(size), sums: sums}
	for _, child := range children {
		p.ids = append(p.ids, child.ID)
	}
	p.decodeAll(children, func(child uint32) *asset.Codec {
		file.Child = child
		return w.Codecs.Decoder(file)
	})
	w.products.Store(js5.Address{Volume: file.Volume, File: file.File}, p)
}

// take returns the product of a file, or nil.
func (w *Written) take(address js5.Address) *product {
	if w == nil {
		return nil
	}
	p, _ := w.products.LoadAndDelete(address)
	found, _ := p.(*product)
	return found
}
