package js5_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"cachetool/hashing"
	"cachetool/internal/js5"
)

const huffmanTable = "06 00000007 01 0001 0003 4AFC73AD 5A9D8DF6 00000001 0001 0000 00000000"

func tableDiff(want, got *js5.Table) string { return cmp.Diff(want, got, cmpopts.EquateEmpty()) }

// wantTable checks both directions.
func wantTable(t *testing.T, content []byte, want *js5.Table) {
	t.Helper()
	if got, err := js5.ParseTable(content); err != nil || tableDiff(want, got) != "" {
		t.Errorf("%X: %v\n%s", content, err, tableDiff(want, got))
	}
	if got, err := want.Encode(); err != nil || !bytes.Equal(got, content) {
		t.Errorf("encoded as %X, %v; want %X", got, err, content)
	}
}

func TestTableVectors(t *testing.T) {
	wantTable(t, unhex("05 00 0000"), &js5.Table{Protocol: 5})
	wantTable(t, unhex(huffmanTable), &js5.Table{Protocol: 6, Revision: 7, Flags: js5.HasNames, Entries: []js5.Entry{{
		ID: 3, NameHash: hashing.Name("huffman"), Revision: 1, Children: []uint32{0}, ChildNames: []int32{0},
		Sums: js5.Sum(unhex(containerVectors[0].hex), []byte("cachetool"), js5.HasNames),
	}}})
	if crc := js5.CRC(js5.Encode(unhex(huffmanTable), js5.Jagex(js5.None))); crc != signed(0x92F534D5) {
		t.Errorf("the table's CRC is %X", crc)
	}
	for id, hex := range map[uint32]string{32767: "7FFF", 32768: "80008000", 100_000: "800186A0", js5.MaxID: "FFFFFFFF"} {
		wantTable(t, unhex("07 00000000 00 0001"+hex+"00000000 00000000 0000"), &js5.Table{Protocol: 7, Entries: []js5.Entry{{ID: id}}})
	}
	// Only the steps between ids have to fit in 16 bits.
	wantTable(t, unhex("05 00 0001 FFFF 00000000 00000000 0002 FFFF FFFF"),
		&js5.Table{Protocol: 5, Entries: []js5.Entry{{ID: 65535, Children: []uint32{65535, 131070}}}})
}

