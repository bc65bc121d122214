package store

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"testing"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
)

// A bytesPlace spares the fuzzers a trip to the disk for inputs that do not parse.
type bytesPlace struct {
	root
	files map[string][]byte
}

func (p bytesPlace) path(name string) string { return name }

func (p bytesPlace) open(name string) (*openFile, error) {
	return &openFile{SectionReader: io.NewSectionReader(bytes.NewReader(p.files[name]), 0, int64(len(p.files[name])))}, nil
}

// rewrite checks that what reads without complaint is written so as to read the same, and returns the new files.
func rewrite(t *testing.T, f *format, files map[string][]byte) map[string][]byte {
	r, err := f.read(bytesPlace{files: files}, slices.Sorted(maps.Keys(files)))
	if err != nil {
		return nil
	}
	want, damage, err := load(r)
	must.Do(err)
	if f.layout != Disk && len(damage)+len(r.Traits().Warnings) > 0 {
		return nil
	}
	dir := written(t, f.layout, r)
	expectCache(t, dir, want)
	return contents(dir)
}

func FuzzDisk(f *testing.F) {
	seed := contents(written(f, Disk, Memory{at(1, 0): noise(1, 600), at(1, 2): {}}))
	f.Add(seed[DataName], seed[indexPrefix+"1"])
	f.Fuzz(func(t *testing.T, data, index []byte) {
		rewrite(t, &diskFormat, map[string][]byte{DataName: data, indexPrefix + "1": index})
	})
}

func FuzzFlatcache(f *testing.F) {
	f.Add([]byte(huffmanText))
	f.Add(contents(written(f, Flatcache, Memory{}.addVolume(10, 1, js5.HasLengths, gzipped, 1, 70_000)))["10.flatcache"])
	f.Fuzz(func(t *testing.T, text []byte) { rewrite(t, &flatcacheFormat, map[string][]byte{"10.flatcache": text}) })
}

func FuzzPack(f *testing.F) {
	f.Add(contents(written(f, JS5, huffman))["10.js5"])
	f.Fuzz(func(t *testing.T, pack []byte) {
		if files := rewrite(t, &packFormat, map[string][]byte{"10.js5": pack}); files != nil {
			expectEqual(t, files["10.js5"], pack)
		}
	})
}

func FuzzArchive(f *testing.F) {
	for _, archiver := range archivers {
		f.Add(archiver("cache/", contents(written(f, Flat, huffman))))
		f.Add(archiver("", contents(written(f, Disk, huffman))))
	}
	f.Fuzz(func(t *testing.T, archive []byte) {
		if r, err := readArchive(bytesPlace{files: map[string][]byte{"a": archive}}, "a"); err == nil {
			_, _, err := load(r)
			must.Do(errors.Join(err, r.Close()))
		}
	})
}
