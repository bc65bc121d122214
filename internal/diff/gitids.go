package diff

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"slices"

	"cachetool/internal/buildcache"
	"cachetool/internal/folder"
	"cachetool/layout"
)

// sameInGit reports whether git's ids prove that a, which lies in parent, and b have the same bytes under the same extensions.
func (j *job) sameInGit(parent folder.Folder, a, b layout.Asset) bool {
	return slices.EqualFunc(a.Entries, b.Entries, func(a, b folder.Entry) bool {
		return a.Hash != "" && a.Hash == b.Hash && layout.Extension(a) == layout.Extension(b) &&
			(a.Kind != folder.Subfolder || j.idCovers(parent, a))
	})
}

// idCovers reports whether a folder's id stands for all that it holds: it covers where a symlink leads, but not what is there.
// Finding out lists everything below, so the answer is kept.
func (j *job) idCovers(parent folder.Folder, e folder.Entry) bool {
	key := buildcache.NewKey("no links").Text(e.Hash).Key()
	_, covers := j.buildCache().Get(key)
	if !covers && linkFree(parent, e.Name) {
		j.buildCache().Put(key, []byte{1})
		return true
	}
	return covers
}

func linkFree(parent folder.Folder, name string) bool {
	dir, err := parent.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = dir.Close() }()
	entries, err := dir.List()
	return err == nil && !slices.ContainsFunc(entries, func(e folder.Entry) bool {
		return e.Kind == folder.Link || e.Kind == folder.BadLink || e.Kind == folder.Subfolder && !linkFree(dir, e.Name)
	})
}

// hashed returns the assets of these children, having given those on disk the ids that git would.
func (f *treeFile) hashed(ids []uint32) ([]layout.Asset, error) {
	assets := f.assets(ids)
	if len(assets) == 0 || assets[0].Entries[0].Hash != "" {
		return assets, nil
	}
	loaded, err := f.contents.Load(assets)
	if err != nil {
		return nil, err
	}
	digest := sha1.New()
	for i := range assets {
		entries := slices.Clone(assets[i].Entries)
		for j := range entries {
			digest.Reset()
			_, _ = fmt.Fprintf(digest, "blob %d\x00", len(loaded[0]))
			digest.Write(loaded[0])
			entries[j].Hash, loaded = hex.EncodeToString(digest.Sum(nil)), loaded[1:]
		}
		assets[i].Entries = entries
	}
	return assets, nil
}
