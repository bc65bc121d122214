package unpack_test

import (
	"fmt"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/xtea"
)

// A cacheSpec describes a cache to build. It is regular until a shape changes it.
type cacheSpec struct {
	volumes []*cachetest.Volume
	dat2m   bool
	// masterFormat is that of the master index, if last adds one.
	masterFormat js5.MasterFormat
	// last changes the stored bytes, once files and tables are made.
	last []func(store.Memory)
}

// Every test cache has a key file with knownKey beside it.
var knownKey, lostKey = xtea.Key{1, 2, 3, 4}, xtea.Key{5, 6, 7, 8}

const keyFile = `{"12850": [1, 2, 3, 4]}`

// sample returns text that is long and varied enough for gzip's levels to differ on it.
func sample(seed uint32) (text []byte) {
	for i := range 600 {
		seed = seed*1664525 + 1013904223
		text = fmt.Appendf(text, "%c%s", 'a'+seed>>31, " "[:(i%40)/39])
		text = append(text, "aab"[:seed>>20%4]...)
	}
	return text
}

func newFile(id uint32) *cachetest.File {
	f := &cachetest.File{Entry: js5.Entry{ID: id, NameHash: 1000 + int32(id), Revision: 3}, Trailer: cachetest.Trailer(2)}
	setChildren(f, 0)
	return f
}

func setChildren(f *cachetest.File, ids ...uint32) {
	f.Children, f.ChildNames, f.Data = ids, nil, make([][]byte, len(ids))
	for i := range ids {
		f.Data[i] = sample(f.ID*100 + uint32(i))
	}
}

func newVolume(id uint8, files ...uint32) *cachetest.Volume {
	v := &cachetest.Volume{ID: id, Table: js5.Table{Protocol: 6, Revision: 9}}
	for _, id := range files {
		v.Files = append(v.Files, newFile(id))
	}
	return v
}

func (c *cacheSpec) build() store.Memory {
	stored := cachetest.Build(c.volumes...)
	for _, change := range c.last {
		change(stored)
	}
	return stored
}

// withTraits lets a cache in memory ask for a dat2m.
type withTraits struct {
	store.Memory
	dat2m bool
}

func (w withTraits) Traits() store.Traits { return store.Traits{Dat2m: w.dat2m} }
