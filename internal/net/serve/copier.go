package serve

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rsa"
	"errors"
	"fmt"
	"sync"

	"github.com/edsrzf/mmap-go"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

func takeSnapshot(ctx context.Context, cache store.Reader, signer *rsa.PrivateKey) (*snapshot, error) {
	file, err := safefile.Scratch("")
	if err != nil {
		return nil, noRoom(err)
	}
	c := copier{snapshot: &snapshot{file: file, fromTree: cache.Traits().Layout == store.Tree}, cache: cache, out: bufio.NewWriterSize(file, 1<<20)}
	if err := c.copyAll(ctx, signer); err != nil {
		c.close()
		return nil, err
	}
	return c.snapshot, nil
}

func noRoom(err error) error {
	return fault.New("cannot keep a copy of the cache to serve from: %v", err).
		WithHint("point TMPDIR (TMP on Windows) at a folder with room for the cache")
}

// A copier fills a snapshot.
type copier struct {
	*snapshot
	cache  store.Reader
	out    *bufio.Writer
	size   int64
	budget js5.Budget
}

func (c *copier) copyAll(ctx context.Context, signer *rsa.PrivateKey) error {
	// Each table is read once, so that the master index describes the very bytes that are served.
	tables := store.Memory{}
	for volume := range uint8(js5.TableVolume) {
		table, err := c.copyTable(volume, tables)
		if err == nil {
			err = c.copyFiles(ctx, volume, table)
		}
		if err != nil {
			return err
		}
	}
	err := c.out.Flush()
	if err == nil && c.size > 0 {
		c.data, err = mmap.Map(c.file, mmap.RDONLY, 0)
	}
	if err != nil {
		return noRoom(err)
	}
	return c.makeMasters(tables, signer)
}

// copyTable returns nil for a volume whose table is missing or encrypted.
func (c *copier) copyTable(volume uint8, tables store.Memory) (*js5.Table, error) {
	address := js5.TableAddress(volume)
	container, err := c.read(address)
	if container == nil {
		return nil, err
	}
	tables[address] = container
	table, err := c.budget.DecodeTable(volume, container)
	if js5.OverBudget(err) {
		return nil, err
	} else if err != nil {
		c.damaged = append(c.damaged, address)
		c.add(address, container, 0)
		return nil, nil
	}
	c.add(address, container, table.Revision)
	c.hasDigests[volume] = table.Flags.Has(js5.HasDigests)
	return table, nil
}

func (c *copier) copyFiles(ctx context.Context, volume uint8, table *js5.Table) error {
	if table == nil {
		return c.copyWithoutTable(ctx, volume)
	}
	for i := range table.Entries {
		listed := &table.Entries[i]
		address := js5.Address{Volume: volume, File: listed.ID}
		container, err := c.read(address)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if container == nil {
			c.absent = append(c.absent, address)
		} else if c.add(address, container, listed.Revision) != listed.CRC {
			c.damaged = append(c.damaged, address)
		}
	}
	return nil
}

func (c *copier) copyWithoutTable(ctx context.Context, volume uint8) error {
	for _, id := range c.cache.Files(volume) {
		address := js5.Address{Volume: volume, File: id}
		container, err := c.read(address)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if container != nil {
			c.add(address, container, 0)
		}
	}
	return nil
}

// read returns nil where there is no container, and an error only if the whole source has failed.
func (c *copier) read(address js5.Address) (js5.Container, error) {
	stored, err := c.cache.Read(address)
	switch {
	case errors.Is(err, store.ErrAbsent):
		return nil, nil
	case err != nil && !store.IsMissing(err):
		return nil, fmt.Errorf("reading file %s: %w", address, err)
	}
	container, _, cutErr := js5.Cut(stored)
	if err != nil || cutErr != nil {
		c.damaged = append(c.damaged, address)
		return nil, nil
	}
	return container, nil
}

func (c *copier) add(address js5.Address, container js5.Container, revision int32) (crc int32) {
	e := entry{id: address.File, length: uint32(len(container)), offset: c.size, crc: js5.CRC(container), revision: revision}
	c.volumes[address.Volume] = append(c.volumes[address.Volume], e)
	_, _ = c.out.Write(container) // Flush reports the error
	c.size += int64(len(container))
	return e.crc
}

func (c *copier) makeMasters(tables store.Memory, signer *rsa.PrivateKey) error {
	entries, err := store.MasterEntries(tables)
	if err != nil {
		return err
	}
	for format := range c.masters {
		c.masters[format] = sync.OnceValue(func() js5.Container {
			return js5.EncodeMaster(js5.MasterFormat(format), entries, signer)
		})
	}
	stored, err := c.read(js5.MasterAddress)
	var current bool
	// A stored master index may carry a signature that only its maker could write again.
	if c.storedFormat, current = js5.MasterFormatOf(stored, entries); current && signer == nil {
		c.masters[c.storedFormat] = func() js5.Container { return stored }
	}
	return err
}
