package serve_test

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"slices"
	"testing"
	"time"

	"cachetool/hashing"
	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/serve"
	"cachetool/internal/net/wire"
	"cachetool/internal/store"
)

func start(t testing.TB, cache store.Reader, options serve.Options) string {
	t.Helper()
	return servetest.Start(t, servetest.NewSource(cache), options)
}

// heavy has one file of 256 KB, at 1/0, among small ones.
func heavy(t testing.TB) store.Memory {
	contents := servetest.Sample(10)
	contents[at(1, 0)] = cachetest.Noise(1, 256<<10)
	return contents.Cache(t, 0)
}

func TestResponsesOfOpenRS2(t *testing.T) {
	for _, length := range []int{509, 510, 1020, 1021, 1531, 1532} {
		fixture := func(suffix string) []byte {
			return corpus.Read(t, "openrs2", "js5-responses", fmt.Sprintf("%d%s.dat", length, suffix))
		}
		c := connect(t, start(t, store.Memory{at(2, 3): js5.AppendTrailer(fixture(""), 1, 2)}, serve.Options{}), 550)
		c.send(urgent(at(2, 3)), prefetch(at(2, 3)), wire.Request{Opcode: wire.Disconnect})
		if !bytes.Equal(c.rest(), append(fixture("-urgent"), fixture("-prefetch")...)) {
			t.Errorf("the responses of %d bytes differ", length)
		}
	}
}

func TestEachBuildGetsItsDialect(t *testing.T) {
	contents := servetest.Sample(4)
	contents[at(2, 70000)] = []byte("far")
	cache := contents.Cache(t, 0)
	address := start(t, cache, serve.Options{})
	for build, want := range map[uint32]struct {
		master js5.MasterFormat
		bit    bool
	}{
		1: {js5.MasterVersioned, false}, 230: {js5.MasterVersioned, false}, 435: {js5.MasterOriginal, false},
		550: {js5.MasterVersioned, true}, 667: {js5.MasterDigests, true}, 718: {js5.MasterDigests, true},
		742: {js5.MasterDigests, true}, 830: {js5.MasterLengths, true},
	} {
		c := connect(t, address, build)
		if !bytes.Equal(c.get(js5.MasterAddress), master(cache, want.master)) {
			t.Errorf("build %d does not get the %s master index", build, want.master)
		}
		c.send(urgent(at(0, 3)), prefetch(at(0, 3)))
		if first, second := c.next(), c.next(); first.PrefetchBit || second.PrefetchBit != want.bit || !bytes.Equal(second.Container, bare(cache[at(0, 3)])) {
			t.Errorf("build %d gets the bits %v and %v", build, first.PrefetchBit, second.PrefetchBit)
		}
		if build >= 742 {
			c.expect(cache, at(2, 70000))
		}
	}
}

func TestTheWorldListIsEmpty(t *testing.T) {
	c := dial(t, start(t, store.Memory{}, serve.Options{}))
	must.Get(io.WriteString(c, "\xff\x00\x00\x00\x00"))
	if got := string(c.rest()); got != "\x00\x00\x0a\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00" {
		t.Errorf("got %x", got)
	}
}

