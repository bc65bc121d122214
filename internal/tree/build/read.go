package build

import (
	"bytes"
	"cmp"
	"strconv"

	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// Identify adds to a key all that decides what reading the cache gives.
func (c *Cache) Identify(key *buildcache.Hasher) {
	key.Text(strconv.FormatBool(c.Tree.Dat2m)).Bytes(c.master)
	for _, v := range c.opened() {
		key.Numbers(uint32(v.ID)).Text(strconv.FormatBool(v.table == nil)).Bytes(v.table).Numbers(v.stored...)
		var trailer [4]byte
		for i := range v.built {
			key.Bytes(v.built[i].key[:]).Bytes(v.appendTrailer(trailer[:0], i)).Numbers(uint32(v.Files[i].Line.FlatcacheTrailer))
		}
	}
}

// Volumes implements [store.Reader].
func (c *Cache) Volumes() []uint8 {
	var ids []uint8
	for id, v := range c.volumes[:js5.TableVolume] {
		if v != nil {
			ids = append(ids, uint8(id))
		}
	}
	if len(c.Files(js5.TableVolume)) > 0 {
		ids = append(ids, js5.TableVolume)
	}
	return ids
}

// Files implements [store.Reader].
func (c *Cache) Files(id uint8) []uint32 {
	var stored, tables []uint32
	if c.volumes[id] != nil {
		stored = c.volumes[id].stored
	}
	if id != js5.TableVolume {
		return stored
	}
	for id, v := range c.volumes {
		if v != nil && v.table != nil || id == js5.TableVolume && c.master != nil {
			tables = append(tables, uint32(id))
		}
	}
	return append(tables, stored...)
}

// Read implements [store.Reader].
func (c *Cache) Read(address js5.Address) ([]byte, error) {
	if address.Volume == js5.TableVolume && address.File <= js5.TableVolume {
		stored := c.master
		if address != js5.MasterAddress {
			stored = cmp.Or(c.volumes[address.File], &volume{}).table
		}
		if stored == nil {
			return nil, store.ErrAbsent
		}
		return bytes.Clone(stored), nil
	}
	v := c.volumes[address.Volume]
	if v == nil {
		return nil, store.ErrAbsent
	}
	i, found := v.Index(address.File)
	if !found || !v.built[i].stored {
		return nil, store.ErrAbsent
	}
	container, ok := c.buildCache.Get(v.built[i].key)
	if !ok {
		f, err := Open(c.buildCache, v.Volume, &v.Files[i])
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }()
		if container, err = f.containerFor(v.built[i].key); err != nil {
			return nil, err
		}
	}
	return v.appendTrailer(container, i), nil
}

// Traits implements [store.Reader].
func (c *Cache) Traits() store.Traits {
	return store.Traits{Layout: store.Tree, Dat2m: c.Tree.Dat2m, ImpliedTrailer: c.impliedTrailer}
}

func (c *Cache) impliedTrailer(address js5.Address) bool {
	v := c.volumes[address.Volume]
	if v == nil {
		return false
	}
	i, found := v.Index(address.File)
	return found && v.Files[i].Line.FlatcacheTrailer == layout.TrailerImplied
}

// Close implements [store.Reader].
func (c *Cache) Close() error {
	for _, v := range c.opened() {
		if v.Volume != c.options.Opened[v.ID] {
			_ = v.Close()
		}
	}
	return nil
}
