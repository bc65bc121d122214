package safefile

import (
	"sync/atomic"
	"testing"
)

// AtEachChange calls hook, with a count from 1, before every step that alters the disk. Its error fails the step.
func AtEachChange(t testing.TB, hook func(step int) error) (restore func()) {
	var steps atomic.Int64
	original := beforeChange
	beforeChange = func() error { return hook(int(steps.Add(1))) }
	restore = func() { beforeChange = original }
	t.Cleanup(restore)
	return restore
}

// WithoutSyncs spares a test the waits that only matter in a power cut.
func WithoutSyncs(t testing.TB) {
	syncPaths = func(_, _ []string) error { return nil }
	t.Cleanup(func() { syncPaths = syncAll })
}
