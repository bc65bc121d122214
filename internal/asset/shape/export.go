package shape

import (
	"slices"
	"strconv"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
)

// Export implements [asset.Exporter].
func (d *Document) Export() asset.Object { return d.Root.Export() }

// Export returns the members of a record, defaults included, or else the one member "value".
func (n *Node) Export() asset.Object {
	if n.typ.form != formRecord {
		return asset.Object{{Key: "value", Value: n.export()}}
	}
	object := make(asset.Object, 0, len(n.items))
	for i := range n.items {
		item := &n.items[i]
		if item.key.hidden || item.key.text == PaddingKey || item.repeat > 0 {
			continue
		}
		copies := []*Node{item}
		for j := i + 1; j < len(n.items); j++ {
			if n.items[j].key == item.key {
				copies = append(copies, &n.items[j])
			}
		}
		object = append(object, asset.Member{Key: item.key.text, Value: exportUsed(copies)})
	}
	return object
}

// exportUsed returns what the game makes of the copies of one member.
func exportUsed(copies []*Node) any {
	last := *copies[len(copies)-1]
	switch {
	case !last.key.repeats:
	case last.typ.form == formMapping:
		last.items = nil
		for _, c := range copies {
			last.items = append(last.items, c.items...)
		}
	default: // a list even of one, so that the key has one type
		all := make([]any, len(copies))
		for i, c := range copies {
			all[i] = c.export()
		}
		return all
	}
	return last.export()
}

func (n *Node) export() any {
	switch t := n.typ; {
	case t.form == formText:
		return n.text
	case t.form == formRecord:
		return n.Export()
	case t.form == formMapping:
		return n.exportMapping()
	case t.form == formList:
		list := make([]any, len(n.items))
		for i := range list {
			list[i] = n.items[i].export()
		}
		return list
	case n.Text() == wordNone:
		return nil
	case t.form == formWord || slices.Contains([]string{"true", "false"}, n.Text()):
		return n.Text() == "true"
	case n.Text() != "":
		return n.Text()
	case t.notation == character:
		return packet.Text([]byte{byte(n.Int(0))})
	}
	return n.Int(0)
}

// exportMapping keeps the same one of a repeated key as [Node.usedRepeats].
func (n *Node) exportMapping() asset.Object {
	x, _ := n.typ.layout.(*mapping)
	object, places := asset.Object{}, map[int64]int{}
	for key, value := range n.entries {
		if i, seen := places[key.number]; !seen {
			places[key.number] = len(object)
			object = append(object, asset.Member{Key: strconv.FormatInt(key.Int(0), 10), Value: value.export()})
		} else if x != nil && x.isArray() {
			object[i].Value = value.export()
		}
	}
	return object
}
