package source

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
)

// idsPerKey is how many files share an entry in the build cache, and so are read again after an edit to one.
const idsPerKey = 64

// withGitIDs gives files on disk the ids that git would. Any that cannot be read are left without.
func (s *Source) withGitIDs(in folder.Folder, entries []folder.Entry) []folder.Entry {
	if slices.ContainsFunc(entries, func(e folder.Entry) bool { return e.Hash != "" || e.Kind != folder.File }) {
		return entries
	}
	entries = slices.Clone(entries)
	for some := range slices.Chunk(entries, idsPerKey) {
		const length = 2 * sha1.Size
		for i, ids := 0, string(s.gitIDs(in, some)); ids != ""; i++ {
			some[i].Hash, ids = ids[:length], ids[length:]
		}
	}
	return entries
}

// gitIDs returns the ids end to end, or nil. It reads nothing if the build cache knows the files' stamps.
func (s *Source) gitIDs(in folder.Folder, files []folder.Entry) (ids []byte) {
	names, stamps, trusted := make([]string, len(files)), make([]byte, 0, 80*len(files)), s.buildCache.Persistent()
	for i, e := range files {
		if names[i] = e.Name; trusted {
			stamps, trusted = in.AppendStamp(append(append(stamps, e.Name...), 0), e.Name)
		}
	}
	key := buildcache.NewKey("git ids").Bytes(stamps).Key()
	if trusted {
		if known, ok := s.buildCache.Get(key); ok {
			return known
		}
	}
	contents, err := in.Read(names, js5.MaxContent)
	if err != nil {
		return nil
	}
	for _, content := range contents {
		digest := sha1.New()
		_, _ = fmt.Fprintf(digest, "blob %d\x00", len(content))
		digest.Write(content)
		ids = hex.AppendEncode(ids, digest.Sum(nil))
	}
	if trusted {
		s.buildCache.Put(key, ids)
	}
	return ids
}
