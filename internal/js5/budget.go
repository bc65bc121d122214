package js5

import (
	"errors"
	"fmt"
	"sync"

	"cachetool/xtea"
)

// Limits on all the tables of a cache together. A table can be thousands of times the size of its container,
// and a cache can have 255 of them.
const (
	MaxCacheFiles      = 5 << 18
	MaxCacheChildren   = MaxChildren
	MaxCacheTableBytes = MaxContent
)

// A Budget holds the tables of one cache to those limits. The zero value is ready, and safe for concurrent use.
// Reading a volume again costs nothing more. Once a limit is passed, every call fails, so no more work is done.
type Budget struct {
	mu                     sync.Mutex
	files, children, bytes tally
	err                    error
}

// A BudgetError says which limit the tables of a cache exceed. No one table is at fault.
type BudgetError struct {
	Limit int64
	Unit  string
}

func (e *BudgetError) Error() string {
	return fmt.Sprintf("the tables of all volumes together hold more than the limit of %d %s", e.Limit, e.Unit)
}

// OverBudget reports whether err is a [BudgetError].
func OverBudget(err error) bool {
	_, over := errors.AsType[*BudgetError](err)
	return over
}

// Err returns the [BudgetError], if a limit has been passed.
func (b *Budget) Err() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

// A tally counts one thing in each volume, and in all.
type tally struct {
	volumes [TableVolume + 1]int64
	total   int64
}

// ReserveChildren notes that a volume has at least n children. Call it before setting memory aside for them.
func (b *Budget) ReserveChildren(volume uint8, n int64) error {
	return b.reserve(&b.children, volume, n, MaxCacheChildren, "children")
}

// ReserveContent is the same for the size that a table's container claims. Call it before decompressing.
// One that is encrypted, or that no single table may have, is left for decoding to judge.
func (b *Budget) ReserveContent(volume uint8, table Container) error {
	if !table.Fits(xtea.Cipher{}) || table.ContentLength() > MaxContent {
		return nil
	}
	return b.reserveBytes(volume, int64(table.ContentLength()))
}

func (b *Budget) reserveBytes(volume uint8, n int64) error {
	return b.reserve(&b.bytes, volume, n, MaxCacheTableBytes, "bytes")
}

func (b *Budget) reserveFiles(volume uint8, n int64) error {
	return b.reserve(&b.files, volume, n, MaxCacheFiles, "files")
}

func (b *Budget) reserve(t *tally, volume uint8, n, limit int64, unit string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if more := n - t.volumes[volume]; more > 0 {
		t.volumes[volume], t.total = n, t.total+more
	}
	if t.total > limit && b.err == nil {
		b.err = &BudgetError{limit, unit}
	}
	return b.err
}
