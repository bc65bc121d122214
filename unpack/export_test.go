package unpack

import "testing"

// LimitSource lowers how much source text a file may have, for a test that does not run in parallel.
func LimitSource(t *testing.T, size int) {
	was := maxSource
	maxSource = size
	t.Cleanup(func() { maxSource = was })
}
