package game

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// Stored trees depend on the built-in tables: they use those that they lack, and upgrade takes them as its merge base.
// So a change here can stop a tree from packing, or pass for the user's own edit.
func TestBuiltinTablesAreFrozen(t *testing.T) {
	for dir, want := range map[string]string{
		"format1": "e27fce59630ec8aa2654b7686546153b72cb3883f748ef7b51637ede5d09cd2e",
		"tables":  "576a422632d3dec2418d7728c89a5655d4a0afc194a5db47d7bfb40cdbd01791",
	} {
		if got := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s", readTables(dir)))); got != want {
			t.Errorf("%s/ has the digest %s. If its tree format is not released, write that here. "+
				"Otherwise keep a copy of the released tables for the trees that have them, as format1/ is.", dir, got)
		}
	}
}
