package pack

import (
	"context"
	"slices"
	"time"

	"cachetool/internal/source"
)

// restFactor keeps the checks for a change to a quarter of the time.
const restFactor = 3

// Watch is [Run] at once, and again whenever src changes, until ctx ends. out keeps the last cache that packed.
//
// report is told of the first pack, of each that changes out or has a new warning, and of each new failure and its end.
// The error is for what no edit can mend, such as a src that is not there.
func Watch(ctx context.Context, src, out string, options Options, report func(Result, error)) error {
	if _, err := options.layout(src, out); err != nil {
		return err
	}
	watcher := source.Watcher{
		Stamp:  func(ctx context.Context) (string, error) { return source.Stamp(ctx, src) },
		Report: func(_ context.Context, err error) { report(Result{}, err) },
	}
	if _, err := watcher.Stamp(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	var last Result
	watcher.Update = func(ctx context.Context) error {
		result, err := Run(ctx, src, out, options)
		if err != nil {
			return err
		}
		// A file that was just saved counts as changed for a while, so most packs have no news.
		known := map[string]bool{}
		for _, warning := range last.Warnings {
			known[warning.Error()] = true
		}
		isNew := func(warning error) bool { return !known[warning.Error()] }
		if result.Changed || result.Digest != last.Digest || watcher.Failing() || slices.ContainsFunc(result.Warnings, isNew) {
			report(result, nil)
		}
		last = result
		return nil
	}
	for {
		stamping := watcher.Check(ctx)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(max(source.LeastPause, restFactor*stamping)):
		}
	}
}
