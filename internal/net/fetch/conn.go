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

// A conn is one JS5 connection, past its handshake.
type conn struct {
	socket    net.Conn
	unwatch   func() bool
	in        *bufio.Reader
	responses *wire.ResponseReader
	out       []byte // requests that are not sent yet
	buffer    []byte
	framing   wire.Framing
	key       byte
	// timeout bounds each wait for the server, unless limit is set for one.
	timeout, limit time.Duration
	// probe, if not 0, is how many requests had been made when the master index was asked for again.
	probe, requests int
}

// A rejection is a status other than [wire.Accepted].
type rejection wire.Status

func (r rejection) Error() string { return "the server answers: " + wire.Status(r).String() }

// dial connects, and returns the master index too: that shows which version of the cache the connection will get.
func dial(ctx context.Context, o *Options, key byte) (*conn, js5.Container, error) {
	dialer := net.Dialer{Timeout: o.Timeout}
	socket, err := dialer.DialContext(ctx, "tcp", o.Server)
	if err != nil {
		return nil, nil, err
	}
	c := newConn(ctx, socket, o)
	master, err := c.start(o, key)
	if err != nil {
		c.close()
		return nil, nil, err
	}
	return c, master, nil
}

func newConn(ctx context.Context, socket net.Conn, o *Options) *conn {
	c := &conn{socket: socket, timeout: o.Timeout, framing: o.dialect().Framing}
	c.unwatch = context.AfterFunc(ctx, func() { _ = socket.Close() })
	c.in = bufio.NewReaderSize(c, 64<<10)
	c.responses = c.framing.NewResponseReader(c.in)
	return c
}

func (c *conn) start(o *Options, key byte) (js5.Container, error) {
	c.out = o.Handshake.Append(nil)
	if err := c.flush(); err != nil {
		return nil, err
	}
	if status, err := c.in.ReadByte(); err != nil {
		return nil, fmt.Errorf("no answer to the handshake: %w", err)
	} else if wire.Status(status) != wire.Accepted {
		return nil, rejection(status)
	}
	if _, err := c.in.Discard(4 * o.dialect().StartupSizes); err != nil {
		return nil, fmt.Errorf("no start-up sizes: %w", err)
	}
	for _, request := range o.Handshake.Greeting(c.framing) {
		c.out = c.framing.AppendRequest(c.out, request)
	}
	if c.key = key; key != 0 {
		c.out = c.framing.AppendRequest(c.out, wire.RekeyRequest(key))
	}
	c.request(js5.MasterAddress)
	if err := c.flush(); err != nil {
		return nil, err
	}
	response, err := c.responses.Next(nil)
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
func (c *conn) request(address js5.Address) int {
	c.out = c.framing.AppendRequest(c.out, wire.Request{Opcode: wire.Urgent, Address: address})
	c.requests++
	return c.requests
}

func (c *conn) flush() error {
	if len(c.out) == 0 {
		return nil
	}
	_ = c.socket.SetWriteDeadline(time.Now().Add(c.timeout)) // fails only if writing will
	_, err := c.socket.Write(c.out)
	c.out = c.out[:0]
	return err
}

var (
	errSilent = errors.New("the server is silent")
	errClosed = errors.New("the server closed the connection")
)

// wait returns nil once a response has begun to arrive.
func (c *conn) wait(limit time.Duration) error {
	c.limit = limit
	_, err := c.in.Peek(1)
	c.limit = 0
	return err
}

// response returns the next response, whose container is valid until the next call.
func (c *conn) response() (wire.Response, error) {
	response, err := c.responses.Next(c.buffer)
	if err == nil {
		c.buffer = response.Container
	}
	return response, err
}

// Read feeds c.in.
func (c *conn) Read(p []byte) (int, error) {
	_ = c.socket.SetReadDeadline(time.Now().Add(cmp.Or(c.limit, c.timeout))) // fails only if reading will
	n, err := c.socket.Read(p)
	if c.key != 0 {
		wire.XOR(p[:0], p[:n], c.key)
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = errSilent
	case errors.Is(err, io.EOF):
		err = errClosed
	}
	return n, err
}

func (c *conn) close() {
	c.unwatch()
	_ = c.socket.Close() // all that matters has been read
}
