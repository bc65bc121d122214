package source

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"cachetool/internal/base/parallel"
	"cachetool/internal/store"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// Stamp returns text that changes whenever the source does, without reading its content.
// While a tree has files too fresh for their metadata to be trusted, each call gives a new one.
func Stamp(ctx context.Context, name string) (string, error) {
	root, err := openRoot(ctx, name)
	if err != nil {
		return "", err
	} else if root == nil {
		return store.Stamp(name)
	}
	defer func() { _ = root.Close() }()
	stamp, err := stampFolder(ctx, root, layout.MayMatter)
	return hex.EncodeToString(stamp), err
}

func stampFolder(ctx context.Context, dir folder.Folder, matters func(name string) bool) ([]byte, error) {
	entries, err := dir.List()
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e folder.Entry) bool { return !matters(e.Name) })
	slices.SortFunc(entries, func(a, b folder.Entry) int { return cmp.Compare(a.Name, b.Name) })
	const batchSize = 256
	batches := make([][]byte, (len(entries)+batchSize-1)/batchSize)
	err = parallel.ForEach(ctx, len(batches), func(i int) (err error) {
		for _, e := range entries[i*batchSize : min((i+1)*batchSize, len(entries))] {
			if batches[i], err = appendStamp(ctx, batches[i], dir, e); err != nil {
				return err
			}
		}
		return nil
	})
	digest := sha256.Sum256(slices.Concat(batches...))
	return digest[:], err
}

func appendStamp(ctx context.Context, stamps []byte, dir folder.Folder, e folder.Entry) ([]byte, error) {
	stamps = append(append(stamps, e.Name...), 0, byte(e.Kind))
	switch {
	case e.Hash != "":
		stamps = append(stamps, e.Hash...)
	case e.Kind == folder.Subfolder:
		sub, err := dir.Open(e.Name)
		if err != nil {
			return nil, err
		}
		stamp, err := stampFolder(ctx, sub, func(name string) bool { return name[0] != '.' })
		return append(stamps, stamp...), cmp.Or(err, sub.Close())
	case e.Kind == folder.File:
		var trusted bool
		if stamps, trusted = dir.AppendStamp(stamps, e.Name); !trusted {
			stamps = append(stamps, rand.Text()...)
		}
	}
	return stamps, nil
}
