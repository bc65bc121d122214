package store

import (
	"cmp"
	"strconv"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

// A diskSink lays blocks out in the order in which files come, with no gaps.
type diskSink struct {
	txn         *safefile.Txn
	data, music *output
	index       *output
}

func writeDisk(txn *safefile.Txn, from Reader, _ TrailerWidth) (_ sink, err error) {
	s := &diskSink{txn: txn}
	if s.data, err = newOutput(txn, DataName); err == nil && from.Traits().Dat2m {
		s.music, err = newOutput(txn, musicName)
	}
	return s, err
}

func (s *diskSink) begin(volume uint8) (err error) {
	s.index, err = newOutput(s.txn, indexPrefix+strconv.Itoa(int(volume)))
	return err
}

func (s *diskSink) put(address js5.Address, stored []byte) ([]byte, error) {
	data := s.data
	if address.Volume == musicVolume && s.music != nil {
		data = s.music
	}
	first := max(1, (data.size()+blockSize-1)/blockSize)
	blocks := blocksFor(address.File, len(stored))
	if first+int64(blocks)-1 > maxBlock {
		return nil, fault.New("the cache passes the %s that the disk layout holds, at file %s", prose.Size(int64(maxBlock)*blockSize), address).
			WithHint("use --format flat")
	}
	s.index.padTo(int64(address.File) * indexEntrySize)
	s.index.buffer = chain{uint32(len(stored)), uint32(first)}.append(s.index.buffer)

	data.padTo(first * blockSize)
	rest, room := stored, blockSize-headerSize(address.File)
	for position := range blocks {
		h := blockHeader{address: address, position: uint16(position)}
		if position+1 < blocks {
			h.next = uint32(first) + uint32(position) + 1
		}
		n := min(room, len(rest))
		data.buffer, rest = append(h.append(data.buffer), rest[:n]...), rest[n:]
		data.drainIfFull()
	}
	s.index.drainIfFull()
	return stored, cmp.Or(data.err, s.index.err)
}

func (s *diskSink) end(uint8) error { return s.index.close() }

func (s *diskSink) close() error {
	if s.music != nil {
		return cmp.Or(s.music.close(), s.data.close())
	}
	return s.data.close()
}
