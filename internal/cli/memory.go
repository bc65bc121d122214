package cli

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector makes collections rarer while the heap is small, and sooner once it is large.
// Unlike a memory limit, that has no size past which a job does little but collect.
func paceCollector(ctx context.Context) {
	const large, percent = 128 << 20, 50
	ballast := make([]byte, 16<<20) // never touched, so never resident
	defer runtime.KeepAlive(ballast)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for os.Getenv("GOGC") == "" {
		select {
		case <-ctx.Done():
			return
		case <-time.After(50 * time.Millisecond):
		}
		if metrics.Read(live); live[0].Value.Uint64() > large {
			debug.SetGCPercent(percent)
			return
		}
	}
}
