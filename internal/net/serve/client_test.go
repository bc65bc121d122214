package serve_test

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
	"cachetool/internal/store"
)

// timeout bounds every wait, so that a hang is a failure.
const timeout = time.Minute

var at = servetest.At

// A client is a bare JS5 connection.
type client struct {
	t testing.TB
	*net.TCPConn
	in        *bufio.Reader
	framing   wire.Framing
	responses *wire.ResponseReader
}

func dial(t testing.TB, address string) *client {
	t.Helper()
	conn := must.Get(net.Dial("tcp", address)).(*net.TCPConn)
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(timeout))
	in := bufio.NewReader(conn)
	return &client{t: t, TCPConn: conn, in: in, responses: wire.Narrow.NewResponseReader(in)}
}

// connect returns a client of a build, past its handshake.
func connect(t testing.TB, address string, build uint32) *client {
	t.Helper()
	c := dial(t, address)
	if status := c.handshake(build); status != wire.Accepted {
		t.Fatal(status)
	}
	return c
}

func (c *client) handshake(build uint32) wire.Status {
	h := must.Get(wire.NewHandshake(build, 1, ""))
	must.Get(c.Write(h.Append(nil)))
	status := wire.Status(must.Get(c.in.ReadByte()))
	if dialect := h.Dialect(wire.Overrides{}); status == wire.Accepted {
		c.framing, c.responses = dialect.Framing, dialect.Framing.NewResponseReader(c.in)
		must.Get(c.in.Discard(4 * dialect.StartupSizes))
		c.send(h.Greeting(c.framing)...)
	}
	return status
}

func urgent(address js5.Address) wire.Request {
	return wire.Request{Opcode: wire.Urgent, Address: address}
}

func prefetch(address js5.Address) wire.Request {
	return wire.Request{Opcode: wire.Prefetch, Address: address}
}

func (c *client) encode(requests ...wire.Request) (out []byte) {
	for _, request := range requests {
		out = c.framing.AppendRequest(out, request)
	}
	return out
}

func (c *client) send(requests ...wire.Request) { must.Get(c.Write(c.encode(requests...))) }

func (c *client) next() wire.Response { return must.Get(c.responses.Next(nil)) }

func (c *client) get(address js5.Address) js5.Container {
	c.t.Helper()
	c.send(urgent(address))
	response := c.next()
	if response.Address != address {
		c.t.Fatalf("asked for %s, got %s", address, response.Address)
	}
	return response.Container
}

// expect demands a file as cache holds it.
func (c *client) expect(cache store.Memory, address js5.Address) {
	c.t.Helper()
	if !bytes.Equal(c.get(address), bare(cache[address])) {
		c.t.Errorf("file %s is not the one expected", address)
	}
}

// rest returns all that the server sends until it closes the connection.
func (c *client) rest() []byte {
	c.t.Helper()
	data, err := io.ReadAll(c.in)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.t.Fatal("the server keeps the connection open")
	}
	return data
}

func bare(stored []byte) js5.Container {
	container, _, err := js5.Cut(stored)
	return must.Get(container, err)
}

func master(cache store.Reader, format js5.MasterFormat) js5.Container {
	return js5.EncodeMaster(format, must.Get(store.MasterEntries(cache)), nil)
}

// httpGet takes headers as pairs of name and value.
func httpGet(address, path string, headers ...string) (*http.Response, []byte) {
	request := must.Get(http.NewRequest(http.MethodGet, "http://"+address+path, nil))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := must.Get((&http.Client{Timeout: timeout, Transport: &http.Transport{DisableKeepAlives: true}}).Do(request))
	defer func() { _ = response.Body.Close() }()
	return response, must.Get(io.ReadAll(response.Body))
}

// logs collects a server's log.
type logs struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logs) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }

func (l *logs) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logs) count(text string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Count(l.text.String(), text)
}

func (l *logs) await(t testing.TB, text string) {
	t.Helper()
	for start := time.Now(); l.count(text) == 0; time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > timeout {
			t.Fatalf("%q is never logged", text)
		}
	}
}
