package unpack_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"testing"

	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/xtea"
)

// A cacheSpec describes a cache to build. It is regular until a shape changes it.
type cacheSpec struct {
	volumes []*volumeSpec
	dat2m   bool
	// masterFormat is that of the master index, if last adds one.
	masterFormat js5.MasterFormat
	// last changes the stored bytes, once files and tables are made.
	last []func(store.Memory)
}

type volumeSpec struct {
	id uint8
	js5.Table
	files   []*fileSpec
	noTable bool
	key     xtea.Key
	// garble changes the table's content, and wrap makes its stored bytes.
	garble, wrap func([]byte) []byte
}

type fileSpec struct {
	js5.Entry
	data             [][]byte // beside Children
	join             func([][]byte) []byte
	wrap             func([]byte) []byte
	key              xtea.Key
	trailer          func(revision int32) []byte
	misstate         func(*js5.Sums)
	absent, unlisted bool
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

func encoder(encoding js5.Encoding) func([]byte) []byte {
	return func(content []byte) []byte { return js5.Encode(content, encoding) }
}

func joiner(striping js5.Striping) func([][]byte) []byte {
	return func(children [][]byte) []byte { return js5.Join(children, striping) }
}

func trailerOf(width int) func(int32) []byte {
	return func(revision int32) []byte { return js5.AppendTrailer(nil, revision, width) }
}

func newFile(id uint32) *fileSpec {
	f := &fileSpec{
		Entry: js5.Entry{ID: id, NameHash: 1000 + int32(id), Revision: 3},
		join:  joiner(js5.OneStripe), wrap: encoder(js5.Jagex(js5.Gzip)), trailer: trailerOf(2), misstate: func(*js5.Sums) {},
	}
	f.setChildren(0)
	return f
}

func (f *fileSpec) setChildren(ids ...uint32) {
	f.Children, f.ChildNames, f.data = ids, make([]int32, len(ids)), make([][]byte, len(ids))
	for i := range ids {
		f.data[i] = sample(f.ID*100 + uint32(i))
	}
}

func newVolume(id uint8, files ...uint32) *volumeSpec {
	v := &volumeSpec{id: id, Table: js5.Table{Protocol: 6, Revision: 9}, garble: bytes.Clone, wrap: encoder(js5.Jagex(js5.Gzip))}
	for _, id := range files {
		v.files = append(v.files, newFile(id))
	}
	return v
}

func (f *fileSpec) build(flags js5.Flags) (js5.Entry, []byte) {
	content := f.join(f.data)
	container := js5.Container(f.wrap(content))
	if len(container) > js5.HeaderSize && container.Compression() != js5.None {
		container = container.Encrypt(f.key)
	}
	entry := f.Entry
	entry.Sums = js5.Sum(container, content, flags)
	f.misstate(&entry.Sums)
	return entry, append(container, f.trailer(f.Revision)...)
}

func (c *cacheSpec) build(t testing.TB) store.Memory {
	stored := store.Memory{}
	for _, v := range c.volumes {
		table := v.Table
		for _, f := range slices.SortedStableFunc(slices.Values(v.files), func(a, b *fileSpec) int { return cmp.Compare(a.ID, b.ID) }) {
			entry, data := f.build(v.Flags)
			if !f.unlisted {
				table.Entries = append(table.Entries, entry)
			}
			if !f.absent {
				stored[js5.Address{Volume: v.id, File: f.ID}] = data
			}
		}
		content, err := table.Encode()
		if err != nil { // random shapes can leave a step between ids that only protocol 7 holds
			table.Protocol = 7
			content = must(table.Encode())(t)
		}
		if !v.noTable {
			stored[js5.TableAddress(v.id)] = js5.Container(v.wrap(v.garble(content))).Encrypt(v.key)
		}
	}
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
