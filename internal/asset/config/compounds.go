package config

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"cachetool/internal/asset/packet"
	"cachetool/internal/base/yamldoc"
)

// A record is named members, stored one after another.
type record struct {
	keys   []string
	shapes []shape
}

func (t record) read(c *packet.Reader) value {
	members := make([]value, len(t.keys))
	for i, key := range t.keys {
		members[i] = t.shapes[i].read(c).named(key)
	}
	return value{form: formRecord, items: members}
}

func (t record) write(w *writer, n *yaml.Node, what string) {
	members := t.members(w, n, what)
	for i := 0; i < len(members); i += 2 {
		t.shapes[i/2].write(w, members[i+1], t.keys[i/2])
	}
}

// members returns keys and values by turns, in the record's order, or nil after a fault.
func (t record) members(w *writer, n *yaml.Node, what string) []*yaml.Node {
	if n.Kind != yaml.MappingNode {
		w.Mismatch(n, what, "{"+strings.Join(t.keys, ": ..., ")+": ...}")
		return nil
	}
	inOrder := len(n.Content) == 2*len(t.keys)
	for i := 0; inOrder && i < len(t.keys); i++ {
		inOrder = n.Content[2*i].Value == t.keys[i]
	}
	if inOrder {
		return n.Content
	}
	members := make([]*yaml.Node, 2*len(t.keys))
	known := 0
	for key, member := range w.Fields(n, what, t.keys...) {
		members[2*slices.Index(t.keys, key)+1] = member
		known++
	}
	if known < len(n.Content)/2 { // a misspelt member is not also missing
		return nil
	}
	for i, key := range t.keys {
		if members[2*i+1] == nil {
			_ = w.Fail(n, "%s has no %s", what, key).WithHint("give all of %s", strings.Join(t.keys, ", "))
			return nil
		}
	}
	return members
}

// A count says how many items there are: by a number before them or, if that is nil, by a zero byte after them.
type count struct{ number *integer }

func (t count) readItems(c *packet.Reader, item func() value) []value {
	var items []value
	if t.number == nil {
		for len(c.Rest()) > 0 && c.Rest()[0] != 0 {
			items = append(items, item())
		}
		c.Bytes(1)
		return items
	}
	n := t.number.get(c)
	if n < 0 || n > int64(len(c.Rest())) { // every item takes a byte or more
		c.Fail("there is no room for %d items", n)
		return nil
	}
	items = make([]value, 0, n)
	for ; n > 0 && !c.Failed(); n-- {
		items = append(items, item())
	}
	return items
}

// writeItems calls item for each of the nodes of n, by steps of 1 for a list and 2 for a mapping.
func (t count) writeItems(w *writer, n *yaml.Node, what string, nodes []*yaml.Node, step int, item func(i int)) {
	if size := int64(len(nodes) / step); t.number != nil {
		if size < t.number.low || size > t.number.high {
			_ = w.Fail(n, "%s has %d items", what, size).WithHint("give %d to %d", max(0, t.number.low), t.number.high)
			return
		}
		w.out = t.number.put(w.out, size)
	}
	for i := 0; i < len(nodes); i += step {
		start := len(w.out)
		if item(i); t.number == nil && len(w.out) > start && w.out[start] == 0 {
			_ = w.Fail(nodes[i], "an item of %s starts with 0, which would end it", what).WithHint("count from 1")
		}
	}
	if t.number == nil {
		w.out = append(w.out, 0)
	}
}

type list struct {
	count
	item shape
}

func (t list) read(c *packet.Reader) value {
	return value{form: formList, items: t.readItems(c, func() value { return t.item.read(c) })}
}

func (t list) write(w *writer, n *yaml.Node, what string) {
	items := w.Items(n, what)
	t.writeItems(w, n, what, items, 1, func(i int) { t.item.write(w, items[i], what) })
}

// columns is a list of records that is stored member by member.
type columns struct {
	count
	row record
}

func (t columns) read(c *packet.Reader) value {
	rows := t.readItems(c, func() value { return value{form: formRecord, items: make([]value, len(t.row.keys))} })
	for i, key := range t.row.keys {
		for _, row := range rows {
			row.items[i] = t.row.shapes[i].read(c).named(key)
		}
	}
	return value{form: formList, items: rows}
}

func (t columns) write(w *writer, n *yaml.Node, what string) {
	items := w.Items(n, what)
	rows := make([][]*yaml.Node, len(items))
	t.writeItems(w, n, what, items, 1, func(i int) { rows[i] = t.row.members(w, items[i], what) })
	for i, key := range t.row.keys {
		for _, members := range rows {
			if members != nil {
				t.row.shapes[i].write(w, members[2*i+1], key)
			}
		}
	}
}

