package config

import (
	"fmt"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/base/yamldoc"
)

// A value is a piece of a config, ready to be printed.
type value struct {
	key    string // within a record or a mapping
	form   form
	number int64
	text   string
	items  []value
}

type form uint8

const (
	formNumber form = iota
	formColor
	formText
	formTrue
	formList
	formRecord  // its keys are names from a table
	formMapping // its keys are numbers from the data
)

// repeatMark starts the suffix that keeps the keys of a YAML mapping distinct: op1, op1~2.
const repeatMark = "~"

func (v value) named(key string) value {
	v.key = key
	return v
}

func markRepeats(items []value) {
	if len(items) < 2 {
		return
	}
	seen := make(map[string]int, len(items))
	for i, item := range items {
		if seen[item.key]++; seen[item.key] > 1 {
			items[i].key += repeatMark + strconv.Itoa(seen[item.key])
		}
	}
}

// spread reports whether the value is written an item to a line.
func (v *value) spread() bool {
	return len(v.items) > 0 && (v.form == formMapping || v.form == formList && v.items[0].form >= formList)
}

// appendDocument writes a field to a line. No fields give an empty file, which a key can be appended to.
func appendDocument(out []byte, fields []value) []byte {
	for i := range fields {
		field := &fields[i]
		out = append(append(out, field.key...), ':')
		if !field.spread() {
			out = append(field.appendFlow(append(out, ' ')), '\n')
			continue
		}
		for _, item := range field.items {
			if field.form == formList {
				out = append(out, "\n  - "...)
			} else {
				out = append(append(append(out, "\n  "...), item.key...), ": "...)
			}
			out = item.appendFlow(out)
		}
		out = append(out, '\n')
	}
	return out
}

func (v *value) appendFlow(out []byte) []byte {
	brackets := "{}"
	switch v.form {
	case formNumber:
		return strconv.AppendInt(out, v.number, 10)
	case formColor:
		return fmt.Appendf(out, "0x%06x", v.number)
	case formText:
		return append(out, yamldoc.Quote(v.text)...)
	case formTrue:
		return append(out, "true"...)
	case formList:
		brackets = "[]"
	}
	out = append(out, brackets[0])
	for i := range v.items {
		if i > 0 {
			out = append(out, ", "...)
		}
		if v.form != formList {
			out = append(append(out, v.items[i].key...), ": "...)
		}
		out = v.items[i].appendFlow(out)
	}
	return append(out, brackets[1])
}

// flatten gives a asset.Field for each line of the document, and for each member of a record.
func flatten(fields []value) []asset.Field {
	flat := make([]asset.Field, 0, len(fields))
	var buffer []byte
	add := func(key string, v *value) {
		buffer = v.appendFlow(buffer[:0])
		flat = append(flat, asset.Field{Key: key, Value: string(buffer)})
	}
	for _, field := range fields {
		if !field.spread() && field.form != formRecord {
			add(field.key, &field)
			continue
		}
		for i, item := range field.items {
			if field.form == formList {
				add(field.key+"["+strconv.Itoa(i)+"]", &item)
			} else {
				add(field.key+"."+item.key, &item)
			}
		}
	}
	return flat
}
