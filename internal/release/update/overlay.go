package update

import (
	"errors"
	"os"
	"slices"
	"sync"

	"cachetool/internal/js5"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// An overlay is a [store.Reader] with the release's list of files. It reads those that were downloaded from a
// spool on disk, and the rest from the player's cache. Adding and reading must not overlap.
type overlay struct {
	store.FileIDs
	cache *site.Cache
	dat2m bool
	local store.Reader

	spool   *os.File // nil while nothing is to be added
	mu      sync.Mutex
	size    int64
	spooled map[js5.Address]span
}

type span struct{ offset, length int64 }

func newOverlay(cache *site.Cache) *overlay {
	o := &overlay{cache: cache, FileIDs: store.FileIDs{}, dat2m: cache.Dat2m, local: store.Memory{}, spooled: map[js5.Address]span{}}
	for _, volume := range cache.Volumes {
		o.FileIDs[volume.ID] = volume.Files()
	}
	return o
}

// keepAdditions lists too the files of the player's cache that no release put there, and reports whether there are any.
func (o *overlay) keepAdditions(installed *site.Cache) (found bool) {
	shipped := newOverlay(installed)
	for _, volume := range o.local.Volumes() {
		added := slices.DeleteFunc(slices.Clone(o.local.Files(volume)), func(file uint32) bool {
			return o.lists(volume, file) || shipped.lists(volume, file)
		})
		if slices.ContainsFunc(added, func(file uint32) bool { // damage to an idx file also looks like an addition
			_, err := o.local.Read(js5.Address{Volume: volume, File: file})
			return err == nil
		}) {
			found, o.FileIDs[volume] = true, append(added, o.FileIDs[volume]...)
			slices.Sort(o.FileIDs[volume])
		}
	}
	o.dat2m = o.dat2m || found && o.local.Traits().Dat2m && !installed.Dat2m
	return found
}

func (o *overlay) lists(volume uint8, file uint32) bool {
	_, listed := slices.BinarySearch(o.FileIDs[volume], file)
	return listed
}

func (o *overlay) add(data []byte) error {
	records, err := site.ParseRecords(data)
	if err != nil {
		return err
	}
	o.mu.Lock()
	start := o.size
	for _, record := range records {
		stored := span{o.size + site.RecordHeader, int64(len(record.Stored))}
		o.spooled[record.Address], o.size = stored, stored.offset+stored.length
	}
	o.mu.Unlock()
	_, err = o.spool.WriteAt(data, start)
	return err
}

func (o *overlay) Read(address js5.Address) ([]byte, error) {
	at, ok := o.spooled[address]
	if !ok {
		return o.local.Read(address)
	}
	stored := make([]byte, at.length)
	_, err := o.spool.ReadAt(stored, at.offset)
	return stored, err
}

func (o *overlay) Traits() store.Traits {
	return store.Traits{Layout: store.Disk, Dat2m: o.dat2m}
}

func (o *overlay) Close() error {
	if o.spool == nil {
		return o.local.Close()
	}
	return errors.Join(o.local.Close(), o.spool.Close())
}
