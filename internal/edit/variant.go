package edit

import (
	"cmp"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/label"
	"cachetool/internal/index"
	"cachetool/internal/source"
	"cachetool/layout"
)

// areVariants reports whether two assets are linked to each other, as an item and its note are.
func areVariants(a, b *item) bool {
	return slices.ContainsFunc(a.links, func(l link) bool {
		return l.Key == b.Key && strings.HasSuffix(l.field, asset.LinkSuffix) && slices.Contains(b.links, link{l.field, a.Key})
	})
}

// templateOf returns the sort of variant that an asset with these links is, such as "note", or "" if it is none.
func templateOf(links []link) string {
	for _, l := range links {
		if stem, isVariant := strings.CutSuffix(l.field, asset.TemplateSuffix); isVariant {
			return stem
		}
	}
	return ""
}

// variantLabel returns the label for an asset with these links, which is named after another.
func variantLabel(other string, links []link) string {
	if stem := templateOf(links); stem != "" && other != "" {
		return layout.Label(label.Prefix(stem) + other)
	}
	return other
}

// missingLinks returns the links that the items of a source lack, as early builds link only from the note.
// A port reads both sides as if they had them, so that the note comes along and an earlier copy still matches.
func (p *porter) missingLinks(in *source.Source, kind string) map[Key][]link {
	if kind != "obj" {
		return nil
	} else if missing, known := p.unlinked[in]; known {
		return missing
	}
	// What cannot be read is reported if the copy needs it.
	found, _ := in.Index(func(codec *asset.Codec, _ uint32) bool { return codec.Name != kind })
	x, missing := &survey{Index: cmp.Or(found, index.New(nil, nil))}, map[Key][]link{}
	for _, a := range x.Kind(kind).Assets {
		variant := Key{kind, a.ID}
		links := x.linksOf(variant)
		field := templateOf(links) + asset.LinkSuffix
		sameField := func(l link) bool { return l.field == field }
		if i := slices.IndexFunc(links, sameField); i >= 0 {
			if item := links[i].Key; !slices.ContainsFunc(append(x.linksOf(item), missing[item]...), sameField) {
				missing[item] = append(missing[item], link{field, variant})
			}
		}
	}
	p.unlinked[in] = missing
	return missing
}

// linked returns a config with more links.
func linked(value asset.Value, codec *asset.Codec, links []link) asset.Value {
	c := content{Value: value}
	for _, l := range links {
		c.addLink(codec, l)
	}
	return c.Value
}

// variantsOf returns the assets that link to one, at most one by each field. Early builds link only from the note.
func (x *survey) variantsOf(key Key, links []link) (variants []link) {
	for _, a := range x.Kind(key.Kind).Assets {
		for use := range a.Uses {
			if use.ID != key.ID || use.Kind != key.Kind || a.ID == key.ID || !strings.HasSuffix(use.Field, asset.LinkSuffix) {
				continue
			}
			back := link{use.Field, Key{a.Kind(), a.ID}}
			sameField := func(l link) bool { return l.field == back.field }
			if slices.Contains(links, back) || !slices.ContainsFunc(links, sameField) && !slices.ContainsFunc(variants, sameField) {
				variants = append(variants, back)
			}
		}
	}
	return variants
}

// replaceVariant finds the variant that an asset has already, of the sort that these links show, and notes it as replaced.
// A new note for an item that is replaced would leave the old one, which players may hold, leading to an item that disowns it.
func (t *Tree) replaceVariant(of Key, links []link) (old target) {
	stem := templateOf(links)
	if stem == "" {
		return old
	}
	x := t.survey()
	for _, v := range x.variantsOf(of, x.linksOf(of)) {
		if v.field == stem+asset.LinkSuffix && templateOf(x.linksOf(v.Key)) == stem {
			t.replaced = append(t.replaced, v.String())
			return target{t.label(v.Kind, v.ID), v.ID, true}
		}
	}
	return old
}

func (x *survey) linksOf(key Key) (links []link) {
	if a := x.Asset(key.Kind, key.ID); a != nil {
		for use := range a.Uses {
			links = append(links, link{use.Field, Key{use.Kind, use.ID}})
		}
	}
	return links
}

// gatherTemplate takes the template that most of the tree's variants have, so that the copy looks like them.
func (p *porter) gatherTemplate(l link, variant *item) {
	if p.items[l.Key] != nil {
		return
	}
	x, it, counts := p.survey(), &item{Key: l.Key, target: target{label: l.field}}, map[uint32]int{}
	for _, a := range x.Kind(l.Kind).Assets {
		for use := range a.Uses {
			if use.Field == l.field && x.Asset(use.Kind, use.ID) != nil {
				if counts[use.ID]++; counts[use.ID] > counts[it.to] {
					it.to = use.ID
				}
			}
		}
	}
	if len(counts) == 0 {
		p.gather(it, variant)
		return
	}
	it.state, p.items[l.Key], p.order, p.verdicts[pairing{it, it.to}] = reused, it, append(p.order, it), true
}
