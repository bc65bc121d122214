package source

import (
	"context"
	"errors"
	"time"
)

const (
	// LeastPause is the shortest time between checks of a source that nobody waits for.
	LeastPause = 500 * time.Millisecond
	// retryPause is for failures that may pass while the source stays as it is, such as a full disk.
	retryPause = 30 * time.Second
)

// ErrUnsettled is for a source that lacks files and is still being written. It is neither a success nor a failure.
var ErrUnsettled = errors.New("the source is being written")

// A Watcher does a job again whenever a source changes. It is for one goroutine.
type Watcher struct {
	// Stamp is like the function [Stamp].
	Stamp  func(context.Context) (string, error)
	Update func(context.Context) error
	// Report is told of a failure, once for as long as it stays the same.
	Report func(context.Context, error)

	// Last is the stamp with which Update was last called.
	Last string

	failure  string // the last one reported, until an update succeeds
	failedAt time.Time
}

// Failing reports whether there has been a failure since an update last succeeded.
func (w *Watcher) Failing() bool { return w.failure != "" }

// Check calls Update if the source may have changed, and returns how long it took to find that out.
func (w *Watcher) Check(ctx context.Context) time.Duration {
	start := time.Now()
	stamp, err := w.Stamp(ctx)
	stamping := time.Since(start)
	switch {
	case err != nil:
		w.Last = ""
	case stamp == w.Last && (!w.Failing() || time.Since(w.failedAt) < retryPause):
		return stamping
	default:
		w.Last = stamp
		err = w.Update(ctx)
	}
	if err == nil {
		w.failure = ""
	} else if ctx.Err() == nil && !errors.Is(err, ErrUnsettled) {
		if w.failedAt = time.Now(); err.Error() != w.failure {
			w.failure = err.Error()
			w.Report(ctx, err)
		}
	}
	return stamping
}
