package build

import (
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// A Maker is the older form of [File].
type Maker struct {
	Cache    *buildcache.Cache
	Tree     *layout.Tree
	Volume   *layout.Volume
	File     *layout.File
	Contents *layout.Contents
}

// A Product is what [Maker.Make] made.
type Product struct {
	key  buildcache.Key
	Sums js5.Sums
}

// Make makes the file's container.
func (m Maker) Make() (Product, error) {
	p, err := (&File{Contents: m.Contents, cache: m.Cache}).make()
	if err != nil {
		return Product{}, err
	}
	return Product{p.key, p.sums}, nil
}

// Container returns the container that [Maker.Make] made.
func (m Maker) Container(p Product) ([]byte, error) {
	return (&File{Contents: m.Contents, cache: m.Cache}).containerFor(p.key)
}
