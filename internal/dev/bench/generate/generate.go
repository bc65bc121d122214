// Package generate makes up caches that cost a tool what real ones do, from a seed and a few statistics.
package generate

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"cachetool/hashing"
	"cachetool/internal/base/parallel"
	"cachetool/internal/js5"
	"cachetool/internal/store"
	"cachetool/xtea"
)

// Write writes a cache in the disk layout to dir, with a keys.json that opens all of it.
func Write(ctx context.Context, dir string, shape Shape, seed uint64) error {
	cache, keys := store.Memory{}, map[int]xtea.Key{}
	for id, v := range shape {
		files, err := v.generate(ctx, rand.New(rand.NewPCG(seed, uint64(id))))
		if err != nil {
			return err
		}
		for _, f := range files {
			if !f.key.IsZero() {
				x, z := square(f.entry.ID)
				keys[x<<8|z] = f.key
			}
		}
		if err := addVolume(cache, uint8(id), v.flags, files); err != nil {
			return err
		}
	}
	if _, err := store.Write(ctx, dir, store.Disk, cache, nil); err != nil || len(keys) == 0 {
		return err
	}
	text, err := json.Marshal(keys)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "keys.json"), text, 0o666)
}

func addVolume(cache store.Memory, id uint8, flags js5.Flags, files []file) error {
	table := js5.Table{Protocol: js5.MaxProtocol - 1, Revision: int32(len(files)), Flags: flags}
	for _, f := range files {
		if max(f.entry.ID, slices.Max(f.entry.Children)) >= math.MaxUint16 {
			table.Protocol = js5.MaxProtocol
		}
		table.Entries = append(table.Entries, f.entry)
		cache[js5.Address{Volume: id, File: f.entry.ID}] = f.stored
	}
	encoded, err := table.Encode()
	cache[js5.TableAddress(id)] = js5.Encode(encoded, js5.Jagex(js5.Gzip))
	return err
}

type file struct {
	entry  js5.Entry
	stored []byte
	key    xtea.Key
}

func (v volume) generate(ctx context.Context, random *rand.Rand) ([]file, error) {
	sizes, seed := v.sizes(random), random.Uint64()
	files := make([]file, v.files)
	return files, parallel.ForEach(ctx, len(files), func(i int) error {
		files[i] = v.file(rand.New(rand.NewPCG(seed, uint64(i))), uint32(i), sizes[i])
		return nil
	})
}

func (v volume) file(random *rand.Rand, id uint32, size int) file {
	f := file{entry: js5.Entry{ID: id, Revision: v.revision(random, id)}}
	count := max(1, int(math.Round(float64(size)*float64(v.children)/(v.mean*float64(v.files)))))
	for child := range count {
		f.entry.Children = append(f.entry.Children, uint32(child))
	}
	var data []byte
	if count == 1 {
		data = content(random, size, v.stored)
	} else {
		data = archive(random, content(random, max(size, count*frameHeader), v.stored), count, v.striping)
	}

	name := fmt.Sprint("file ", id)
	if v.maps {
		x, z := square(id)
		name = fmt.Sprintf("%c%d_%d", "ml"[id%2], x, z)
		if id%2 == 1 {
			f.key = xtea.Key{random.Uint32(), random.Uint32(), random.Uint32(), random.Uint32()}
		}
	}
	if v.flags.Has(js5.HasNames) {
		f.entry.NameHash, f.entry.ChildNames = hashing.Name(name), make([]int32, count)
	}

	container := js5.Encode(data, js5.Jagex(v.compression(random))).Encrypt(f.key)
	f.entry.Sums = js5.Sum(container, data, v.flags)
	f.stored = js5.AppendTrailer(container, f.entry.Revision, 2)
	return f
}

// revision leaves most files at the first.
func (v volume) revision(random *rand.Rand, id uint32) int32 {
	if v.revisions == 0 {
		const start, minute = 1_500_000_000, 60 // later games keep a time here
		return int32(start + id*minute + random.Uint32N(minute))
	}
	return 1 + int32(math.Pow(random.Float64(), 8)*float64(v.revisions))
}

func (v volume) compression(random *rand.Rand) js5.Compression {
	switch draw := random.Float64(); {
	case draw < v.plain:
		return js5.None
	case draw < v.plain+v.bzip2:
		return js5.Bzip2
	default:
		return js5.Gzip
	}
}

// square places each pair of map files.
func square(id uint32) (x, z int) { return int(id / 2 / 128), int(id / 2 % 128) }