func TestNXTIsTurnedAwayUnlessAFramingIsGiven(t *testing.T) {
	for framing, want := range map[*wire.Framing]wire.Status{nil: wire.WrongBuild, new(wire.Blocks): wire.Accepted} {
		c := dial(t, start(t, store.Memory{}, serve.Options{Overrides: wire.Overrides{Framing: framing}}))
		must.Get(c.Write(wire.Handshake{Build: 930, Long: true, HasLanguage: true}.Append(nil)))
		if got := wire.Status(must.Get(c.in.ReadByte())); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestOtherBuildsAreTurnedAway(t *testing.T) {
	cache := heavy(t)
	address := start(t, cache, serve.Options{Build: 550, Overrides: wire.Overrides{Master: new(js5.MasterOriginal)}})
	for _, handshake := range []string{"\x0f\x00\x00\x02\x27 and requests", "\x0f\x0a\x00\x00\x03\x6c\x00\x00\x00\x01\x00\x00"} {
		c := dial(t, address)
		must.Get(c.Write([]byte(handshake)))
		if got := c.rest(); !bytes.Equal(got, []byte{6}) {
			t.Errorf("%q gets %x", handshake, got)
		}
	}
	if !bytes.Equal(connect(t, address, 550).get(js5.MasterAddress), master(cache, js5.MasterOriginal)) {
		t.Error("the override has no effect")
	}
}

func TestSignature(t *testing.T) {
	key, cache := must.Get(rsa.GenerateKey(rand.Reader, 1024)), heavy(t)
	signed := connect(t, start(t, cache, serve.Options{Signer: key}), 667).get(js5.MasterAddress)
	body, signature := signed[js5.HeaderSize:][:1+3*72], signed[js5.HeaderSize+1+3*72:]
	digest := hashing.Whirlpool(body)
	if opened := new(big.Int).Exp(new(big.Int).SetBytes(signature), big.NewInt(int64(key.E)), key.N); !bytes.Equal(opened.Bytes(), append([]byte{0x0A}, digest[:]...)) {
		t.Error("the signature does not verify")
	}

	cache[js5.MasterAddress] = signed
	if !bytes.Equal(connect(t, start(t, cache, serve.Options{}), 667).get(js5.MasterAddress), signed) {
		t.Error("a stored master index loses its signature")
	}
	edited := servetest.Sample(2).Cache(t, 0)
	edited[js5.MasterAddress] = signed
	if !bytes.Equal(connect(t, start(t, edited, serve.Options{}), 667).get(js5.MasterAddress), master(edited, js5.MasterDigests)) {
		t.Error("a stale master index is served")
	}
}

func TestOnlyListedContainersLeave(t *testing.T) {
	cache := servetest.Sample(4).Cache(t, 0)
	var want []byte
	for id, trailer := range []string{"", "\x03\x04", "\x01\x02\x03\x04", "a secret"} {
		container := bare(cache[at(2, uint32(id))])
		cache[at(2, uint32(id))] = append(container, trailer...)
		want = append(append(want, 2, 0, byte(id)), container...)
	}
	cache[at(2, 9)] = js5.Encode([]byte("unlisted"), js5.Jagex(js5.None))
	cache[at(0, 1)] = []byte("no container")
	var log logs
	c := connect(t, start(t, cache, serve.Options{Log: log.logger()}), 1)
	c.send(urgent(at(2, 9)), urgent(at(0, 1)), urgent(at(7, 4151)), urgent(at(2, 0)), urgent(at(2, 1)), urgent(at(2, 2)), urgent(at(2, 3)))
	_ = c.CloseWrite()
	if got := c.rest(); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
	log.await(t, "file=7/4151")
}

func TestMissingFilesCannotFloodTheLog(t *testing.T) {
	var log logs
	c := connect(t, start(t, heavy(t), serve.Options{Log: log.logger()}), 1)
	c.send(append(slices.Repeat([]wire.Request{urgent(at(9, 9))}, 5000), wire.Request{Opcode: wire.Disconnect})...)
	log.await(t, "missing=5000")
	if lines := log.count("file=9/9"); lines != 100 {
		t.Errorf("%d lines", lines)
	}
}

func TestRekeying(t *testing.T) {
	c := connect(t, start(t, heavy(t), serve.Options{}), 1)
	file := prefetch(at(0, 5))
	c.send(file, wire.RekeyRequest(0x5A), wire.Request{Opcode: wire.LoggedIn}, file, wire.RekeyRequest(0), file, wire.Request{Opcode: wire.Disconnect})
	got := c.rest()
	plain := got[:len(got)/3]
	if len(plain) < 2000 || !bytes.Equal(got, slices.Concat(plain, wire.XOR(nil, plain, 0x5A), plain)) {
		t.Errorf("%d bytes are not plain, keyed and plain", len(got))
	}
}

func TestUrgentPassesAFullPrefetchQueue(t *testing.T) {
	c := connect(t, start(t, heavy(t), serve.Options{}), 1)
	c.send(slices.Repeat([]wire.Request{prefetch(at(1, 0))}, 200)...)
	c.next()
	c.send(urgent(at(2, 1)))
	for before := 0; c.next().Address != at(2, 1); before++ {
		time.Sleep(5 * time.Millisecond) // a link slower than the server
		if before == 100 {
			t.Fatal("the urgent request waits its turn")
		}
	}
}

func TestEveryRequestIsAnsweredOnce(t *testing.T) {
	cache := servetest.Sample(50).Cache(t, 0)
	c := connect(t, start(t, cache, serve.Options{}), 550)
	owed := map[wire.Request]int{}
	var requests []wire.Request
	for i := range uint32(20000) { // well past the queues' limit
		request := wire.Request{Opcode: wire.Opcode(i % 7 % 2), Address: at(2, i%50)}
		requests = append(requests, request)
		owed[request]++
	}
	go func() {
		c.send(requests...)
		_ = c.CloseWrite()
	}()
	for range requests {
		if r := c.next(); r.PrefetchBit {
			owed[prefetch(r.Address)]--
		} else {
			owed[urgent(r.Address)]--
		}
	}
	for request, count := range owed {
		if count != 0 {
			t.Errorf("%v is owed %d answers", request, count)
		}
	}
	if extra := c.rest(); len(extra) > 0 {
		t.Errorf("%d bytes too many", len(extra))
	}
}

func TestAClientThatDoesNotReadIsNotRead(t *testing.T) {
	cache := heavy(t)
	address := start(t, cache, serve.Options{})
	c := connect(t, address, 1)
	requests := c.encode(slices.Repeat([]wire.Request{prefetch(at(1, 0))}, 1<<14)...)
	for sent := 0; ; sent += len(requests) {
		_ = c.SetWriteDeadline(time.Now().Add(200 * time.Millisecond))
		if _, err := c.Write(requests); errors.Is(err, os.ErrDeadlineExceeded) {
			break
		} else if err != nil || sent > 128<<20 {
			t.Fatalf("the server has taken %d bytes of requests (%v)", sent, err)
		}
	}
	connect(t, address, 1).expect(cache, at(1, 0))
	_ = c.Close()
}

func TestTimeouts(t *testing.T) {
	const short = 50 * time.Millisecond
	t.Run("handshake", func(t *testing.T) {
		address := start(t, heavy(t), serve.Options{HandshakeTimeout: short})
		for _, opening := range []string{"", "\x0f\x00", "GET /healthz HT"} {
			c := dial(t, address)
			must.Get(io.WriteString(c, opening))
			c.rest()
		}
	})
	t.Run("idle", func(t *testing.T) {
		var log logs
		connect(t, start(t, heavy(t), serve.Options{IdleTimeout: short, Log: log.logger()}), 1).rest()
		log.await(t, "idle for too long")
	})
	t.Run("a slow download is not idle", func(t *testing.T) {
		cache := heavy(t)
		c := dial(t, start(t, cache, serve.Options{IdleTimeout: short}))
		must.Get(c.Write(append(wire.Handshake{Build: 1}.Append(nil), c.encode(slices.Repeat([]wire.Request{prefetch(at(1, 0))}, 200)...)...)))
		time.Sleep(4 * short)
		c.send(urgent(at(2, 1)))
		must.Get(c.in.ReadByte())
		for c.next().Address != at(2, 1) {
		}
		_ = c.Close()
	})
	t.Run("write", func(t *testing.T) {
		var log logs
		c := connect(t, start(t, heavy(t), serve.Options{WriteTimeout: short, Log: log.logger()}), 1)
		c.send(slices.Repeat([]wire.Request{prefetch(at(1, 0))}, 5000)...)
		log.await(t, "i/o timeout")
	})
}

func TestRubbishHarmsNoOtherClient(t *testing.T) {
	cache := heavy(t)
	address := start(t, cache, serve.Options{})
	bystander := connect(t, address, 1)
	for seed := range uint32(60) {
		c := dial(t, address)
		opening := []string{"", "\x0f", "\x0f\x00\x00\x00\x01", "GET "}[seed%4]
		_, _ = c.Write(append([]byte(opening), cachetest.Noise(seed, 300)...)) // the server may have hung up
		_ = c.CloseWrite()
		c.rest()
	}
	bystander.expect(cache, at(1, 0))
}

func TestConnectionLimits(t *testing.T) {
	for want, options := range map[wire.Status]serve.Options{wire.ServerFull: {MaxConnections: 2}, wire.TooManyFromAddress: {MaxPerAddress: 2}} {
		address := start(t, heavy(t), options)
		first := connect(t, address, 1)
		connect(t, address, 1)
		if status := dial(t, address).handshake(1); status != want {
			t.Errorf("got %s, want %s", status, want)
		}
		if response, _ := httpGet(address, "/ms?a=2&g=1"); response.StatusCode != 503 {
			t.Errorf("HTTP gets %s", response.Status)
		}
		_ = first.Close()
		for start := time.Now(); dial(t, address).handshake(1) != wire.Accepted; time.Sleep(50 * time.Millisecond) {
			if time.Since(start) > timeout {
				t.Fatal("the place is never given up")
			}
		}
	}
}

func TestLoopbackHasNoLimitOfItsOwn(t *testing.T) {
	address := start(t, heavy(t), serve.Options{})
	for range serve.DefaultMaxPerAddress + 1 {
		connect(t, address, 1)
	}
}

func TestStopFinishesWhatWasAsked(t *testing.T) {
	t.Parallel()
	address, stop := servetest.Run(t, must.Get(serve.NewCache(t.Context(), servetest.NewSource(heavy(t)), serve.Options{})))
	silent, stalled, busy := dial(t, address), connect(t, address, 1), connect(t, address, 1)
	stalled.send(slices.Repeat([]wire.Request{prefetch(at(1, 0))}, 200)...)
	busy.send(slices.Repeat([]wire.Request{prefetch(at(1, 0))}, 20)...)
	busy.next()
	go stop()
	for range 19 {
		busy.next()
	}
	busy.rest()
	silent.rest()
	stop()
}
