package source

import (
	"context"
	"errors"
	"os"

	"cachetool/internal/base/fault"
	"cachetool/internal/keyring"
	"cachetool/internal/names"
	"cachetool/internal/view"
	"cachetool/xtea"
)

// loadKeysAndNames reads the files that were given, and the key files that lie in keyDirs.
func loadKeysAndNames(ctx context.Context, into *view.Cache, keyPaths, namePaths, keyDirs []string) error {
	var faults fault.Collector
	for _, path := range keyPaths {
		faults.Add(loadKeys(ctx, &into.Keys, path))
	}
	for _, path := range namePaths {
		faults.Add(into.Names.Load(path))
	}
	for _, dir := range keyDirs {
		faults.Add(into.Keys.LoadBeside(dir))
	}
	return faults.Err()
}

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
	if v.cache != nil { // which need not decompress what is plain
		if f, err := v.Read(id); err != nil || f.State != view.Closed || f.Container.Fits(xtea.Cipher{}) {
			return key, false, err
		}
	}
	f, err := v.Open(id)
	if f == nil {
		return key, false, err
	}
	defer f.Close()
	return f.Storage.Key, f.State == view.Locked, nil
}
