package edit

import (
	"slices"
	"strings"

	"cachetool/internal/asset/label"
	"cachetool/layout"
)

// The fields that tie an item to its variants: its note, its placeholder and the like.
const (
	linkSuffix     = "_link"
	templateSuffix = "_template"
)

// areVariants reports whether two assets are linked to each other, as an item and its note are.
func areVariants(a, b *item) bool {
	return slices.ContainsFunc(a.links, func(l link) bool {
		return l.Key == b.Key && strings.HasSuffix(l.field, linkSuffix) && slices.Contains(b.links, link{l.field, a.Key})
	})
}

// variantLabel returns the label for an asset with these links, which is named after another.
func variantLabel(other string, links []link) string {
	for _, l := range links {
		if stem, isVariant := strings.CutSuffix(l.field, templateSuffix); isVariant && other != "" {
			return layout.Label(label.Prefix(stem) + other)
		}
	}
	return other
}

// variantsOf returns the assets that link to one, at most one by each field. Early builds link only from the note.
func (x *survey) variantsOf(key Key, links []link) (variants []link) {
	for _, a := range x.Kind(key.Kind).Assets {
		for use := range a.Uses {
			if use.ID != key.ID || use.Kind != key.Kind || a.ID == key.ID || !strings.HasSuffix(use.Field, linkSuffix) {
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
	i := slices.IndexFunc(links, func(l link) bool { return strings.HasSuffix(l.field, templateSuffix) })
	if i < 0 {
		return old
	}
	x, template := t.survey(), links[i].field
	for _, v := range x.variantsOf(of, x.linksOf(of)) {
		isAlike := slices.ContainsFunc(x.linksOf(v.Key), func(l link) bool { return l.field == template })
		if isAlike && strings.TrimSuffix(v.field, linkSuffix) == strings.TrimSuffix(template, templateSuffix) {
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
