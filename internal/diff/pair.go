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
)

// A pair is one file on the two sides. One of them may be nil.
type pair struct {
	*job
	old, new *source.File
	// children are those that differ, and suspects those whose paths may, whatever their bytes.
	children []child
	suspects []uint32
	// sameEntry is set if the content changed, and the table entry did not.
	sameEntry bool
}

// A child differs, and is yet to be described. That takes far more memory than its bytes, so it waits until it is wanted.
type child struct {
	id       uint32
	verdict  Verdict
	data     [2][]byte
	metadata differences
}

func (p *pair) sides() [2]*source.File { return [...]*source.File{p.old, p.new} }

func opened(f *source.File) bool { return f != nil && f.State == source.Opened }

func unread(f *source.File) string { return strings.TrimPrefix(f.State.String(), source.OK) }

func childrenOf(f *source.File) []uint32 {
	if f == nil {
		return nil
	}
	return f.Children
}

func has(ids []uint32, id uint32) bool {
	_, found := slices.BinarySearch(ids, id)
	return found
}

// compare emits the change to the file as a whole, and then those to its children.
func (p *pair) compare(emit func(...*Change)) error {
	if err := p.findChildren(); err != nil {
		return err
	}
	compareWhole := p.compareBoth
	if p.old == nil || p.new == nil {
		compareWhole = p.compareOneSided
	}
	whole, err := compareWhole()
	if err != nil {
		return err
	}
	if p.screen(whole); whole != nil {
		emit(whole)
	}
	for batch := range slices.Chunk(p.children, batchSize) {
		changes := make([]*Change, len(batch))
		if err := parallel.ForEach(p.ctx, len(batch), func(i int) error {
			changes[i] = p.childChange(batch[i])
			return nil
		}); err != nil {
			return err
		}
		emit(changes...)
	}
	return nil
}

// findChildren lists those that were added, removed, modified or renamed. It reads only those that may differ.
func (p *pair) findChildren() error {
	old, new := childrenOf(p.old), childrenOf(p.new)
	ids := union(old, new)
	if opened(p.old) && opened(p.new) {
		p.suspects = p.old.Suspects(p.new, slices.DeleteFunc(slices.Clone(ids), func(id uint32) bool { return !has(old, id) || !has(new, id) }))
	}
	var data [2][][]byte
	var read [2][]uint32
	for side, f := range p.sides() {
		other := [...][]uint32{new, old}[side]
		read[side] = slices.DeleteFunc(slices.Clone(ids), func(id uint32) bool { return !opened(f) || has(other, id) && !has(p.suspects, id) })
		if len(read[side]) > 0 {
			var err error
			if data[side], err = f.Read(read[side]); err != nil {
				return err
			}
		}
	}
	p.children = make([]child, 0, len(ids))
	for _, id := range ids {
		c := child{id: id, verdict: Metadata}
		for side := range read {
			if len(read[side]) > 0 && read[side][0] == id {
				c.data[side], data[side], read[side] = data[side][0], data[side][1:], read[side][1:]
			}
		}
		switch {
		case !has(old, id):
			c.verdict = Added
		case !has(new, id):
			c.verdict = Removed
		case !bytes.Equal(c.data[0], c.data[1]):
			c.verdict = Modified
			fallthrough
		default:
			if p.flags().Has(js5.HasNames) {
				c.metadata.name("child_name", p.old.Child(id), p.new.Child(id))
			}
		}
		if c.verdict != Metadata || c.metadata != nil {
			p.children = append(p.children, c)
		}
	}
	return nil
}

// compareOneSided returns the change to a file that was added or removed, unless those to its children say more.
func (p *pair) compareOneSided() (*Change, error) {
	f, verdict, count := p.new, Added, Field{Key: "children", New: strconv.Itoa(len(childrenOf(p.new)))}
	if f == nil {
		f, verdict, count = p.old, Removed, Field{Key: "children", Old: strconv.Itoa(len(p.old.Children))}
	}
	if opened(f) && len(f.Children) > 0 {
		return p.compareSpanning(verdict)
	}
	change := p.change(verdict)
	if p.children, change.Unread = nil, unread(f); len(f.Children) != 1 {
		change.Fields = []Field{count}
	}
	return change, nil
}

// compareBoth returns any change to a file as a whole. If the file is one child, its metadata goes with that child's change.
func (p *pair) compareBoth() (whole *Change, err error) {
	metadata := p.metadata()
	sameChildren := !slices.ContainsFunc(p.children, func(c child) bool { return c.verdict == Added || c.verdict == Removed })
	switch {
	case !opened(p.old) || !opened(p.new):
		whole, err = p.compareUnread(sameChildren, metadata == nil)
	case !slices.ContainsFunc(p.children, func(c child) bool { return c.verdict != Metadata }):
		if metadata == nil && !p.Content {
			whole, err = p.compareContainers()
		}
	default:
		if sameChildren && metadata == nil {
			err = p.noteSameEntry()
		}
		if err == nil {
			whole, err = p.compareSpanning(Modified)
		}
	}
	switch {
	case err != nil || metadata == nil:
	case whole == nil && len(p.children) == 1 && p.isLone():
		p.children[0].metadata = append(metadata, p.children[0].metadata...)
	case whole == nil:
		whole = p.metadataChange(metadata)
	default:
		whole.Metadata = append(metadata, whole.Metadata...)
	}
	return whole, err
}

// compareSpanning returns nil unless the file is one asset, whose fields show the change. Only renamed children are then left.
func (p *pair) compareSpanning(verdict Verdict) (_ *Change, err error) {
	place := cmp.Or(p.new, p.old).Place(0)
	codec, _ := p.source.Codec(place)
	if codec == nil || !codec.Family.SpansFile {
		return nil, nil
	}
	var children [2][]asset.Child
	for side, f := range p.sides() {
		if f == nil {
			continue
		} else if children[side], err = f.ReadAsset(codec, 0); err != nil {
			return nil, err
		}
	}
	change := p.change(verdict)
	if !p.describe(change, place, children) {
		return nil, nil
	}
	p.children = slices.DeleteFunc(p.children, func(c child) bool { return c.metadata == nil })
	for i := range p.children {
		p.children[i].verdict = Metadata
	}
	return change, nil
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
	if opened(old) && opened(new) {
		if d.storage(&old.Storage, &new.Storage); old.Striped && new.Striped {
			d.text("stripes", js5.StripingNames[old.Storage.Striping], js5.StripingNames[new.Storage.Striping])
		}
	}
	return d
}

// isLone reports whether the file is its one child.
func (p *pair) isLone() bool {
	return (p.old == nil || slices.Equal(p.old.Children, []uint32{0})) && (p.new == nil || slices.Equal(p.new.Children, []uint32{0}))
}

// change starts a change to the file as a whole.
func (p *pair) change(verdict Verdict) *Change {
	f := cmp.Or(p.new, p.old)
	change := p.start(verdict, f.Place(0), false, f.Label)
	change.SameEntry = p.sameEntry
	return change
}

func (p *pair) childChange(c child) *Change {
	f := p.new
	if c.verdict == Removed {
		f = p.old
	}
	identity, lone := f.Child(c.id), p.isLone()
	name := cmp.Or(identity.Name, identity.Label)
	if lone {
		name = cmp.Or(f.Name, name, f.Label)
	}
	change := p.start(c.verdict, f.Place(c.id), true, name)
	if change.Lone, change.Metadata = lone, c.metadata; c.verdict != Metadata {
		if change.SameEntry, change.Unread = p.sameEntry, unread(f); opened(f) {
			p.describeChild(change, f.Place(c.id), c.data)
		}
	}
	return change
}
