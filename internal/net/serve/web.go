package serve

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"

	"cachetool/internal/net/wire"
)

// web is the HTTP half of a server. It is also the listener of its http.Server, fed by [Server.dispatch].
type web struct {
	server  *http.Server
	address net.Addr
	arrived chan net.Conn
	closed  chan struct{}
	closing sync.Once
	running sync.WaitGroup
}

type clientKey struct{}

func (s *Server) startWeb(ctx context.Context, address net.Addr) *web {
	w := &web{address: address, arrived: make(chan net.Conn), closed: make(chan struct{})}
	w.server = &http.Server{
		Handler:        http.HandlerFunc(s.serveHTTP),
		ReadTimeout:    s.HandshakeTimeout,
		IdleTimeout:    s.IdleTimeout,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, clientKey{}, conn)
		},
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				w.running.Add(1)
			case http.StateClosed:
				w.running.Done()
			}
		},
	}
	w.running.Go(func() { _ = w.server.Serve(w) }) // it ends only when stopped
	return w
}

// serve returns when the connection is over.
func (w *web) serve(c *client) {
	select {
	case w.arrived <- c:
		<-c.gone
	case <-w.closed:
	}
}

// stop returns once no handler runs.
func (w *web) stop() {
	_ = w.server.Shutdown(context.Background()) // it has neither a deadline nor a listener that can fail
	_ = w.Close()
	w.running.Wait()
}

func (w *web) Accept() (net.Conn, error) {
	select {
	case conn := <-w.arrived:
		return conn, nil
	case <-w.closed:
		return nil, net.ErrClosed
	}
}

func (w *web) Close() error {
	w.closing.Do(func() { close(w.closed) })
	return nil
}

func (w *web) Addr() net.Addr { return w.address }

func (s *Server) serveHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if status := r.Context().Value(clientKey{}).(*client).status; status != wire.Accepted {
		w.Header().Set("Connection", "close")
		w.Header().Set("Retry-After", "5")
		refuse(w, http.StatusServiceUnavailable, status.String())
		return
	}
	if r.URL.Path == "/healthz" {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, "ok\n") // there is no one else to tell
		return
	}
	recorded := &recorder{ResponseWriter: w, status: http.StatusOK}
	s.web.ServeHTTP(recorded, r)
	s.Log.Info("http", "client", r.RemoteAddr, "method", r.Method, "url", r.URL.RequestURI(), "status", recorded.status)
}

// refuse sends an error that no CDN will remember.
func refuse(w http.ResponseWriter, status int, reason string) {
	w.Header().Set("Cache-Control", "no-store")
	http.Error(w, reason, status)
}

type recorder struct {
	http.ResponseWriter
	status int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}
