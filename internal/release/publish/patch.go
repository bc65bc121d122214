package publish

import (
	"bytes"
	"context"
	"slices"

	"cachetool/internal/js5"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// writePatches extends the chain of patches to this release. Without them, a hundred scattered edits would
// cost a player a hundred bundles. The chain is cut short where it grows large, or cannot be read.
func (p *publisher) writePatches(ctx context.Context, previous, cache *site.Cache, reader store.Reader) ([]site.Patch, error) {
	room := int(min(diskSize(cache)/4, site.MaxBlob))
	var patches []site.Patch
	add := func(base site.Digest, records []byte) (err error) {
		patch := site.Patch{Base: base}
		if room -= len(records); len(records) > 0 {
			patch.Blob, err = p.objects.putRecords(records)
		}
		patches = slices.Insert(patches, 0, patch)
		return err
	}
	if previous.ID() != cache.ID() {
		records, ok, err := p.changedRecords(ctx, previous, cache, reader, room)
		if err != nil || !ok {
			return nil, err
		}
		if err := add(previous.ID(), records); err != nil {
			return nil, err
		}
	}
	for _, patch := range slices.Backward(previous.Patches) {
		records, ok := p.stillCurrent(patch, reader)
		if !ok || len(records) > room || len(patches) == site.MaxPatches {
			break
		}
		if err := add(patch.Base, records); err != nil {
			return nil, err
		}
	}
	return patches, nil
}

// changedRecords returns the files that differ from the previous release's, if they fit in room.
func (p *publisher) changedRecords(ctx context.Context, previous, cache *site.Cache, reader store.Reader, room int) (records []byte, ok bool, _ error) {
	current := bundleSet(cache)
	before := map[js5.Address]site.Digest{}
	for _, bundle := range previous.Bundles {
		if current[bundle.Content] {
			continue
		}
		old, ok := p.readRecords(bundle.Blob)
		if !ok || ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		for _, record := range old {
			before[record.Address] = site.Sum(record.Stored)
		}
	}
	kept := bundleSet(previous)
	for i, members := range cache.Members() {
		if kept[cache.Bundles[i].Content] {
			continue
		}
		for _, address := range members {
			stored, err := reader.Read(address)
			if err != nil {
				return nil, false, err
			}
			if site.Sum(stored) != before[address] {
				records = site.Record{Address: address, Stored: stored}.Append(records)
			}
			if len(records) > room {
				return nil, false, nil
			}
		}
	}
	return records, true, nil
}

// stillCurrent returns an older patch without what has changed again, so that nobody downloads a file twice.
func (p *publisher) stillCurrent(patch site.Patch, reader store.Reader) (records []byte, ok bool) {
	if patch.Blob == (site.Blob{}) {
		return nil, true
	}
	old, ok := p.readRecords(patch.Blob)
	for _, record := range old {
		if stored, err := reader.Read(record.Address); err == nil && bytes.Equal(stored, record.Stored) {
			records = record.Append(records)
		}
	}
	return records, ok
}

func (p *publisher) readRecords(blob site.Blob) ([]site.Record, bool) {
	data, err := p.objects.get(blob)
	if err != nil {
		return nil, false
	}
	records, err := site.ParseRecords(data)
	return records, err == nil
}

func bundleSet(cache *site.Cache) map[site.Content]bool {
	set := make(map[site.Content]bool, len(cache.Bundles))
	for _, bundle := range cache.Bundles {
		set[bundle.Content] = true
	}
	return set
}
