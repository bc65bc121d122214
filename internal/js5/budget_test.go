package js5

import (
	"encoding/binary"
	"strings"
	"testing"

	"cachetool/internal/dev/must"
)

func TestBudgetHoldsForAllTablesTogether(t *testing.T) {
	manyFiles := &Table{Protocol: 7, Entries: make([]Entry, MaxFiles)}
	for i := range manyFiles.Entries {
		manyFiles.Entries[i].ID = uint32(i)
	}
	manyChildren := &Table{Protocol: 7, Entries: []Entry{{Children: make([]uint32, MaxChildren/2)}}}
	large := Encode(nil, Jagex(Gzip))
	binary.BigEndian.PutUint32(large[HeaderSize:], MaxCacheTableBytes/2)

	for unit, table := range map[string]Container{
		"files":    Encode(must.Get(manyFiles.Encode()), Jagex(None)),
		"children": Encode(must.Get(manyChildren.Encode()), Jagex(None)),
		"bytes":    large,
	} {
		var budget Budget
		for _, volume := range []uint8{0, 1, 0} { // a second reading is free
			if _, err := budget.DecodeTable(volume, table); OverBudget(err) {
				t.Errorf("%s, volume %d: %v", unit, volume, err)
			}
		}
		if _, err := budget.DecodeTable(2, table); !OverBudget(err) || !strings.HasSuffix(err.Error(), unit) {
			t.Errorf("%s, a third table: %v", unit, err)
		}
	}
}
