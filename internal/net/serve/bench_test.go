package serve_test

import (
	"bufio"
	"io"
	"net"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/js5"
	"cachetool/internal/net/serve"
	"cachetool/internal/net/wire"
	"cachetool/internal/store"
)

const inFlight = 200

// A download is the whole of a real cache, as it travels.
type download struct {
	server    string
	addresses []js5.Address
	stream    []byte
	ends      []int // of each response in stream
}

func (d *download) Write(p []byte) (int, error) {
	d.stream = append(d.stream, p...)
	return len(p), nil
}

func prepareDownload(b *testing.B) *download {
	d, path := &download{}, corpus.Path(b, "osrs-1")
	cache, out := must.Get(store.Open(path)), bufio.NewWriter(d)
	for _, volume := range cache.Volumes() {
		for _, id := range cache.Files(volume) {
			_ = wire.Narrow.WriteResponse(out, wire.Response{Address: at(volume, id), Container: bare(must.Get(cache.Read(at(volume, id))))})
			_ = out.Flush() // d takes anything
			d.addresses, d.ends = append(d.addresses, at(volume, id)), append(d.ends, len(d.stream))
		}
	}
	d.server = start(b, cache, serve.Options{})
	return d
}

// overJS5 asks for every file, with never more than inFlight unanswered. Like the stand-in's, its client
// only counts bytes, so that it is the servers that are compared.
func (d *download) overJS5(b *testing.B, buffer []byte) {
	c := connect(b, d.server, 1)
	defer func() { _ = c.Close() }()
	var requests []byte
	for asked, answered, received := 0, 0, 0; answered < len(d.ends); {
		if asked-answered <= inFlight/2 && asked < len(d.ends) {
			for requests = requests[:0]; asked < min(answered+inFlight, len(d.ends)); asked++ {
				requests = wire.Narrow.AppendRequest(requests, prefetch(d.addresses[asked]))
			}
			must.Get(c.Write(requests))
		}
		for received += must.Get(c.Read(buffer)); answered < asked && d.ends[answered] <= received; {
			answered++
		}
	}
}

// standIn starts a server that writes the same bytes from memory in one call, and returns its client.
func (d *download) standIn(b *testing.B) func(*testing.B, []byte) {
	listener := servetest.Listen(b)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				must.Get(conn.Write(d.stream))
				_ = conn.Close()
			}()
		}
	}()
	return func(_ *testing.B, buffer []byte) {
		conn := must.Get(net.Dial("tcp", listener.Addr().String()))
		defer func() { _ = conn.Close() }()
		for received := 0; received < len(d.stream); {
			received += must.Get(conn.Read(buffer))
		}
	}
}

// benchmarkThroughput reports our throughput as a share of a plain TCP copy's. The aim is 0.5 or more.
func benchmarkThroughput(b *testing.B, clients int) {
	d := prepareDownload(b)
	plainCopy := d.standIn(b)
	timed := func(client func(*testing.B, []byte)) time.Duration {
		var running sync.WaitGroup
		start := time.Now()
		for range clients {
			running.Go(func() { client(b, make([]byte, 256<<10)) })
		}
		running.Wait()
		return time.Since(start)
	}
	var ours, plain []time.Duration
	for b.Loop() {
		ours, plain = append(ours, timed(d.overJS5)), append(plain, timed(plainCopy))
	}
	megabytes := float64(clients*len(d.stream)) / 1e6
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(megabytes/percentile(ours, 50).Seconds(), "MB/s")
	b.ReportMetric(megabytes/percentile(plain, 50).Seconds(), "plain-MB/s")
	b.ReportMetric(float64(percentile(plain, 50))/float64(percentile(ours, 50)), "x-plain-TCP")
}

func percentile(times []time.Duration, p int) time.Duration {
	slices.Sort(times)
	return times[len(times)*p/100]
}

func BenchmarkServeOneClient(b *testing.B) { benchmarkThroughput(b, 1) }

func BenchmarkServeHundredClients(b *testing.B) { benchmarkThroughput(b, 100) }

// BenchmarkServeThousandConnections reports the heap and stacks of 1,000 connections, both ends counted.
// Each has a full prefetch queue that it does not read, which is the most that one can cost. The aim is under 200 MB.
func BenchmarkServeThousandConnections(b *testing.B) {
	address := start(b, heavy(b), serve.Options{})
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapInuse+stats.StackInuse) / 1e6
	}
	var idle, stalled float64
	before := inUse()
	for b.Loop() {
		clients := make([]*client, 1000)
		for i := range clients {
			clients[i] = connect(b, address, 1)
			clients[i].get(js5.MasterAddress)
		}
		if idle == 0 { // later rounds would count the earlier ones' ends
			idle = inUse() - before
		}
		for _, c := range clients {
			c.send(slices.Repeat([]wire.Request{prefetch(at(1, 0))}, inFlight)...)
			must.Get(c.in.ReadByte())
		}
		if stalled == 0 {
			stalled = inUse() - before
		}
		for _, c := range clients {
			_ = c.Close()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(idle, "MB-idle")
	b.ReportMetric(stalled, "MB-stalled")
}

// BenchmarkServeUrgentLatency times an urgent request that follows 200 prefetches of a real cache, against
// a one-byte echo. The aim is under 10 ms at the 99th percentile.
func BenchmarkServeUrgentLatency(b *testing.B) {
	d := prepareDownload(b)
	c, listener := connect(b, d.server, 1), servetest.Listen(b)
	c.in = bufio.NewReaderSize(c.TCPConn, 64<<10)
	c.responses = wire.Narrow.NewResponseReader(c.in)
	echo := dial(b, listener.Addr().String())
	far := must.Get(listener.Accept())
	defer func() { _ = far.Close() }()
	go func() { _, _ = io.Copy(far, far) }()

	var ours, plain []time.Duration
	var buffer []byte
	receive := func() js5.Address {
		response := must.Get(c.responses.Next(buffer))
		buffer = response.Container
		return response.Address
	}
	for next := 0; b.Loop(); {
		var requests []wire.Request
		for ; len(requests) < inFlight; next++ {
			requests = append(requests, prefetch(d.addresses[next%len(d.addresses)]))
		}
		c.send(requests...)
		must.Get(c.in.Peek(1)) // the server has started on them
		start := time.Now()
		c.send(urgent(js5.MasterAddress))
		for range inFlight + 1 {
			if receive() == js5.MasterAddress {
				ours = append(ours, time.Since(start))
			}
		}
		start = time.Now()
		must.Get(echo.Write([]byte{0}))
		must.Get(echo.in.ReadByte())
		plain = append(plain, time.Since(start))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(ours, 99).Seconds()*1000, "ms-p99")
	b.ReportMetric(percentile(plain, 99).Seconds()*1000, "echo-ms-p99")
	b.ReportMetric(float64(percentile(ours, 99))/float64(percentile(plain, 99)), "x-echo")
}
