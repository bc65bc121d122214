package diff

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"slices"

	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// sameInGit reports whether git's ids prove that a and b have the same bytes under the same extensions.
func sameInGit(a, b layout.Asset) bool {
	return slices.EqualFunc(a.Entries, b.Entries, func(a, b folder.Entry) bool {
		return a.Hash != "" && a.Hash == b.Hash && layout.Extension(a) == layout.Extension(b)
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
