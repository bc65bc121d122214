package fetch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
)

// A link is one JS5 connection, past its handshake.
type link struct {
	socket    net.Conn
	unwatch   func() bool
	in        *bufio.Reader
	responses *wire.ResponseReader
	out       []byte // requests that are not sent yet
	buffer    []byte
	framing   wire.Framing
	key       byte
	// timeout bounds each wait for the server. wait replaces it for a while with a shorter one.
	timeout, shortWait time.Duration
	// probe, if not 0, is how many requests had been made when the master index was asked for again.
	probe, requests int
}

// A rejection is a status other than [wire.Accepted].
type rejection wire.Status

func (r rejection) Error() string { return "the server answers: " + wire.Status(r).String() }

// dial connects, and returns the master index too: that shows which version of the cache the link will get.
func dial(ctx context.Context, o *Options, key byte) (*link, js5.Container, error) {
	dialer := net.Dialer{Timeout: o.Timeout}
	socket, err := dialer.DialContext(ctx, "tcp", o.Server)
	if err != nil {
		return nil, nil, err
	}
	l := &link{socket: socket, timeout: o.Timeout, framing: o.dialect().Framing}
	l.unwatch = context.AfterFunc(ctx, func() { _ = socket.Close() })
	l.in = bufio.NewReaderSize(l, 64<<10)
	l.responses = l.framing.NewResponseReader(l.in)
	master, err := l.start(o, key)
	if err != nil {
		l.close()
		return nil, nil, err
	}
	return l, master, nil
}

func (l *link) start(o *Options, key byte) (js5.Container, error) {
	l.out = o.Handshake.Append(nil)
	if err := l.flush(); err != nil {
		return nil, err
	}
	if status, err := l.in.ReadByte(); err != nil {
		return nil, fmt.Errorf("no answer to the handshake: %w", err)
	} else if wire.Status(status) != wire.Accepted {
		return nil, rejection(status)
	}
	if _, err := l.in.Discard(4 * o.dialect().StartupSizes); err != nil {
		return nil, fmt.Errorf("no start-up sizes: %w", err)
	}
	for _, request := range o.Handshake.Greeting(l.framing) {
		l.out = l.framing.AppendRequest(l.out, request)
	}
	if l.key = key; key != 0 {
		l.out = l.framing.AppendRequest(l.out, wire.RekeyRequest(key))
	}
	l.request(js5.MasterAddress)
	if err := l.flush(); err != nil {
		return nil, err
	}
	response, err := l.responses.Next(nil)
	if err == nil && response.Address != js5.MasterAddress {
		err = unrequested(response.Address)
	}
	if err != nil {
		return nil, fmt.Errorf("no master index: %w", err)
	}
	return response.Container, nil
}

func unrequested(address js5.Address) error {
	return fmt.Errorf("the server sent file %s unasked", address)
}

// request queues a request, and returns its number. All are urgent: servers hold back prefetches for players' sake.
func (l *link) request(address js5.Address) int {
	l.out = l.framing.AppendRequest(l.out, wire.Request{Opcode: wire.Urgent, Address: address})
	l.requests++
	return l.requests
}

func (l *link) flush() error {
	if len(l.out) == 0 {
		return nil
	}
	_ = l.socket.SetWriteDeadline(time.Now().Add(l.timeout)) // fails only if writing will
	_, err := l.socket.Write(l.out)
	l.out = l.out[:0]
	return err
}

var (
	errSilent = errors.New("the server is silent")
	errClosed = errors.New("the server closed the connection")
)

// wait returns nil once a response has begun to arrive.
func (l *link) wait(limit time.Duration) error {
	l.shortWait = limit
	_, err := l.in.Peek(1)
	l.shortWait = 0
	return err
}

// response returns the next response, whose container is valid until the next call.
func (l *link) response() (wire.Response, error) {
	response, err := l.responses.Next(l.buffer)
	if err == nil {
		l.buffer = response.Container
	}
	return response, err
}

// Read feeds l.in.
func (l *link) Read(p []byte) (int, error) {
	_ = l.socket.SetReadDeadline(time.Now().Add(cmp.Or(l.shortWait, l.timeout))) // fails only if reading will
	n, err := l.socket.Read(p)
	if l.key != 0 {
		wire.XOR(p[:0], p[:n], l.key)
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = errSilent
	case errors.Is(err, io.EOF):
		err = errClosed
	}
	return n, err
}

func (l *link) close() {
	l.unwatch()
	_ = l.socket.Close() // all that matters has been read
}
