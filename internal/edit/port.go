package edit

import (
	"cmp"
	"slices"
	"strings"

	"cachetool/internal/asset/label"
	"cachetool/internal/js5"
	"cachetool/xtea"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/render"
	"cachetool/internal/source"
	"cachetool/layout"
)

// A porter brings assets from another source, with all that they need.
type porter struct {
	*Tree
	from     *source.Source
	renderer *render.Renderer
	result   *Copied
	// wantsFresh is set if the assets that the user named are new, whatever the tree has.
	wantsFresh bool

	items map[Key]*item
	order []*item
	// replaced are the tree's assets that the copy overwrites.
	replaced map[Key]bool
	outlines map[string]map[digest][]uint32
	differs  map[pairing]bool
}

// An item is an asset of the source that the copy needs.
type item struct {
	Key
	outline
	asset   *source.Asset
	label   string
	dropped []string
	// partner is the asset that must have the same id, or nil.
	partner *item
	// fresh is set if the user wants a new asset, whatever the tree has.
	fresh bool
	state itemState
	to    uint32
}

type itemState uint8

const (
	undecided itemState = iota
	copied
	reused
)

// firstDrumKit is the lowest instrument that a MIDI player would take for drums.
const firstDrumKit = 128

const missingHint = "copy from a source that has it"

func (t *Tree) newPorter(from *source.Source, result *Copied) *porter {
	return &porter{
		Tree: t, from: from, renderer: render.New(from), result: result,
		items: map[Key]*item{}, replaced: map[Key]bool{}, outlines: map[string]map[digest][]uint32{}, differs: map[pairing]bool{},
	}
}

// follows reports whether the target of a reference comes along. Within a tree it is shared.
func (p *porter) follows(ref *asset.Ref) bool {
	return !ref.Unsure && p.from != p.Source && !p.lacks(ref.Kind)
}

// gather reads an asset and all that it needs. user is what needs it, or nil.
func (p *porter) gather(key Key, user *item, label string, faults *fault.Collector) *item {
	if it := p.items[key]; it != nil {
		return it
	}
	it := &item{Key: key}
	p.items[key], p.order = it, append(p.order, it)
	var value asset.Value
	var err error
	if it.asset, err = p.from.Asset(p.origin(key).Kind, key.ID); it.asset != nil {
		value, it.dropped, err = p.convert(key)
	} else if err == nil {
		faults.Add(fault.At(p.from.Name, 0, "has no %s, which %s needs", key, p.nameOf(user.Key)).WithHint(missingHint))
		return it
	}
	for _, f := range fault.Split(cmp.Or(err, p.ctx.Err())) {
		faults.Add(fault.At(p.from.Name, 0, "%s cannot be copied: %s", p.nameOf(key), f.Problem).WithHint("%s", cmp.Or(f.Hint, missingHint)))
	}
	if err != nil || p.ctx.Err() != nil {
		return it
	}
	it.label = cmp.Or(label, layout.Label(it.asset.Label), layout.Label(value.Name()))
	if it.outline = p.outlineOf(p.from, key.Kind, value); slices.Contains(stateKinds, key.Kind) && user != nil {
		it.label = stateLabel(key)
	} else if user != nil && (it.label == "" || user.fresh && isVariantOf(it.Key, it.links, user.Key, user.links)) {
		it.label, it.fresh = variantLabel(user.label, it.links), user.fresh && isVariantOf(it.Key, it.links, user.Key, user.links)
	}
	if user == nil {
		it.fresh = label != "" || p.wantsFresh
	}
	if kind := p.Kind(key.Kind).SameID; kind != "" {
		it.partner = p.gather(Key{kind, key.ID}, it, "", faults)
	}
	for _, l := range it.links {
		p.gather(l.Key, it, "", faults)
	}
	return it
}

// decide finds an item, and all that it needs, in the tree, or else gives it a new id.
func (p *porter) decide(it *item) (err error) {
	if it.state != undecided {
		return nil
	} else if !it.fresh {
		if found, err := p.reuse(it); found || err != nil {
			return err
		}
	}
	var least uint32
	if it.Kind == "instrument" && it.ID >= firstDrumKit {
		least = firstDrumKit
	}
	id, err := p.newIDFrom(it.Kind, least)
	if err != nil {
		return err
	}
	return p.place(it, id)
}

