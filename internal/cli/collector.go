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
	const leastRoom, leastHeap = 48 << 20, 4 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	live, held := max(samples[0].Value.Uint64(), leastHeap), samples[1].Value.Uint64()-samples[2].Value.Uint64()
	room := max(leastRoom, live/4)
	debug.SetGCPercent(int(100 * room / live))
	// The next call can come late, and until then a small heap's percentage would apply to a large one.
	// The limit counts stacks too, so it starts from all that is held, or a busy server would collect without end.
	debug.SetMemoryLimit(int64(held + 2*room))
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{}) // which runs after the next collection
}