func TestSums(t *testing.T) {
	container, all := unhex(containerVectors[1].hex), js5.HasDigests|js5.HasLengths|js5.HasContentCRCs
	want := js5.Sums{CRC: signed(0xDEC0BD47), Length: 38, ContentCRC: signed(0x913ACB55), ContentLength: 9, Digest: js5.DigestOf(container)}
	if got := js5.Sum(container, []byte("cachetool"), all); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTablesAreReadAsClientsDo(t *testing.T) {
	want := &js5.Table{Protocol: 7, Entries: []js5.Entry{{ID: 3, Revision: 2, Children: []uint32{9}}}}
	for what, hex := range map[string]string{
		"trailing bytes":     "07 00000000 00 0001 0003 00000000 00000002 0001 0009 ABCD",
		"unknown flags":      "07 00000000 F0 0001 0003 00000000 00000002 0001 0009",
		"an overlong number": "07 00000000 00 80000001 0003 00000000 00000002 0001 0009",
		"a repeated id":      "07 00000000 00 0002 0003 0000 00000001 00000000 00000001 00000002 0001 0001 0008 0009",
	} {
		got, err := js5.ParseTable(unhex(hex))
		if err != nil || tableDiff(want, got) != "" {
			t.Fatalf("%s: %v\n%s", what, err, tableDiff(want, got))
		}
		if got.Entry(3) != &got.Entries[0] || got.Entry(2) != nil || got.Entry(4) != nil {
			t.Errorf("%s: Entry is wrong", what)
		}
	}
}

func TestDamagedTables(t *testing.T) {
	whole := unhex(huffmanTable)
	for length := range whole {
		if _, err := js5.ParseTable(whole[:length]); err == nil {
			t.Errorf("%d bytes of %d parsed", length, len(whole))
		}
	}
	for hex, want := range map[string]string{
		"04 00 0000": "unknown table protocol 4",
		"08 00 0000": "unknown table protocol 8",
		"07 00000000 00 0002 FFFFFFFF 0001 00000000 00000000 00000000 00000000 0000 0000": "lists id 2147483648",
	} {
		_, err := js5.ParseTable(unhex(hex))
		wantError(t, hex, err, want)
	}
}

func TestTablesThatCouldNotBeReadAreNotWritten(t *testing.T) {
	for want, table := range map[string]js5.Table{
		"65536 is too large for a table of protocol 6": {Protocol: 6, Entries: []js5.Entry{{ID: 65536}}},
		"too large for a table of protocol 7":          {Protocol: 7, Entries: []js5.Entry{{ID: 2}, {ID: 1}}},
		"lists id 2147483648":                          {Protocol: 7, Entries: []js5.Entry{{ID: 5}, {ID: js5.MaxID + 1}}},
		"unknown table protocol 0":                     {},
		"1 children and 0 names":                       {Protocol: 5, Flags: js5.HasNames, Entries: []js5.Entry{{Children: []uint32{0}}}},
		"children, and the limit":                      {Protocol: 7, Entries: []js5.Entry{{Children: make([]uint32, js5.MaxChildren+1)}}},
	} {
		_, err := table.Encode()
		wantError(t, "Encode", err, want)
	}
}

func drawIDs(t *rapid.T, protocol uint8) []uint32 {
	ids := rapid.SliceOfNDistinct(rapid.Uint32Max(js5.MaxNumber(protocol)), 0, 6, rapid.ID).Draw(t, "ids")
	slices.Sort(ids)
	return ids
}

func TestTablesComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := func() int32 { return rapid.Int32().Draw(t, "word") }
		table := &js5.Table{Protocol: rapid.Uint8Range(5, 7).Draw(t, "protocol"), Flags: js5.Flags(rapid.IntRange(0, 15).Draw(t, "flags"))}
		if table.Protocol > 5 {
			table.Revision = word()
		}
		for _, id := range drawIDs(t, table.Protocol) {
			content := rapid.SliceOf(rapid.Byte()).Draw(t, "content")
			entry := js5.Entry{ID: id, Revision: word(), Children: drawIDs(t, table.Protocol)}
			entry.Sums = js5.Sum(js5.Encode(content, js5.Jagex(js5.None)), content, table.Flags)
			if table.Flags.Has(js5.HasNames) {
				entry.NameHash = word()
				for range entry.Children {
					entry.ChildNames = append(entry.ChildNames, word())
				}
			}
			table.Entries = append(table.Entries, entry)
		}
		content, err := table.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := js5.DecodeTable(js5.Encode(content, js5.Jagex(js5.Gzip))); err != nil || tableDiff(table, got) != "" {
			t.Fatalf("%v\n%s", err, tableDiff(table, got))
		}
	})
}

func FuzzTable(f *testing.F) {
	f.Add(unhex(huffmanTable))
	f.Add(unhex("05 01 0001 0000 00000001 00000002 00000003 0002 0004 0000 0000000B 00000016"))
	f.Add(append(unhex("07 00000001 0F 0001 800186A0"), make([]byte, 90)...))
	f.Fuzz(func(t *testing.T, content []byte) {
		table, err := js5.ParseTable(content)
		if err != nil {
			return
		}
		encoded, err := table.Encode()
		if err != nil {
			t.Fatal(err)
		}
		wantTable(t, encoded, table)
		// All that a parse forgets makes the table shorter, but for unknown flags and the first name of a repeated child.
		repeatsAChild := slices.ContainsFunc(table.Entries, func(e js5.Entry) bool {
			return e.ChildNames != nil && len(slices.Compact(slices.Clone(e.Children))) < len(e.Children)
		})
		if flags := bytes.Clone(content); len(encoded) == len(content) && !repeatsAChild {
			flags[1+4*min(table.Protocol-5, 1)] &= 0x0F
			if !bytes.Equal(encoded, flags) {
				t.Fatalf("came back as %X", encoded)
			}
		}
	})
}
