package serve

import (
	"iter"
	"slices"
	"sync"
)

// versions keeps every snapshot that is in use, and closes each when its last user leaves.
type versions struct {
	mu      sync.Mutex
	current *version // counts as one of its own users
	live    []*version
}

type version struct {
	*snapshot
	number int // from 1
	users  int
}

// publish makes s the version that new connections get.
func (v *versions) publish(s *snapshot) (number int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	next := &version{snapshot: s, number: 1, users: 1}
	if v.current != nil {
		next.number += v.current.number
		v.drop(v.current)
	}
	v.current, v.live = next, append(v.live, next)
	return next.number
}

// acquire returns the current version, which stays open until it is released.
func (v *versions) acquire() *version {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.current.users++
	return v.current
}

func (v *versions) release(held *version) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.drop(held)
}

func (v *versions) drop(held *version) {
	if held.users--; held.users == 0 {
		v.live = slices.DeleteFunc(v.live, func(other *version) bool { return other == held })
		held.close()
	}
}

// newestFirst yields the versions in use, each held open for its turn of the loop.
func (v *versions) newestFirst() iter.Seq[*version] {
	return func(yield func(*version) bool) {
		for held := v.acquire(); held != nil; {
			more := func() bool {
				defer v.release(held)
				return yield(held)
			}()
			if !more {
				return
			}
			held = v.acquireBefore(held.number)
		}
	}
}

func (v *versions) acquireBefore(number int) *version {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, older := range slices.Backward(v.live) {
		if older.number < number {
			older.users++
			return older
		}
	}
	return nil
}

// close gives up the current version. Nothing may be acquired afterwards.
func (v *versions) close() { v.release(v.current) }
