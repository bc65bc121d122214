// Package assettest holds what the tests of every kind of asset need.
package assettest

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/dev/must"
)

// Codec loads a table of the family that says keys, besides what every table must.
func Codec(family *asset.Family, keys string) *asset.Codec {
	table := "format: 2\nkind: " + family.Name + "\nplaces: []\n" + keys
	return must.Get(asset.Load(map[string][]byte{"test.yaml": []byte(table)}, family)).Named("test")
}

// Hex returns the bytes that hex digits stand for. Spaces are ignored.
func Hex(digits string) []byte {
	return must.Get(hex.DecodeString(strings.ReplaceAll(digits, " ", "")))
}

// Text returns an editable form of one part.
func Text(ext, text string) []asset.Part { return []asset.Part{{Ext: ext, Data: []byte(text)}} }

// Pack returns the bytes of an asset that is one child.
func Pack(codec *asset.Codec, parts []asset.Part) ([]byte, error) {
	children, err := codec.Pack(parts)
	if err != nil {
		return nil, err
	}
	return children[0].Data, nil
}

// Unpack returns the editable form of an asset that is one child, if it has one.
func Unpack(codec *asset.Codec, data []byte) ([]asset.Part, bool) {
	_, parts, err := codec.Unpack(asset.One(data), nil)
	return parts, err == nil
}

// WantFault checks that err is one fault with a hint, whose text starts with place and holds words.
func WantFault(t testing.TB, err error, place, words string) {
	t.Helper()
	faults := fault.Split(err)
	if len(faults) != 1 || faults[0].Hint == "" || !strings.HasPrefix(err.Error(), place+": ") || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v\nwant one fault at %s, with a hint, that says %q", err, place, words)
	}
}

// CheckParts demands of any editable form either faults that are of use, or bytes that decode.
func CheckParts(t testing.TB, codec *asset.Codec, parts []asset.Part) {
	t.Helper()
	children, err := codec.Pack(parts)
	for _, f := range fault.Split(err) {
		if f.Path == "" || f.Hint == "" {
			t.Fatalf("a fault lacks its place or hint: %v", f)
		}
	}
	if err == nil {
		if _, err := codec.Decode(children); err != nil {
			t.Fatalf("%q encodes to %x, which cannot be read: %v", parts, children, err)
		}
	}
}

// CheckBytes demands that, if children decode, the value can be described, in new memory or old, and leaves them as they were.
func CheckBytes(t testing.TB, codec *asset.Codec, children []asset.Child) {
	t.Helper()
	var before [][]byte
	for _, child := range children {
		before = append(before, bytes.Clone(child.Data))
	}
	value, _, _ := codec.Unpack(children, func(string, uint32) string { return "label" })
	if value == nil {
		return
	}
	seen, fields := map[string]bool{}, value.Fields()
	asset.Release(value)
	if again := must.Get(codec.Decode(children)).Fields(); !slices.Equal(fields, again) {
		t.Fatalf("in memory that is used again, %v became %v", fields, again)
	}
	for _, field := range fields {
		if seen[field.Key] {
			t.Fatalf("two fields have the key %s", field.Key)
		}
		seen[field.Key] = true
	}
	for i, child := range children {
		if !bytes.Equal(child.Data, before[i]) {
			t.Fatalf("child %d was written to", child.ID)
		}
	}
}
