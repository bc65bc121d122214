package fetch

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

const (
	journalMagic = "cachetool fetch journal 1\n"
	recordHeader = 9 // u8 volume, u32 file, u32 length; the stored bytes follow
)

// A journal keeps downloaded files from one run to the next. It needs no checksums and no syncing,
// because whatever is taken from it must pass the server's CRC like any download.
type journal struct {
	file    *os.File
	out     *bufio.Writer
	size    int64
	records map[js5.Address]extent // the last for each address
}

type extent struct {
	offset int64
	length uint32
}

func openJournal(path string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{file: file, out: bufio.NewWriterSize(file, 64<<10)}
	if err := j.recover(); err != nil {
		_ = file.Close()
		return nil, fault.In(path, err)
	}
	return j, nil
}

// recover cuts off the record that a kill left unfinished.
func (j *journal) recover() (err error) {
	if j.records, j.size, err = scanJournal(j.file); err != nil {
		return err
	}
	if err := j.file.Truncate(j.size); err != nil {
		return err
	}
	if _, err = j.file.Seek(j.size, io.SeekStart); err == nil && j.size == 0 {
		j.size = int64(len(journalMagic))
		_, err = j.file.WriteString(journalMagic)
	}
	return err
}

// scanJournal returns the whole records, and where they end.
func scanJournal(r io.Reader) (records map[js5.Address]extent, size int64, err error) {
	in, records := bufio.NewReaderSize(r, 64<<10), map[js5.Address]extent{}
	magic, err := in.Peek(len(journalMagic))
	// A power cut can leave zeros where a new file's bytes should be.
	if written := strings.TrimRight(string(magic), "\x00"); !strings.HasPrefix(journalMagic, written) {
		return nil, 0, fault.New("this is where fetch keeps its downloads, but it holds something else").WithHint("move it away")
	} else if written != journalMagic {
		return records, 0, unlessEOF(err)
	}
	_, _ = in.Discard(len(magic)) // they are buffered
	for size = int64(len(magic)); ; {
		header, err := in.Peek(recordHeader)
		if err != nil {
			return records, size, unlessEOF(err)
		}
		address := js5.Address{Volume: header[0], File: binary.BigEndian.Uint32(header[1:])}
		length := binary.BigEndian.Uint32(header[5:])
		if length == 0 || length > 2*js5.MaxContent {
			return records, size, nil
		}
		if _, err := in.Discard(recordHeader + int(length)); err != nil {
			return records, size, unlessEOF(err)
		}
		records[address] = extent{size + recordHeader, length}
		size += recordHeader + int64(length)
	}
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func appendRecordHeader(dst []byte, address js5.Address, length int) []byte {
	dst = binary.BigEndian.AppendUint32(append(dst, address.Volume), address.File)
	return binary.BigEndian.AppendUint32(dst, uint32(length))
}

func (j *journal) add(address js5.Address, stored []byte) error {
	_, _ = j.out.Write(appendRecordHeader(j.out.AvailableBuffer(), address, len(stored))) // the next call repeats any error
	_, err := j.out.Write(stored)
	j.records[address] = extent{j.size + recordHeader, uint32(len(stored))}
	j.size += recordHeader + int64(len(stored))
	return err
}

func (j *journal) flush() error { return j.out.Flush() }

// Read is as in [store.Reader], for what was added before the last flush.
func (j *journal) Read(address js5.Address) ([]byte, error) {
	record, ok := j.records[address]
	if !ok {
		return nil, store.ErrAbsent
	}
	stored := make([]byte, record.length)
	_, err := j.file.ReadAt(stored, record.offset)
	return stored, err
}

// close keeps the journal if another run has a use for it.
func (j *journal) close(spent bool) error {
	err := cmp.Or(j.flush(), j.file.Close())
	if spent || len(j.records) == 0 {
		return os.Remove(j.file.Name())
	}
	return err
}
