package store

import (
	"context"

	"cachetool/internal/js5"
)

// Digest returns the [Written.Digest] of a cache without writing it.
func Digest(ctx context.Context, from Reader) ([32]byte, error) {
	written, err := transfer(ctx, from, Flat, discard{}, nil)
	return written.Digest, err
}

type discard struct{}

func (discard) begin(uint8) error                                { return nil }
func (discard) put(_ js5.Address, stored []byte) ([]byte, error) { return stored, nil }
func (discard) end(uint8) error                                  { return nil }
func (discard) close() error                                     { return nil }
