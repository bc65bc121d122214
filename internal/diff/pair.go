package diff

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/parallel"
	"cachetool/internal/js5"
	"cachetool/internal/view"
	"cachetool/layout"
)

// A pair is one file on the two sides. Either may be nil.
type pair struct {
	*job
	address  js5.Address
	old, new *openFile
}

func (p *pair) close() {
	for _, f := range [...]*openFile{p.old, p.new} {
		if f != nil {
			f.close()
		}
	}
}

func (p *pair) compare(ctx context.Context) ([]*Change, error) {
	switch {
	case p.old == nil && p.new == nil:
		return nil, nil
	case p.old == nil:
		return p.oneSided(ctx, Added, p.new)
	case p.new == nil:
		return p.oneSided(ctx, Removed, p.old)
	}
	var added, removed, common []uint32
	for _, id := range union(p.old.children, p.new.children) {
		if _, had := slices.BinarySearch(p.old.children, id); !had {
			added = append(added, id)
		} else if _, has := slices.BinarySearch(p.new.children, id); !has {
			removed = append(removed, id)
		} else {
			common = append(common, id)
		}
	}
	additions, err := p.list(ctx, Added, p.new, added)
	if err != nil {
		return nil, err
	}
	removals, err := p.list(ctx, Removed, p.old, removed)
	if err != nil {
		return nil, err
	}
	children, metadata := append(additions, removals...), p.metadata()
	var whole *Change
	if p.old.state == view.Opened && p.new.state == view.Opened {
		var modified []*Change
		modified, err = p.compareContent(ctx, common)
		if children = append(children, modified...); err == nil && len(children)+len(metadata) == 0 {
			metadata, err = p.compareContainers()
		}
	} else {
		whole, err = p.compareSums(len(children) == 0)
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

// oneSided lists the children of a file that was added or removed, or the file itself if they cannot be read.
func (p *pair) oneSided(ctx context.Context, verdict Verdict, f *openFile) ([]*Change, error) {
	if f.state == view.Opened && len(f.children) > 0 {
		return p.list(ctx, verdict, f, union(f.children, f.children))
	}
	change := p.change(verdict, f)
	change.Unread = unread[f.state]
	if count := strconv.Itoa(len(f.children)); len(f.children) != 1 {
		change.Fields = oneSidedFields(verdict, []asset.Field{{Key: "children", Value: count}})
	}
	return []*Change{change}, nil
}

var unread = map[view.State]string{view.Absent: "absent", view.Locked: "locked", view.Unreadable: "damaged", view.Undecodable: "damaged"}

// list describes children that only f has.
func (p *pair) list(ctx context.Context, verdict Verdict, f *openFile, ids []uint32) (_ []*Change, err error) {
	var contents [][]byte
	if f.state == view.Opened {
		if contents, err = f.read(ids); err != nil {
			return nil, err
		}
	}
	changes := make([]*Change, len(ids))
	return changes, parallel.ForEach(ctx, len(ids), func(i int) error {
		change, place := p.childChange(verdict, f, ids[i])
		if changes[i], change.Unread = change, unread[f.state]; f.state == view.Opened {
			p.describeOne(change, place, contents[i])
		}
		return nil
	})
}

func (p *pair) compareContent(ctx context.Context, ids []uint32) ([]*Change, error) {
	ids, err := p.old.suspects(p.new.body, ids)
	if err != nil {
		return nil, err
	}
	old, err := p.old.read(ids)
	if err != nil {
		return nil, err
	}
	new, err := p.new.read(ids)
	if err != nil {
		return nil, err
	}
	var differing []int
	for i := range ids {
		if !bytes.Equal(old[i], new[i]) {
			differing = append(differing, i)
		}
	}
	changes := make([]*Change, len(differing))
	return changes, parallel.ForEach(ctx, len(differing), func(n int) error {
		i := differing[n]
		change, place := p.childChange(Modified, p.new, ids[i])
		p.describeBoth(change, place, old[i], new[i])
		changes[n] = change
		return nil
	})
}

func (p *pair) metadata() differences {
	var d differences
	old, new := p.old, p.new
	d.flag("listed", old.listed, new.listed)
	if p.bothHave(js5.HasNames) {
		p.name(&d, "name", old.name, new.name)
	}
	if old.listed && new.listed {
		d.number("revision", old.revision, new.revision)
	}
	if old.state == view.Opened && new.state == view.Opened {
		d.storage(&old.storage, &new.storage)
		if old.striped && new.striped {
			d.text("stripes", js5.StripingNames[old.Striping], js5.StripingNames[new.Striping])
		}
	}
	return d
}

func (p *pair) bothHave(flag js5.Flags) bool { return p.old.flags.Has(flag) && p.new.flags.Has(flag) }

func (p *pair) name(d *differences, key string, old, new layout.Name) {
	if old.Hash != new.Hash {
		d.text(key, cmp.Or(p.textOf(old), "hash "+strconv.Itoa(int(old.Hash))), cmp.Or(p.textOf(new), "hash "+strconv.Itoa(int(new.Hash))))
	}
}

func (p *pair) textOf(name layout.Name) string {
	if name.Text != "" {
		return name.Text
	}
	text, _ := p.known.Names.Lookup(p.address.Volume, name.Hash)
	return text
}

// noteRenames adds the children whose names changed to changes, which are in order and stay so.
func (p *pair) noteRenames(changes []*Change, ids []uint32) []*Change {
	if !p.bothHave(js5.HasNames) {
		return changes
	}
	sorted := len(changes)
	for _, id := range ids {
		var d differences
		if p.name(&d, "child_name", p.old.childName(id), p.new.childName(id)); d == nil {
			continue
		}
		change, _ := p.childChange(Metadata, p.new, id)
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

// compareContainers finds equal content that another encoder compressed, or that the tables sum differently.
func (p *pair) compareContainers() (differences, error) {
	if worthIt := p.old.comparable && p.new.comparable || p.old.irregular || p.new.irregular; !worthIt {
		return nil, nil
	}
	containers, sums, err := p.stored()
	if err != nil {
		return nil, err
	}
	d := p.sums(sums)
	if d == nil {
		d.number("stored_crc", js5.CRC(containers[0]), js5.CRC(containers[1]))
	}
	return d, nil
}

// compareSums says what can be proved of a file whose content is out of reach on a side.
func (p *pair) compareSums(sameChildren bool) (*Change, error) {
	containers, sums, err := p.stored()
	if err != nil {
		return nil, err
	}
	d, stored := p.sums(sums), [...]bool{p.old.state >= view.Closed, p.new.state >= view.Closed}
	sameBytes := d == nil
	if stored[0] && stored[1] {
		sameBytes = bytes.Equal(containers[0], containers[1])
	} else if sameBytes && stored[0] != stored[1] {
		p.takenOnTrust.Add(1)
	}
	if sameBytes && d == nil {
		return nil, nil
	}
	change := p.change(Metadata, p.new)
	change.Metadata = d
	// A tree gives a locked file a content CRC of 0 where it knows none.
	sameContent := sameChildren && d != nil && p.bothHave(js5.HasContentCRCs) && sums[0].ContentCRC == sums[1].ContentCRC && sums[0].ContentCRC != 0
	if !sameBytes && !sameContent {
		change.Verdict, change.Unread = Modified, p.whyUnread()
	}
	return change, nil
}

func (p *pair) stored() (containers [2]js5.Container, sums [2]js5.Sums, err error) {
	if containers[0], sums[0], err = p.old.stored(); err == nil {
		containers[1], sums[1], err = p.new.stored()
	}
	return containers, sums, err
}

// sums compares the sums that both tables have.
func (p *pair) sums(sums [2]js5.Sums) (d differences) {
	old, new := &sums[0], &sums[1]
	d.number("crc", old.CRC, new.CRC)
	if p.bothHave(js5.HasLengths) {
		d.number("length", old.Length, new.Length)
		d.number("content_length", old.ContentLength, new.ContentLength)
	}
	if p.bothHave(js5.HasContentCRCs) {
		d.number("content_crc", old.ContentCRC, new.ContentCRC)
	}
	if d == nil && p.bothHave(js5.HasDigests) && old.Digest != new.Digest {
		d.text("digest", "a digest", "another digest")
	}
	return d
}

func (p *pair) whyUnread() string {
	old, new := unread[p.old.state], unread[p.new.state]
	if old == new {
		return old
	}
	var reasons []string
	if old != "" {
		reasons = append(reasons, old+" in old")
	}
	if new != "" {
		reasons = append(reasons, new+" in new")
	}
	return strings.Join(reasons, ", ")
}

func (p *pair) place(f *openFile, child uint32) asset.Place {
	return asset.Place{Volume: p.address.Volume, File: p.address.File, Child: child, Children: len(f.children), Name: p.textOf(f.name)}
}

// change starts a change to the file as a whole, which f names.
func (p *pair) change(verdict Verdict, f *openFile) *Change {
	place := p.place(f, 0)
	return p.start(verdict, place, cmp.Or(place.Name, f.label))
}

func (p *pair) childChange(verdict Verdict, f *openFile, id uint32) (*Change, asset.Place) {
	place := p.place(f, id)
	lone := (p.old == nil || slices.Equal(p.old.children, onlyChild)) && (p.new == nil || slices.Equal(p.new.children, onlyChild))
	name := cmp.Or(p.textOf(f.childName(id)), f.childLabel(id))
	if lone {
		name = cmp.Or(place.Name, name, f.label)
	}
	change := p.start(verdict, place, cmp.Or(name, place.Name))
	change.Child, change.Lone = &id, lone
	return change, place
}
