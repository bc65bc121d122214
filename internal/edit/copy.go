package edit

import (
	"cmp"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/source"
)

// CopyOptions are for a copy of one asset.
type CopyOptions struct {
	// Label is that of the copy, which is then new even if the tree has the same content.
	Label string
	// To is the asset that the copy becomes, whether or not that exists.
	To string
}

// Copied is what [Tree.Copy] has staged.
type Copied struct {
	Copied  []Pair    `json:"copied"`
	Reused  []Pair    `json:"reused"`
	Dropped []Dropped `json:"dropped"`
	// Unsure are numbers in the copies that may be references, and have not been renumbered.
	Unsure []Place `json:"unsure"`
}

// Dropped is something of an asset in the source that the tree's build cannot hold.
type Dropped struct {
	Asset string `json:"asset"`
	What  string `json:"what"`
}

func (c *Copied) noteUnsure(key Key, value asset.Value, matters func(Key) bool) {
	for field, ref := range value.Refs() {
		if ref.Unsure && matters(Key{ref.Kind, ref.ID}) {
			c.Unsure = append(c.Unsure, Place{Asset: key.String(), Field: field})
		}
	}
}

// Copy stages copies of assets. If from is the tree's own Source they are clones, which share what they refer to.
// Otherwise they are converted to the tree's build, and bring what they need unless the tree has it.
func (t *Tree) Copy(from *source.Source, names []string, options CopyOptions) (*Copied, error) {
	if len(names) > 1 && options != (CopyOptions{}) {
		return nil, fault.New("--label and --to are for one asset").WithHint("run cp for each")
	} else if err := checkLabel(options.Label); err != nil {
		return nil, err
	}
	result := &Copied{Copied: []Pair{}, Reused: []Pair{}, Dropped: []Dropped{}, Unsure: []Place{}}
	p := t.newPorter(from, result)
	p.wantsFresh = options.To != ""
	var faults fault.Collector
	var roots []pairing
	for _, name := range names {
		keys, err := p.resolve(name)
		if err != nil {
			return nil, err
		}
		id, given, err := t.target(keys[0], &options)
		if err != nil {
			return nil, err
		} else if from == t.Source && !t.isSquare(keys[0].Kind) {
			faults.Add(t.clone(name, options.Label, id, given, result))
			continue
		}
		if isMap(name) {
			faults.Add(t.clearSquare(id, keys))
		}
		for _, key := range keys {
			it := p.gather(key, nil, options.Label, &faults)
			if roots = append(roots, pairing{it, id}); given {
				it.fresh, p.replaced[Key{key.Kind, id}] = true, true
			}
		}
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	for _, root := range roots {
		var err error
		if p.replaced[Key{root.Kind, root.id}] && root.fresh {
			err = p.place(root.item, root.id)
		} else {
			err = p.decide(root.item)
		}
		if err != nil {
			return nil, err
		}
	}
	return result, p.stage()
}

// resolve returns the assets of the source that a name stands for: one, or those of a map square.
func (p *porter) resolve(name string) (keys []Key, err error) {
	if p.from == p.Source && !isMap(name) {
		s, err := p.find(name)
		if err != nil {
			return nil, err
		}
		return []Key{s.Key}, nil
	}
	assets, err := p.from.Resolve(name)
	if err != nil {
		return nil, err
	}
	first := Key{assets[0].Kind, assets[0].ID}
	if p.Kind(first.Kind) == nil {
		return nil, fault.New("the tree's build has no %s", first.Kind).WithHint("cachetool upgrade --build names another client")
	} else if !isMap(name) {
		return []Key{first}, nil
	}
	for _, codec := range p.from.Kinds() {
		if !isSquareCodec(codec) {
			continue
		} else if a, err := p.from.Asset(codec.Name, first.ID); err != nil {
			return nil, err
		} else if a != nil && p.Kind(codec.Name) != nil {
			keys = append(keys, Key{codec.Name, first.ID})
		} else if a != nil {
			p.result.Dropped = append(p.result.Dropped, Dropped{p.nameOf(first), codec.Name})
		}
	}
	return keys, nil
}

// target returns the id that a copy must have, if it is given. A map square keeps its place unless told otherwise.
func (t *Tree) target(key Key, options *CopyOptions) (id uint32, given bool, err error) {
	square := t.isSquare(key.Kind)
	switch {
	case square && options.Label != "":
		return 0, false, fault.New("a map square's label is its name").WithHint("leave out --label, and give its place with --to")
	case square && options.To != "":
		id, _, err = parseTarget(mapKind, strings.TrimPrefix(options.To, key.Kind+"/"))
		return id, true, err
	case square:
		if s := t.squareAt(key.ID); s != nil {
			return 0, false, fault.At(s.path(), 0, "is %s already", t.nameOf(key)).WithHint("give --to %s to replace it, or name another square", t.nameOf(key))
		}
		return key.ID, true, nil
	case options.To == "":
		return 0, false, nil
	}
	id, named, err := parseTarget(key.Kind, options.To)
	if err != nil && strings.HasPrefix(options.To, key.Kind+"/") {
		if s, missing := t.find(options.To); missing == nil {
			return s.ID, true, nil
		}
	}
	// References may have the label of the asset that is replaced.
	if old := t.Label(key.Kind, id); old != "" && err == nil {
		if options.Label = cmp.Or(options.Label, named, old); options.Label != old {
			err = fault.New("%s is labelled %s, as references to it may be", Key{key.Kind, id}, old).WithHint("leave out the label to replace it, or give a free id")
		}
	}
	options.Label = cmp.Or(options.Label, named)
	return id, true, err
}