// place gives an item its id in the tree, and decides on what it needs.
func (p *porter) place(it *item, id uint32) error {
	it.state, it.to = copied, id
	if it.partner != nil {
		if it.partner.state != undecided {
			return fault.New("%s must have the id of %s", it.partner.Key, it.Key).WithHint("copy %s by itself first", it.Key)
		} else if err := p.place(it.partner, id); err != nil {
			return err
		}
	}
	for _, l := range it.links {
		if err := p.decide(p.items[l.Key]); err != nil {
			return err
		}
	}
	return nil
}

// renumbered returns an item in the tree's build, with the ids that idOf gives its references.
func (p *porter) renumbered(it *item, idOf func(Key) uint32) (asset.Value, error) {
	value, _, err := p.convert(it.Key)
	if err != nil {
		return nil, err
	}
	for _, ref := range p.from.Refs(value) {
		if p.follows(ref) {
			ref.ID = idOf(Key{ref.Kind, ref.ID})
		}
	}
	return value, nil
}

// stage writes what has been decided.
func (p *porter) stage() error {
	for _, it := range p.order {
		if it.state == copied {
			p.labels[Key{it.Kind, it.to}] = it.label
		}
	}
	for _, it := range p.order {
		pair := Pair{p.nameOf(p.origin(it.Key)), p.nameOf(Key{it.Kind, it.to})}
		list := &p.result.Reused
		if it.state == copied {
			if err := p.put(it); err != nil {
				return err
			}
			list = &p.result.Copied
		}
		if it.state != undecided && (!p.isSquare(it.Kind) || !slices.Contains(*list, pair)) {
			*list = append(*list, pair)
		}
		for _, what := range it.dropped {
			p.result.Dropped = append(p.result.Dropped, Dropped{pair.From, what})
		}
	}
	return nil
}

func (p *porter) put(it *item) error {
	to := Key{it.Kind, it.to}
	value, err := p.renumbered(it, func(key Key) uint32 { return p.items[key].to })
	if err != nil {
		return err
	}
	keepHeights(value, it.ID, it.to)
	p.result.noteUnsure(to, value, func(Key) bool { return p.from != p.Source })
	like := to
	if p.from == p.Source {
		like = it.Key
	}
	if err := p.putLike(to, like, it.label, value); err != nil {
		return err
	}
	return p.carryLine(it)
}

// carryLine gives a file the key of its source and, if it is new, its name.
func (p *porter) carryLine(it *item) error {
	s, err := p.slot(Key{it.Kind, it.to})
	if err != nil || !s.ownsFile {
		return err
	}
	volume, err := p.from.Volume(it.asset.Place.Volume)
	if err != nil {
		return err
	}
	f, err := volume.Open(it.asset.Place.File)
	if f == nil {
		return err
	}
	defer f.Close()
	return s.describe(f.Storage.Key, f.Identity, !it.fresh && s.file == nil)
}

// describe gives the line of a file a key and, if named is set and no other file has it, a name.
func (s *slot) describe(key xtea.Key, of source.Identity, named bool) error {
	v := s.volume
	if err := s.assignFile(); err != nil {
		return err
	}
	line := v.line(s.fileID)
	if !key.IsZero() {
		line.Key, line.LastKey, line.Compression, v.lines[s.fileID] = key, false, cmp.Or(line.Compression, js5.Gzip), &line
	}
	taken := func(f layout.File) bool { return f.Line.Name.Hash == of.Hash }
	if named && s.name == "" && of.NameHash != nil && v.Flags.Has(js5.HasNames) && !slices.ContainsFunc(v.Files, taken) {
		line.Name, v.lines[s.fileID] = layout.Name{Text: of.Name, Hash: of.Hash, Given: true}, &line
	}
	return nil
}

// isVariantOf reports whether two assets are linked to each other, as an item and its note are.
func isVariantOf(a Key, linksOfA []link, b Key, linksOfB []link) bool {
	return slices.ContainsFunc(linksOfA, func(l link) bool {
		return l.Key == b && strings.HasSuffix(l.field, linkSuffix) && slices.Contains(linksOfB, link{l.field, a})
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
