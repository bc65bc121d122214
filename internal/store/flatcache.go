package store

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"iter"
	"slices"

	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
	"cachetool/xtea"
)

// A .flatcache is RuneLite's text form of a volume. It records what the table says, but not the table's bytes.
var flatcacheFormat = format{
	layout:  Flatcache,
	listTop: topFiles(isFlatcacheName, isFlatcacheName),
	read: func(p root, members []string) (Reader, error) {
		r := &volumeFileReader{layout: Flatcache, decode: decodeContents}
		return r.load(p, members, flatcacheSuffix, scanFlatcache)
	},
	write: func(txn *safefile.Txn, from Reader, width TrailerWidth) (sink, error) {
		w := flatcacheWriter{width: width, implied: from.Traits().ImpliedTrailer}
		return &volumeFileSink{txn: txn, layout: Flatcache, suffix: flatcacheSuffix, start: w.start}, nil
	},
}

const flatcacheSuffix = ".flatcache"

func isFlatcacheName(name string) bool {
	_, ok := volumeOfFile(name, flatcacheSuffix)
	return ok
}

func decodeContents(text []byte) ([]byte, error) {
	stored, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return nil, fmt.Errorf("its contents line holds %w", err)
	}
	return stored, nil
}

// A tableRecord is what a .flatcache keeps of a table.
type tableRecord struct {
	table       js5.Table // with no flag but names
	compression js5.Compression
	crc         int32
}

// unrecorded are the flags whose columns a .flatcache leaves out, but which follow from the containers.
const unrecorded = js5.HasLengths | js5.HasDigests

// measure fills in an entry's unrecorded columns. An encrypted container hides its content length.
func measure(e *js5.Entry, stored []byte, flags js5.Flags) {
	container, _, err := js5.Cut(stored)
	if err != nil {
		return
	}
	sums := js5.Sum(container, nil, flags)
	if flags.Has(js5.HasLengths) && container.Fits(xtea.Cipher{}) {
		sums.ContentLength = int32(container.ContentLength())
	}
	sums.CRC = e.CRC
	e.Sums = sums
}

// rebuild searches for the container that has the recorded CRC. Before it tries unrecorded flags,
// it calls measureAll. If it finds none, it returns the plainest candidate.
func (r *tableRecord) rebuild(measureAll func(js5.Flags) error) (container js5.Container, exact bool, err error) {
	var plainest js5.Container
	for _, flags := range []js5.Flags{0, js5.HasLengths, js5.HasDigests, unrecorded} {
		if flags != 0 {
			if err := measureAll(flags); err != nil {
				return nil, false, err
			}
		}
		table := r.table
		table.Flags |= flags
		content, err := table.Encode()
		if err != nil {
			return nil, false, err
		}
		for candidate := range candidates(content, r.compression) {
			if js5.CRC(candidate) == r.crc {
				return candidate, true, nil
			} else if plainest == nil {
				plainest = bytes.Clone(candidate)
			}
		}
	}
	return plainest, false, nil
}

// candidates yields the containers that known writers make of content, the likeliest first.
func candidates(content []byte, recorded js5.Compression) iter.Seq[js5.Container] {
	const extraFlagsAt, systemAt = 17, 18
	return func(yield func(js5.Container) bool) {
		// The compression line is not always right.
		for i, compression := range []js5.Compression{recorded, js5.Gzip, js5.Bzip2, js5.None} {
			if i > 0 && compression == recorded {
				continue
			}
			if compression != js5.Gzip {
				if !yield(js5.Encode(content, js5.Jagex(compression))) {
					return
				}
				continue
			}
			for _, level := range []uint8{js5.DefaultLevel, js5.MaxLevel} {
				container := js5.Encode(content, js5.Encoding{Compression: js5.Gzip, Level: level})
				for _, header := range [][2]byte{{0, 0}, {0, 255}, {0, 3}, {2, 0}, {2, 255}, {2, 3}} {
					container[extraFlagsAt], container[systemAt] = header[0], header[1]
					if !yield(container) || container.NeedsTag(content) && !yield(container.Tag(content)) {
						return
					}
				}
			}
		}
	}
}

type flatcacheWriter struct {
	out      *output
	width    TrailerWidth
	implied  func(js5.Address) bool // may be nil
	original js5.Container
	flags    js5.Flags
	record   tableRecord // as a reader will see it
}

// start returns a copy of w, for one volume.
func (w flatcacheWriter) start(out *output, container js5.Container, table *js5.Table) (volumeFileWriter, error) {
	if table.Flags.Has(js5.HasContentCRCs) {
		return nil, errors.New("has content CRCs, which are not recorded")
	}
	w.out, w.original, w.flags = out, container, table.Flags&unrecorded
	w.record = tableRecord{
		table: js5.Table{Protocol: table.Protocol, Revision: table.Revision, Flags: table.Flags & js5.HasNames},
		crc:   js5.CRC(container),
	}
	// RuneLite's dumps say compression=0 throughout, and readers go by the containers. Only LZMA is not tried unasked.
	if container.Compression() == js5.LZMA {
		w.record.compression = js5.LZMA
	}
	out.buffer = fmt.Appendf(out.buffer, "protocol=%d\nrevision=%d\ncompression=%d\ncrc=%d\nnamed=%t\n",
		table.Protocol, table.Revision, w.record.compression, w.record.crc, table.Flags.Has(js5.HasNames))
	return &w, nil
}

func (w *flatcacheWriter) entry(address js5.Address, e *js5.Entry, stored []byte) ([]byte, error) {
	text := fmt.Appendf(w.out.buffer, "id=%d\nnamehash=%d\nrevision=%d\ncrc=%d\n", e.ID, e.NameHash, e.Revision, e.CRC)
	if stored != nil {
		contents := stored
		if container, trailer, err := js5.Cut(stored); err == nil && w.implied != nil && w.implied(address) && js5.TrailerAgrees(trailer, e.Revision) {
			contents = container
		}
		stored = w.width.addTo(slices.Clip(contents), e.Revision)
		text = append(base64.StdEncoding.AppendEncode(append(text, "contents="...), contents), '\n')
	}
	text = append(text, "compression=0\n"...)
	for i, child := range e.Children {
		if i > 0 && child == e.Children[i-1] {
			return nil, fmt.Errorf("lists child %d twice", child)
		}
		var name int32
		if e.ChildNames != nil {
			name = e.ChildNames[i]
		}
		text = fmt.Appendf(text, "file=%d=%d\n", child, name)
	}
	w.out.buffer = text

	seen := *e
	seen.Sums = js5.Sums{CRC: e.CRC}
	measure(&seen, stored, w.flags)
	if seen.Sums != e.Sums {
		return nil, errors.New("is absent, encrypted or stale, so the lengths or digest in its table could not be worked out again")
	}
	w.record.table.Entries = append(w.record.table.Entries, seen)
	return stored, nil
}

// finish proves that a reader will arrive at the same table.
func (w *flatcacheWriter) finish() error {
	rebuilt, _, err := w.record.rebuild(func(js5.Flags) error { return nil })
	if err != nil || !bytes.Equal(rebuilt, w.original) {
		return errors.New("is encoded in a way that is not recorded, so it would come back with another CRC")
	}
	return nil
}
