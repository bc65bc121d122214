package export

import (
	"encoding/json"
	"slices"
	"strings"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/prose"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/xtea"
)

// A keyEntry is an item of OpenRS2's keys.json, which has null for what is not known.
type keyEntry struct {
	Archive   uint8    `json:"archive"`
	Group     uint32   `json:"group"`
	NameHash  *int32   `json:"name_hash"`
	Name      *string  `json:"name"`
	Mapsquare *uint32  `json:"mapsquare"`
	Key       [4]int32 `json:"key"`
}

func newKeyEntry(volume uint8, file source.Identity, key xtea.Key) *keyEntry {
	e := &keyEntry{Archive: volume, Group: file.ID, NameHash: file.NameHash}
	for i, word := range key {
		e.Key[i] = int32(word)
	}
	if file.Name != "" {
		e.Name = &file.Name
	}
	if square, ok := source.ParseSquare(strings.TrimPrefix(file.Name, "l")); ok {
		e.Mapsquare = &square
	}
	return e
}

// writeKeys lists the keys that are in use, and no others.
func writeKeys(r request) ([]file, error) {
	volumes, err := r.source.Volumes(r.source.VolumeIDs())
	if err != nil {
		return nil, err
	}
	entries, tables := []*keyEntry{}, []*keyEntry{}
	var locked atomic.Int64
	for _, v := range volumes {
		found := make([]*keyEntry, len(v.Files))
		err := parallel.ForEach(r.ctx, len(found), func(i int) error {
			key, isLocked, err := v.Key(v.Files[i])
			if isLocked {
				locked.Add(1)
			} else if !key.IsZero() {
				found[i] = newKeyEntry(v.ID, v.Identify(v.Files[i]), key)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		entries = append(entries, slices.DeleteFunc(found, func(e *keyEntry) bool { return e == nil })...)
		if key := v.Storage.Key; !key.IsZero() {
			tables = append(tables, newKeyEntry(js5.TableVolume, source.Identity{ID: uint32(v.ID)}, key))
		}
	}
	if entries = append(entries, tables...); locked.Load() > 0 {
		unknown := fault.At(r.source.Name, 0, "no key is known for %s", prose.Count(locked.Load(), "locked file")).WithHint("give their keys with --keys")
		if len(entries) == 0 { // an empty list must not replace the user's keys
			return nil, unknown
		}
		r.warnings.Add(unknown)
	}
	data, err := json.MarshalIndent(entries, "", "  ")
	return []file{{data: append(data, '\n'), private: true}}, err
}
