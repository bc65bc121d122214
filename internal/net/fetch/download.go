package fetch

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"time"

	"github.com/cenkalti/backoff/v5"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
)

// A wantedFile is a file that the master index or a table lists.
type wantedFile struct {
	address  js5.Address
	crc      int32
	digest   *js5.Digest // nil if none is listed
	revision int32
	// childless files are ones that clients take not to exist.
	childless bool

	request  int
	failures [causes]uint8
	// failure is set when the file is given up.
	failure Cause
}

func (w *wantedFile) fits(container []byte) bool {
	return js5.CRC(container) == w.crc && (w.digest == nil || js5.DigestOf(container) == *w.digest)
}

// tries is how often a file may fail in each way before it is given up.
var tries = [causes]uint8{Refused: 2, Corrupt: 3, Cut: 8}

// fail records a failure, and reports whether it was the last.
func (w *wantedFile) fail(cause Cause) bool {
	if w.failures[cause]++; w.failures[cause] >= tries[cause] {
		w.failure = cause
	}
	return w.failure != 0
}

// firstContact is how long to keep trying a server that has never answered, whose address may well be mistyped.
const firstContact = 3 * time.Second

// errNewVersion means that a new connection has another master index than the last.
var errNewVersion = errors.New("the server's cache keeps changing")

// A downloader gets files over as many connections as that takes.
type downloader struct {
	*Options
	conn   *conn
	master js5.Container
	key    byte
	window int
	pauses *backoff.ExponentialBackOff
	// stuckSince is the time of the first failure since the last progress, or zero.
	stuckSince time.Time
}

func newDownloader(o *Options) *downloader {
	return &downloader{Options: o, window: o.maxWindow(), pauses: &backoff.ExponentialBackOff{
		InitialInterval: 25 * time.Millisecond, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: 5 * time.Second,
	}}
}

// connect makes sure that there is a connection.
func (d *downloader) connect(ctx context.Context) error {
	for d.conn == nil {
		conn, master, err := dial(ctx, d.Options, d.key)
		if err != nil {
			d.key = 0 // not every server can rekey
			if err := d.pause(ctx, err); err != nil {
				return err
			}
			continue
		}
		previous := d.master
		d.conn, d.master = conn, master
		if previous != nil && !bytes.Equal(master, previous) {
			return errNewVersion
		}
	}
	return nil
}

func (d *downloader) disconnect() {
	if d.conn != nil {
		d.conn.close()
		d.conn = nil
	}
}

// pause waits before the next connection, or returns why there should be none.
func (d *downloader) pause(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if d.stuckSince.IsZero() {
		d.stuckSince = time.Now()
		d.pauses.Reset()
	}
	limit := d.RetryFor
	status, rejected := errors.AsType[rejection](cause)
	dns, unresolved := errors.AsType[*net.DNSError](cause)
	switch busy := wire.Status(status) == wire.ServerFull || wire.Status(status) == wire.TooManyFromAddress; {
	case rejected && !busy, unresolved && dns.IsNotFound && d.master == nil:
		limit = 0
	case !busy && d.master == nil:
		limit = min(limit, firstContact)
	}
	left := limit - time.Since(d.stuckSince)
	if left <= 0 {
		return d.explain(cause)
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(min(left, d.pauses.NextBackOff())):
		return nil
	}
}

func (d *downloader) explain(cause error) error {
	f := fault.At(d.Server, 0, "%v", cause)
	switch status, _ := errors.AsType[rejection](cause); {
	case wire.Status(status) == wire.WrongBuild:
		return f.WithHint("the server is not at build %d: give its build with --build", d.Handshake.Build)
	case wire.Status(status) == wire.WrongToken:
		return f.WithHint("give the token that its clients are launched with, using --token")
	case d.master == nil:
		return f.WithHint("check that a JS5 server of build %d listens there", d.Handshake.Build)
	}
	return f.WithHint("run the same command again to go on from here")
}

// get hands keep each wanted file that arrives intact, and sets the failure of the others.
func (d *downloader) get(ctx context.Context, files []*wantedFile, meter *progress.Meter, keep func(*wantedFile, js5.Container) error) error {
	for {
		var again []*wantedFile
		err := d.askOnce(ctx, files, meter, func(w *wantedFile, container js5.Container) error {
			d.stuckSince = time.Time{}
			switch {
			case w.fits(container):
				meter.Add(1)
				return keep(w, container)
			case w.fail(Corrupt):
				meter.Add(1)
			default:
				again = append(again, w)
			}
			return nil
		})
		if err != nil || len(again) == 0 {
			return err
		}
		// Like a client, ask again under a key, in case something on the way alters certain bytes.
		// Under these keys, the answer of a server that cannot rekey is seen at once to be no container.
		d.disconnect()
		files, d.key = again, 4+rand.N[byte](124)
	}
}

// askOnce asks for each file until it is answered or given up.
func (d *downloader) askOnce(ctx context.Context, todo []*wantedFile, meter *progress.Meter, receive func(*wantedFile, js5.Container) error) error {
	for len(todo) > 0 {
		if err := d.connect(ctx); err != nil {
			return err
		}
		p := &pipeline{conn: d.conn, todo: todo, pending: map[js5.Address]*wantedFile{}, window: d.window, maxWindow: d.maxWindow(), receive: receive}
		err := p.run()
		unanswered := p.unanswered()
		d.window = p.window
		if len(unanswered) > 0 || err != nil {
			d.disconnect() // a late answer would seem unasked for
		}
		broken, retryable := errors.AsType[brokenConn](err)
		if !retryable {
			for _, w := range unanswered {
				w.failure = Refused
			}
			meter.Add(int64(len(unanswered)))
			return err
		}
		if len(unanswered) == 1 && unanswered[0].fail(broken.cause) {
			meter.Add(1)
			unanswered, d.stuckSince = nil, time.Time{}
		}
		todo, d.window = requeue(todo, unanswered, len(p.todo)), 1
		if err := d.pause(ctx, broken.error); err != nil {
			return err
		}
	}
	return nil
}

// requeue puts unanswered back in front of the last unasked elements of todo, in place.
func requeue(todo, unanswered []*wantedFile, unasked int) []*wantedFile {
	todo = todo[len(todo)-unasked-len(unanswered):]
	copy(todo, unanswered)
	return todo
}
