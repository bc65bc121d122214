package fetch

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
)

// The protocol cannot say "no such file". Some servers ignore the request, and others hang up.
//
// To find out what was ignored, a pipeline that hears nothing asks for the master index again. A request that
// this probe has passed no longer takes up the window, and is given up once the server stays silent at the end.
// To find out what made a server hang up, the next connection starts with a window of one.

// The waits are shares of the timeout.
const (
	shortWait  = 300 // 0.1 seconds by default
	stallWait  = 30  // 1 second
	giveUpWait = 10  // 3 seconds
)

// A pipeline asks one connection for a list of files.
type pipeline struct {
	*conn
	todo    []*wantedFile
	recent  []*wantedFile // what has been asked for since the last probe that was answered
	pending map[js5.Address]*wantedFile
	// window is how many requests may be in flight. It grows by one with each answer.
	window, maxWindow int
	inFlight          int // the pending requests that no probe has passed
	passed            int // the number of the last request that a probe has passed
	ignores           bool
	receive           func(*wantedFile, js5.Container) error
}

// A brokenConn is an error that a new connection may mend.
type brokenConn struct {
	error
	// cause is what to hold against a file, if only one was asked for.
	cause Cause
}

// run returns nil when all that remains in pending was ignored.
func (p *pipeline) run() error {
	for len(p.todo) > 0 || len(p.pending) > 0 {
		if err := p.fill(); err != nil {
			return brokenConn{err, Refused}
		}
		var err error
		switch {
		case p.probe != 0:
			err = p.wait(p.timeout)
		case p.inFlight > 0:
			if err = p.wait(p.probeAfter()); errors.Is(err, errSilent) {
				p.probe = p.request(js5.MasterAddress)
				continue
			}
		default:
			if err = p.wait(p.giveUpAfter()); errors.Is(err, errSilent) {
				return nil
			}
		}
		if err != nil {
			return brokenConn{err, Refused}
		}
		if err := p.take(); err != nil {
			return err
		}
	}
	return nil
}

// probeAfter is long while there is more to ask for, as a probe that passes slow files lets more requests in
// than the server allows.
func (p *pipeline) probeAfter() time.Duration {
	if len(p.todo) > 0 {
		return p.timeout / stallWait
	}
	return p.timeout / shortWait
}

// giveUpAfter is long if a client would miss one of the files, as a server may answer in any order.
func (p *pipeline) giveUpAfter() time.Duration {
	for _, w := range p.pending {
		if !w.childless {
			return p.timeout / giveUpWait
		}
	}
	return p.timeout / shortWait
}

// fill tops up the window when half of it is free, so that requests travel together.
func (p *pipeline) fill() error {
	if p.inFlight <= p.window/2 {
		for ; len(p.todo) > 0 && p.inFlight < p.window; p.todo = p.todo[1:] {
			w := p.todo[0]
			w.request, p.pending[w.address] = p.request(w.address), w
			p.recent = append(p.recent, w)
			p.inFlight++
		}
	}
	if p.ignores && p.probe == 0 && p.inFlight > 0 {
		p.probe = p.request(js5.MasterAddress)
	}
	return p.flush()
}

func (p *pipeline) take() error {
	response, err := p.response()
	switch w := p.pending[response.Address]; {
	case errors.Is(err, wire.ErrAbandoned):
		return nil
	case err != nil:
		return brokenConn{err, Cut}
	case response.Address == js5.MasterAddress && p.probe != 0:
		p.takeProbe()
		return nil
	case w == nil:
		return brokenConn{unrequested(response.Address), Cut}
	default:
		delete(p.pending, w.address)
		if w.request > p.passed {
			p.inFlight--
		}
		p.window = min(p.window+1, p.maxWindow)
		return p.receive(w, response.Container)
	}
}

// takeProbe takes the answer to a probe.
func (p *pipeline) takeProbe() {
	before := p.inFlight
	p.recent = slices.DeleteFunc(p.recent, func(w *wantedFile) bool { return w.request < p.probe || p.pending[w.address] == nil })
	p.inFlight, p.passed, p.probe = len(p.recent), p.probe, 0
	if p.inFlight < before {
		p.ignores, p.window = true, p.maxWindow
	}
}

// unanswered returns the pending requests in the order that they were made.
func (p *pipeline) unanswered() []*wantedFile {
	return slices.SortedFunc(maps.Values(p.pending), func(a, b *wantedFile) int { return cmp.Compare(a.request, b.request) })
}
