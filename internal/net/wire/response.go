package wire

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"cachetool/internal/js5"
)

const (
	chunkSize   = 512
	marker      = 0xFF // opens every chunk but the first
	prefetchBit = 0x80
)

// A Response carries one file.
type Response struct {
	Address js5.Address
	// PrefetchBit tells some clients which of their queues holds the request. It ruins the file for all others.
	PrefetchBit bool
	Container   js5.Container
}

// WriteResponse frames a response into w.
func (f Framing) WriteResponse(w *bufio.Writer, r Response) error {
	compression := r.Container[0]
	if r.PrefetchBit {
		compression |= prefetchBit
	}
	header := append(f.appendAddress(w.AvailableBuffer(), r.Address), compression)
	_, _ = w.Write(header) // a bufio.Writer repeats its error to every later call
	for rest, room := r.Container[1:], chunkSize-len(header); ; room = chunkSize - 1 {
		if len(rest) <= room {
			_, err := w.Write(rest)
			return err
		}
		_, _ = w.Write(rest[:room])
		if err := w.WriteByte(marker); err != nil {
			return err
		}
		rest = rest[room:]
	}
}

// ErrAbandoned is returned when another byte stands where a marker is due. That byte, which stays unread,
// begins the next response, and the request is still to be answered.
var ErrAbandoned = errors.New("the server abandoned a response")

// ReadResponse reads one response, reusing the memory of buffer for its container.
// The container grows as its bytes arrive, whatever length it claims.
func (f Framing) ReadResponse(r *bufio.Reader, buffer []byte) (Response, error) {
	header, err := r.Peek(f.addressSize() + js5.HeaderSize)
	if err != nil {
		return Response{}, err
	}
	container := append(buffer[:0], header[f.addressSize():]...)
	response := Response{Address: f.parseAddress(header), PrefetchBit: container[0]&prefetchBit != 0}
	container[0] &^= prefetchBit
	length, err := js5.ContainerLength(container)
	if err != nil {
		return Response{}, err
	}
	_, _ = r.Discard(len(header)) // they are buffered
	for room := chunkSize - len(header); ; room = chunkSize - 1 {
		have, more := len(container), min(room, length-len(container))
		container = slices.Grow(container, more)[:have+more]
		if _, err := io.ReadFull(r, container[have:]); err != nil {
			return Response{}, err
		}
		if len(container) == length {
			response.Container = container
			return response, nil
		}
		if next, err := r.ReadByte(); err != nil {
			return Response{}, err
		} else if next != marker {
			_ = r.UnreadByte() // cannot fail after ReadByte
			return Response{}, ErrAbandoned
		}
	}
}

// XOR appends data under a key, as set by [Rekey], to dst. It works in place if dst is data[:0].
func XOR(dst, data []byte, key byte) []byte {
	for _, b := range data {
		dst = append(dst, b^key)
	}
	return dst
}
