package edit

import (
	"cmp"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/render"
	"cachetool/internal/source"
	"cachetool/layout"
)

// A porter brings assets from another source, with all that they need.
type porter struct {
	*Tree
	matcher
	from     *source.Source
	renderer *render.Renderer
	result   *Copied
	// faults are what the source lacks, and what cannot be converted.
	faults fault.Collector
	items  map[Key]*item
	order  []*item
	// textures remembers those of the source, which each face asks for.
	textures map[uint32]*render.Texture
	// sameAsKept remembers [porter.meansSame].
	sameAsKept map[Key]bool
	// unlinked remembers [porter.missingLinks].
	unlinked map[*source.Source]map[Key][]link
}

// An item is an asset of the source that the copy needs.
type item struct {
	Key
	outline
	target
	asset   *source.Asset
	dropped []string
	doubts  []Doubt
	// partner is the asset that must have the same id, or nil.
	partner *item
	// fresh is set if the user wants a new asset, whatever the tree has.
	fresh bool
	// keepsLabel is set if the user chose its label.
	keepsLabel bool
	// distinct is set if it may not share an asset of the tree with another item. Two keys of an enum would become one,
	// and a server could not tell apart two doors of a square.
	distinct bool
	state    itemState
}

type itemState uint8

const (
	undecided itemState = iota
	copied
	reused
)

// firstDrumKit is the lowest instrument that a MIDI player would take for drums.
const firstDrumKit = 128

// vorbisSetup is where clients look for what decodes all the other samples.
var vorbisSetup = Key{"sample", 0}

const missingHint = "copy from a source that has it"

func (t *Tree) newPorter(from *source.Source) *porter {
	return &porter{
		Tree: t, from: from, renderer: render.New(from), items: map[Key]*item{}, sameAsKept: map[Key]bool{},
		unlinked: map[*source.Source]map[Key][]link{}, textures: map[uint32]*render.Texture{},
		result:  &Copied{Copied: []Pair{}, Reused: []Pair{}, Dropped: []Dropped{}, Unsure: []Doubt{}},
		matcher: matcher{outlines: map[string]map[digest][]uint32{}, verdicts: map[pairing]bool{}, owners: map[Key]*item{}, overwritten: map[Key]bool{}},
	}
}

// follows reports whether the target of a reference in an asset comes along. Within a tree it is shared.
func (p *porter) follows(key Key, value asset.Value, ref *asset.Ref) bool {
	return isSure(key, value, ref) && p.from != p.Source && !p.lacks(ref.Kind)
}

// gatherRoot reads an asset that the user has named, and all that it needs.
func (p *porter) gatherRoot(key Key, goal target) *item {
	if goal.pinned {
		p.overwritten[Key{key.Kind, goal.to}] = true
	}
	return p.gather(&item{Key: key, target: goal, fresh: goal != target{}, keepsLabel: goal.label != ""}, nil)
}

// gather reads an item and all that it needs, unless it has read that asset. user is what needs it, or nil.
func (p *porter) gather(it, user *item) *item {
	if old := p.items[it.Key]; old != nil {
		return old
	}
	p.items[it.Key], p.order = it, append(p.order, it)
	var value asset.Value
	var err error
	if it.asset, err = p.from.Asset(p.origin(it.Key).Kind, it.ID); it.asset != nil {
		value, it.dropped, err = p.convert(it.Key)
	} else if err == nil {
		p.faults.Add(fault.At(p.from.Name, 0, "has no %s, which %s needs", it.Key, p.nameOf(user.Key)).WithHint(missingHint))
		return it
	}
	for _, f := range fault.Split(err) {
		p.faults.Add(fault.At(p.from.Name, 0, "%s cannot be copied: %s", p.nameOf(it.Key), f.Problem).WithHint("%s", cmp.Or(f.Hint, missingHint)))
	}
	if p.fail(p.ctx.Err()) || err != nil {
		return it
	}
	it.label, it.doubts = cmp.Or(it.label, layout.Label(it.asset.Label), layout.Label(value.Name())), p.doubtsIn(it.Key, value)
	switch it.outline = p.outlineOf(p.from, it.Key, value); {
	case user == nil:
	case slices.Contains(stateKinds, it.Kind):
		it.label = stateLabel(it.ID)
	default:
		paired := areVariants(it, user)
		if it.fresh = user.fresh && paired; paired && templateOf(it.links) == "" { // a note is named after its item
			user.label = cmp.Or(user.label, variantLabel(it.label, user.links))
		} else if it.fresh || it.label == "" {
			it.label = variantLabel(user.label, it.links)
		}
		if it.fresh && user.pinned {
			old := p.replaceVariant(Key{user.Kind, user.to}, it.links)
			if it.target = (target{cmp.Or(old.label, it.label), old.to, old.pinned}); it.pinned {
				p.overwritten[Key{it.Kind, it.to}] = true
			}
		}
	}
	if kind := p.Kind(it.Kind).SameID; kind != "" {
		it.partner = p.gather(&item{Key: Key{kind, it.ID}}, it)
	}
	for _, l := range it.links {
		if strings.HasSuffix(l.field, asset.TemplateSuffix) {
			p.gatherTemplate(l, it)
		} else if needed := p.gather(&item{Key: l.Key}, it); it.Kind == "enum" || it.Kind == "locations" {
			needed.distinct = true
		}
	}
	return it
}

