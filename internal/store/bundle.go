package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

// The flatcache and js5 layouts both keep a volume, with its table, in one bundle: a file named <volume><suffix>.

func bundleVolume(name, suffix string) (uint8, bool) {
	volume, ok := number(name, "", suffix, js5.TableVolume-1)
	return uint8(volume), ok
}

// A bundle is one volume, opened.
type bundle struct {
	volume uint8
	blob   *blob
	files  listing[extent]
	table  []byte
	// damage is why there is no table.
	damage   string
	warnings fault.List
}

// An extent is where a file lies in its bundle.
type extent struct {
	offset, size int64
	revision     int32
	damage       string
}

type bundleReader struct {
	catalog[extent]
	layout  Layout
	bundles [js5.TableVolume]*bundle
	// decode turns the bytes of an extent into stored bytes, which may lack their trailer.
	decode func(data []byte) ([]byte, error)
}

// load opens each member, and has scan fill in its bundle.
func (r *bundleReader) load(p root, members []string, suffix string, scan func(b *bundle, path string) error) (Reader, error) {
	var files atomic.Int64
	err := parallel.ForEach(context.Background(), len(members), func(i int) error {
		opened, err := openMember(p, members[i])
		if err != nil {
			return err
		}
		volume, _ := bundleVolume(members[i], suffix)
		b := &bundle{volume: volume, blob: opened}
		r.bundles[volume] = b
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
	for volume, b := range r.bundles {
		if b != nil {
			r.catalog[uint8(volume)] = &b.files
			r.volume(js5.TableVolume).add(uint32(volume), extent{damage: b.damage})
		}
	}
	return r, nil
}

func (r *bundleReader) Read(address js5.Address) ([]byte, error) {
	stored, err := r.readAsHeld(address)
	if at, _ := r.find(address); err == nil && address.Volume != js5.TableVolume {
		stored = TrailerWidth(wholeRevision).addTo(stored, at.revision)
	}
	return stored, err
}

func (r *bundleReader) readAsHeld(address js5.Address) ([]byte, error) {
	at, ok := r.find(address)
	switch {
	case !ok:
		return nil, ErrAbsent
	case at.damage != "":
		return nil, damaged(address, "%s", at.damage)
	case address.Volume == js5.TableVolume:
		return bytes.Clone(r.bundles[address.File].table), nil
	}
	data, err := r.bundles[address.Volume].blob.read(at.offset, at.size)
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

func (r *bundleReader) Traits() Traits {
	traits := Traits{Layout: r.layout}
	if r.layout == Flatcache {
		traits.ImpliedTrailer = func(address js5.Address) bool {
			held, _ := r.readAsHeld(address)
			return address.Volume != js5.TableVolume && lacksTrailer(held)
		}
	}
	for _, b := range r.bundles {
		if b != nil {
			traits.Warnings = append(traits.Warnings, b.warnings...)
		}
	}
	return traits
}

func (r *bundleReader) Close() error {
	for _, b := range r.bundles {
		if b != nil {
			b.blob.close()
		}
	}
	return nil
}

// A bundleWriter writes one volume, an entry of its table at a time. Its errors say what it cannot hold.
type bundleWriter interface {
	// entry is given nil for a file that is not stored, and returns the stored bytes that will read back.
	entry(address js5.Address, e *js5.Entry, stored []byte) ([]byte, error)
	finish() error
}

// A bundleSink holds the tables, which come first, until their volumes follow.
type bundleSink struct {
	txn    *safefile.Txn
	layout Layout
	suffix string
	start  func(out *output, container js5.Container, table *js5.Table) (bundleWriter, error)

	tables  [js5.TableVolume]js5.Container
	written int

	volume  uint8
	out     *output // nil unless the volume has a table
	writer  bundleWriter
	entries []js5.Entry // still to write
}

func (s *bundleSink) refuse(format string, args ...any) error {
	return fault.New("the %s layout cannot hold this cache: %s", s.layout, fmt.Sprintf(format, args...)).
		WithHint("use --format disk or flat, which hold any cache")
}

func (s *bundleSink) begin(volume uint8) error {
	s.volume, s.out, s.entries = volume, nil, nil
	if volume == js5.TableVolume || s.tables[volume] == nil {
		return nil
	}
	container := s.tables[volume]
	s.tables[volume] = nil
	table, err := js5.DecodeTable(container)
	if err != nil {
		return s.refuse("the table of volume %d cannot be read (%v)", volume, err)
	}
	if s.out, err = newOutput(s.txn, strconv.Itoa(int(volume))+s.suffix); err != nil {
		return err
	}
	s.entries = table.Entries
	if s.writer, err = s.start(s.out, container, table); err != nil {
		return s.refuse("the table of volume %d %v", volume, err)
	}
	return nil
}

func (s *bundleSink) put(address js5.Address, stored []byte) ([]byte, error) {
	if address.Volume == js5.TableVolume {
		if address == js5.MasterAddress {
			return nil, fault.New("the %s layout has no place for a stored master index (file %s)", s.layout, address).
				WithHint("servers compute it, so remove master_index from the tree's %s (unpack a cache first); or use --format disk or flat", configName)
		} else if address.File > js5.TableVolume {
			return nil, s.refuse("file %s is no volume's table", address)
		}
		container, trailer, err := js5.Cut(stored)
		if err != nil || len(trailer) > 0 {
			return nil, s.refuse("the table of volume %d is not exactly one container", address.File)
		}
		s.tables[address.File] = container
		return stored, nil
	}
	if s.out == nil {
		return nil, s.refuse("volume %d has files but no table", address.Volume)
	}
	for len(s.entries) > 0 && s.entries[0].ID < address.File {
		if _, err := s.next(nil); err != nil {
			return nil, err
		}
	}
	if len(s.entries) == 0 || s.entries[0].ID != address.File {
		return nil, s.refuse("file %s is stored but not listed in its table", address)
	}
	if stored == nil {
		stored = []byte{}
	}
	return s.next(stored)
}

func (s *bundleSink) next(stored []byte) ([]byte, error) {
	e := &s.entries[0]
	s.entries = s.entries[1:]
	address := js5.Address{Volume: s.volume, File: e.ID}
	kept, err := s.writer.entry(address, e, stored)
	if err != nil {
		return nil, s.refuse("file %s %v", address, err)
	}
	s.out.drainIfFull()
	return kept, s.out.err
}

func (s *bundleSink) end(volume uint8) error {
	if s.out == nil {
		return nil
	}
	for len(s.entries) > 0 {
		if _, err := s.next(nil); err != nil {
			return err
		}
	}
	if err := s.writer.finish(); err != nil {
		return s.refuse("the table of volume %d %v", volume, err)
	}
	s.written++
	return s.out.close()
}

// close writes the volumes of which the source has only the table.
func (s *bundleSink) close() error {
	for volume := range uint8(js5.TableVolume) {
		if err := s.begin(volume); err != nil {
			return err
		} else if err := s.end(volume); err != nil {
			return err
		}
	}
	if s.written == 0 {
		return s.refuse("it has no tables")
	}
	return nil
}
