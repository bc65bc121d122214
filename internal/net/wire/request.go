package wire

import (
	"encoding/binary"
	"fmt"

	"cachetool/internal/js5"
)

// A Framing says how wide a file id is, and how a response is cut into blocks.
type Framing uint8

// The framings.
const (
	Narrow Framing = iota // 16-bit ids; blocks of 512 bytes, all but the first led by a marker
	Wide                  // the same with 32-bit ids
	Blocks                // 31-bit ids; blocks of 102,400 bytes, each led by its file's address
)

// FramingNames is indexed by [Framing].
var FramingNames = []string{"narrow", "wide", "blocks"}

func (f Framing) String() string { return FramingNames[f] }

// CanAddress reports whether the framing can name a file.
func (f Framing) CanAddress(address js5.Address) bool { return f != Narrow || address.File <= 0xFFFF }

func (f Framing) addressSize() int {
	if f == Narrow {
		return 3
	}
	return 5
}

func (f Framing) appendAddress(dst []byte, address js5.Address) []byte {
	dst = append(dst, address.Volume)
	if f != Narrow {
		return binary.BigEndian.AppendUint32(dst, address.File)
	}
	return binary.BigEndian.AppendUint16(dst, uint16(address.File))
}

func (f Framing) parseAddress(b []byte) js5.Address {
	if f != Narrow {
		return js5.Address{Volume: b[0], File: binary.BigEndian.Uint32(b[1:])}
	}
	return js5.Address{Volume: b[0], File: uint32(binary.BigEndian.Uint16(b[1:]))}
}

// An Opcode is the kind of a request. Only Prefetch and Urgent are answered.
type Opcode uint8

// The opcodes.
const (
	Prefetch   Opcode = 0
	Urgent     Opcode = 1
	LoggedIn   Opcode = 2
	LoggedOut  Opcode = 3
	Rekey      Opcode = 4
	Connected  Opcode = 6 // sent by just those clients that need the prefetch bit
	Disconnect Opcode = 7
)

// A Request is one message from a client. Every payload has the shape of an address, though only
// Prefetch and Urgent mean a file by it.
type Request struct {
	Opcode  Opcode
	Address js5.Address
}

// RekeyRequest asks that every later byte from the server be XORed with key.
func RekeyRequest(key byte) Request { return Request{Rekey, js5.Address{Volume: key}} }

// Key returns the key of a Rekey request.
func (r Request) Key() byte { return r.Address.Volume }

// Greeting returns the requests that the client of h sends before it asks for a file.
func (h Handshake) Greeting(f Framing) []Request {
	if h.Build < firstConnected {
		return []Request{{Opcode: LoggedOut}}
	}
	version := byte(3)
	if f == Blocks {
		version = 4
	}
	return []Request{{Connected, f.parseAddress([]byte{0, 0, version, 0, 0})}, {Opcode: LoggedOut}}
}

// RequestSize is the length of every request.
func (f Framing) RequestSize() int { return 1 + f.addressSize() }

// AppendRequest appends a request's bytes.
func (f Framing) AppendRequest(dst []byte, r Request) []byte {
	return f.appendAddress(append(dst, byte(r.Opcode)), r.Address)
}

// ParseRequest reads the request at the start of b, which holds at least [Framing.RequestSize] bytes.
func (f Framing) ParseRequest(b []byte) (Request, error) {
	const unassigned = 5
	if b[0] == unassigned || Opcode(b[0]) > Disconnect {
		return Request{}, fmt.Errorf("unknown opcode %d", b[0])
	}
	return Request{Opcode(b[0]), f.parseAddress(b[1:])}, nil
}
