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

func linksOf(value asset.Value) (links []link) {
	for field, ref := range value.Refs() {
		if !ref.Unsure {
			links = append(links, link{field, Key{ref.Kind, ref.ID}})
		}
	}
	return links
}

// clone copies an asset of the tree, with its comments. id is that of the copy, if given is set.
func (t *Tree) clone(name, label string, id uint32, given bool, result *Copied) error {
	s, err := t.find(name)
	if err != nil {
		return err
	}
	root := &clone{slot: s, to: id}
	if root.content, err = s.load(); err != nil {
		return err
	}
	if root.label = label; label == "" {
		root.label = layout.Label(cmp.Or(s.label(), root.Name(), s.Kind+" "+layout.Stem(s.ID, "")) + " copy")
	}
	if given {
		t.labels[Key{s.Kind, id}], t.unproved = root.label, true
	} else if root.to, err = t.NewID(s.Kind); err != nil {
		return err
	}
	family, err := t.family(root)
	if err != nil {
		return err
	}
	for _, c := range family {
		if err := t.stageClone(c, family, result); err != nil {
			return err
		}
	}
	return nil
}

// family returns an asset with those that cannot be shared: an item's note and placeholder, and a font's glyphs.
func (t *Tree) family(root *clone) ([]*clone, error) {
	family := []*clone{root}
	add := func(key Key) (*clone, error) {
		s, err := t.single(key)
		if err != nil {
			return nil, err
		}
		c := &clone{slot: s, to: root.to, label: root.label}
		c.content, err = s.load()
		family = append(family, c)
		return c, err
	}
	x, err := t.survey()
	if err != nil {
		return nil, err
	} else if kind := root.codec.SameID; kind != "" && x.Asset(kind, root.ID) != nil {
		_, err := add(Key{kind, root.ID})
		return family, err
	}
	links := linksOf(root.Value)
	for _, back := range x.variantsOf(root.Key, links) {
		c, err := add(back.Key)
		if err != nil {
			return nil, err
		} else if c.to, err = t.NewID(c.Kind); err != nil {
			return nil, err
		}
		c.label = variantLabel(root.label, linksOf(c.Value))
		if !slices.Contains(links, back) {
			root.addLink(back)
		}
	}
	// A link that is left leads to what belongs to another.
	linked := func(l link) bool {
		return strings.HasSuffix(l.field, linkSuffix) && !slices.ContainsFunc(family, func(c *clone) bool { return c.Key == l.Key })
	}
	t.unproved = t.unproved || slices.ContainsFunc(links, linked)
	return family, nil
}

// The fields that tie an item to its note, placeholder and the like.
const (
	linkSuffix     = "_link"
	templateSuffix = "_template"
)

// variantsOf returns the assets that link to one, at most one by each field. Early builds link only from the note.
func (x *survey) variantsOf(key Key, links []link) (variants []link) {
	for _, a := range x.Kind(key.Kind).Assets {
		for use := range a.Uses {
			if use.ID != key.ID || use.Kind != key.Kind || a.ID == key.ID || !strings.HasSuffix(use.Field, linkSuffix) {
				continue
			}
			back := link{use.Field, Key{a.Kind, a.ID}}
			sameField := func(l link) bool { return l.field == back.field }
			if slices.Contains(links, back) || !slices.ContainsFunc(links, sameField) && !slices.ContainsFunc(variants, sameField) {
				variants = append(variants, back)
			}
		}
	}
	return variants
}

// addLink gives a config one more key, if its table allows.
func (c *clone) addLink(l link) {
	parts := c.parts
	if parts == nil {
		parts = c.Format()
	}
	text, newline := lines.UTF8(parts[0].Data), "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		newline = "\r\n"
	}
	parts = []asset.Part{{Ext: parts[0].Ext, Data: fmt.Appendf(nil, "%s%s%s: %d%[2]s", bytes.TrimRight(text, "\r\n"), newline, l.field, l.ID)}}
	if value, err := c.codec.Parse(parts); err == nil {
		if c.Value = value; c.parts != nil {
			c.parts = parts
		}
	}
}

func (t *Tree) stageClone(c *clone, family []*clone, result *Copied) error {
	copies := map[Key]*clone{}
	for _, member := range family {
		copies[member.Key] = member
	}
	to, err := t.single(Key{c.Kind, c.to})
	if err != nil {
		return err
	}
	c.rewrite(t.Source, c.codec, func(_ string, ref *asset.Ref) {
		if target := copies[Key{ref.Kind, ref.ID}]; target != nil && !ref.Unsure {
			if ref.ID = target.to; !to.archived() {
				ref.Label = target.label
			}
		}
	})
	result.noteUnsure(to.Key, c.Value, func(key Key) bool { return copies[key] != nil })
	result.Copied = append(result.Copied, Pair{c.String(), to.String()})
	if err := t.store(to, c.label, c.content); err != nil {
		return err
	}
	t.carryKnown(c.slot, to, true)
	return nil
}
