// Package serve answers game clients over JS5, and anyone over HTTP, on one port.
//
// Start at [NewCache] or [NewSite], then call [Server.Serve].
package serve

import (
	"cmp"
	"context"
	"crypto/rsa"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"cachetool/internal/net/wire"
)

// Defaults for [Options].
const (
	DefaultMaxConnections   = 4096
	DefaultMaxPerAddress    = 64
	DefaultHandshakeTimeout = 10 * time.Second
	DefaultIdleTimeout      = 5 * time.Minute
	DefaultWriteTimeout     = 30 * time.Second
)

// stopGrace is how long answers that are under way may take once the server is told to stop.
const stopGrace = 3 * time.Second

// Options configure a server. Zero values stand for the defaults.
type Options struct {
	// Build, if set, is the only build that is accepted.
	Build     uint32
	Overrides wire.Overrides
	// Signer signs the master index, in the formats that have a signature.
	Signer *rsa.PrivateKey

	MaxConnections int
	// MaxPerAddress by default spares loopback, where tools and proxies connect from.
	MaxPerAddress int
	// HandshakeTimeout also covers the reading of each HTTP request.
	HandshakeTimeout time.Duration
	IdleTimeout      time.Duration
	// WriteTimeout is how long a client may take to accept the next piece of an answer.
	WriteTimeout time.Duration

	Log *slog.Logger
}

// A Server serves a cache or a published site.
type Server struct {
	Options
	cache   *follower // nil for a site
	web     http.Handler
	limiter *connLimiter
}

// NewCache loads the first version of a cache. The server holds it until [Server.Serve] returns.
func NewCache(ctx context.Context, source Source, options Options) (*Server, error) {
	s := newServer(options)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /ms", s.serveContainer)
	s.web = mux
	var err error
	if s.cache, err = follow(ctx, source, s.Signer, s.Log); err != nil {
		return nil, err
	}
	return s, nil
}

// NewSite returns a server that speaks HTTP alone, and hands site all requests but the health check.
func NewSite(site http.Handler, options Options) *Server {
	s := newServer(options)
	s.web = site
	return s
}

func newServer(o Options) *Server {
	o.HandshakeTimeout = cmp.Or(o.HandshakeTimeout, DefaultHandshakeTimeout)
	o.IdleTimeout = cmp.Or(o.IdleTimeout, DefaultIdleTimeout)
	o.WriteTimeout = cmp.Or(o.WriteTimeout, DefaultWriteTimeout)
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	return &Server{Options: o, limiter: newConnLimiter(o.MaxConnections, o.MaxPerAddress)}
}

// Serve answers connections until ctx ends. It closes the listener, and returns when all connections have gone.
// Call it once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	var running sync.WaitGroup
	if s.cache != nil {
		defer s.cache.close()
		running.Go(func() { s.cache.run(ctx) })
	}
	web := s.startWeb(ctx, listener.Addr())
	s.Log.Info("listening", "address", listener.Addr().String())
	context.AfterFunc(ctx, func() { _ = listener.Close() })

	for ctx.Err() == nil {
		socket, err := listener.Accept()
		if err != nil {
			s.pauseAfterError(ctx, err)
		} else if client := s.limiter.admit(socket, s.WriteTimeout); client != nil {
			running.Go(func() { s.dispatch(ctx, client, web) })
		}
	}

	deadline := time.AfterFunc(stopGrace, s.limiter.closeAll)
	defer deadline.Stop()
	web.stop()
	running.Wait()
	s.Log.Info("stopped")
}

// pauseAfterError waits out a failure to accept, which passes when it is for want of file descriptors.
func (s *Server) pauseAfterError(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	s.Log.Error("cannot accept a connection", "error", err)
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
}

// dispatch tells the protocols apart by the first byte, and returns when the connection is over.
func (s *Server) dispatch(ctx context.Context, client *client, web *web) {
	defer func() { _ = client.Close() }()
	log := s.Log.With("client", client.RemoteAddr().String())
	timeout := s.HandshakeTimeout
	if client.status != wire.Accepted {
		log.Warn("turned away", "reason", client.status.String())
		timeout = min(timeout, time.Second)
		defer time.AfterFunc(timeout, func() { _ = client.Close() }).Stop()
	}
	_ = client.SetReadDeadline(time.Now().Add(timeout)) // fails only if reading will
	cancel := context.AfterFunc(ctx, client.stopReading)
	first, err := client.peek()
	switch {
	case errors.Is(err, io.EOF): // a probe of the port
	case err != nil:
		log.Info("no handshake", "reason", err)
	case first == wire.Service && s.cache != nil:
		s.serveJS5(ctx, client, log)
	case first == wire.WorldListService && s.cache != nil:
		serveWorldList(client, log)
	case first >= 'A' && first <= 'Z':
		cancel()
		web.serve(client)
	default:
		log.Info("not a service of this server", "service", first)
	}
	cancel()
}

func serveWorldList(client *client, log *slog.Logger) {
	defer client.hangUp()
	_, err := io.CopyN(io.Discard, client, wire.WorldListRequestSize)
	if err == nil {
		_, err = io.WriteString(client, wire.EmptyWorldList)
	}
	log.Info("asked for the world list, which is empty", "answered", err == nil)
}
