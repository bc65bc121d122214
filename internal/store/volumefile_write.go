package store

import (
	"fmt"
	"strconv"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

// A volumeFileWriter writes one volume, an entry of its table at a time. Its errors say what it cannot hold.
type volumeFileWriter interface {
	// entry is given nil for a file that is not stored, and returns the stored bytes that will read back.
	entry(address js5.Address, e *js5.Entry, stored []byte) ([]byte, error)
	finish() error
}

// A volumeFileSink holds the tables, which come first, until their volumes follow.
type volumeFileSink struct {
	txn    *safefile.Txn
	layout Layout
	suffix string
	start  func(out *output, container js5.Container, table *js5.Table) (volumeFileWriter, error)

	tables  [js5.TableVolume]js5.Container
	written int

	volume  uint8
	out     *output // nil unless the volume has a table
	writer  volumeFileWriter
	entries []js5.Entry // still to write
}

func (s *volumeFileSink) refuse(format string, args ...any) error {
	return fault.New("the %s layout cannot hold this cache: %s", s.layout, fmt.Sprintf(format, args...)).
		WithHint("use --format disk or flat, which hold any cache")
}

func (s *volumeFileSink) begin(volume uint8) error {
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

func (s *volumeFileSink) put(address js5.Address, stored []byte) ([]byte, error) {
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

func (s *volumeFileSink) next(stored []byte) ([]byte, error) {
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

func (s *volumeFileSink) end(volume uint8) error {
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
func (s *volumeFileSink) close() error {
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
