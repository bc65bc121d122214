// Package view is the decoded side of a store: tables parsed, containers opened, and each file's state named.
package view

import (
	"errors"
	"slices"

	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/keyring"
	"cachetool/internal/names"
	"cachetool/internal/store"
)

// A Cache is a store, with the keys and names to make sense of it.
type Cache struct {
	Store store.Reader
	Keys  keyring.Ring
	Names names.Book

	budget js5.Budget
}

// A Volume is a table and the files that go with it.
type Volume struct {
	ID uint8
	// Table is nil if there is none that can be read. TableFile says why.
	Table     *js5.Table
	TableFile File
	// Files are the ids that are listed, stored or both, ascending.
	Files []uint32
}

// VolumeIDs lists the volumes that have a table or a place in the store.
// The tables' own volume counts only if it holds something besides them and the master index.
func (c *Cache) VolumeIDs() []uint8 {
	ids := slices.DeleteFunc(slices.Clone(c.Store.Volumes()), func(id uint8) bool { return id == js5.TableVolume })
	for _, file := range c.Store.Files(js5.TableVolume) {
		if file != js5.TableVolume {
			ids = append(ids, uint8(min(file, js5.TableVolume)))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Volume reads a volume's table. Only a failure that should end the job is an error.
func (c *Cache) Volume(id uint8) (*Volume, error) {
	v := &Volume{ID: id, Files: slices.Clone(c.Store.Files(id))}
	if id == js5.TableVolume {
		v.Files = slices.DeleteFunc(v.Files, func(file uint32) bool { return file <= js5.TableVolume })
		return v, nil
	}
	var err error
	if v.TableFile, err = c.read(js5.TableAddress(id), nil); err != nil {
		return nil, err
	}
	if v.TableFile.State == Closed {
		if err := c.budget.ReserveContent(id, v.TableFile.Container); err != nil {
			return nil, err
		}
	}
	if c.Open(&v.TableFile); v.TableFile.State == Locked { // no CRC vouches for it, and Jagex encrypts no table
		v.TableFile.State, v.TableFile.Cause = Undecodable, errors.New("the table is garbled, or needs a key that was not given")
	}
	if v.TableFile.State != Opened {
		return v, nil
	}
	v.Table, err = c.budget.ParseTable(id, v.TableFile.Content)
	if js5.OverBudget(err) {
		return nil, err
	} else if err != nil {
		v.TableFile.State, v.TableFile.Cause = Undecodable, err
		return v, nil
	}
	for i := range v.Table.Entries {
		v.Files = append(v.Files, v.Table.Entries[i].ID)
	}
	slices.Sort(v.Files)
	v.Files = slices.Compact(v.Files)
	return v, nil
}

// Flags returns those of the volume's table, or none.
func (v *Volume) Flags() js5.Flags {
	if v.Table == nil {
		return 0
	}
	return v.Table.Flags
}

// Read fetches a file's stored bytes, for [Cache.Open] to decode.
func (c *Cache) Read(v *Volume, id uint32) (File, error) {
	return c.read(js5.Address{Volume: v.ID, File: id}, v.Table.Entry(id))
}

func (c *Cache) read(address js5.Address, entry *js5.Entry) (File, error) {
	f := File{Address: address, Entry: entry}
	stored, err := c.Store.Read(address)
	if damage, ok := errors.AsType[*store.DamageError](err); ok {
		f.State, f.Cause = Unreadable, errors.New(damage.Cause)
		return f, nil
	} else if errors.Is(err, store.ErrAbsent) {
		return f, nil
	} else if err != nil {
		return f, err
	}
	f.SetStored(stored)
	return f, nil
}

// Open decodes a file that is Closed, and leaves any other as it is.
func (c *Cache) Open(f *File) {
	if f.State != Closed {
		return
	}
	nameHash, children := js5.NoName, 1
	if f.Entry != nil {
		nameHash, children = f.Entry.NameHash, len(f.Entry.Children)
	}
	if f.Content, f.Key, f.Cause = c.Keys.Unlock(f.Container, nameHash); f.Cause == nil {
		f.Children, f.Cause = js5.Split(f.Content, children)
	}
	switch {
	case f.Cause == nil && f.FailsTableCRC() && f.failsGzipCRC():
		// Editors leave one or the other wrong. Both together mean that the bytes have changed since.
		f.State, f.Cause = Undecodable, errors.New("neither the table's CRC nor the one in its gzip footer agrees with it")
	case f.Cause == nil:
		f.State = Opened
	case !errors.Is(f.Cause, js5.ErrLocked):
		f.State = Undecodable
	case f.FailsTableCRC():
		// Only the CRC tells encryption from a garbled header.
		f.State, f.Cause = Undecodable, errors.New("it does not open, and its CRC is not the table's")
	default:
		f.State = Locked
	}
}

// Game tells the game from the volumes, or is unknown.
func Game(volumes []*Volume) game.Game {
	var ids []uint8
	var configFiles []uint32
	for _, v := range volumes {
		if v.Table != nil {
			ids = append(ids, v.ID)
		}
		if v.ID == 2 {
			configFiles = v.Files
		}
	}
	return game.Detect(ids, configFiles)
}
