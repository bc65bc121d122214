package diff

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/parallel"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/view"
)

// A pair is one file on the two sides. Either may be nil.
type pair struct {
	*job
	old, new *source.File
	// reworded are the children to screen even if their bytes are the same.
	reworded []uint32
}

var onlyChild = []uint32{0}

func (p *pair) compare() ([]*Change, error) {
	switch {
	case p.old == nil && p.new == nil:
		return nil, nil
	case p.old == nil:
		return p.oneSided(Added, p.new)
	case p.new == nil:
		return p.oneSided(Removed, p.old)
	}
	var added, removed, common []uint32
	for _, id := range union(p.old.Children, p.new.Children) {
		if _, had := slices.BinarySearch(p.old.Children, id); !had {
			added = append(added, id)
		} else if _, has := slices.BinarySearch(p.new.Children, id); !has {
			removed = append(removed, id)
		} else {
			common = append(common, id)
		}
	}
	additions, errA := p.list(Added, p.new, added)
	removals, errB := p.list(Removed, p.old, removed)
	children, metadata, err := append(additions, removals...), p.metadata(), cmp.Or(errA, errB)
	var whole *Change
	switch {
	case err != nil:
	case p.old.State == view.Opened && p.new.State == view.Opened:
		whole, children, err = p.compareContent(children, common, metadata == nil)
	default:
		whole, err = p.compareUnread(len(children) == 0, metadata == nil)
	}
	slices.SortFunc(children, byChild)
	children = p.noteRenames(children, common)

	switch {
	case whole == nil && len(metadata) == 0:
		return children, err
	case whole == nil && len(children) == 1 && children[0].Lone:
		children[0].Metadata = append(metadata, children[0].Metadata...)
		return children, err
	case whole == nil:
		whole = p.change(Metadata, p.new)
	}
	whole.Metadata = append(metadata, whole.Metadata...)
	return append([]*Change{whole}, children...), err
}

func byChild(a, b *Change) int { return cmp.Compare(*a.Child, *b.Child) }

// oneSided lists the assets of a file that was added or removed, or the file itself if they cannot be read.
func (p *pair) oneSided(verdict Verdict, f *source.File) ([]*Change, error) {
	if f.State == view.Opened && len(f.Children) > 0 {
		if whole, err := p.compareSpanning(verdict); whole != nil || err != nil {
			return []*Change{whole}, err
		}
		return p.list(verdict, f, union(f.Children, f.Children))
	}
	change := p.change(verdict, f)
	if change.Unread = unread(f); len(f.Children) != 1 {
		if change.Fields = []Field{{Key: "children", New: strconv.Itoa(len(f.Children))}}; verdict == Removed {
			change.Fields[0].Old, change.Fields[0].New = change.Fields[0].New, ""
		}
	}
	return []*Change{change}, nil
}

func unread(f *source.File) string { return strings.TrimPrefix(f.State.String(), view.OK) }

// list describes children that only f has.
func (p *pair) list(verdict Verdict, f *source.File, ids []uint32) (_ []*Change, err error) {
	var contents [][]byte
	if f.State == view.Opened && len(ids) > 0 {
		if contents, err = f.Read(ids); err != nil {
			return nil, err
		}
	}
	changes := make([]*Change, len(ids))
	return changes, parallel.ForEach(p.ctx, len(ids), func(i int) error {
		changes[i] = p.childChange(verdict, f, ids[i])
		if changes[i].Unread = unread(f); f.State == view.Opened {
			p.describeOne(changes[i], f.Place(ids[i]), contents[i])
		}
		return nil
	})
}

