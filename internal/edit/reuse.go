package edit

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/asset/model"
	"cachetool/internal/base/parallel"
	"cachetool/internal/source"
)

// The tree has an asset already if one of its own has the same bytes but for its references, and has in turn what
// each of those refers to. An item and its note refer to each other, so a pair is taken to match while it is compared.

type digest [sha256.Size]byte

// A link is a reference that is followed.
type link struct {
	field string
	Key
}

// An outline is what a comparison needs of an asset.
type outline struct {
	// blank is the digest of its bytes with the same id in every reference.
	blank digest
	links []link
	// faces tells most models apart, far sooner than a digest.
	faces int
}

// facesOf returns 0 for what is not a model.
func facesOf(value asset.Value) int {
	if stored, ok := value.(*model.Stored); ok {
		return stored.FaceCount()
	}
	return 0
}

func digestOf(value asset.Value, spansFile bool) (sum digest) {
	if stored, ok := value.(*model.Stored); ok {
		return meshDigest(stored.Model())
	}
	children, _ := value.Encode()
	h := sha256.New()
	for _, child := range children {
		if !spansFile {
			child.ID = 0
		}
		h.Write(binary.BigEndian.AppendUint64(nil, uint64(child.ID)<<32|uint64(len(child.Data))))
		h.Write(child.Data)
	}
	h.Sum(sum[:0])
	return sum
}

// meshDigest is the same for a model in any format.
func meshDigest(m *model.Model) digest {
	out := fmt.Appendln(make([]byte, 0, 16*len(m.Vertices)+24*len(m.Faces)+64), len(m.Vertices), m.TileSize(), m.HasVertexGroups, m.HasFaceGroups, m.HasPriorities, m.HasEffects, m.Bones)
	for _, v := range m.Vertices {
		out = append(binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(out, int64(v.X)), int64(v.Y)), int64(v.Z)), v.Group)
	}
	mappings := make([][]byte, len(m.Mappings)) // in place of their numbers, which differ between formats
	for i, mapping := range m.Mappings {
		mappings[i], _ = binary.Append(nil, binary.BigEndian, &mapping)
	}
	for _, f := range m.Faces {
		out = binary.BigEndian.AppendUint64(out, uint64(f.Corners[0])<<48|uint64(f.Corners[1])<<32|uint64(f.Corners[2])<<16|uint64(f.Color))
		if out = append(binary.AppendVarint(out, int64(f.Texture)), f.Shading, f.Priority, f.Transparency, f.Group, f.DepthBias); f.Texture != model.None && int(uint16(f.Mapping)) < len(m.Mappings) {
			out = append(out, mappings[f.Mapping]...)
		}
	}
	return sha256.Sum256(out)
}

// outlineOf overwrites the references of value.
func (p *porter) outlineOf(in *source.Source, key Key, value asset.Value) (o outline) {
	for field, ref := range in.Refs(value) {
		if p.follows(key, value, ref) {
			o.links = append(o.links, link{field, Key{ref.Kind, ref.ID}})
			ref.ID = 1 // as 0 can mean none
		}
	}
	o.blank, o.faces = digestOf(value, p.Kind(key.Kind).Family.SpansFile), facesOf(value)
	return o
}

// stateKinds are told apart by their ids alone: most varps, for one, have the same bytes.
var stateKinds = []string{"varp", "varc", "varcstr", "varclan", "varclansetting", "inv", "param"}

// statePrefix and the old id are the label of a copy of such an asset, so that the next copy finds it.
const statePrefix = "was_"

func stateLabel(id uint32) string { return fmt.Sprint(statePrefix, id) }

// A pairing is an item, and an id that it may have in the tree.
type pairing struct {
	*item
	id uint32
}

// A matcher is what a porter has learnt of which assets the tree has already.
type matcher struct {
	// outlines has the ids of the kinds that have been read, by their blank digests.
	outlines map[string]map[digest][]uint32
	verdicts map[pairing]bool
	// assumed are the pairs that match, if the one that is being compared does.
	assumed []pairing
	// owners has the distinct item that each asset of the tree stands for.
	owners      map[Key]*item
	overwritten map[Key]bool
}

