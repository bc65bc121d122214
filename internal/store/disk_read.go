package store

import (
	"io"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
)

type diskReader struct {
	catalog[chain]
	data, music *openFile
	files       int
}

func readDisk(p root, members []string) (Reader, error) {
	r := &diskReader{catalog: catalog[chain]{}}
	for _, name := range members {
		b, err := openMember(p, name)
		if err != nil {
			_ = r.Close()
			return nil, err
		}
		if volume, isIndex := number(name, indexPrefix, "", js5.TableVolume); isIndex {
			err = r.readIndex(uint8(volume), b)
			b.close()
		} else if isDataName(name) {
			r.data = b
		} else {
			r.music = b
		}
		if err != nil {
			_ = r.Close()
			return nil, fault.In(p.path(name), err)
		}
	}
	return r, nil
}

// readIndex keeps only the entries in use, and steps over the holes of a sparse file.
func (r *diskReader) readIndex(volume uint8, index *openFile) error {
	list := r.volume(volume)
	count := min(index.Size()/indexEntrySize, js5.MaxID+1)
	buffer := make([]byte, min(count, 1<<14)*indexEntrySize)
	for id := int64(0); id < count; id = index.skipHole(id*indexEntrySize) / indexEntrySize {
		entries := buffer[:min(int64(len(buffer)), (count-id)*indexEntrySize)]
		if n, err := index.ReadAt(entries, id*indexEntrySize); n < len(entries) {
			return err
		}
		for ; len(entries) > 0; entries, id = entries[indexEntrySize:], id+1 {
			if c := parseChain(entries); c.first != 0 {
				list.add(uint32(id), c)
				r.files++
			}
		}
		if r.files > maxFiles {
			return tooManyFiles()
		}
	}
	return nil
}

// firstRun is how many blocks are read before any has been checked. Nearly every real file fits.
const firstRun = 1024

// Read assumes that a chain's blocks are neighbours, reads a run of them at once, and squeezes out the headers in place.
func (r *diskReader) Read(address js5.Address) ([]byte, error) {
	c, ok := r.find(address)
	if !ok {
		return nil, ErrAbsent
	}
	data, name := r.data, DataName
	if address.Volume == musicVolume && r.music != nil {
		data, name = r.music, musicName
	}
	header, size := headerSize(address.File), int(c.size)
	blocks, block, runLength := blocksFor(address.File, size), c.first, firstRun
	var stored []byte
	for position := 0; position < blocks; {
		if block == 0 {
			return nil, damaged(address, "its chain of blocks ends after %d of %d bytes", len(stored), size)
		}
		span := min(runLength*blockSize, size-len(stored)+(blocks-position)*header)
		offset := int64(block) * blockSize
		present := int(min(int64(span), max(0, data.Size()-offset)))
		stored = slices.Grow(stored, present)
		run := stored[len(stored):][:present]
		n, err := data.ReadAt(run, offset)
		if err != nil && err != io.EOF {
			return nil, err
		}
		// The next run's length follows this one's, so that a fragmented file is not read over and over.
		runLength = 0
		for at, adjacent := 0, true; at < span && adjacent; at += blockSize {
			end := min(at+blockSize, span)
			if end > n {
				return nil, damaged(address, "block %d lies past the end of %s", block, name)
			}
			h := parseBlockHeader(run[at : at+header])
			if h.address != address {
				return nil, damaged(address, "block %d belongs to file %s", block, h.address)
			} else if int(h.position) != position {
				return nil, damaged(address, "block %d is part %d of the file, where part %d should be", block, h.position, position)
			}
			stored = append(stored, run[at+header:end]...)
			adjacent, block = h.next == block+1, h.next
			position, runLength = position+1, runLength+2
		}
	}
	return stored, nil
}

func (r *diskReader) Traits() Traits { return Traits{Layout: Disk, Dat2m: r.music != nil} }

func (r *diskReader) Close() error {
	r.data.close()
	r.music.close()
	return nil
}
