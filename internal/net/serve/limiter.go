package serve

import (
	"cmp"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"cachetool/internal/net/wire"
)

// maxTurnedAway bounds the connections that are kept only to be told why they cannot stay.
const maxTurnedAway = 64

// A connLimiter counts connections in and out, whatever their protocol.
type connLimiter struct {
	limit, limitPerAddress int
	spareLoopback          bool

	mu         sync.Mutex
	open       map[*client]bool
	perAddress map[netip.Prefix]int
	turnedAway int
}

func newConnLimiter(limit, limitPerAddress int) *connLimiter {
	return &connLimiter{
		limit:           cmp.Or(limit, DefaultMaxConnections),
		limitPerAddress: cmp.Or(limitPerAddress, DefaultMaxPerAddress),
		spareLoopback:   limitPerAddress == 0,
		open:            map[*client]bool{},
		perAddress:      map[netip.Prefix]int{},
	}
}

// origin is the address that a connection counts against. One IPv6 host commonly has a whole /64.
func origin(remote net.Addr) netip.Prefix {
	tcp, _ := remote.(*net.TCPAddr)
	address := tcp.AddrPort().Addr().Unmap()
	if address.IsLoopback() {
		return netip.PrefixFrom(address, address.BitLen())
	}
	prefix, _ := address.Prefix(min(64, address.BitLen())) // the length is in range
	return prefix
}

// admit returns the connection with its status, or closes it and returns nil if there is no room even to say no.
func (l *connLimiter) admit(socket net.Conn, writeTimeout time.Duration) *client {
	c := &client{Conn: socket, limiter: l, origin: origin(socket.RemoteAddr()), writeTimeout: writeTimeout, gone: make(chan struct{})}
	l.mu.Lock()
	defer l.mu.Unlock()
	spared := l.spareLoopback && c.origin.Addr().IsLoopback()
	switch {
	case !spared && l.perAddress[c.origin] >= l.limitPerAddress:
		c.status = wire.TooManyFromAddress
	case len(l.open)-l.turnedAway >= l.limit:
		c.status = wire.ServerFull
	}
	switch {
	case c.status == wire.Accepted:
		l.perAddress[c.origin]++
	case l.turnedAway < maxTurnedAway:
		l.turnedAway++
	default:
		_ = socket.Close()
		return nil
	}
	l.open[c] = true
	return c
}

func (l *connLimiter) leave(c *client) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.open[c] {
		return
	}
	delete(l.open, c)
	close(c.gone)
	if c.status != wire.Accepted {
		l.turnedAway--
	} else if l.perAddress[c.origin]--; l.perAddress[c.origin] == 0 {
		delete(l.perAddress, c.origin)
	}
}

func (l *connLimiter) closeAll() {
	l.mu.Lock()
	open := slices.Collect(maps.Keys(l.open))
	l.mu.Unlock()
	for _, c := range open {
		_ = c.Close()
	}
}
