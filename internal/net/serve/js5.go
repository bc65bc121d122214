package serve

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"cachetool/internal/net/wire"
)

// maxMissesLogged is how many of one connection's requests for missing files get a line each.
const maxMissesLogged = 100

var (
	errStopping  = errors.New("the server is stopping")
	errIdle      = errors.New("idle for too long")
	errAskedTo   = errors.New("the client asked")
	errClientEnd = errors.New("the client closed")
)

// writers are held only while there is something to send, which keeps idle connections small.
var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, writeSize) }}

func (s *Server) serveJS5(ctx context.Context, client *client, log *slog.Logger) {
	handshake, err := wire.ReadHandshake(client)
	status := client.status
	switch {
	case err != nil:
		log.Info("no handshake", "reason", err)
		return
	case handshake.NXT() && s.Overrides.Framing == nil:
		status = wire.WrongBuild
		log.Warn("turned away", "reason", "this is an NXT client, unless --framing blocks says otherwise", "build", handshake.Build)
	case status == wire.Accepted && s.Build != 0 && handshake.Build != s.Build:
		status = wire.WrongBuild
		log.Warn("turned away", "reason", status.String(), "build", handshake.Build)
	}
	defer client.hangUp()
	if status != wire.Accepted {
		_, _ = client.Write([]byte{byte(status)}) // it is being closed anyway
		return
	}

	limitUnsent(client.Conn)
	version := s.cache.fresh(ctx)
	defer s.cache.release(version)
	stream := &stream{
		client: client, Dialect: handshake.Dialect(s.Overrides), snapshot: version.snapshot,
		idleTimeout: s.IdleTimeout, queue: newQueue(), log: log,
	}
	log.Info("connected", "build", handshake.Build, "framing", stream.Framing.String(), "master", stream.Master.String(), "version", version.number)
	reason := stream.run()
	log.Info("disconnected", "reason", reason, "sent", stream.sent, "bytes", stream.bytes, "missing", stream.misses, "logged_in", stream.loggedIn)
}

// A stream is a JS5 connection after its handshake. One goroutine reads it and another writes.
type stream struct {
	wire.Dialect
	client      *client
	snapshot    *snapshot
	idleTimeout time.Duration
	queue       *queue
	log         *slog.Logger

	// key is set by the reader only while the writer rests.
	key byte

	// The reader's.
	batch       [2][]job
	prefetchBit bool
	loggedIn    bool

	// The writer's.
	sent, misses int
	bytes        int64
}

// run answers every request that it reads, and returns why the connection ended.
func (s *stream) run() error {
	if _, err := s.client.Write(s.acceptance()); err != nil {
		return err
	}
	written := make(chan error)
	go func() {
		err := s.writeAll()
		if err != nil {
			s.queue.close()
			_ = s.client.Close()
		}
		written <- err
	}()
	err := s.readAll()
	s.queue.push(&s.batch)
	s.queue.close()
	return cmp.Or(<-written, err)
}

// acceptance gives every start-up size as 1. They weigh the steps of the loading bar, so their sum must not be 0.
func (s *stream) acceptance() []byte {
	reply := []byte{byte(wire.Accepted)}
	for range s.StartupSizes {
		reply = append(reply, 0, 0, 0, 1)
	}
	return reply
}

func (s *stream) readAll() error {
	in := bufio.NewReader(s.client)
	size := s.Framing.RequestSize()
	for {
		if in.Buffered() < size {
			s.queue.push(&s.batch)
			if err := s.fill(in, size); err != nil {
				return err
			}
		}
		message, _ := in.Peek(size) // it is buffered
		request, err := s.Framing.ParseRequest(message)
		if err == nil {
			err = s.handle(request)
		}
		if err != nil {
			return err
		}
		_, _ = in.Discard(size)
	}
}

// fill waits for a whole request. A client is not idle while it is being answered.
func (s *stream) fill(in *bufio.Reader, size int) error {
	for wait := s.idleTimeout; wait > 0; wait = s.idleTimeout - s.queue.rested() {
		_ = s.client.SetReadDeadline(time.Now().Add(wait)) // fails only if reading will
		if _, err := in.Peek(size); errors.Is(err, io.EOF) {
			return errClientEnd
		} else if !errors.Is(err, os.ErrDeadlineExceeded) {
			return err
		}
	}
	return errIdle
}

func (s *stream) handle(request wire.Request) error {
	switch request.Opcode {
	case wire.Prefetch, wire.Urgent:
		bit := s.prefetchBit && request.Opcode == wire.Prefetch
		s.batch[request.Opcode] = append(s.batch[request.Opcode], job{request.Address, bit})
	case wire.LoggedIn, wire.LoggedOut:
		s.loggedIn = request.Opcode == wire.LoggedIn
	case wire.Connected:
		s.prefetchBit = true
	case wire.Rekey:
		// Earlier requests are answered under the earlier key, so the client can tell where the new one starts.
		s.queue.push(&s.batch)
		if !s.queue.drain() {
			return io.ErrClosedPipe
		}
		s.key = request.Key()
	case wire.Disconnect:
		return errAskedTo
	}
	return nil
}

func (s *stream) writeAll() error {
	for s.queue.await() {
		out := writers.Get().(*bufio.Writer)
		out.Reset(s)
		err := s.writeQueued(out)
		out.Reset(nil)
		writers.Put(out)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) writeQueued(out *bufio.Writer) error {
	for job, ok := s.queue.pop(); ok; job, ok = s.queue.pop() {
		container := s.snapshot.container(job.address, s.Master)
		if container == nil {
			// The protocol cannot say "no such file". To hang up would cost the client its other downloads too.
			if s.misses++; s.misses <= maxMissesLogged {
				s.log.Warn("missing file requested", "file", job.address.String())
			}
			continue
		}
		if err := s.Framing.WriteResponse(out, wire.Response{Address: job.address, PrefetchBit: job.bit, Container: container}); err != nil {
			return err
		}
		s.sent++
	}
	return out.Flush()
}

// Write sends framed bytes under the client's key.
func (s *stream) Write(framed []byte) (int, error) {
	if s.key != 0 {
		framed = wire.XOR(make([]byte, 0, len(framed)), framed, s.key)
	}
	n, err := s.client.Write(framed)
	s.bytes += int64(n)
	return n, err
}
