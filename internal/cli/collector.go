package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow by a fixed room between collections, or by a quarter once that is more.
// Go would let it double, which collects a small heap needlessly often, and lets a large one take twice what it needs.
func paceCollector() {
	const room, leastHeap, leastPercent = 64 << 20, 4 << 20, 25
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastPercent, int(100*room/max(live[0].Value.Uint64(), leastHeap))))
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{}) // which runs after the next collection
}
