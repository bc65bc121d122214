package source

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"slices"

	"cachetool/internal/folder"
	"cachetool/internal/store"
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
	digest := sha256.New()
	err = stampFolder(ctx, digest, root, layout.MayMatter)
	return hex.EncodeToString(digest.Sum(nil)), err
}

func stampFolder(ctx context.Context, digest hash.Hash, dir folder.Folder, matters func(name string) bool) error {
	entries, err := dir.List()
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	slices.SortFunc(entries, func(a, b folder.Entry) int { return cmp.Compare(a.Name, b.Name) })
	var stamp []byte
	for _, e := range entries {
		if !matters(e.Name) {
			continue
		}
		stamp = append(append(stamp[:0], e.Name...), 0, byte(e.Kind))
		switch trusted := true; {
		case e.Hash != "":
			stamp = append(stamp, e.Hash...)
		case e.Kind == folder.Subfolder:
			sub, err := dir.Open(e.Name)
			if err != nil {
				return err
			}
			err = stampFolder(ctx, digest, sub, func(name string) bool { return name[0] != '.' })
			if err = cmp.Or(err, sub.Close()); err != nil {
				return err
			}
		case e.Kind == folder.File || e.Kind == folder.Link:
			if stamp, trusted = dir.AppendStamp(stamp, e.Name); !trusted {
				stamp = append(stamp, rand.Text()...)
			}
		}
		digest.Write(stamp)
	}
	return nil
}
