package wire

import (
	"bufio"
	"errors"
	"slices"

	"cachetool/internal/js5"
)

const (
	// blockRoom is what a block of the Blocks framing holds after its address.
	blockRoom = 102_400 - 5
	// prefetchID is the bit of the file id that stands for the prefetch bit.
	prefetchID = 1 << 31
	// maxUnfinished is more requests than any client has in flight.
	maxUnfinished = 1024
)

func writeBlocks(w *bufio.Writer, r Response) error {
	if r.PrefetchBit {
		r.Address.File |= prefetchID
	}
	for block := range slices.Chunk(r.Container, blockRoom) {
		_, _ = w.Write(Blocks.appendAddress(w.AvailableBuffer(), r.Address)) // the next call repeats any error
		if _, err := w.Write(block); err != nil {
			return err
		}
	}
	return nil
}

// readBlocks reads until some file is whole. A server may send the blocks of other files in between.
func (r *ResponseReader) readBlocks(buffer []byte) (Response, error) {
	for len(r.unfinished) <= maxUnfinished {
		header, err := r.in.Peek(Blocks.addressSize())
		if err != nil {
			return Response{}, err
		}
		address := Blocks.parseAddress(header)
		_, _ = r.in.Discard(len(header)) // they are buffered
		container, room := r.unfinished[address], blockRoom
		if container == nil {
			if container, err = appendRead(buffer[:0], r.in, js5.HeaderSize); err != nil {
				return Response{}, err
			}
			buffer, room = nil, room-js5.HeaderSize
		}
		length, err := js5.ContainerLength(container)
		if err == nil {
			container, err = appendRead(container, r.in, min(room, length-len(container)))
		}
		if err != nil {
			return Response{}, err
		}
		if len(container) == length {
			delete(r.unfinished, address)
			return Response{js5.Address{Volume: address.Volume, File: address.File &^ prefetchID}, address.File&prefetchID != 0, container}, nil
		}
		r.unfinished[address] = container
	}
	return Response{}, errors.New("the server begins responses and does not finish them")
}