// A mapping is entries with numbers for keys, in stored order.
type mapping struct {
	count
	key  *integer
	item shape
}

func (t mapping) read(c *packet.Reader) value {
	return mappingValue(t.readItems(c, func() value {
		key := t.key.get(c)
		return t.item.read(c).named(strconv.FormatInt(key, 10))
	}))
}

func (t mapping) write(w *writer, n *yaml.Node, what string) {
	nodes, keys := w.entries(n, what, t.key.low, t.key.high)
	t.writeItems(w, n, what, nodes, 2, func(i int) {
		w.out = t.key.put(w.out, keys[i/2])
		t.item.write(w, nodes[i+1], what)
	})
}

func mappingValue(entries []value) value {
	markRepeats(entries)
	return value{form: formMapping, items: entries}
}

// entries returns the keys and values of a mapping by turns, and the number that each key stands for.
func (w *writer) entries(n *yaml.Node, what string, low, high int64) (nodes []*yaml.Node, keys []int64) {
	type identity struct {
		key    int64
		suffix string
	}
	seen, keyName := make(map[identity]bool, len(n.Content)/2), "a key of "+what
	for key := range w.Pairs(n, what) {
		bare := *key
		var id identity
		var ok bool
		bare.Value, id.suffix = cutRepeat(key.Value)
		if id.key, ok = yamldoc.ParseInt(bare.Value); !ok || id.key < low || id.key > high {
			id.key = w.Int(&bare, keyName, low, high)
		} else if seen[id] {
			w.repeated(key)
		}
		seen[id], keys = true, append(keys, id.key)
	}
	return n.Content[:2*len(keys)], keys
}

// cutRepeat splits op1~2 into op1 and 2.
func cutRepeat(key string) (bare, suffix string) {
	bare, suffix, _ = strings.Cut(key, repeatMark)
	if suffix == "" || strings.Trim(suffix, "0123456789") != "" {
		return key, ""
	}
	return bare, suffix
}

func (w *writer) repeated(key *yaml.Node) {
	bare, _ := cutRepeat(key.Value)
	_ = w.Fail(key, "%.60s is given twice", key.Value).WithHint("keep one; to store both, number them apart, as in %s%s2", bare, repeatMark)
}

// A mask is a byte, then an item for each bit that is set in it.
type mask struct{ item shape }

func (t mask) read(c *packet.Reader) value {
	var entries []value
	for bit, set := 0, c.Uint(1); set != 0; bit, set = bit+1, set>>1 {
		if set&1 != 0 {
			entries = append(entries, t.item.read(c).named(strconv.Itoa(bit)))
		}
	}
	return mappingValue(entries)
}

func (t mask) write(w *writer, n *yaml.Node, what string) {
	var items [8]*yaml.Node
	set := byte(0)
	for key, item := range w.Fields(n, what, "0", "1", "2", "3", "4", "5", "6", "7") {
		bit := key[0] - '0'
		items[bit], set = item, set|1<<bit
	}
	w.out = append(w.out, set)
	for _, item := range items {
		if item != nil {
			t.item.write(w, item, what)
		}
	}
}

// params is a mapping in which a tag before each key gives the shape of its value.
type params struct{}

const (
	tagInt = iota
	tagText
	tagLong
)

var (
	paramCount  = count{unsigned(1)}
	paramShapes = [...]shape{tagInt: signed(4), tagText: text{}, tagLong: record{[]string{"long"}, []shape{signed(8)}}}
)

func (params) read(c *packet.Reader) value {
	return mappingValue(paramCount.readItems(c, func() value {
		tag, key := c.Uint(1), c.Uint(3)
		if tag > tagLong {
			c.Fail("a param has the unknown type %d", tag)
			return value{}
		}
		return paramShapes[tag].read(c).named(strconv.FormatInt(key, 10))
	}))
}

func (params) write(w *writer, n *yaml.Node, what string) {
	nodes, keys := w.entries(n, what, 0, math.MaxUint32>>8)
	paramCount.writeItems(w, n, what, nodes, 2, func(i int) {
		tag := paramTag(nodes[i+1])
		w.out = packet.AppendInt(append(w.out, tag), keys[i/2], 3)
		paramShapes[tag].write(w, nodes[i+1], "param "+nodes[i].Value)
	})
}

// paramTag takes whatever starts like a number for one, so that a slip such as 5O is a fault and not text.
func paramTag(n *yaml.Node) byte {
	switch {
	case n.Kind == yaml.MappingNode:
		return tagLong
	case n.Style == 0 && (n.Value == "" || strings.Contains("+-.0123456789", n.Value[:1])):
		return tagInt
	}
	return tagText
}
