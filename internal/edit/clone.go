package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/lines"
	"cachetool/layout"
)

// A clone is an asset of the tree, and the copy that it gets.
type clone struct {
	*slot
	content
	to    uint32
	label string
}

func (c *clone) links() (links []link) {
	for field, ref := range c.Refs() {
		links = append(links, link{field, Key{ref.Kind, ref.ID}})
	}
	return links
}

func (c *clone) usualLabel() string {
	return layout.Label(cmp.Or(c.slot.label(), c.Name(), fmt.Sprint(c.Kind, " ", c.ID)) + " copy")
}

// clone copies an asset of the tree, with its comments, and those that it cannot share: an item's variants, a font's glyphs.
func (t *Tree) clone(name string, goal target, result *Copied) error {
	s, err := t.find(name)
	if err != nil {
		return err
	}
	root := &clone{slot: s, to: goal.to}
	if root.content, err = s.load(); err != nil {
		return err
	}
	if t.unproved = t.unproved || goal.pinned; !goal.pinned {
		root.to = t.newID(s.Kind, 0)
	}
	root.label = cmp.Or(goal.label, t.freeLabel(Key{s.Kind, root.to}, root.usualLabel()))
	t.labels[Key{s.Kind, root.to}] = root.label
	x, links, family := t.survey(), root.links(), []*clone{root}
	others := x.variantsOf(root.Key, links)
	if kind := root.codec.SameID; kind != "" && x.Asset(kind, root.ID) != nil {
		others = append(others, link{Key: Key{kind, root.ID}})
	}
	for _, other := range others {
		c := &clone{slot: t.single(other.Key), to: root.to, label: root.label}
		if c.content, err = c.load(); err != nil {
			return err
		}
		if family = append(family, c); c.Kind != root.Kind {
			c.label = t.freeLabel(Key{c.Kind, c.to}, c.label)
			continue
		}
		var old target
		if goal.pinned {
			old = t.replaceVariant(Key{root.Kind, root.to}, c.links())
		}
		if c.label = c.usualLabel(); templateOf(c.links()) != "" { // a note is named after its item
			c.label = cmp.Or(old.label, variantLabel(root.label, c.links()))
		}
		if c.to = old.to; !old.pinned {
			c.to = t.newID(c.Kind, 0)
		}
		if !slices.Contains(links, other) {
			root.addLink(root.codec, other)
		}
	}
	// A link that is left leads to what belongs to another.
	isLeft := func(l link) bool { return strings.HasSuffix(l.field, asset.LinkSuffix) && !slices.Contains(others, l) }
	t.unproved = t.unproved || slices.ContainsFunc(links, isLeft)
	for _, c := range family {
		t.stageClone(c, family, result)
	}
	return nil
}

// addLink gives a config one more key, if its table allows.
func (c *content) addLink(codec *asset.Codec, l link) {
	parts := c.parts
	if parts == nil {
		parts = c.Format()
	}
	text, newline := lines.UTF8(parts[0].Data), "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		newline = "\r\n"
	}
	parts = []asset.Part{{Ext: parts[0].Ext, Data: fmt.Appendf(nil, "%s%s%s: %d%[2]s", bytes.TrimRight(text, "\r\n"), newline, l.field, l.ID)}}
	if value, err := codec.Parse(parts); err == nil {
		if c.Value = value; c.parts != nil {
			c.parts = parts
		}
	}
}

func (t *Tree) stageClone(c *clone, family []*clone, result *Copied) {
	to := t.single(Key{c.Kind, c.to})
	c.rewrite(t.Source, c.codec, func(field string, ref *asset.Ref) {
		switch i := slices.IndexFunc(family, func(c *clone) bool { return c.Key == Key{ref.Kind, ref.ID} }); {
		case i < 0:
		case !isSure(c.Key, c.Value, ref):
			result.Unsure = append(result.Unsure, Doubt{to.String(), field, mayMean(family[i].Key)})
		case to.archived():
			ref.ID = family[i].to
		default:
			ref.ID, ref.Label = family[i].to, family[i].label
		}
	})
	result.Copied = append(result.Copied, Pair{c.String(), to.String()})
	t.store(to, c.label, c.content)
	t.carryKnown(c.slot, to, true)
}
