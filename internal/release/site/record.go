package site

import (
	"encoding/binary"
	"errors"

	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// RecordHeader is the size of a record's volume (u8), file (u32) and length (u24, as in an idx file).
const RecordHeader = 8

// A Record is one stored file in a bundle or a patch.
type Record struct {
	Address js5.Address
	Stored  []byte
}

// Append appends the record's bytes.
func (r Record) Append(dst []byte) []byte {
	header := uint64(r.Address.Volume)<<56 | uint64(r.Address.File)<<24 | uint64(len(r.Stored))
	return append(binary.BigEndian.AppendUint64(dst, header), r.Stored...)
}

// ParseRecords reads a bundle or a patch. The records share memory with data.
func ParseRecords(data []byte) ([]Record, error) {
	var records []Record
	for len(data) >= RecordHeader {
		header := binary.BigEndian.Uint64(data)
		end := RecordHeader + int(header&0xFFFFFF)
		if end > len(data) {
			break
		}
		records = append(records, Record{js5.Address{Volume: uint8(header >> 56), File: uint32(header >> 24)}, data[RecordHeader:end]})
		data = data[end:]
	}
	if len(data) > 0 {
		return nil, errors.New("a bundle ends in the middle of a file")
	}
	return records, nil
}

// MakeBundle returns the records of some files of a cache.
func MakeBundle(cache store.Reader, members []js5.Address) ([]byte, error) {
	var bundle []byte
	for _, address := range members {
		stored, err := cache.Read(address)
		if err != nil {
			return nil, err
		}
		bundle = Record{address, stored}.Append(bundle)
	}
	return bundle, nil
}