// decide finds an item, and all that it needs, in the tree, or else gives it a new id.
func (p *porter) decide(it *item) {
	switch {
	case it.state != undecided || p.err != nil:
	case it.pinned:
		p.place(it, it.to)
	case !it.fresh && p.reuse(it):
	case it.Key == vorbisSetup && !p.slot(vorbisSetup).exists():
		p.place(it, vorbisSetup.ID)
	case it.Kind == "instrument" && it.ID >= firstDrumKit:
		p.place(it, p.newID(it.Kind, firstDrumKit))
	default:
		p.place(it, p.newID(it.Kind, 0))
	}
}

// place gives an item its id in the tree, and decides on what it needs.
func (p *porter) place(it *item, id uint32) {
	if !it.keepsLabel {
		it.label = p.freeLabel(Key{it.Kind, id}, it.label)
	}
	it.state, it.to, p.labels[Key{it.Kind, id}] = copied, id, it.label
	if it.partner != nil && it.partner.state != undecided {
		p.fail(fault.New("%s must have the id of %s", it.partner.Key, it.Key).WithHint("copy %s by itself first", it.Key))
	} else if it.partner != nil {
		p.place(it.partner, id)
	}
	for _, l := range it.links {
		p.decide(p.items[l.Key])
	}
}

// renumbered returns an item in the tree's build, with the ids that idOf gives its references.
func (p *porter) renumbered(it *item, idOf func(Key) uint32) (asset.Value, error) {
	value, _, err := p.convert(it.Key)
	if err != nil {
		return nil, err
	}
	for _, ref := range p.from.Refs(value) {
		if p.follows(it.Key, value, ref) {
			ref.ID = idOf(Key{ref.Kind, ref.ID})
		}
	}
	return value, nil
}

// stage writes what has been decided.
func (p *porter) stage() {
	for _, it := range p.order {
		if p.err != nil {
			return
		}
		pair, list := Pair{p.nameOf(p.origin(it.Key)), p.nameOf(Key{it.Kind, it.to})}, &p.result.Reused
		if it.state == copied {
			p.fail(p.stageItem(it))
			list = &p.result.Copied
		} else {
			it.doubts = p.doubtsOfReuse(it)
		}
		if it.state != undecided && (!isSquare(p.Kind(it.Kind)) || !slices.Contains(*list, pair)) {
			*list = append(*list, pair)
		}
		for _, what := range it.dropped {
			p.result.Dropped = append(p.result.Dropped, Dropped{pair.From, what})
		}
		for _, doubt := range it.doubts {
			p.result.Unsure = append(p.result.Unsure, Doubt{pair.To, doubt.Field, doubt.Problem})
		}
	}
}

func (p *porter) stageItem(it *item) error {
	value, err := p.renumbered(it, func(key Key) uint32 { return p.items[key].to })
	if err != nil {
		return err
	}
	keepHeights(value, it.ID, it.to)
	s := p.slot(Key{it.Kind, it.to})
	like := s.Key
	if p.from == p.Source {
		like = it.Key
	}
	if p.put(s.Key, like, it.label, value); !s.ownsFile {
		return nil
	}
	return p.carryLine(it, s)
}

// carryLine gives a file the key of its source and, if it is new and no other file has it, its name.
func (p *porter) carryLine(it *item, s *slot) error {
	volume, err := p.from.Volume(it.asset.Place.Volume)
	if err != nil {
		return err
	}
	f, err := volume.Open(it.asset.Place.File)
	if f == nil {
		return err
	}
	defer f.Close()
	v := s.volume
	if p.assignFile(s); !f.Storage.Key.IsZero() {
		line := v.editLine(s.fileID)
		line.Key, line.LastKey, line.Compression = f.Storage.Key, false, cmp.Or(line.Compression, js5.Gzip)
	}
	if !it.fresh && s.file == nil && s.name == "" && f.NameHash != nil && v.Flags.Has(js5.HasNames) && v.named(f.Hash) == nil {
		v.editLine(s.fileID).Name, v.renamed = layout.Name{Text: f.Name, Hash: f.Hash, Given: true}, true
	}
	return nil
}
