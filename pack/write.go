package pack

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"cachetool/internal/source"
	"cachetool/internal/store"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
)

// write is [store.Replace], unless the build cache knows that out, just as it is now, holds this very cache.
func write(ctx context.Context, out string, format store.Layout, from *source.Source, options Options) (written store.Replaced, err error) {
	key, stamped := outKey(out, format, from) // before reading out, so that a change in between spoils the stamps
	if stamped {
		if known, ok := from.BuildCache().Get(key); ok && json.Unmarshal(known, &written) == nil {
			return written, nil
		}
	}
	replace := store.ReplaceOptions{Force: options.Force, TrailerWidth: source.TrailerWidth(ctx, from.Store()), Progress: options.Progress}
	if from.Built == nil {
		replace.Keep = true // never for a tree, whose bytes must not depend on what out held
	} else {
		replace.Missing = from.Built.Tree.EmptyVolumes
	}
	written, err = store.Replace(ctx, out, format, from.Store(), replace)
	if stamped && err == nil && !written.Changed {
		known, _ := json.Marshal(written)
		from.BuildCache().Put(key, known)
	}
	return written, err
}

// outKey covers a built tree and every file in out. A subfolder could be part of a cache, and has no stamp.
func outKey(out string, format store.Layout, from *source.Source) (key buildcache.Key, stamped bool) {
	if from.Built == nil {
		return key, false
	}
	dir, err := folder.OpenDisk(out)
	if err != nil {
		return key, false
	}
	defer func() { _ = dir.Close() }()
	entries, err := dir.List()
	slices.SortFunc(entries, func(a, b folder.Entry) int { return cmp.Compare(a.Name, b.Name) })
	hasher := buildcache.NewKey("replaced").Text(string(format))
	for _, e := range entries {
		if e.Name == store.OwnFolder {
			continue
		}
		stamp, trusted := dir.AppendStamp(nil, e.Name)
		if !trusted || e.Kind != folder.File {
			return key, false
		}
		hasher.Text(e.Name).Bytes(stamp)
	}
	from.Built.Identify(hasher)
	return hasher.Key(), err == nil
}
