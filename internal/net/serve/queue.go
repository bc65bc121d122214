package serve

import (
	"sync"
	"time"

	"cachetool/internal/js5"
	"cachetool/internal/net/wire"
)

// queueLimit is how many requests of one kind may wait. Clients keep 200 in flight at most, so the server
// always reads on to their urgent requests.
const queueLimit = 2048

// A job is a request that has an answer.
type job struct {
	address js5.Address
	bit     bool // the prefetch bit
}

// A queue passes one connection's jobs from its reader to its writer, urgent ones first.
type queue struct {
	mu        sync.Mutex
	changed   sync.Cond
	lanes     [2][]job // indexed by wire.Prefetch and wire.Urgent
	closed    bool
	restingAt time.Time // when the writer ran out of work, or zero while it has some
}

func newQueue() *queue {
	q := &queue{}
	q.changed.L = &q.mu
	return q
}

// push adds the jobs of one read together, so that an urgent one among them goes first.
// It waits while a lane is full: the client's requests then back up in its own socket.
func (q *queue) push(batch *[2][]job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for kind, jobs := range batch {
		if len(jobs) > 0 {
			q.lanes[kind], batch[kind] = append(q.lanes[kind], jobs...), jobs[:0]
			q.restingAt = time.Time{}
		}
	}
	q.changed.Broadcast()
	for !q.closed && max(len(q.lanes[wire.Prefetch]), len(q.lanes[wire.Urgent])) >= queueLimit {
		q.changed.Wait()
	}
}

// pop returns the next job, if there is one now.
func (q *queue) pop() (job, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	lane := &q.lanes[wire.Urgent]
	if len(*lane) == 0 {
		lane = &q.lanes[wire.Prefetch]
	}
	switch len(*lane) {
	case 0:
		return job{}, false
	case queueLimit:
		q.changed.Broadcast()
	}
	next := (*lane)[0]
	*lane = (*lane)[1:]
	return next, true
}

// await is for a writer that has sent all that it took. It reports false if no job is left or will come.
func (q *queue) await() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.lanes[wire.Prefetch])+len(q.lanes[wire.Urgent]) == 0 {
		if q.closed {
			return false
		}
		if q.restingAt.IsZero() {
			q.restingAt = time.Now()
			q.changed.Broadcast()
		}
		q.changed.Wait()
	}
	return true
}

// drain waits until every job has been sent, and reports false if the queue closes first.
func (q *queue) drain() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.closed && q.restingAt.IsZero() {
		q.changed.Wait()
	}
	return !q.closed
}

// rested returns how long the writer has had nothing to send.
func (q *queue) rested() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.restingAt.IsZero() {
		return 0
	}
	return time.Since(q.restingAt)
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.changed.Broadcast()
}