// alike returns the ids of the tree's assets that have the outline of an item.
func (p *porter) alike(it *item) []uint32 {
	if p.outlines[it.Kind] == nil {
		assets, err := p.Assets(it.Kind)
		blanks, missing := make([]digest, len(assets)), p.missingLinks(p.Source, it.Kind)
		wanted := map[int]bool{0: true}
		for _, other := range p.order {
			wanted[other.faces] = true
		}
		p.fail(cmp.Or(err, parallel.ForEach(p.ctx, len(assets), func(i int) error {
			if value, err := assets[i].Value(); err == nil && wanted[facesOf(value)] {
				key := Key{it.Kind, assets[i].ID}
				blanks[i] = p.outlineOf(p.Source, key, linked(value, p.Kind(it.Kind), missing[key])).blank
				asset.Release(value)
			}
			return nil
		})))
		p.outlines[it.Kind] = map[digest][]uint32{}
		for i, a := range assets {
			p.outlines[it.Kind][blanks[i]] = append(p.outlines[it.Kind][blanks[i]], a.ID)
		}
	}
	return p.outlines[it.Kind][it.blank]
}

// reuse settles an item, and all that it needs, on assets that the tree has, if it can.
func (p *porter) reuse(it *item) bool {
	matches := func(id uint32) bool { return p.matches(pairing{it, id}) }
	// The same id is likely, and spares reading the whole kind.
	found := matches(it.ID) || slices.ContainsFunc(p.alike(it), matches)
	for _, pair := range p.assumed {
		if pair.state == undecided {
			pair.state, pair.to = reused, pair.id
		}
	}
	p.assumed = nil
	return found
}

func (p *porter) matches(pair pairing) bool {
	at := Key{pair.Kind, pair.id}
	if owner := p.owners[at]; pair.state == copied || pair.fresh || p.overwritten[at] || pair.distinct && owner != nil && owner != pair.item {
		return false
	} else if verdict, known := p.verdicts[pair]; known {
		return verdict
	} else if pair.distinct {
		p.owners[at] = pair.item
	}
	before := len(p.assumed)
	if p.assumed, p.verdicts[pair] = append(p.assumed, pair), true; !p.compare(pair) {
		for _, unfounded := range p.assumed[before:] {
			if delete(p.verdicts, unfounded); unfounded.distinct {
				delete(p.owners, Key{unfounded.Kind, unfounded.id})
			}
		}
		p.assumed, p.verdicts[pair] = p.assumed[:before], false
	}
	return p.verdicts[pair]
}

// isSameState goes by the id, unless the tree's asset is labelled as the copy of one.
func (p *porter) isSameState(pair pairing) bool {
	label := p.label(pair.Kind, pair.id)
	if strings.HasPrefix(label, statePrefix) && label != pair.asset.Label {
		return label == stateLabel(pair.ID)
	}
	return pair.id == pair.ID
}

func (p *porter) compare(pair pairing) bool {
	if slices.Contains(stateKinds, pair.Kind) && !p.isSameState(pair) {
		return false
	}
	value, _ := p.Load(pair.Kind, pair.id)
	if value == nil {
		return false
	}
	at, codec := Key{pair.Kind, pair.id}, p.Kind(pair.Kind)
	value, spans := linked(value, codec, p.missingLinks(p.Source, at.Kind)[at]), codec.Family.SpansFile
	stored := digestOf(value, spans)
	theirs := p.outlineOf(p.Source, at, value)
	if theirs.blank != pair.blank || pair.partner != nil && !p.matches(pairing{pair.partner, pair.id}) {
		return false
	}
	ids := map[Key]uint32{}
	for i, mine := range pair.links {
		suits := func(other link) bool {
			return other.Kind == mine.Kind && p.matches(pairing{p.items[mine.Key], other.ID})
		}
		// A model lists its textures in order of id, which need not be the same order.
		if i >= len(theirs.links) || !suits(theirs.links[i]) {
			if i = slices.IndexFunc(theirs.links, func(other link) bool { return other.field == mine.field && suits(other) }); i < 0 {
				return false
			}
		}
		ids[mine.Key] = theirs.links[i].ID
	}
	if len(ids) == 0 {
		return true
	}
	ours, err := p.renumbered(pair.item, func(key Key) uint32 { return ids[key] })
	return err == nil && digestOf(ours, spans) == stored
}
