package store

import (
	"encoding/binary"
	"strings"

	"cachetool/internal/js5"
)

// The disk layout keeps each file as a chain of blocks in a data file, and one index file per volume.
var diskFormat = format{
	layout:  Disk,
	listTop: topFiles(isDiskName, isDataName),
	read:    readDisk,
	write:   writeDisk,
	last:    []string{DataName},
}

// DataName is the file that marks a folder as a cache in the disk layout.
const DataName = diskPrefix + "dat2"

const (
	diskPrefix  = "main_file_cache."
	musicName   = diskPrefix + "dat2m"
	indexPrefix = diskPrefix + "idx"
	musicVolume = 40

	indexEntrySize = 6
	blockSize      = 520
	maxBlock       = 1<<24 - 1
)

func isDiskName(name string) bool {
	return isDataName(name) || strings.EqualFold(name, musicName) || isIndexName(name)
}

func isDataName(name string) bool { return strings.EqualFold(name, DataName) }

func isIndexName(name string) bool {
	_, ok := number(name, indexPrefix, "", js5.TableVolume)
	return ok
}

// A chain is an index entry: a file's stored size and its first block.
type chain struct{ size, first uint32 }

// A blockHeader says whose block this is, and which follows.
type blockHeader struct {
	address  js5.Address
	position uint16
	next     uint32
}

// headerSize depends on the id alone: nothing in a block says which form it has.
func headerSize(file uint32) int {
	if file > 0xFFFF {
		return 10
	}
	return 8
}

// blocksFor counts the blocks of a file. An empty one has a block too, or it would read as absent.
func blocksFor(file uint32, size int) int {
	room := blockSize - headerSize(file)
	return max(1, (size+room-1)/room)
}

func (h blockHeader) append(b []byte) []byte {
	if h.address.File > 0xFFFF {
		b = binary.BigEndian.AppendUint16(b, uint16(h.address.File>>16))
	}
	return binary.BigEndian.AppendUint64(b,
		uint64(h.address.File)<<48|uint64(h.position)<<32|uint64(h.next)<<8|uint64(h.address.Volume))
}

// parseBlockHeader takes a header of either size.
func parseBlockHeader(b []byte) blockHeader {
	word := binary.BigEndian.Uint64(b[len(b)-8:])
	file := uint32(word >> 48)
	if len(b) > 8 {
		file = binary.BigEndian.Uint32(b)
	}
	return blockHeader{js5.Address{Volume: uint8(word), File: file}, uint16(word >> 32), uint32(word) >> 8}
}

func (c chain) append(b []byte) []byte {
	return append(b, byte(c.size>>16), byte(c.size>>8), byte(c.size), byte(c.first>>16), byte(c.first>>8), byte(c.first))
}

func parseChain(b []byte) chain {
	return chain{binary.BigEndian.Uint32(b) >> 8, binary.BigEndian.Uint32(b[2:]) & maxBlock}
}
