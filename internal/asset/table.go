package asset

import (
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"cachetool/internal/base/yamldoc"
)

// TableFormat is the newest version of the table language.
const TableFormat = 2

// OutdatedKey is the key of [Codec.Outdated].
const OutdatedKey = "outdated"

// A tableReader reads what all tables have in common.
type tableReader struct{ yamldoc.Reader }

func readTable(file string, source []byte, families []*Family) (*Codec, error) {
	root, err := yamldoc.Parse(source)
	if err != nil {
		return nil, err
	}
	var r tableReader
	codec := r.codec(root, families)
	if r.Err() != nil {
		return nil, r.Err()
	}
	codec.Name = strings.TrimSuffix(path.Base(file), path.Ext(file))
	return codec, nil
}

func (r *tableReader) codec(root *yamldoc.Node, families []*Family) *Codec {
	common := []string{"format", "kind", "places"}
	top := map[string]*yamldoc.Node{}
	for key, n := range r.Pairs(root, "the table") {
		top[strings.ToLower(key.Value)] = n
	}
	// A later format may have keys that would only bury this fault.
	if n := top["format"]; n != nil {
		if format, ok := yamldoc.ParseInt(n.Value); ok && format > TableFormat {
			r.Fail(n, "the table has format %d, and this cachetool reads %d", format, TableFormat).WithHint("upgrade cachetool")
		}
	}
	if r.Err() != nil || !r.require(root, top, common...) {
		return nil
	}
	var names []string
	for _, family := range families {
		names = append(names, family.Name)
	}
	table := Table{Format: int(r.Int(top["format"], "format", 1, TableFormat))}
	codec := &Codec{Family: families[r.Choice(top["kind"], "kind", names...)]}
	if r.Err() != nil {
		return nil
	}
	table.Keys = maps.Collect(r.Fields(root, "the table", slices.Concat(common, codec.Family.Keys, []string{"same_id", OutdatedKey})...))
	if n := top["same_id"]; n != nil {
		codec.SameID = r.Text(n, "same_id")
	}
	if n := top[OutdatedKey]; n != nil {
		codec.Outdated = r.Text(n, OutdatedKey)
	}
	codec.Kind = codec.Family.New(&r.Reader, table)
	for _, n := range r.Items(top["places"], "places") {
		codec.Bindings = append(codec.Bindings, r.binding(n))
	}
	return codec
}

func (r *tableReader) require(n *yamldoc.Node, fields map[string]*yamldoc.Node, keys ...string) bool {
	for _, key := range keys {
		if fields[key] == nil {
			r.Fail(n, "%s is missing", key).WithHint("give %s", strings.Join(keys, ", "))
			return false
		}
	}
	return true
}

func (r *tableReader) binding(n *yamldoc.Node) Binding {
	b := Binding{line: n.Line, File: Any, Child: Any}
	fields := maps.Collect(r.Fields(n, "a place", "volume", "file", "child", "name", "child_bits"))
	r.require(n, fields, "volume")
	for key, field := range fields {
		switch key {
		case "volume":
			b.Volume = uint8(r.Int(field, key, 0, 254))
		case "file":
			b.File = r.Int(field, key, 0, math.MaxUint32)
		case "child":
			b.Child = r.Int(field, key, 0, math.MaxUint32)
		case "child_bits":
			b.ChildBits = uint8(r.Int(field, key, 1, 16))
		case "name":
			b.Name = r.Text(field, key)
			if _, err := path.Match(b.Name, ""); err != nil {
				r.Mismatch(field, key, `a pattern such as "l[0-9]*_[0-9]*"`)
			}
		}
	}
	return b
}
