package cli

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// thriftWhenLarge has the collector let the heap grow by less once it is large. Small jobs keep the speed of the
// default, and unlike a memory limit, this has no size past which a job does little but collect.
func thriftWhenLarge(ctx context.Context) {
	const large, percent = 128 << 20, 50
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
