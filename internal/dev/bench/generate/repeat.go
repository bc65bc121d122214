package generate

import (
	"context"
	"fmt"
	"slices"

	"cachetool/hashing"
	"cachetool/internal/base/parallel"
	"cachetool/internal/game"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/store"
)

// Repeat writes to dir a cache that holds the assets of a whole Old School cache several times, under further ids.
// Unlike those of [Write], they decode. Nothing in it is encrypted.
func Repeat(ctx context.Context, dir, from string, times int) error {
	s, err := source.Open(ctx, from, source.Options{BuildCache: "off"})
	if err != nil {
		return err
	}
	defer s.Close()
	volumes, err := s.Volumes(s.VolumeIDs())
	if err != nil {
		return err
	}
	cache := store.Memory{}
	for _, v := range volumes {
		files := make([][]file, len(v.Files))
		err := parallel.ForEach(ctx, len(files), func(i int) error {
			stored, err := v.Stored(v.Files[i])
			if err == nil {
				files[i] = copies(v, stored, times)
			}
			return err
		})
		if err != nil {
			return err
		}
		all := slices.Concat(files...)
		slices.SortFunc(all, func(a, b file) int { return int(a.entry.ID) - int(b.entry.ID) })
		if err := addVolume(cache, v.ID, v.Flags(), all); err != nil {
			return err
		}
	}
	_, err = store.Write(ctx, dir, store.Disk, cache, nil)
	return err
}

func copies(v *source.Volume, f *source.StoredFile, times int) (files []file) {
	const mapVolume, textureVolume = 5, 9
	entry, content, encoding := *f.Entry, f.Content, f.Container.Decrypt(f.Key).Encoding()
	if encoding.Level = js5.DefaultLevel; v.ID == game.ConfigVolume || v.ID == textureVolume {
		ids := entry.Children // a game grows by longer archives here, not by more of them
		entry.Children = nil
		for n := range times {
			for _, id := range ids {
				entry.Children = append(entry.Children, id+uint32(n)*(ids[len(ids)-1]+1))
			}
		}
		content, times = js5.Join(slices.Repeat(f.Children, times), js5.OneStripe), 1
	}
	for n := range times {
		if entry.ID = f.Entry.ID + uint32(n)*(v.Files[len(v.Files)-1]+1); n > 0 {
			entry.NameHash = hashing.Name(fmt.Sprint("file ", entry.ID))
			encoding.OS++ // or the build cache would compress all the copies only once
		}
		if v.ID == mapVolume {
			x, z := square(2 * entry.ID)
			entry.NameHash = hashing.Name(fmt.Sprintf("%c%d_%d", v.Identify(f.Entry.ID).Name[0], x, z))
		}
		container := js5.Encode(content, encoding)
		entry.Sums = js5.Sum(container, content, v.Flags())
		files = append(files, file{entry: entry, stored: js5.AppendTrailer(container, entry.Revision, 2)})
	}
	return files
}
