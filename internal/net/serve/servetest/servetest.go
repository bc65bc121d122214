// Package servetest makes small caches and serves them on loopback, for tests.
package servetest

import (
	"context"
	"maps"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
	"sync"
	"testing"

	"cachetool/internal/js5"
	"cachetool/internal/net/serve"
	"cachetool/internal/store"
)

// Contents gives the content of each file of a cache.
type Contents map[js5.Address][]byte

// At returns an address.
func At(volume uint8, file uint32) js5.Address { return js5.Address{Volume: volume, File: file} }

// Noise returns size bytes that depend on seed alone.
func Noise(seed uint32, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16)}).Read(data) // it never fails
	return data
}

// Sample returns volumes 0 and 2, each with count files of up to 3,000 bytes.
func Sample(count uint32) Contents {
	contents := Contents{}
	for id := range count {
		contents[At(0, id)] = Noise(id, int(id*509%3000))
		contents[At(2, id)] = Noise(count+id, int(id*37%700))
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
	cache, tables := store.Memory{}, map[uint8]*js5.Table{}
	for _, address := range slices.SortedFunc(maps.Keys(c), js5.Address.Compare) {
		if tables[address.Volume] == nil {
			tables[address.Volume] = &js5.Table{Protocol: 7, Revision: revision, Flags: flags}
		}
		table, container := tables[address.Volume], js5.Encode(c[address], js5.Jagex(js5.None))
		table.Entries = append(table.Entries, js5.Entry{
			ID: address.File, Revision: revision, Sums: js5.Sum(container, c[address], flags), Children: []uint32{0},
		})
		cache[address] = js5.AppendTrailer(container, revision, trailerWidth)
	}
	for volume, table := range tables {
		content, err := table.Encode()
		if err != nil {
			t.Fatal(err)
		}
		cache[js5.TableAddress(volume)] = js5.Encode(content, js5.Jagex(js5.Gzip))
	}
	return cache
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
