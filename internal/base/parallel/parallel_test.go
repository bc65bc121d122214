package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachIndexIsVisitedOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		visits := make([]int, n)
		err := ForEach(t.Context(), n, func(i int) error { visits[i]++; return nil })
		if err != nil || !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d indexes: %v, %v", n, visits, err)
		}
	}
}

func TestAnErrorOrTheContextStopsTheWork(t *testing.T) {
	const endless = 1<<31 - 1
	failure := errors.New("failure")
	err := ForEach(t.Context(), endless, func(i int) error {
		if i == 5 {
			return failure
		}
		return nil
	})
	if !errors.Is(err, failure) {
		t.Errorf("after an error: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := ForEach(ctx, endless, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
}
