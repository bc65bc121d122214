package serve

import (
	"io"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"cachetool/internal/net/wire"
)

// writeSize is the most that one write must deliver within the write timeout. With its headers it fits in
// the kernel's largest packet, where 64 KiB would leave a few bytes over for a second.
const writeSize = 64_000

// A client is a connection that gives up its place when closed, and whose writes time out.
type client struct {
	net.Conn
	limiter      *connLimiter
	origin       netip.Prefix
	status       wire.Status
	writeTimeout time.Duration
	peeked       []byte
	stopped      atomic.Bool
	gone         chan struct{}
}

func (c *client) peek() (byte, error) {
	c.peeked = make([]byte, 1)
	_, err := io.ReadFull(c.Conn, c.peeked)
	return c.peeked[0], err
}

func (c *client) Read(p []byte) (int, error) {
	if len(c.peeked) > 0 {
		n := copy(p, c.peeked)
		c.peeked = c.peeked[n:]
		return n, nil
	}
	if c.stopped.Load() {
		return 0, errStopping
	}
	n, err := c.Conn.Read(p)
	if err != nil && c.stopped.Load() {
		err = errStopping
	}
	return n, err
}

// stopReading fails the read that is under way and all later ones.
func (c *client) stopReading() {
	c.stopped.Store(true)
	_ = c.SetReadDeadline(time.Now()) // fails only if reading will
}

// Write gives each piece its own deadline, so that a slow client may take long but a stalled one may not.
func (c *client) Write(p []byte) (written int, err error) {
	for piece := range slices.Chunk(p, writeSize) {
		_ = c.SetWriteDeadline(time.Now().Add(c.writeTimeout)) // fails only if writing will
		n, err := c.Conn.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// hangUp ends the stream and waits a moment for the client to end its own. To close with input unread
// would reset the connection, and cost the client what it had not read yet.
func (c *client) hangUp() {
	if tcp, ok := c.Conn.(*net.TCPConn); ok && tcp.CloseWrite() == nil {
		_ = tcp.SetReadDeadline(time.Now().Add(time.Second))
		_, _ = io.CopyN(io.Discard, tcp, 1<<20)
	}
}

func (c *client) Close() error {
	c.limiter.leave(c)
	return c.Conn.Close()
}
