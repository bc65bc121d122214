package update

import (
	"errors"
	"maps"
	"os"
	"slices"
	"sync"

	"cachetool/internal/js5"
	"cachetool/internal/site"
	"cachetool/internal/store"
)

// An overlay is a [store.Reader] with the release's list of files. It reads those that were downloaded from a
// spool on disk, and the rest from the player's cache. Adding and reading must not overlap.
type overlay struct {
	cache *site.Cache
	files map[uint8][]uint32
	local store.Reader

	spool   *os.File
	mu      sync.Mutex
	size    int64
	spooled map[js5.Address]span
}

type span struct{ offset, length int64 }

func newOverlay(cache *site.Cache, spool *os.File) *overlay {
	o := &overlay{cache: cache, files: map[uint8][]uint32{}, local: store.Memory{}, spool: spool, spooled: map[js5.Address]span{}}
	for _, volume := range cache.Volumes {
		o.files[volume.ID] = volume.Files()
	}
	return o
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

func (o *overlay) Volumes() []uint8 { return slices.Sorted(maps.Keys(o.files)) }

func (o *overlay) Files(volume uint8) []uint32 { return o.files[volume] }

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
	return store.Traits{Layout: store.Disk, Dat2m: o.cache.Dat2m}
}

func (o *overlay) Close() error { return errors.Join(o.local.Close(), o.spool.Close()) }
