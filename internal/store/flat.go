package store

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

// The flat layout is OpenRS2's: the stored bytes of each file, in <volume>/<file>.dat.
var flatFormat = format{
	layout:  Flat,
	listTop: listFlatTop,
	listAll: listFlatAll,
	read:    readFlat,
	write:   func(txn *safefile.Txn, _ Reader, _ TrailerWidth) (sink, error) { return &flatSink{txn: txn}, nil },
	last:    []string{tablesFolder},
}

const (
	tablesFolder = "255"
	flatSuffix   = ".dat"
)

func flatVolume(name string) (uint8, bool) {
	volume, ok := number(name, "", "", js5.TableVolume)
	return uint8(volume), ok
}

func flatName(address js5.Address) string {
	return strconv.Itoa(int(address.Volume)) + "/" + strconv.Itoa(int(address.File)) + flatSuffix
}

func flatFile(name string) (uint32, bool) { return number(name, "", flatSuffix, js5.MaxID) }

// listFlatTop lists the volumes' folders and the tables, and looks in other folders only if there are no tables.
func listFlatTop(p root, top []entry) (names []string, isCache bool, err error) {
	for _, e := range top {
		if _, ok := flatVolume(e.name); ok && e.isFolder {
			names = append(names, e.name)
		}
	}
	if slices.Contains(names, tablesFolder) {
		tables, all, err := listFlat(p, tablesFolder)
		if err != nil || len(tables) > 0 || len(all) == 0 {
			return append(names, tables...), true, err
		}
	}
	for _, folder := range names {
		files, all, err := listFlat(p, folder)
		if err != nil || hasEntry(all, sidecarName) { // a tree that has lost its cache.yaml
			return nil, false, err
		}
		isCache = isCache || len(files) > 0
	}
	return names, isCache, nil
}

func listFlatAll(p root, topNames []string) ([]string, error) {
	var names []string
	for _, name := range topNames {
		if _, isFolder := flatVolume(name); isFolder {
			files, _, err := listFlat(p, name)
			if err != nil {
				return nil, err
			}
			names = append(append(names, name), files...)
		}
	}
	if len(names) > maxFiles+len(topNames) {
		return nil, tooManyFiles()
	}
	return names, nil
}

func listFlat(p root, folder string) (files []string, all []entry, err error) {
	all, err = p.list(folder)
	for _, e := range all {
		if _, ok := flatFile(e.name); ok && !e.isFolder {
			files = append(files, folder+"/"+e.name)
		}
	}
	return files, all, err
}

type flatReader struct {
	catalog[string]
	root root
}

func readFlat(p root, members []string) (Reader, error) {
	// With no padding, the shorter of two numbers is the lower.
	slices.SortStableFunc(members, func(a, b string) int { return len(a) - len(b) })
	r := flatReader{catalog[string]{}, p}
	for _, name := range members {
		folder, base, isFile := strings.Cut(name, "/")
		volume, _ := flatVolume(folder)
		list := r.volume(volume)
		if isFile {
			file, _ := flatFile(base)
			list.add(file, name)
		}
	}
	return r, nil
}

func (r flatReader) Read(address js5.Address) ([]byte, error) {
	name, ok := r.find(address)
	if !ok {
		return nil, ErrAbsent
	}
	b, err := r.root.open(name)
	if err != nil {
		return nil, err
	}
	defer b.close()
	if b.Size() > maxStoredElsewhere {
		return nil, oversized(address, b.Size())
	}
	stored, err := b.read(0, b.Size())
	if bytes.HasPrefix(stored, []byte(lfsPointerStart)) {
		return nil, lfsPointer(r.root.path(name))
	}
	return stored, err
}

func (flatReader) Traits() Traits { return Traits{Layout: Flat} }

func (flatReader) Close() error { return nil }

type flatSink struct {
	txn      *safefile.Txn
	hasFiles bool
}

func (s *flatSink) begin(volume uint8) error {
	return s.txn.Mkdir(strconv.Itoa(int(volume)))
}

func (s *flatSink) put(address js5.Address, stored []byte) ([]byte, error) {
	s.hasFiles = true
	return stored, s.txn.WriteFile(flatName(address), stored, filePerm)
}

func (s *flatSink) end(uint8) error { return nil }

// close leaves something by which to know even an empty cache.
func (s *flatSink) close() error {
	if s.hasFiles {
		return nil
	}
	return s.txn.Mkdir(tablesFolder)
}
