package fetch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"cachetool/internal/base/progress"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// workFolder, inside the target, holds the journal and the lock that keeps two runs apart.
// Its prefix keeps it out of what publish ships.
const workFolder = ".cachetool-fetch"

// A target is the folder that is brought up to date.
type target struct {
	dir     string
	lock    io.Closer
	old     store.Reader
	journal *journal
}

// An origin is where the bytes of a file of the new cache are.
type origin uint8

const (
	nowhere origin = iota
	inOld
	inJournal
)

func openTarget(ctx context.Context, dir string) (*target, error) {
	work := filepath.Join(dir, workFolder)
	lock, err := safefile.Lock(ctx, work)
	if err != nil {
		return nil, err
	}
	t := &target{dir: dir, lock: lock, old: store.Memory{}}
	if t.journal, err = openJournal(filepath.Join(work, "journal")); err != nil {
		_ = lock.Close()
		return nil, err
	}
	if err := t.openOld(); err != nil {
		_ = t.close(false)
		return nil, err
	}
	return t, nil
}

// openOld takes a cache that is too damaged to open, or that lies in a subfolder, for no cache.
func (t *target) openOld() error {
	old, err := store.Open(t.dir)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return err
	} else if err != nil {
		return nil
	}
	if filepath.Clean(old.Traits().Dir) != filepath.Clean(t.dir) {
		return old.Close()
	}
	t.old = old
	return nil
}

func (t *target) close(done bool) error {
	_ = t.old.Close() // it was only read
	err := cmp.Or(t.journal.close(done), t.lock.Close())
	_ = os.Remove(filepath.Join(t.dir, workFolder)) // fails while the journal stays, as it should
	return err
}

func (t *target) read(from origin, address js5.Address) ([]byte, error) {
	if from == inOld {
		return t.old.Read(address)
	}
	return t.journal.Read(address)
}

// replace swaps in the new cache, in the layout of the old, unless the two are the same.
func (t *target) replace(ctx context.Context, contents map[js5.Address]origin, result *Result, report progress.Func) error {
	for _, volume := range t.old.Volumes() {
		for _, id := range t.old.Files(volume) {
			if contents[js5.Address{Volume: volume, File: id}] == nowhere {
				result.Removed++
			}
		}
	}
	if result.Removed == 0 && !slices.Contains(slices.Collect(maps.Values(contents)), inJournal) {
		return nil
	}
	next := &newCache{target: t, contents: contents, traits: t.old.Traits(), files: map[uint8][]uint32{}}
	for _, address := range slices.SortedFunc(maps.Keys(contents), js5.Address.Compare) {
		next.files[address.Volume] = append(next.files[address.Volume], address.File)
	}
	for _, table := range next.files[js5.TableVolume] {
		if next.files[uint8(table)] == nil {
			next.files[uint8(table)] = []uint32{} // a volume exists even if it has no files
		}
	}
	if err := t.journal.flush(); err != nil {
		return err
	}
	written, err := store.Write(ctx, t.dir, cmp.Or(next.traits.Layout, store.Disk), next, report)
	result.Changed = written.Changed
	return err
}

// A newCache reads each file from its origin.
type newCache struct {
	*target
	contents map[js5.Address]origin
	files    map[uint8][]uint32
	traits   store.Traits
}

func (c *newCache) Volumes() []uint8            { return slices.Sorted(maps.Keys(c.files)) }
func (c *newCache) Files(volume uint8) []uint32 { return c.files[volume] }
func (c *newCache) Traits() store.Traits        { return c.traits }
func (c *newCache) Close() error                { return nil }

func (c *newCache) Read(address js5.Address) ([]byte, error) {
	if c.contents[address] == nowhere {
		return nil, store.ErrAbsent
	}
	return c.read(c.contents[address], address)
}
