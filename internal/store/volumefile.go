package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/js5"
)

// The flatcache and js5 layouts both keep a volume, with its table, in one file, named <volume><suffix>.

func volumeOfFile(name, suffix string) (uint8, bool) {
	volume, ok := number(name, "", suffix, js5.TableVolume-1)
	return uint8(volume), ok
}

// A volumeFile is one such file, opened.
type volumeFile struct {
	volume   uint8
	openFile *openFile
	files    listing[extent]
	table    []byte
	// damage is why there is no table.
	damage   string
	warnings fault.List
}

// An extent is where a file lies in that of its volume.
type extent struct {
	offset, size int64
	revision     int32
	damage       string
}

type volumeFileReader struct {
	catalog[extent]
	layout  Layout
	volumes [js5.TableVolume]*volumeFile
	// decode turns the bytes of an extent into stored bytes, which may lack their trailer.
	decode func(data []byte) ([]byte, error)
}

// load opens each member, and has scan fill it in.
func (r *volumeFileReader) load(p root, members []string, suffix string, scan func(b *volumeFile, path string) error) (Reader, error) {
	var files atomic.Int64
	err := parallel.ForEach(context.Background(), len(members), func(i int) error {
		opened, err := openMember(p, members[i])
		if err != nil {
			return err
		}
		volume, _ := volumeOfFile(members[i], suffix)
		b := &volumeFile{volume: volume, openFile: opened}
		r.volumes[volume] = b
		err = scan(b, p.path(members[i]))
		if files.Add(int64(len(b.files.ids))) > maxFiles {
			return fault.In(p.path("."), tooManyFiles())
		}
		return err
	})
	if err != nil {
		_ = r.Close()
		return nil, err
	}
	r.catalog = catalog[extent]{}
	for volume, b := range r.volumes {
		if b != nil {
			r.catalog[uint8(volume)] = &b.files
			r.volume(js5.TableVolume).add(uint32(volume), extent{damage: b.damage})
		}
	}
	return r, nil
}

func (r *volumeFileReader) Read(address js5.Address) ([]byte, error) {
	stored, err := r.readAsHeld(address)
	if at, _ := r.find(address); err == nil && address.Volume != js5.TableVolume {
		stored = TrailerWidth(wholeRevision).addTo(stored, at.revision)
	}
	return stored, err
}

func (r *volumeFileReader) readAsHeld(address js5.Address) ([]byte, error) {
	at, ok := r.find(address)
	switch {
	case !ok:
		return nil, ErrAbsent
	case at.damage != "":
		return nil, damaged(address, "%s", at.damage)
	case address.Volume == js5.TableVolume:
		return bytes.Clone(r.volumes[address.File].table), nil
	}
	data, err := r.volumes[address.Volume].openFile.read(at.offset, at.size)
	if errors.Is(err, io.EOF) {
		return nil, damaged(address, "its file has been cut short")
	} else if err != nil {
		return nil, err
	}
	stored, err := r.decode(data)
	if err != nil {
		return nil, damaged(address, "%v", err)
	}
	return stored, nil
}

func (r *volumeFileReader) Traits() Traits {
	traits := Traits{Layout: r.layout}
	if r.layout == Flatcache {
		traits.ImpliedTrailer = func(address js5.Address) bool {
			held, _ := r.readAsHeld(address)
			return address.Volume != js5.TableVolume && lacksTrailer(held)
		}
	}
	for _, b := range r.volumes {
		if b != nil {
			traits.Warnings = append(traits.Warnings, b.warnings...)
		}
	}
	return traits
}

func (r *volumeFileReader) Close() error {
	for _, b := range r.volumes {
		if b != nil {
			b.openFile.close()
		}
	}
	return nil
}
