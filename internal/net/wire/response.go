package wire

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"cachetool/internal/js5"
)

const (
	smallBlock  = 512
	marker      = 0xFF // opens every small block but the first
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
	if f == Blocks {
		return writeBlocks(w, r)
	}
	compression := r.Container[0]
	if r.PrefetchBit {
		compression |= prefetchBit
	}
	header := append(f.appendAddress(w.AvailableBuffer(), r.Address), compression)
	_, _ = w.Write(header) // a bufio.Writer repeats its error to every later call
	for rest, room := r.Container[1:], smallBlock-len(header); ; room = smallBlock - 1 {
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

// A ResponseReader reads the responses of one connection.
type ResponseReader struct {
	framing Framing
	in      *bufio.Reader
	// unfinished holds the containers whose next block is still to come, by the address that leads their blocks.
	unfinished map[js5.Address][]byte
}

// NewResponseReader returns a reader of the responses in r. It buffers nothing itself.
func (f Framing) NewResponseReader(r *bufio.Reader) *ResponseReader {
	return &ResponseReader{framing: f, in: r, unfinished: map[js5.Address][]byte{}}
}

// Next returns the next whole response, and may reuse the memory of buffer for its container.
// The container grows as its bytes arrive, whatever length it claims.
func (r *ResponseReader) Next(buffer []byte) (Response, error) {
	if r.framing == Blocks {
		return r.readBlocks(buffer)
	}
	return r.framing.readMarked(r.in, buffer)
}

func (f Framing) readMarked(r *bufio.Reader, buffer []byte) (Response, error) {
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
	for room := smallBlock - len(header); ; room = smallBlock - 1 {
		if container, err = appendRead(container, r, min(room, length-len(container))); err != nil {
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

func appendRead(dst []byte, r io.Reader, n int) ([]byte, error) {
	dst = slices.Grow(dst, n)[:len(dst)+n]
	_, err := io.ReadFull(r, dst[len(dst)-n:])
	return dst, err
}

// XOR appends data under a key, as set by [Rekey], to dst. It works in place if dst is data[:0].
func XOR(dst, data []byte, key byte) []byte {
	for _, b := range data {
		dst = append(dst, b^key)
	}
	return dst
}
