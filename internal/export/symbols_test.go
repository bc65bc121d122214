package export

import (
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cachetool/internal/asset"
	"cachetool/internal/index"
)

// The labels are chosen to collide with each other, with the ids that end names, and with the names of assets that have none.
func TestSymbolsAreUniqueAndNoAssetRenamesAnother(t *testing.T) {
	label := rapid.SampledFrom([]string{"", "door", "Door", "door_1", "door_1_2", "door 2", "obj", "obj_3", "3", "a=b:c\t#", "é"})
	plain := regexp.MustCompile(`^[a-z0-9_]+$`)
	rapid.Check(t, func(t *rapid.T) {
		var assets []*index.Asset
		for _, id := range slices.Sorted(slices.Values(rapid.SliceOfNDistinct(rapid.Uint32Range(0, 12), 1, 10, rapid.ID).Draw(t, "ids"))) {
			assets = append(assets, &index.Asset{Codec: &asset.Codec{Name: "obj"}, ID: id, Label: label.Draw(t, "label")})
		}
		added := rapid.IntRange(0, len(assets)-1).Draw(t, "added")
		for _, short := range []bool{false, true} {
			ids, after := map[string]any{}, symbols(assets, short)
			for _, symbol := range after {
				if ids[symbol.Key] != nil || !plain.MatchString(symbol.Key) {
					t.Fatalf("%q in %v", symbol.Key, after)
				}
				ids[symbol.Key] = symbol.Value
			}
			// A short name can go, or be the full name of the new asset, but it never passes to an asset that was there.
			for _, old := range symbols(slices.Delete(slices.Clone(assets), added, added+1), short) {
				if now := ids[old.Key]; now != old.Value && (!short || now != nil && old.Key != symbols(assets, false)[added].Key) {
					t.Fatalf("%v became %v in %v", old, now, after)
				}
			}
		}
	})
}