// compareContent adds the common children that differ to changes. An asset that spans the file takes the place of them all.
func (p *pair) compareContent(changes []*Change, common []uint32, sameMetadata bool) (whole *Change, _ []*Change, err error) {
	ids := p.old.Suspects(p.new, append([]uint32{}, common...))
	p.reworded = p.new.Reworded(p.old, ids)
	old, errA := p.old.Read(ids)
	new, errB := p.new.Read(ids)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, nil, err
	}
	var differing []int
	sameSizes := true
	for i := range ids {
		if !bytes.Equal(old[i], new[i]) {
			differing, sameSizes = append(differing, i), sameSizes && len(old[i]) == len(new[i])
		}
	}
	if len(changes)+len(differing) == 0 {
		whole, err = p.compareContainers(sameMetadata)
		return whole, nil, err
	}
	sameEntry := false
	if sameMetadata && len(changes) == 0 && (sameSizes || p.old.Irregular() || p.new.Irregular()) {
		if sameEntry, err = p.keepsEntry(); err != nil {
			return nil, nil, err
		}
	}
	if whole, err = p.compareSpanning(Modified); whole != nil || err != nil {
		if whole != nil {
			whole.SameEntry = sameEntry
		}
		return whole, nil, err
	}
	modified := make([]*Change, len(differing))
	err = parallel.ForEach(p.ctx, len(differing), func(n int) error {
		i := differing[n]
		modified[n] = p.childChange(Modified, p.new, ids[i])
		modified[n].SameEntry = sameEntry
		p.describeBoth(modified[n], p.new.Place(ids[i]), old[i], new[i])
		return nil
	})
	return nil, append(changes, modified...), err
}

// compareSpanning returns nil unless the file is one asset, whose fields show the change.
func (p *pair) compareSpanning(verdict Verdict) (*Change, error) {
	f := cmp.Or(p.new, p.old)
	codec, _ := p.source.Codec(f.Place(0))
	if codec == nil || !codec.Family.SpansFile {
		return nil, nil
	}
	var sides [2][]asset.Child
	for i, side := range [...]*source.File{p.old, p.new} {
		var err error
		if side != nil {
			if sides[i], err = side.ReadAsset(codec, 0); err != nil {
				return nil, err
			}
		}
	}
	if change := p.change(verdict, f); p.describe(change, f.Place(0), sides[0], sides[1]) {
		return change, nil
	}
	return nil, nil
}

// flags are those that both tables have.
func (p *pair) flags() js5.Flags { return p.old.Flags & p.new.Flags }

func (p *pair) metadata() (d differences) {
	old, new := p.old, p.new
	d.flag("listed", old.Listed, new.Listed)
	if p.flags().Has(js5.HasNames) {
		d.name("name", old.Identity, new.Identity)
	}
	if old.Listed && new.Listed {
		d.number("revision", old.Revision, new.Revision)
	}
	if old.State == view.Opened && new.State == view.Opened {
		if d.storage(&old.Storage, &new.Storage); old.Striped && new.Striped {
			d.text("stripes", js5.StripingNames[old.Storage.Striping], js5.StripingNames[new.Storage.Striping])
		}
	}
	return d
}

// noteRenames adds the children whose names changed to changes, which are in order and stay so.
func (p *pair) noteRenames(changes []*Change, ids []uint32) []*Change {
	if !p.flags().Has(js5.HasNames) {
		return changes
	}
	sorted := len(changes)
	for _, id := range ids {
		var d differences
		if d.name("child_name", p.old.Child(id), p.new.Child(id)); d == nil {
			continue
		}
		change := p.childChange(Metadata, p.new, id)
		if i, found := slices.BinarySearchFunc(changes[:sorted], change, byChild); found {
			change = changes[i]
		} else {
			changes = append(changes, change)
		}
		change.Metadata = d
	}
	slices.SortFunc(changes, byChild)
	return changes
}

// change starts a change to the file as a whole, which f names.
func (p *pair) change(verdict Verdict, f *source.File) *Change {
	return p.start(verdict, f.Place(0), false, f.Label)
}

func (p *pair) childChange(verdict Verdict, f *source.File, id uint32) *Change {
	lone := (p.old == nil || slices.Equal(p.old.Children, onlyChild)) && (p.new == nil || slices.Equal(p.new.Children, onlyChild))
	child := f.Child(id)
	name := cmp.Or(child.Name, child.Label)
	if lone {
		name = cmp.Or(f.Name, name, f.Label)
	}
	change := p.start(verdict, f.Place(id), true, name)
	change.Lone = lone
	return change
}
