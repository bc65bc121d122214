package fetch

import (
	"bufio"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
	"cachetool/internal/store"
)

// A mock is an Old School server that can misbehave as others do.
type mock struct {
	address string

	mu     sync.Mutex
	cache  store.Reader
	asked  []js5.Address
	links  int
	status func(link int) wire.Status
	// answer, if set, decides what becomes of each request. An error hangs up.
	answer  func(*exchange) error
	noRekey bool
}

// An exchange is one request that is about to be answered.
type exchange struct {
	wire.Response
	out  *bufio.Writer
	key  byte
	link int // from 1
}

func (e *exchange) send() error {
	if e.Container == nil {
		return nil
	}
	return wire.Narrow.WriteResponse(e.out, e.Response)
}

var errHangUp = errors.New("hang up")

// start uses a mock's fields as they are set by then.
func (m *mock) start(t *testing.T) *mock {
	listener := servetest.Listen(t)
	m.address = listener.Addr().String()
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go m.serve(conn)
		}
	}()
	return m
}

// change runs between requests.
func (m *mock) change(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

// takeAsked returns what was asked for since the last call, probes and repeats left out.
func (m *mock) takeAsked() (asked []js5.Address) {
	m.change(func() { asked, m.asked = m.asked, nil })
	slices.SortFunc(asked, js5.Address.Compare)
	return slices.Compact(asked)
}

type keyed struct {
	net.Conn
	key byte
}

func (k *keyed) Write(p []byte) (int, error) { return k.Conn.Write(wire.XOR(nil, p, k.key)) }

func (m *mock) serve(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	socket := &keyed{Conn: conn}
	e, status := exchange{out: bufio.NewWriter(socket)}, wire.Accepted
	m.change(func() {
		m.links++
		if e.link = m.links; m.status != nil {
			status = m.status(e.link)
		}
	})
	_, err := wire.ReadHandshake(conn)
	_, _ = conn.Write([]byte{byte(status)})
	for message := make([]byte, 4); err == nil && status == wire.Accepted; _ = e.out.Flush() {
		if _, err = io.ReadFull(conn, message); err != nil {
			return
		}
		switch request := must.Get(wire.Narrow.ParseRequest(message)); {
		case request.Opcode == wire.Rekey && !m.noRekey:
			socket.key, e.key = request.Key(), request.Key()
		case request.Opcode == wire.Urgent:
			m.change(func() { err = m.reply(e, request.Address) })
		}
	}
}

func (m *mock) reply(e exchange, address js5.Address) error {
	m.asked, e.Address = append(m.asked, address), address
	if address == js5.MasterAddress {
		e.Container = js5.EncodeMaster(js5.MasterVersioned, must.Get(store.MasterEntries(m.cache)), nil)
	} else if stored, err := m.cache.Read(address); err == nil {
		e.Container, _, _ = js5.Cut(stored)
	}
	if m.answer != nil {
		return m.answer(&e)
	}
	return e.send()
}
