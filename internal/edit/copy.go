package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	Unsure  []Doubt   `json:"unsure"`
}

// Dropped is something of an asset in the source that the tree's build cannot hold.
type Dropped struct {
	Asset string `json:"asset"`
	What  string `json:"what"`
}

// A Doubt is a number that has been kept, and may mean something else in the copy.
type Doubt struct {
	Asset string `json:"asset"`
	// Field is "" if the number is the asset's own id.
	Field   string `json:"field,omitempty"`
	Problem string `json:"problem"`
}

func mayMean(key Key) string { return fmt.Sprintf("may mean %s, and was copied as it is", key) }

// A target is what the user asks of a copy.
type target struct {
	label string
	// to is its id, if pinned is set.
	to     uint32
	pinned bool
}

// Copy stages copies of assets. If from is the tree's own Source they are clones, which share what they refer to.
// Otherwise they are converted to the tree's build, and bring what they need unless the tree has it.
func (t *Tree) Copy(from *source.Source, names []string, options CopyOptions) (*Copied, error) {
	if len(names) > 1 && options != (CopyOptions{}) {
		return nil, fault.New("--label and --to are for one asset").WithHint("run cp for each")
	}
	t.fail(checkLabel(options.Label))
	p := t.newPorter(from)
	var roots []*item
	for _, name := range names {
		keys, err := p.resolve(name)
		if t.fail(err) {
			return nil, t.err
		}
		goal, err := p.target(keys[0], options)
		if t.fail(err) {
			return nil, t.err
		}
		if goal.pinned {
			t.makeRoom(name, keys, goal.to)
		}
		if from == t.Source && !isSquare(t.Kind(keys[0].Kind)) {
			t.fail(t.clone(name, goal, p.result))
			continue
		}
		for _, key := range keys {
			roots = append(roots, p.gatherRoot(key, goal))
		}
	}
	if t.fail(p.faults.Err()) {
		return nil, t.err
	}
	for _, root := range roots {
		p.decide(root)
	}
	p.stage()
	return p.result, t.err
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
		return nil, fault.New("the tree's build has no %s", first.Kind).WithHint(otherBuildHint)
	} else if !isMap(name) {
		return []Key{first}, nil
	}
	for _, codec := range p.from.Kinds() {
		if !isSquare(codec) {
			continue
		} else if a, err := p.from.Asset(codec.Name, first.ID); err != nil {
			return nil, err
		} else if a != nil && p.Kind(codec.Name) != nil {
			keys = append(keys, Key{codec.Name, first.ID})
		} else if a != nil {
			p.result.Dropped = append(p.result.Dropped, Dropped{p.nameOf(first), codec.Name})
		}
	}
	left, err := strays(p.from, assets[0])
	for _, file := range left {
		p.result.Dropped = append(p.result.Dropped, Dropped{p.nameOf(first), "file " + file + ", which no table reads"})
	}
	return keys, err
}

// target reads the options for a copy of an asset. A map square keeps its place unless told otherwise.
func (p *porter) target(key Key, options CopyOptions) (target, error) {
	square := isSquare(p.Kind(key.Kind))
	switch {
	case square && options.Label != "":
		return target{}, fault.New("a map square's label is its name").WithHint("leave out --label, and give its place with --to")
	case square && options.To != "":
		id, err := parseSquare(strings.TrimPrefix(options.To, key.Kind+"/"))
		return target{to: id, pinned: true}, err
	case square && p.from == p.Source:
		return target{}, fault.New("a copy of %s needs a place of its own", p.nameOf(key)).WithHint("give one with --to map/X_Z")
	case square:
		if old := p.square(key.ID); old != nil {
			return target{}, fault.At(old[0].path(), 0, "is %s already", p.nameOf(key)).WithHint("give --to %s to replace it, or name another square", p.nameOf(key))
		}
		return target{to: key.ID, pinned: true}, nil
	case options.To == "":
		return target{label: options.Label}, nil
	}
	id, named, err := parseTarget(key.Kind, options.To)
	if err != nil && strings.HasPrefix(options.To, key.Kind+"/") {
		if s, missing := p.find(options.To); missing == nil {
			id, named, err = s.ID, "", nil
		}
	}
	old := p.label(key.Kind, id)
	label := cmp.Or(options.Label, named, old)
	if old != "" && label != old && err == nil {
		err = fault.New("%s is labelled %s, as references to it may be", Key{key.Kind, id}, old).WithHint("leave out the label to replace it, or give a free id")
	}
	return target{label, id, true}, err
}

// makeRoom notes what the copies of some assets replace at an id. A square loses the kinds that its replacement lacks.
func (t *Tree) makeRoom(name string, coming []Key, id uint32) {
	old := []*slot{t.slot(Key{coming[0].Kind, id})}
	if isMap(name) {
		old = t.square(id)
	}
	if len(old) > 0 && old[0].exists() {
		t.replaced = append(t.replaced, t.nameOf(old[0].Key))
	}
	for _, s := range old {
		if !slices.ContainsFunc(coming, func(key Key) bool { return key.Kind == s.Kind }) {
			t.remove(s)
		}
	}
}
