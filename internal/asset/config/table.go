package config

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"cachetool/internal/asset"
	"cachetool/internal/base/yamldoc"
)

var (
	integers = map[string]*integer{
		"u8": unsigned(1), "u16": unsigned(2), "u24": unsigned(3), "u32": unsigned(4),
		"i8": signed(1), "i16": signed(2), "i32": signed(4), "i64": signed(8),
		"u8+1": unsigned(1).plus(1), "smart": smart(), "smart-1": smart().plus(-1), "bigsmart": bigSmart(),
		"id16": id16(), "rgb": rgb(),
	}
	otherShapes = map[string]shape{"text": text{}, "char": char{}, "params": params{}}
)

// A tableReader reads the opcodes of a table.
type tableReader struct{ *yamldoc.Reader }

func readTable(r *yamldoc.Reader, table asset.Table) asset.Kind {
	return (&tableReader{r}).config(table.Keys["opcodes"], table.Keys["label"])
}

func (r *tableReader) config(opcodes, label *yaml.Node) *configCodec {
	t := &configCodec{byKey: map[string]*opcode{}}
	for number, shapes := range r.Pairs(opcodes, "opcodes") {
		code := byte(r.Int(number, "an opcode", 1, 255))
		if t.byCode[code] != nil && r.Err() == nil {
			_ = r.Fail(number, "opcode %d is given twice", code).WithHint("put all its keys under one number")
		}
		for key, n := range r.Pairs(shapes, "opcode "+number.Value) {
			op := &opcode{code: code, key: r.key(key, t.keys), shape: flag{}}
			if n.Value != "flag" {
				op.shape = r.shape(n)
			}
			t.keys, t.byKey[op.key], t.byCode[code] = append(t.keys, op.key), op, append(t.byCode[code], op)
		}
	}
	if label != nil {
		t.label = r.Text(label, "label")
		if op := t.byKey[t.label]; op == nil || op.shape != shape(text{}) {
			r.Mismatch(label, "label", "the key of an opcode of type text")
		}
	}
	return t
}

func (r *tableReader) key(n *yaml.Node, taken []string) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	switch key := n.Value; {
	case strings.IndexAny(key, letters) != 0 || strings.Trim(key, letters+"0123456789_") != "":
		r.Mismatch(n, "a key", "a lower-case letter, then lower-case letters, digits or _")
	case slices.Contains(taken, key):
		_ = r.Fail(n, "the key %s is given twice", key).WithHint("rename one")
	}
	return n.Value
}

func (r *tableReader) shape(n *yaml.Node) shape {
	switch {
	case n.Kind == yaml.MappingNode:
		return r.record(n)
	case n.Kind == yaml.SequenceNode:
		return r.compound(n)
	case integers[n.Value] != nil:
		return integers[n.Value]
	case otherShapes[n.Value] == nil:
		r.Mismatch(n, "the type", "one of "+sortedKeys(integers)+", "+sortedKeys(otherShapes)+", or flag for a whole opcode")
	}
	return otherShapes[n.Value]
}

func (r *tableReader) record(n *yaml.Node) (t record) {
	if n.Kind != yaml.MappingNode || len(n.Content) == 0 {
		r.Mismatch(n, "the record", "one member or more, such as {from: u16, to: u16}")
		return t
	}
	for key, member := range r.Pairs(n, "the record") {
		t.keys, t.shapes = append(t.keys, r.key(key, t.keys)), append(t.shapes, r.shape(member))
	}
	return t
}

func (r *tableReader) compound(n *yaml.Node) shape {
	words := n.Content
	is := func(name string, length int) bool { return len(words) == length && words[0].Value == name }
	switch {
	case is("list", 3):
		return list{r.count(words[1]), r.shape(words[2])}
	case is("columns", 3):
		return columns{count{r.integer(words[1], "the count")}, r.record(words[2])}
	case is("map", 4):
		return mapping{r.count(words[1]), r.integer(words[2], "the type of the keys"), r.shape(words[3])}
	case is("mask", 2):
		return mask{r.shape(words[1])}
	}
	_ = r.Fail(n, "unknown type").WithHint("write [list, COUNT, TYPE], [columns, COUNT, RECORD], [map, COUNT, KEY, TYPE] or [mask, TYPE]")
	return nil
}

func (r *tableReader) count(n *yaml.Node) count {
	if n.Value == "until0" {
		return count{}
	}
	return count{r.integer(n, "the count")}
}

func (r *tableReader) integer(n *yaml.Node, what string) *integer {
	if integers[n.Value] == nil {
		r.Mismatch(n, what, "one of "+sortedKeys(integers))
	}
	return integers[n.Value]
}

func sortedKeys[T any](m map[string]T) string {
	return strings.Join(slices.Sorted(maps.Keys(m)), ", ")
}
