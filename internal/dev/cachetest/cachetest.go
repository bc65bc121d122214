// Package cachetest builds small caches for tests, regular or odd in any way. Start at [Build].
//
// It does not import store, so that the tests of that package can use it.
package cachetest

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/xtea"
)

// A Volume describes a table and its files. Functions that are nil do as Jagex does.
type Volume struct {
	ID uint8
	// Table gives the header. Its protocol is raised where the files need that.
	js5.Table
	Files   []*File
	NoTable bool
	Key     xtea.Key
	// Garble changes the table's content, and Encode makes its stored bytes.
	Garble, Encode func(content []byte) []byte
}

// A File describes one file. Functions that are nil do as Jagex does.
type File struct {
	// Entry is what the table lists, apart from the sums. Without ChildNames, the children have hash 0.
	js5.Entry
	// Data has the bytes of each child.
	Data    [][]byte
	Join    func(children [][]byte) []byte
	Encode  func(content []byte) []byte
	Key     xtea.Key
	Trailer func(revision int32) []byte
	// Misstate changes the sums that the table lists.
	Misstate         func(*js5.Sums)
	Absent, Unlisted bool
}

// NewFile returns a file whose children have these bytes, and ids from 0.
func NewFile(id uint32, children ...[]byte) *File {
	f := &File{Entry: js5.Entry{ID: id}, Data: children}
	for child := range children {
		f.Children = append(f.Children, uint32(child))
	}
	return f
}

// Encoder returns an Encode function for a file or a volume.
func Encoder(encoding js5.Encoding) func([]byte) []byte {
	return func(content []byte) []byte { return js5.Encode(content, encoding) }
}

// Joiner returns a function for [File.Join].
func Joiner(striping js5.Striping) func([][]byte) []byte {
	return func(children [][]byte) []byte { return js5.Join(children, striping) }
}

// Trailer returns a function for [File.Trailer].
func Trailer(width int) func(int32) []byte {
	return func(revision int32) []byte { return js5.AppendTrailer(nil, revision, width) }
}

// Noise returns size bytes that depend on seed alone, and do not compress.
func Noise(seed uint32, size int) []byte {
	data := make([]byte, size)
	must.Get(rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16), byte(seed >> 24)}).Read(data))
	return data
}

// Volumes sorts files into copies of the volume like, and gives each file its id.
func Volumes(like Volume, files map[js5.Address]*File) (volumes []*Volume) {
	for _, address := range slices.SortedFunc(maps.Keys(files), js5.Address.Compare) {
		if like.ID = address.Volume; len(volumes) == 0 || volumes[len(volumes)-1].ID != like.ID {
			volumes = append(volumes, new(like))
		}
		v, f := volumes[len(volumes)-1], files[address]
		f.ID, v.Files = address.File, append(v.Files, f)
	}
	return volumes
}

// Build returns the stored bytes of each file and table, which can be assigned to a store.Memory.
func Build(volumes ...*Volume) map[js5.Address][]byte {
	stored := map[js5.Address][]byte{}
	for _, v := range volumes {
		table := v.Table
		for _, f := range slices.SortedStableFunc(slices.Values(v.Files), func(a, b *File) int { return cmp.Compare(a.ID, b.ID) }) {
			entry, data := f.Build(v.Flags)
			if !f.Unlisted {
				table.Entries = append(table.Entries, entry)
			}
			if !f.Absent {
				stored[js5.Address{Volume: v.ID, File: f.ID}] = data
			}
		}
		content, err := table.Encode()
		if err != nil {
			table.Protocol = js5.MaxProtocol
			content = must.Get(table.Encode())
		}
		if v.Garble != nil {
			content = v.Garble(content)
		}
		if !v.NoTable {
			stored[js5.TableAddress(v.ID)] = encode(v.Encode, content).Encrypt(v.Key)
		}
	}
	return stored
}

// Build returns the file's entry in a table with these flags, and its stored bytes.
func (f *File) Build(flags js5.Flags) (js5.Entry, []byte) {
	join, trailer := Joiner(js5.OneStripe), Trailer(2)
	if f.Join != nil {
		join = f.Join
	}
	if f.Trailer != nil {
		trailer = f.Trailer
	}
	content := join(f.Data)
	container := encode(f.Encode, content)
	if len(container) > js5.HeaderSize && container.Compression() != js5.None {
		container = container.Encrypt(f.Key)
	}
	entry := f.Entry
	if entry.Sums = js5.Sum(container, content, flags); f.Misstate != nil {
		f.Misstate(&entry.Sums)
	}
	if entry.ChildNames == nil {
		entry.ChildNames = make([]int32, len(entry.Children))
	}
	return entry, append(container, trailer(f.Revision)...)
}

func encode(custom func([]byte) []byte, content []byte) js5.Container {
	if custom != nil {
		return custom(content)
	}
	return js5.Encode(content, js5.Jagex(js5.Gzip))
}
