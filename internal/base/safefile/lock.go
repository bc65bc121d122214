package safefile

import (
	"context"
	"fmt"
	"io"
	"time"
)

// Lock creates dir if need be, and waits until nobody else holds its lock or ctx ends.
// Closing the result, or dying, releases the lock and leaves nothing behind.
// It is not reentrant, and [Begin] takes it too.
func Lock(ctx context.Context, dir string) (io.Closer, error) {
	for ctx.Err() == nil {
		if err := mkdirAll(dir); err != nil {
			return nil, err
		}
		lock, err := tryLock(dir)
		if err != nil {
			return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
		} else if lock != nil {
			return lock, nil
		}
		select {
		case <-ctx.Done():
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil, ctx.Err()
}
