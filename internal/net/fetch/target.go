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

// A location says how to get the stored bytes of a file of the new cache.
type location struct {
	origin origin
	// trailer, if not nil, replaces the one that the file has there.
	trailer []byte
}

// An origin is a place that holds stored bytes.
type origin uint8

const (
	nowhere origin = iota
	inOld
	inJournal
)

// finishSwap completes the swap of a writer that was killed. Readers see the new cache as soon as a swap
// is committed, so a folder that still lacks its dat2 would otherwise pass for up to date.
func finishSwap(ctx context.Context, dir string) error {
	txn, err := safefile.Begin(ctx, dir)
	if err != nil {
		return err
	}
	return txn.Close()
}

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

// layout is that of the old cache, if there is one.
func (t *target) layout() store.Layout { return cmp.Or(t.old.Traits().Layout, store.Disk) }

// replace swaps in the new cache, in the layout of the old, unless the two are the same.
func (t *target) replace(ctx context.Context, contents map[js5.Address]location, result *Result, o *Options) error {
	for _, volume := range t.old.Volumes() {
		for _, id := range t.old.Files(volume) {
			if contents[js5.Address{Volume: volume, File: id}].origin == nowhere {
				result.Removed++
			}
		}
	}
	downloaded := false
	for _, at := range contents {
		downloaded = downloaded || at.origin == inJournal
		if at.origin == inOld && at.trailer != nil {
			result.Mended++
		}
	}
	if result.Removed == 0 && result.Mended == 0 && !downloaded {
		return nil
	}
	next := &newCache{target: t, contents: contents, traits: t.old.Traits(), FileIDs: store.FileIDs{}}
	for _, address := range slices.SortedFunc(maps.Keys(contents), js5.Address.Compare) {
		next.FileIDs[address.Volume] = append(next.FileIDs[address.Volume], address.File)
	}
	for _, table := range next.FileIDs[js5.TableVolume] {
		if next.FileIDs[uint8(table)] == nil {
			next.FileIDs[uint8(table)] = []uint32{} // a volume exists even if it has no files
		}
	}
	if err := t.journal.flush(); err != nil {
		return err
	}
	// Force, because contents already has the old copy of each file that the server lists and would not give.
	replaced, err := store.Replace(ctx, t.dir, t.layout(), next, store.ReplaceOptions{
		Force: true, TrailerWidth: o.profile().TrailerWidth, Progress: o.Progress,
	})
	result.Changed, result.Backup, result.Warnings = replaced.Changed, replaced.Backup, replaced.Warnings
	if !result.Changed { // a numbered folder with no table stays, with a warning
		result.Removed = 0
	}
	return err
}

// A newCache reads each file from its origin.
type newCache struct {
	*target
	store.FileIDs
	contents map[js5.Address]location
	traits   store.Traits
}

func (c *newCache) Traits() store.Traits { return c.traits }
func (c *newCache) Close() error         { return nil }

func (c *newCache) Read(address js5.Address) ([]byte, error) {
	at := c.contents[address]
	if at.origin == nowhere {
		return nil, store.ErrAbsent
	}
	stored, err := c.read(at.origin, address)
	if err != nil || at.trailer == nil {
		return stored, err
	}
	container, _, err := js5.Cut(stored)
	return append(container, at.trailer...), err
}
