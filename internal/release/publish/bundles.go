package publish

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

func (p *publisher) writeBundles(ctx context.Context, cache *site.Cache, reader store.Reader) (err error) {
	if cache.Bundles, err = cutBundles(reader, cache.Addresses(), bundleTarget(cache)); err != nil {
		return err
	}
	members := cache.Members()
	meter := progress.Start(p.Progress, "bundling", int64(len(members)))
	return parallel.ForEach(ctx, len(members), func(i int) error {
		defer meter.Add(1)
		records, err := site.MakeBundle(reader, members[i])
		if err == nil {
			cache.Bundles[i].Blob, err = p.objects.putRecords(records)
		}
		return err
	})
}

func (o *objects) putRecords(records []byte) (site.Blob, error) {
	return o.put(site.ContentOf(records), func() (encoded, error) { return encodeGeneral(records, minBundleGain), nil })
}

// bundleTarget is the size that bundles tend to. It grows with a large cache, to keep the manifest small,
// and by doubling, so that it seldom moves.
func bundleTarget(cache *site.Cache) int {
	const smallest, largest, enough = 128 << 10, 2 << 20, 1024
	return min(max(1<<bits.Len64(uint64(diskSize(cache)/enough))/2, smallest), largest)
}

func diskSize(cache *site.Cache) (size int64) {
	for _, file := range cache.Files {
		size += file.Size
	}
	return size
}

// cutBundles ends a bundle after a file by a hash of its address, the likelier the larger it is. So cuts stay put when
// other files are edited, added or removed, and a release shares all other bundles with the last.
func cutBundles(reader store.Reader, addresses []js5.Address, target int) (bundles []site.Bundle, _ error) {
	size, ended := 0, true
	for _, address := range addresses {
		stored, err := reader.Read(address)
		if err != nil {
			return nil, err
		}
		record := site.RecordHeader + len(stored)
		if ended || record >= target || size+record > 3*target {
			bundles, size = append(bundles, site.Bundle{}), 0
		}
		bundles[len(bundles)-1].Count++
		size += record
		ended = size >= target/4 && addressHash(address)%uint64(target*3/4) < uint64(record)
	}
	return bundles, nil
}

// addressHash is a number that looks random, and depends on the address alone.
func addressHash(address js5.Address) uint64 {
	return rand.NewPCG(uint64(address.Volume), uint64(address.File)).Uint64()
}
