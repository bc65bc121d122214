// Package servetest makes small caches and serves them on loopback, for tests.
package servetest

import (
	"context"
	"net"
	"strconv"
	"sync"
	"testing"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/serve"
	"cachetool/internal/store"
)

// Contents gives the content of each file of a cache.
type Contents map[js5.Address][]byte

// At returns an address.
func At(volume uint8, file uint32) js5.Address { return js5.Address{Volume: volume, File: file} }

// Sample returns volumes 0 and 2, each with count files of up to 3,000 bytes.
func Sample(count uint32) Contents {
	contents := Contents{}
	for id := range count {
		contents[At(0, id)] = cachetest.Noise(id, int(id*509%3000))
		contents[At(2, id)] = cachetest.Noise(count+id, int(id*37%700))
	}
	return contents
}

// Revision is that of every file and table that [Contents.Cache] makes. It fits the trailer of every client.
const Revision = 0x0304

// Cache returns the contents uncompressed, with trailers and with tables that have these flags.
func (c Contents) Cache(t testing.TB, flags js5.Flags) store.Memory {
	t.Helper()
	return c.CacheAt(t, flags, Revision, 2)
}

// CacheAt is [Contents.Cache] with another revision, and trailers of the given width.
func (c Contents) CacheAt(t testing.TB, flags js5.Flags, revision int32, trailerWidth int) store.Memory {
	t.Helper()
	files := map[js5.Address]*cachetest.File{}
	for address, content := range c {
		f := cachetest.NewFile(address.File, content)
		f.Revision, f.Encode, f.Trailer = revision, cachetest.Encoder(js5.Jagex(js5.None)), cachetest.Trailer(trailerWidth)
		files[address] = f
	}
	like := cachetest.Volume{Table: js5.Table{Protocol: 7, Revision: revision, Flags: flags}}
	return cachetest.Build(cachetest.Volumes(like, files)...)
}

// A Source is a [serve.Source] whose cache can be replaced.
type Source struct {
	mu      sync.Mutex
	cache   store.Reader
	err     error
	changes int
	busy    bool
}

// NewSource returns a source that starts with cache.
func NewSource(cache store.Reader) *Source { return &Source{cache: cache} }

// Set replaces what Open returns.
func (s *Source) Set(cache store.Reader, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cache, s.err = cache, err
	s.changes++
}

// SetBusy makes every stamp differ from the last, as while files are being written.
func (s *Source) SetBusy(busy bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.busy = busy
	s.changes++
}

// Stamp implements [serve.Source].
func (s *Source) Stamp(context.Context) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.busy {
		s.changes++
	}
	return strconv.Itoa(s.changes), nil
}

// Open implements [serve.Source].
func (s *Source) Open(context.Context) (store.Reader, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cache, s.err
}

// Listen returns a listener on a free loopback port, which is closed when the test ends.
func Listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// Run serves until the test ends or stop is called, and returns the address.
func Run(t testing.TB, server *serve.Server) (address string, stop func()) {
	t.Helper()
	listener := Listen(t)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { server.Serve(ctx, listener) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

// Start serves a source until the test ends, and returns the address.
func Start(t testing.TB, source serve.Source, options serve.Options) string {
	t.Helper()
	server, err := serve.NewCache(t.Context(), source, options)
	if err != nil {
		t.Fatal(err)
	}
	address, _ := Run(t, server)
	return address
}
