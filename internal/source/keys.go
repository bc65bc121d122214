package source

import (
	"context"
	"errors"
	"os"

	"cachetool/internal/base/fault"
	"cachetool/internal/keyring"
	"cachetool/internal/names"
	"cachetool/xtea"
)

// LoadKeysAndNames reads the files that the options give, and the key files that lie beside a cache. [Open] has done so.
func (g *group) LoadKeysAndNames() error {
	var faults fault.Collector
	for _, path := range g.options.Keys {
		faults.Add(loadKeys(g.ctx, &g.keys, path))
	}
	for _, path := range g.options.Names {
		faults.Add(g.names.Load(path))
	}
	for _, s := range g.sources {
		for i := 0; s.store != nil && i < len(s.store.Traits().KeyDirs); i++ {
			faults.Add(g.keys.LoadBeside(s.store.Traits().KeyDirs[i]))
		}
	}
	return faults.Err()
}

// Learn adds the keys and names that are in the sidecars of a tree, or of one of its volumes.
func (g *group) Learn(sidecars interface {
	CollectKeysAndNames(*keyring.Ring, *names.Book)
}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	sidecars.CollectKeysAndNames(&g.keys, &g.names)
}

// NameOf returns the name that has this hash in a volume, or "".
func (g *group) NameOf(volume uint8, hash int32) string {
	g.mu.RLock()
	defer g.mu.RUnlock()
	name, _ := g.names.Lookup(volume, hash)
	return name
}

// UnmatchedNames warns of each list of names from which [Source.NameOf] has given none.
func (g *group) UnmatchedNames() fault.List { return g.names.Unmatched() }

// loadKeys takes a tree, of which it needs only the sidecars, or whatever [keyring.Ring.Load] does.
func loadKeys(ctx context.Context, into *keyring.Ring, path string) error {
	tree, err := OpenTree(WithOldFormatNotice(ctx, nil), path)
	if faults, ok := errors.AsType[TreeFaults](err); ok { // which would pass for those of the source
		return faults.error
	} else if err != nil {
		return err
	} else if tree == nil {
		return into.Load(path)
	}
	defer func() { _ = tree.Close() }()
	var faults fault.Collector
	for _, id := range tree.Volumes() {
		v, err := tree.OpenVolume(id)
		if err != nil {
			return err
		}
		faults.Add(v.SidecarErr)
		v.CollectKeysAndNames(into, new(names.Book))
		_ = v.Close()
	}
	if _, err := os.Stat(path); err == nil {
		faults.Add(into.LoadBeside(path))
	}
	return faults.Err()
}

// Key returns the key that a file is stored under, which is zero if it is plain or cannot be opened.
func (v *Volume) Key(id uint32) (key xtea.Key, locked bool, err error) {
	if v.store != nil { // which need not decompress what is plain
		if f, err := v.Read(id); err != nil || f.State != Closed || f.Container.Fits(xtea.Cipher{}) {
			return key, false, err
		}
	}
	f, err := v.Open(id)
	if f == nil {
		return key, false, err
	}
	defer f.Close()
	return f.Storage.Key, f.State == Locked, nil
}
