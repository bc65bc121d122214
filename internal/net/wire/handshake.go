// Package wire reads and writes the bytes of the JS5 protocol, for both ends. It sets no timeouts and keeps no queues.
//
// A client sends a [Handshake], which implies a [Dialect]. The server answers with a [Status]; after that the client
// sends [Request] messages, and the server a response to each one that names a file.
package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Service is the first byte of every JS5 connection.
const Service = 15

// MaxBuild keeps the first byte of a build at zero, which is what tells it from a length.
const MaxBuild = 1<<24 - 1

// maxToken is what a length byte leaves after the build, the minor build, the token's terminator and the language.
const maxToken = 255 - 10

// A Handshake is what a client opens with.
type Handshake struct {
	Build uint32
	// Seed follows the build in recent Old School. It has no effect on the stream.
	Seed [16]byte
	// Long marks the form that has a length byte, Minor and Token.
	Long  bool
	Minor uint32
	Token string
	// HasLanguage marks a long handshake that ends in Language, where 0 is English.
	HasLanguage bool
	Language    uint8
}

// NewHandshake returns the handshake that a client of this build sends. A token implies the long form.
func NewHandshake(build, minor uint32, token string) (Handshake, error) {
	if len(token) > maxToken || strings.ContainsRune(token, 0) {
		return Handshake{}, fmt.Errorf("a token is at most %d bytes, none of them zero", maxToken)
	}
	if build < firstLong && token == "" {
		return Handshake{Build: build}, nil
	}
	return Handshake{Build: build, Long: true, Minor: minor, Token: token, HasLanguage: build >= firstBlocks && build <= lastJava}, nil
}

// OldSchool reports whether the build is one of Old School's.
func (h Handshake) OldSchool() bool { return h.Build < firstRS2 }

// NXT reports whether the client is that of current RuneScape 3, whose framing is not spoken here.
// It sends the same handshake as the last Java clients, so only the build tells them apart.
func (h Handshake) NXT() bool { return h.HasLanguage && h.Build > lastJava }

func (h Handshake) seeded() bool { return !h.Long && h.OldSchool() && h.Build >= firstSeeded }

// Append appends the handshake's bytes.
func (h Handshake) Append(dst []byte) []byte {
	dst = append(dst, Service)
	body := binary.BigEndian.AppendUint32(nil, h.Build)
	switch {
	case h.Long:
		body = append(append(binary.BigEndian.AppendUint32(body, h.Minor), h.Token...), 0)
		if h.HasLanguage {
			body = append(body, h.Language)
		}
		dst = append(dst, byte(len(body)))
	case h.seeded():
		body = append(body, h.Seed[:]...)
	}
	return append(dst, body...)
}

// ReadHandshake reads a handshake of any form, and nothing past it.
func ReadHandshake(r io.Reader) (Handshake, error) {
	var start [5]byte
	if _, err := io.ReadFull(r, start[:2]); err != nil {
		return Handshake{}, err
	}
	if start[0] != Service {
		return Handshake{}, fmt.Errorf("service %d is not JS5", start[0])
	}
	if length := start[1]; length != 0 {
		return readLongHandshake(r, length)
	}
	_, err := io.ReadFull(r, start[2:])
	h := Handshake{Build: binary.BigEndian.Uint32(start[1:])}
	if err == nil && h.seeded() {
		_, err = io.ReadFull(r, h.Seed[:])
	}
	return h, err
}

func readLongHandshake(r io.Reader, length uint8) (Handshake, error) {
	body := make([]byte, length)
	if _, err := io.ReadFull(r, body); err != nil {
		return Handshake{}, err
	}
	token, rest, terminated := bytes.Cut(body[min(8, length):], []byte{0})
	if !terminated || len(rest) > 1 {
		return Handshake{}, errors.New("the handshake is of no known form")
	}
	h := Handshake{Build: binary.BigEndian.Uint32(body), Long: true, Minor: binary.BigEndian.Uint32(body[4:]), Token: string(token)}
	if len(rest) == 1 {
		h.HasLanguage, h.Language = true, rest[0]
	}
	return h, nil
}

// A Status is the server's answer to a handshake. Any but Accepted ends the connection.
type Status uint8

// The statuses.
const (
	Accepted           Status = 0
	WrongBuild         Status = 6
	ServerFull         Status = 7
	TooManyFromAddress Status = 9
	WrongToken         Status = 48
)

func (s Status) String() string {
	meaning, known := map[Status]string{
		Accepted:           "accepted",
		WrongBuild:         "wrong build",
		ServerFull:         "server full",
		TooManyFromAddress: "too many connections from this address",
		WrongToken:         "wrong token",
	}[s]
	if !known {
		return fmt.Sprintf("status %d", s)
	}
	return fmt.Sprintf("%s (status %d)", meaning, s)
}
