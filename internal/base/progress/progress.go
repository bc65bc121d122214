// Package progress lets a job say how far it has come without knowing who watches.
package progress

import "sync"

// Func is told that done of total units of a stage are complete. Calls never overlap. It may be nil.
type Func = func(stage string, done, total int64)

// A Meter counts one stage's work from many goroutines.
type Meter struct {
	mu          sync.Mutex
	report      Func
	stage       string
	done, total int64
}

// Start begins a stage.
func Start(report Func, stage string, total int64) *Meter {
	m := &Meter{report: report, stage: stage, total: total}
	m.Add(0)
	return m
}

// Add records n more units as complete.
func (m *Meter) Add(n int64) {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += n
	m.report(m.stage, m.done, m.total)
}
