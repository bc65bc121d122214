// Package parallel spreads independent work over all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// ForEach calls work for 0 to n-1, starting in that order. It stops at the first error or when ctx ends.
func ForEach(ctx context.Context, n int, work func(i int) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	run := func() {
		for i := int(next.Add(1)) - 1; i < n && failure.Load() == nil; i = int(next.Add(1)) - 1 {
			err := ctx.Err()
			if err == nil {
				err = work(i)
			}
			if err != nil {
				failure.CompareAndSwap(nil, new(err))
			}
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(run)
	}
	run() // here too, as this goroutine's stack has grown already
	others.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
